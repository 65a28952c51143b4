import type { Box } from "../../geo/point.ts";
import type { Ring } from "../../geo/shape.ts";
import { FALLBACK_KEYS, FEATURE_KEYS } from "../../kinds/feature-keys.ts";
import type { Tags } from "../../pack/records.ts";
import { IdMap } from "../scratch/id-map.ts";
import { JsonLog } from "../scratch/logs.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { type Boundary, standsForArea } from "./areas.ts";
import type { MapNode, MapRelation, MapVisitor, MapWay } from "./elements.ts";
import { type Feature, type Footprint, featureOf } from "./feature.ts";
import type { FeatureStore } from "./feature-store.ts";
import { HouseNumbers } from "./house-numbers.ts";
import { MemberWays, refOf } from "./members.ts";
import { formOf, isMultipolygon, relationFootprint, wayFootprint } from "./outlines.ts";
import { type Identity, identify, isRuledOut } from "./place-rules.ts";
import { nameIn, usefulTags } from "./place-tags.ts";
import { assembleRings, type Line, linesOf } from "./rings.ts";
import { isStop } from "./stop-parts.ts";
import { Streets, streetNameIn } from "./streets.ts";
import { isTrail, mayLeave, stretchOf, trailFeature } from "./trails.ts";
import { Transit } from "./transit.ts";

type Element = MapNode | MapWay | MapRelation;

/** Relations that gather the parts of one thing, with no outline of their own. */
const GROUP_RELATIONS = /^(?:site|building|waterway|bridge|multilinestring)$/;

const IMPLIED_TAGS: Record<string, Tags> = { bridge: { man_made: "bridge" }, building: { building: "yes" } };
const KIND_KEYS = new Set([...FEATURE_KEYS, ...FALLBACK_KEYS]);
/** The commonest things on the map, none of which is a place without a name. */
const PLAIN_VALUES = new Set(
  `house residential apartments detached garage garages shed roof commercial retail industrial service footway track path
  steps unclassified crossing street_lamp traffic_signals grass meadow farmland forest wood scrub tree wall fence gate
  kerb bollard hedge rail stream`.split(/\s+/),
);

/** Rules out most of a map without the cost of asking for kinds. */
function mayBePlace(tags: Tags): boolean {
  for (const key in tags) {
    if (KIND_KEYS.has(key)) {
      const value = tags[key] as string;
      if (!PLAIN_VALUES.has(value) && !(value === "yes" && (key === "building" || key === "entrance")))
        return true;
    } else if (key.includes("name")) return true;
  }
  return false;
}

function adminLevel(tags: Tags): number | undefined {
  const level = Number(tags.admin_level);
  return tags.boundary === "administrative" && level >= 2 && level <= 12 && nameIn(tags) ? level : undefined;
}

/** Hears a map and keeps what places, addresses and areas are made from. Call `finish` after the scan. */
export class Collector implements MapVisitor {
  /** The numbers in the store of the features that stand for areas. */
  readonly areaIndexes: number[] = [];
  /** These reach the store only when their parts are joined. */
  readonly stops: Feature[] = [];
  readonly boundaries: Boundary[] = [];
  readonly streets: Streets;
  readonly houseNumbers = new HouseNumbers();
  readonly transit = new Transit();
  readonly problems: Record<string, number> = {};
  /** The shores of the islands that lie wholly in the extract. */
  coasts: Ring[] = [];
  readonly #store: FeatureStore;
  readonly #members: MemberWays;
  readonly #relations: JsonLog<MapRelation>;
  readonly #trails: JsonLog<MapRelation>;
  readonly #trailEntries = new IdMap();
  readonly #coastlines: Line[] = [];
  #hasIslandNodes = false;

  constructor(store: FeatureStore, scratch: Scratch) {
    this.#store = store;
    this.streets = new Streets(scratch);
    this.#members = new MemberWays(scratch);
    this.#relations = new JsonLog(scratch);
    this.#trails = new JsonLog(scratch);
  }

