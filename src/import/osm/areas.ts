import { addTo, minBy, sortedBy, sumBy } from "../../base/collections.ts";
import { distance, isInBox, type Point } from "../../geo/point.ts";
import { discShape, insideRings, type Ring, type Shape } from "../../geo/shape.ts";
import { namesOf } from "../../pack/names.ts";
import type { Area, AreaKind, Tags } from "../../pack/records.ts";
import { asFame, fameOfPopulation, otherNames, townRadius } from "../gazetteer/area-basics.ts";
import { PointIndex } from "../gazetteer/point-index.ts";
import { likelyPopulation, populationIn, renown } from "./fame.ts";
import { absorb, boxOfFeature, type Feature } from "./feature.ts";
import { boxOfLines, centerOf, diagonalOf, gapBetween, ringArea, rounded, simplified } from "./measure.ts";
import { keyOf } from "./name-keys.ts";

/** An administrative boundary that closes. */
export interface Boundary {
  feature: Feature;
  level: number;
  /** The ref of the node that its `label` role names. */
  label?: string;
}

interface Found {
  feature: Feature;
  kind: AreaKind;
  rings?: Ring[];
}

const KIND_OF_PLACE = new Map(
  Object.entries<AreaKind>({
    country: "country",
    state: "region",
    province: "region",
    region: "region",
    county: "region",
    archipelago: "region",
    island: "island",
    islet: "island",
    municipality: "town",
    city: "town",
    town: "town",
    village: "town",
    hamlet: "town",
    borough: "district",
    suburb: "district",
    quarter: "district",
    neighbourhood: "district",
  }),
);
/** The radius of a place that is mapped only as a point. Larger towns go by their population. */
const RADIUS_OF_PLACE = new Map(
  Object.entries<number>({
    island: 1500,
    islet: 250,
    hamlet: 400,
    borough: 2500,
    suburb: 1000,
    quarter: 600,
    neighbourhood: 400,
  }),
);
const TOWN_LEVEL = 8;
const SQUARE_KM = 1e6;
/** Above this size, a boundary that shares a city's name is the province around it. */
const LARGEST_CITY = 1000 * SQUARE_KM;
const LARGEST_ISLET = 5 * SQUARE_KM;

const kindOfPlace = ({ tags }: Feature) => KIND_OF_PLACE.get(tags.place ?? "");
const sizeOf = ({ rings = [] }: Feature) => sumBy(rings, ringArea);
const keysOf = (feature: Feature) => namesOf(feature).map(keyOf);

export function standsForArea(feature: Feature): boolean {
  return Boolean(feature.name && kindOfPlace(feature) && !feature.closed);
}

/**
 * The gazetteer's entries, from boundaries and the features that pass `standsForArea`. A boundary or outline
 * is absorbed by the place node that stands for it, so that each real area is one feature.
 */
export function findAreas(
  named: Feature[],
  boundaries: Boundary[],
  coasts: Ring[],
): { areas: Area[]; englishNames: Map<string, string>; absorbed: Set<Feature> } {
  const unclaimed = new Set(named.filter(({ form }) => form === "point"));
  const nodes = new PointIndex([...unclaimed]);
  const nodesIn = (
    { rings = [], box = boxOfLines(rings) }: Pick<Feature, "rings" | "box">,
    accept: (node: Feature) => boolean,
  ) =>
    nodes.within(
      centerOf(box),
      diagonalOf(box),
      (node) => isInBox(node, box) && accept(node) && insideRings(rings, node),
    );
  const outlines: Boundary[] = [
    // The level nearest to a town's has the first claim on a node that several boundaries are named after.
    ...sortedBy(boundaries, ({ level }) => Math.abs(level - TOWN_LEVEL + 0.1)),
    ...named.filter(({ rings }) => rings).map((feature) => ({ feature, level: 0 })),
  ];
  const found = new Map<string, Found[]>();
  const identity = (feature: Feature, kind: AreaKind) => `${kind} ${keyOf(feature.name as string)}`;
  const twinOf = (feature: Feature, kind: AreaKind) =>
    found.get(identity(feature, kind))?.find((other) => areTogether(other.feature, feature));
  const add = (entry: Found) => addTo(found, identity(entry.feature, entry.kind), entry);
  const absorbed = new Set<Feature>();
  const localNames = new Set(
    boundaries.filter(({ level }) => level >= TOWN_LEVEL - 1).map(({ feature }) => feature.name),
  );
  for (const outline of outlines) {
    const { feature } = outline;
    const keys = keysOf(feature);
    const isNamesake = (node: Feature) =>
      keysOf(node).some((key) => keys.includes(key)) ||
      // "Borough of Alder" is Alder, unless another local boundary is called just that.
      (feature.name?.endsWith(` ${node.name}`) === true && outline.level > 0 && !localNames.has(node.name));
    const candidates = nodesIn(
      feature,
      (node) => unclaimed.has(node) && standsFor(node, outline, isNamesake),
    );
    const node = minBy(candidates, (each) => (each.ref === outline.label ? 0 : distance(each, feature)));
    const kind = kindOfOutline(outline, node, boundaries);
    const twin = node ? undefined : twinOf(feature, kind);
    const lead = twin?.feature ?? node;
    if (lead) {
      lead.tags = { ...feature.tags, ...lead.tags };
      if (feature.name && feature.name !== lead.name) lead.tags.official_name ??= feature.name;
      absorb(lead, [feature]);
      absorbed.add(feature);
    }
    if (twin) continue;
    if (node) unclaimed.delete(node);
    add({ feature: node ?? feature, kind, rings: feature.rings });
  }

  const shores = new Map<Feature, Ring>();
  for (const coast of sortedBy(coasts, (ring) => -ringArea(ring))) {
    const fits = (node: Feature) =>
      node.tags.place === "island" || (node.tags.place === "islet" && ringArea(coast) < LARGEST_ISLET);
    const [node, rival] = nodesIn({ rings: [coast] }, fits);
    if (node && !rival) shores.set(node, coast);
  }
  // An outline that is cut gets a disc, as a point does.
  for (const feature of [...unclaimed, ...named.filter(({ form, rings }) => form !== "point" && !rings)]) {
    const kind = kindOfPlace(feature) as AreaKind;
    const shore = shores.get(feature);
    // No disc could stand for a country or a region.
    if (kind === "country" || kind === "region") continue;
    const twin = twinOf(feature, kind);
    if (!twin) add({ feature, kind, rings: shore && [shore] });
    else {
      absorb(twin.feature, [feature]);
      absorbed.add(feature);
    }
  }
  const entries = [...found.values()].flat();
  const englishNames = new Map(
    entries.flatMap(({ feature: { ref, tags } }) => (tags["name:en"] ? [[ref, tags["name:en"]]] : [])),
  );
  return { areas: entries.map(areaOf), englishNames, absorbed };
}

