import { maxBy } from "../../base/collections.ts";
import type { Ring } from "../../geo/shape.ts";
import { FALLBACK_KEYS, FEATURE_KEYS } from "../../kinds/feature-keys.ts";
import type { Tags } from "../../pack/records.ts";
import type { Boundary } from "./areas.ts";
import type { MapNode, MapRelation, MapVisitor, MapWay } from "./elements.ts";
import {
  areaFootprint,
  brokenAreaFootprint,
  type Feature,
  type Footprint,
  featureOf,
  lineFootprint,
} from "./feature.ts";
import { HouseNumbers } from "./house-numbers.ts";
import { pointInside, ringArea } from "./measure.ts";
import { MemberWays, refOf } from "./members.ts";
import { enclosesArea, type Identity, identify, isBackyardPool } from "./place-rules.ts";
import { nameIn, usefulTags } from "./place-tags.ts";
import { assembleRings, isClosed, type Line, linesOf } from "./rings.ts";
import { isStreet, Streets } from "./streets.ts";
import { isTrail, trailFeature } from "./trails.ts";
import { Transit } from "./transit.ts";

type Element = MapNode | MapWay | MapRelation;

const AREA_RELATIONS = /^(?:multipolygon|boundary)$/;
/** Relations that gather the parts of one thing, with no outline of their own. */
const GROUP_RELATIONS = /^(?:site|building|waterway|bridge|multilinestring)$/;
const PLACE_KEYS = new Set([...FEATURE_KEYS, "name", "addr:housename"]);
const PLAIN_KEYS = new Set(FALLBACK_KEYS);
const PLAIN_VALUES =
  /^(?:yes|house|residential|apartments|detached|garage|roof|service|footway|track|path|crossing|grass|wall|fence)$/;

/** Rules out most of a map, its bare houses and footways, without the cost of asking for kinds. */
function mayBePlace(tags: Tags): boolean {
  for (const key in tags) {
    if (PLACE_KEYS.has(key) ? tags[key] !== "tree" : key.startsWith("name:") || key.endsWith("_name"))
      return true;
    if (PLAIN_KEYS.has(key) && !PLAIN_VALUES.test(tags[key] as string)) return true;
  }
  return false;
}

function adminLevel(tags: Tags): number | undefined {
  const level = Number(tags.admin_level);
  return tags.boundary === "administrative" && level >= 2 && level <= 12 && nameIn(tags) ? level : undefined;
}

/** Hears a map and keeps what places, addresses and areas are made from. Call `finish` after the scan. */
export class Collector implements MapVisitor {
  readonly features: Feature[] = [];
  readonly boundaries: Boundary[] = [];
  readonly streets = new Streets();
  readonly houseNumbers = new HouseNumbers();
  readonly transit = new Transit();
  readonly problems: Record<string, number> = {};
  /** The shores of the islands that lie wholly in the extract. */
  coasts: Ring[] = [];
  readonly #members = new MemberWays();
  readonly #relations: MapRelation[] = [];
  readonly #trails = new Map<number, MapRelation>();
  readonly #coastlines: Line[] = [];
  #hasIslandNodes = false;

  relation(relation: MapRelation): void {
    const { tags } = relation;
    this.transit.relation(relation);
    this.houseNumbers.relation(relation);
    const isArea = AREA_RELATIONS.test(tags.type ?? "");
    if (isTrail(relation)) this.#trails.set(relation.id, relation);
    else if (!isArea && !(GROUP_RELATIONS.test(tags.type ?? "") && nameIn(tags))) return;
    else if (adminLevel(tags) || tags["addr:housenumber"] || identify(tags, "area"))
      this.#relations.push(relation);
    else return;
    this.#members.want(relation);
  }

  node(node: MapNode): void {
    const { id, tags, lat, lng } = node;
    const identity = mayBePlace(tags) ? identify(tags, "point") : undefined;
    if (identity || tags["addr:housenumber"])
      this.#keep(`N${id}`, node, identity, { lat, lng, form: "point" });
    this.#hasIslandNodes ||= tags.place === "island" || tags.place === "islet";
  }

