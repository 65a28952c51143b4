import { sortedBy } from "../base/collections.ts";
import type { Progress } from "../base/progress.ts";
import { hilbertKey } from "../geo/hilbert.ts";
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
import { type LinkReport, linkGuide } from "./link/link.ts";
import type { MapData } from "./osm/read-map.ts";

/** The records of every shelf of a pack. */
export type Contents = { [Name in keyof Shelved]: Shelved[Name][] };

const SAMPLES = 60;

/** A map as the build reads it. */
export interface ReadMap extends MapData {
  countryTags: CountryTag[];
}

/** The map's areas, in English where their local name is in another script. */
function areasOf({ areas, places }: MapData): Area[] {
  const foreign = new Set(areas.filter(({ name }) => !isInLatin(name)).map(({ ref }) => ref));
  const english = new Map(
    places.filter(({ ref }) => foreign.has(ref)).map(({ ref, tags }) => [ref, tags["name:en"]]),
  );
  return areas.map((area) => {
    const name = english.get(area.ref);
    return name ? { ...area, name, names: otherNames(name, allNames(area)) } : area;
  });
}

function coveredBy(map: ReadMap, world: WorldGazetteer): Covered {
  const { coverage = {}, places, addresses, countryTags } = map;
  const locator = new Locator(mergeAreas(areasOf(map), [], world).mapped, world, countryTags);
  const points = [...places, ...addresses];
  const step = Math.ceil(points.length / SAMPLES);
  const samples = points
    .filter((_, at) => at % step === 0)
    .map(({ lat, lng }) => ({ lat, lng, ...locator.locate({ lat, lng }) }));
  return { shape: coverage, samples };
}

/** The middle of a town says nothing of the district, nor the middle of a country of the town. */
function withoutGuesses(place: Place): void {
  const [kind = ""] = place.kinds;
  if (place.approximate || isAreaKind(kind)) place.district = undefined;
  if (/^place\/(?:country|region)$/.test(kind)) place.town = undefined;
}

function locatePlaces(places: Place[], atlas: Atlas, locator: Locator, progress?: Progress): void {
  // Neighbours in turn read the same blocks of the gazetteer.
  sortedBy(places, hilbertKey).forEach((place, done) => {
    const listing = (place.listings ?? []).flatMap(({ page }) => atlas.destinations.get(page) ?? []);
    const article = listing.find(({ area }) => distanceToShape(place, area.shape) === 0) ?? listing[0];
    Object.assign(place, locator.locate(place, { article, addressTown: place.tags["addr:city"] }));
    if (!article && !isOnMap(place)) withoutGuesses(place);
    if (done % 1000 === 0 || done === places.length - 1) progress?.("Finding towns", done + 1, places.length);
  });
}

/** Joins a map, if there is one, and the guides into the records of a pack. */
export function gatherContents(
  map: ReadMap | undefined,
  atlas: Atlas,
  world: WorldGazetteer,
  progress?: Progress,
): { contents: Contents; link: LinkReport } {
  const covered = map && coveredBy(map, world);
  const articles = covered ? chooseArticles(atlas, covered) : [...atlas.articles.values()];
  const destinations = articles.flatMap(({ page }) => atlas.destinations.get(page.url) ?? []);
  const { places, passages, report } = linkGuide(map?.places ?? [], articles, {
    coverage: covered?.shape,
    progress,
  });

  const { mapped, all } = mergeAreas(map ? areasOf(map) : [], destinations, world);
  const locator = new Locator(mapped, world, map?.countryTags);
  locatePlaces(places, atlas, locator, progress);
  const addresses = (map?.addresses ?? []).map((street) => ({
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
  const pages = articles.map(({ page }) => page);
  return { contents: { places, addresses, pages, passages, gazetteer }, link: report };
}