function standsFor(
  node: Feature,
  { feature, level, label }: Boundary,
  isNamesake: (node: Feature) => boolean,
): boolean {
  const kind = kindOfPlace(node);
  if ((kind === "country") !== (level === 2 || feature.tags.place === "country")) return false;
  if (node.ref === label || (node.tags.wikidata && node.tags.wikidata === feature.tags.wikidata)) return true;
  if (!isNamesake(node)) return false;
  if (level === 0) return kind === kindOfPlace(feature);
  if (kind === "island") return false;
  if (kind === "region" || kind === "country") return level < TOWN_LEVEL;
  return level >= TOWN_LEVEL - 1 || (node.tags.place === "city" && sizeOf(feature) < LARGEST_CITY);
}

function kindOfOutline(
  { feature, level }: Boundary,
  node: Feature | undefined,
  boundaries: Boundary[],
): AreaKind {
  if (level === 2) return "country";
  const stated = kindOfPlace(node ?? feature);
  if (stated && stated !== "country") return stated;
  if (level > TOWN_LEVEL) return "district";
  // In some countries level 7 is the municipality, and in others a group of them.
  const holdsTowns = () =>
    boundaries.some((other) => other.level === TOWN_LEVEL && isInside(other.feature, feature));
  return level === TOWN_LEVEL || (level === TOWN_LEVEL - 1 && !holdsTowns()) ? "town" : "region";
}

function isInside(
  point: Point,
  { rings = [], box = boxOfLines(rings) }: Pick<Feature, "rings" | "box">,
): boolean {
  return isInBox(point, box) && insideRings(rings, point);
}

function areTogether(a: Feature, b: Feature): boolean {
  const [first, second] = [boxOfFeature(a), boxOfFeature(b)];
  return gapBetween(first, second) <= (a.box && b.box ? 0 : 300);
}

function areaOf({ feature, kind, rings }: Found): Area {
  const { ref, tags } = feature;
  const name = feature.name as string;
  const at = { lat: rounded(feature.lat, 5), lng: rounded(feature.lng, 5) };
  const population = populationIn(tags);
  const people =
    likelyPopulation(tags) ?? { country: 5e6, region: 50_000, town: 3000, district: 1000, island: 200 }[kind];
  const fame = asFame(fameOfPopulation(people) * (kind === "district" ? 0.7 : 1) + renown(tags) / 4);
  const radius = RADIUS_OF_PLACE.get(tags.place ?? "") ?? townRadius(people);
  const shape: Shape = rings
    ? { rings: simplified(rings, Math.min(100, Math.max(5, diagonalOf(boxOfLines(rings)) / 500))) }
    : discShape(at, Math.round(Math.max(radius, diagonalOf(boxOfFeature(feature)))));
  const names = otherNames(name, namesOf(feature));
  const country = countryIn(tags);
  return {
    ref,
    name,
    ...(names && { names }),
    kind,
    ...at,
    shape,
    fame,
    ...(population && { population }),
    ...(country && { country }),
  };
}

function countryIn(tags: Tags): string | undefined {
  const code = tags["ISO3166-1:alpha2"] ?? tags["ISO3166-1"] ?? tags["ISO3166-2"] ?? "";
  return /^[A-Z]{2}(?=-|$)/.exec(code.toUpperCase())?.[0];
}