  way(way: MapWay): void {
    const { id, tags, nodeIds } = way;
    this.#members.offer(way);
    if (this.#hasIslandNodes && tags.natural === "coastline") this.#coastlines.push(...linesOf(way));
    const hasNumber = tags["addr:housenumber"] !== undefined;
    const isCandidate = mayBePlace(tags);
    if (!isCandidate && !hasNumber) return;

    const lines = linesOf(way);
    const [first] = lines;
    const loops =
      nodeIds.length > 2 && (nodeIds[0] === nodeIds.at(-1) || (first !== undefined && isClosed(first)));
    const form = loops && enclosesArea(tags) ? "area" : "line";
    const street = isStreet(tags) ? nameIn(tags) : undefined;
    const identity = isCandidate && !street ? identify(tags, form) : undefined;
    const level = form === "area" ? adminLevel(tags) : undefined;
    if (!street && !identity && !hasNumber && !level) return;
    if (!first) {
      this.#count("places with no position in the extract");
      return;
    }
    const footprint =
      form === "line"
        ? lineFootprint(lines)
        : isClosed(first)
          ? areaFootprint([first.slice(0, -2)])
          : brokenAreaFootprint(lines);
    if (street) this.streets.add(`W${id}`, street, way, footprint);
    if (level && footprint.rings) this.#keepBoundary(`W${id}`, way, footprint, level);
    else this.#keep(`W${id}`, way, identity, footprint);
  }

  finish(): void {
    for (const relation of this.#relations) this.#assemble(relation);
    for (const trail of this.#trails.values()) {
      const feature = trailFeature(trail, this.#trails, this.#members);
      if (feature) this.features.push(feature);
      if (feature && feature.length === undefined) this.#count("trails too incomplete to measure");
    }
    this.coasts = assembleRings(this.#coastlines).rings;
  }

  #assemble(relation: MapRelation): void {
    const { id, tags, members } = relation;
    const ref = `R${id}`;
    const level = adminLevel(tags);
    const isArea = AREA_RELATIONS.test(tags.type ?? "");
    const outline = members.filter(({ role }) =>
      (isArea ? /^(?:outer|inner|exclave|enclave|)$/i : /^(?!side_stream|tributary)/).test(role),
    );
    const { lines } = this.#members.linesOf(outline);
    const outer = this.#members.linesOf(outline.filter(({ role }) => role !== "inner"));
    const { rings, unclosed } = isArea ? assembleRings(lines) : { rings: [], unclosed: [] };
    // A missing hole leaves the outline nearly right. Without all of the outer ways, the holes would pass for it.
    const closes =
      rings.length > 0 &&
      outer.whole &&
      (unclosed.length === 0 || assembleRings(outer.lines).unclosed.length === 0);
    if (isArea && !closes) this.#count(level ? "boundaries that do not close" : "outlines that do not close");
    if (level && closes) {
      const label = members.find(({ role }) => role === "label");
      this.#keepBoundary(ref, relation, areaFootprint(rings), level, label && refOf(label));
    }
    if (level && (closes || tags.place !== "island")) return;
    if (lines.length === 0) return;

    const known = outer.lines.length > 0 ? outer.lines : lines;
    const footprint = closes ? areaFootprint(rings) : partialFootprint(known, tags.type !== "waterway");
    const street = isStreet(tags) ? nameIn(tags) : undefined;
    if (street) this.streets.add(ref, street, relation, footprint);
    this.#keep(ref, relation, street ? undefined : identify(tags, footprint.form), footprint);
  }

  #keep(
    ref: string,
    { tags, timestamp }: Element,
    identity: Identity | undefined,
    footprint: Footprint,
  ): void {
    const hasNumber = tags["addr:housenumber"] !== undefined;
    if (hasNumber) this.houseNumbers.add(ref, tags, footprint);
    if (!identity || isBackyardPool(identity, tags, footprint)) return;
    const useful = usefulTags(tags);
    const street = hasNumber && this.houseNumbers.associatedStreet(ref);
    if (street) useful["addr:street"] ??= street;
    const { name, kinds, closed } = identity;
    this.features.push(featureOf(footprint, { ref, name, kinds, closed, tags: useful, timestamp }));
  }

  #keepBoundary(
    ref: string,
    { tags, timestamp }: Element,
    footprint: Footprint,
    level: number,
    label?: string,
  ): void {
    const kinds = [...(tags.place ? [`place/${tags.place}`] : []), "boundary/administrative"];
    const feature = featureOf(footprint, {
      ref,
      name: nameIn(tags),
      kinds,
      tags: usefulTags(tags),
      timestamp,
    });
    this.boundaries.push({ feature, level, label });
  }

  #count(problem: string): void {
    this.problems[problem] = (this.problems[problem] ?? 0) + 1;
  }
}

/** Pins a thing inside its largest whole part if it has one, and else on its line. */
function partialFootprint(lines: Line[], isArea: boolean): Footprint {
  if (!isArea) return lineFootprint(lines);
  const footprint = brokenAreaFootprint(lines);
  const largest = maxBy(assembleRings(lines).rings, ringArea);
  return largest ? { ...footprint, ...pointInside([largest]) } : footprint;
}
