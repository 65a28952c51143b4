import type { Progress } from "../base/progress.ts";
import type { Point } from "../geo/point.ts";
import { distanceToShape } from "../geo/shape.ts";
import type { Area, Place, Shelved } from "../pack/records.ts";
import { isAreaKind } from "../pack/same-place.ts";
import { isOnMap } from "../search/merge.ts";
import { type Covered, chooseArticles } from "./choose-articles.ts";
import { allNames, isInLatin, otherNames } from "./gazetteer/area-basics.ts";
import type { Atlas } from "./gazetteer/atlas.ts";
import type { CountryTag } from "./gazetteer/country-tags.ts";
import { Locator } from "./gazetteer/locator.ts";
import { mergeAreas } from "./gazetteer/merge-areas.ts";
import { withScenes } from "./gazetteer/scene-areas.ts";
import type { WorldGazetteer } from "./gazetteer/world-gazetteer.ts";
import type { Article } from "./guide/article.ts";
import { type LinkReport, linkGuide } from "./link/link.ts";
import { mayBeListedIn, mayBeNamedIn, shortlist } from "./link/shortlist.ts";
import type { MapData } from "./osm/read-map.ts";
import { changed, joined, listOf, type RecordList } from "./scratch/record-list.ts";

/** The records of every shelf of a pack. */
export type Contents = { [Name in keyof Shelved]: RecordList<Shelved[Name]> };

const SAMPLES = 60;

/** A map as the build reads it. */
export interface ReadMap extends MapData {
  countryTags: CountryTag[];
}

/** The map's areas, in English where their local name is in another script. */
function areasOf({ areas, englishNames }: MapData): Area[] {
  return areas.map((area) => {
    const name = !isInLatin(area.name) && englishNames.get(area.ref);
    return name ? { ...area, name, names: otherNames(name, allNames(area)) } : area;
  });
}

function coveredBy(map: ReadMap, world: WorldGazetteer): Covered {
  const { coverage = {}, places, addresses, countryTags } = map;
  const locator = new Locator(mergeAreas(areasOf(map), [], world).mapped, world, countryTags);
  const points = joined<Point>(places, addresses);
  const step = Math.ceil(points.length / SAMPLES);
  const samples: Covered["samples"] = [];
  for (let at = 0; at < points.length; at += step) {
    const { lat, lng } = points.pointAt(at);
    samples.push({ lat, lng, ...locator.locate({ lat, lng }) });
  }
  return { shape: coverage, samples };
}

/** The middle of a town says nothing of the district, nor the middle of a country of the town. */
function withoutGuesses(place: Place): void {
  const [kind = ""] = place.kinds;
  if (place.approximate || isAreaKind(kind)) place.district = undefined;
  if (/^place\/(?:country|region)$/.test(kind)) place.town = undefined;
}

function located(place: Place, atlas: Atlas, locator: Locator): Place {
  const listing = place.listings?.flatMap(({ page }) => atlas.destinations.get(page) ?? []);
  const article = listing?.find(({ area }) => distanceToShape(place, area.shape) === 0) ?? listing?.[0];
  Object.assign(place, locator.locate(place, { article, addressTown: place.tags["addr:city"] }));
  if (!article && !isOnMap(place)) withoutGuesses(place);
  return place;
}

/** `linkGuide` for a map of any size: only the places that the articles may be about are held in memory. */
function linkTo(map: MapData | undefined, articles: Article[], progress?: Progress) {
  const all = map?.places ?? listOf<Place>([]);
  const makeTests = () => [mayBeNamedIn(articles), mayBeListedIn(articles)];
  const chosen = articles.length > 0 ? shortlist(all, makeTests, progress) : new Map<number, Place>();
  const { places, passages, report } = linkGuide([...chosen.values()], articles, {
    coverage: map?.coverage,
    progress,
  });
  for (const [at, index] of [...chosen.keys()].entries()) chosen.set(index, places[at] as Place);
  const mapped = { ...all, at: (index: number) => chosen.get(index) ?? all.at(index) };
  return { places: joined(mapped, listOf(places.slice(chosen.size))), passages, report };
}

/** Joins a map, if there is one, and the guides into the records of a pack. */
export function gatherContents(
  map: ReadMap | undefined,
  atlas: Atlas,
  world: WorldGazetteer,
  progress?: Progress,
): { contents: Contents; link: LinkReport } {
  const covered = map && atlas.articles.size > 0 ? coveredBy(map, world) : undefined;
  const articles = covered ? chooseArticles(atlas, covered) : [...atlas.articles.values()];
  const destinations = articles.flatMap(({ page }) => atlas.destinations.get(page.url) ?? []);
  const { places, passages, report } = linkTo(map, articles, progress);

  const { mapped, all } = mergeAreas(map ? areasOf(map) : [], destinations, world);
  const locator = new Locator(mapped, world, map?.countryTags);
  const addresses = changed(map?.addresses ?? listOf([]), (street) => ({
    ...street,
    town: locator.locate(street, { addressTown: street.town }).town ?? street.town,
  }));
  const placed = all.map((area, at) =>
    mapped[at] ? { ...area, ...locator.surroundings(mapped[at]) } : area,
  );

  const chosen = new Set(destinations);
  const regions = atlas.regions.filter(({ members }) => members.some((member) => chosen.has(member)));
  const gazetteer: Area[] = withScenes(
    [...placed, ...regions.map(({ area }) => area)],
    articles,
    (area) => !covered || distanceToShape(area, covered.shape) === 0,
  );
  const contents: Contents = {
    // The writer asks for neighbours in turn, which read the same blocks of the gazetteer.
    places: changed(places, (place) => located(place, atlas, locator)),
    addresses,
    pages: listOf(articles.map(({ page }) => page)),
    passages: listOf(passages),
    gazetteer: listOf(gazetteer),
  };
  return { contents, link: report };
}