  relation(relation: MapRelation): void {
    const { tags } = relation;
    this.transit.relation(relation);
    this.houseNumbers.relation(relation);
    const isArea = isMultipolygon(relation);
    if (isTrail(relation)) this.#trailEntries.set(relation.id, this.#trails.add(relation));
    else if (!isArea && !(GROUP_RELATIONS.test(tags.type ?? "") && nameIn(tags))) return;
    else if (adminLevel(tags) || tags["addr:housenumber"] || identify(tags, "area")) {
      this.#relations.add({ ...relation, tags: { ...IMPLIED_TAGS[tags.type ?? ""], ...tags } });
    } else return;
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
    const { id, tags } = way;
    this.#members.offer(way);
    if (this.#hasIslandNodes && tags.natural === "coastline") this.#coastlines.push(...linesOf(way));
    const hasNumber = tags["addr:housenumber"] !== undefined;
    const isCandidate = mayBePlace(tags);
    if (!isCandidate && !hasNumber) return;

    const form = formOf(way);
    const street = streetNameIn(tags);
    const identity = isCandidate && !street ? identify(tags, form) : undefined;
    const level = form === "area" ? adminLevel(tags) : undefined;
    if (!street && !identity && !hasNumber && !level) return;
    const footprint = wayFootprint(way, form);
    if (!footprint) {
      this.#count("ways with no position in the extract");
      return;
    }
    if (street) this.streets.add(`W${id}`, street, way, footprint, stretchOf(way));
    if (level && footprint.rings) this.#keepBoundary(`W${id}`, way, footprint, level);
    else this.#keep(`W${id}`, way, identity, footprint);
  }

  /** `frames` are the boxes in the files' headers. */
  finish(frames: Box[]): void {
    for (const relation of this.#relations) this.#assemble(relation);
    const mayHideCuts = frames.length > 0 && this.#members.lacksNone();
    const trailOf = (id: number) => {
      const entry = this.#trailEntries.get(id);
      return entry === undefined ? undefined : this.#trails.at(entry);
    };
    for (const relation of this.#trails) {
      const trail = trailFeature(relation, trailOf, this.#members);
      if (!trail) continue;
      if (mayHideCuts && frames.every((frame) => mayLeave(trail, frame))) trail.length = undefined;
      if (!trail.length) this.#count("trails too incomplete to measure");
      this.#add(trail);
    }
    this.coasts = assembleRings(this.#coastlines.splice(0)).rings;
  }

  #assemble(relation: MapRelation): void {
    const { id, tags, members } = relation;
    const ref = `R${id}`;
    const level = adminLevel(tags);
    const footprint = relationFootprint(relation, this.#members);
    if (isMultipolygon(relation) && !footprint?.rings) {
      this.#count(level ? "boundaries that do not close" : "outlines that do not close");
    }
    if (!footprint) return;
    if (level && footprint.rings) {
      const label = members.find(({ role }) => role === "label");
      this.#keepBoundary(ref, relation, footprint, level, label && refOf(label));
    } else if (!level || tags.place === "island") {
      const street = streetNameIn(tags);
      if (street) this.streets.add(ref, street, relation, footprint);
      this.#keep(ref, relation, street ? undefined : identify(tags, footprint.form), footprint);
    }
  }

  #keep(
    ref: string,
    { tags, timestamp }: Element,
    identity: Identity | undefined,
    footprint: Footprint,
  ): void {
    const hasNumber = tags["addr:housenumber"] !== undefined;
    if (hasNumber) this.houseNumbers.add(ref, tags, footprint);
    if (!identity || isRuledOut(identity, tags, footprint)) return;
    const useful = usefulTags(tags);
    const street = hasNumber && this.houseNumbers.associatedStreet(ref);
    if (street) useful["addr:street"] ??= street;
    const { name, kinds, closed } = identity;
    this.#add(featureOf(footprint, { ref, name, kinds, closed, tags: useful, timestamp }));
  }

  #add(feature: Feature): void {
    if (standsForArea(feature)) this.areaIndexes.push(this.#store.add(feature));
    else if (isStop(feature)) this.stops.push(feature);
    else this.#store.add(feature);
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
