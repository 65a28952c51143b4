import { addTo, minBy, sortedBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { isNameKey } from "../../pack/names.ts";
import type { TransitLine } from "../../pack/records.ts";
import { PointIndex } from "../gazetteer/point-index.ts";
import type { MapRelation } from "./elements.ts";
import { absorb, type Feature, refsOf } from "./feature.ts";
import { refOf } from "./members.ts";
import { keyOf } from "./name-keys.ts";
import { kindsLike } from "./place-rules.ts";
import { pickTags } from "./place-tags.ts";

/** Each mode, and the family of modes that can share one stop. */
const FAMILIES: Record<string, string> = {
  bus: "bus",
  trolleybus: "bus",
  minibus: "bus",
  share_taxi: "bus",
  coach: "bus",
  tram: "tram",
  train: "train",
  light_rail: "train",
  subway: "subway",
  monorail: "monorail",
  funicular: "funicular",
  ferry: "ferry",
  aerialway: "aerialway",
};
const FAMILY_OF_KIND: [RegExp, string][] = [
  [/bus_st/, "bus"],
  [/tram/, "tram"],
  [/subway/, "subway"],
  [/monorail/, "monorail"],
  [/ferry/, "ferry"],
  [/aerialway/, "aerialway"],
];
const STATION = kindsLike(
  "public_transport/station railway/station,halt amenity/bus_station,ferry_terminal aerialway/station",
);
const SIGNED_STOP = kindsLike("highway/bus_stop railway/tram_stop");
const PLATFORM = kindsLike("public_transport/platform railway/platform highway/platform");
const STOP_POSITION = kindsLike("public_transport/stop_position railway/stop");
/** The parts of a stop, from the one that best stands for it. */
const RANKS = [STATION, SIGNED_STOP, PLATFORM, STOP_POSITION];

const STATION_METERS = 350;
const STOP_METERS = 120;
const NAMELESS_METERS = 30;

export function isStop({ kinds }: Pick<Feature, "kinds">): boolean {
  return RANKS.some((pattern) => pattern.test(kinds[0] as string));
}

export function isStation({ kinds }: Pick<Feature, "kinds">): boolean {
  return STATION.test(kinds[0] as string);
}

interface Part {
  lat: number;
  lng: number;
  feature: Feature;
  rank: number;
  key?: string;
  families: string[];
  stopAreas: number[];
  /** Set on the part that stands for the stop: the others. */
  followers?: Feature[];
}

/** Learns lines and stop areas from relations, then makes one place of each stop. */
export class Transit {
  readonly #linesAt = new Map<string, TransitLine[]>();
  readonly #stopAreasOf = new Map<string, number[]>();

  relation({ id, tags, members }: MapRelation): void {
    if (tags.public_transport === "stop_area") {
      for (const member of members) addTo(this.#stopAreasOf, refOf(member), id);
    }
    const mode = tags.route ?? "";
    const label = tags.ref ?? tags.name;
    if (tags.type !== "route" || !Object.hasOwn(FAMILIES, mode) || !label) return;
    const calls = members.filter(({ type, role }) => type === "node" || /platform|stop/.test(role));
    for (const [order, member] of calls.entries()) {
      addTo(this.#linesAt, refOf(member), { ref: `R${id}`, mode, label, order });
    }
  }

  /** Joins the station, platforms and stop positions of each stop, and says which lines call there. */
  joinStops(stops: Feature[]): Feature[] {
    const parts = sortedBy(
      stops.map((feature) => this.#partOf(feature)),
      ({ rank, key, feature }) => rank * 4 + (key ? 0 : 2) + (feature.form === "point" ? 0 : 1),
    );
    const index = new PointIndex(parts);
    for (const part of parts) {
      const leads = index.within(part, STATION_METERS, (other) => other.followers !== undefined);
      const lead = minBy(
        leads.filter((other) => belongsTo(part, other)),
        (other) => distance(part, other) + (isTied(part, other) ? 0 : STATION_METERS),
      );
      if (lead) lead.followers?.push(part.feature);
      else part.followers = [];
    }
    return parts.flatMap(({ feature, followers, rank }) => {
      if (!followers) return [];
      this.#combine(feature, followers);
      const isScrap = rank >= RANKS.indexOf(PLATFORM) && !feature.name && !feature.lines && !feature.tags.bus;
      return isScrap ? [] : [feature];
    });
  }

  #partOf(feature: Feature): Part {
    const { lat, lng, ref, kinds, tags, name } = feature;
    const modes = [
      ...Object.keys(FAMILIES).filter((mode) => tags[mode] === "yes" || tags.station === mode),
      ...(this.#linesAt.get(ref) ?? []).map(({ mode }) => mode),
    ];
    const families = unique([
      ...modes.map((mode) => FAMILIES[mode] as string),
      ...FAMILY_OF_KIND.filter(([pattern]) => kinds.some((kind) => pattern.test(kind))).map(
        ([, family]) => family,
      ),
    ]);
    if (families.length === 0 && /^(?:station|halt)$/.test(tags.railway ?? "")) families.push("train");
    const rank = RANKS.findIndex((pattern) => kinds.some((kind) => pattern.test(kind)));
    const stopAreas = this.#stopAreasOf.get(ref) ?? [];
    return { lat, lng, feature, rank, key: name && keyOf(name), families, stopAreas, followers: undefined };
  }

  #combine(lead: Feature, followers: Feature[]): void {
    for (const follower of followers) {
      lead.name ??= follower.name;
      // One platform's shelter or step-free access says nothing of the other's.
      if (isStation(follower)) lead.tags = { ...follower.tags, ...lead.tags };
      else if (follower.name === lead.name)
        lead.tags = { ...pickTags(follower.tags, isNameKey), ...lead.tags };
      if (follower.name && follower.name !== lead.name && isStation(follower))
        lead.tags.alt_name ??= follower.name;
      const served = follower.kinds.filter((kind) => SIGNED_STOP.test(kind) || STATION.test(kind));
      lead.kinds = unique([...lead.kinds, ...served]);
    }
    absorb(lead, followers);
    const calls = sortedBy(
      refsOf(lead).flatMap((ref) => this.#linesAt.get(ref) ?? []),
      ({ order }) => -order,
    );
    // A line that calls twice, at the stop position and the platform or round a loop, keeps its first call.
    const lines = [...new Map(calls.map((line) => [line.ref, line])).values()];
    if (lines.length === 0) return;
    lead.lines = lines.sort(
      (a, b) => labelOrder.compare(a.label, b.label) || labelOrder.compare(a.ref, b.ref),
    );
    // A bare platform or stop position is a bus or tram stop if that is what calls there.
    if (STATION.test(lead.kinds[0] as string)) return;
    const families = lines.map(({ mode }) => FAMILIES[mode]);
    const signed = [
      families.includes("tram") && "railway/tram_stop",
      families.includes("bus") && "highway/bus_stop",
    ];
    const ordered = [...lead.kinds.filter((kind) => SIGNED_STOP.test(kind)), ...signed, ...lead.kinds];
    lead.kinds = unique(ordered.filter((kind) => kind !== false));
  }
}

const labelOrder = new Intl.Collator("en", { numeric: true });

function isTied(part: Part, lead: Part): boolean {
  return (!!part.key && part.key === lead.key) || part.stopAreas.some((id) => lead.stopAreas.includes(id));
}

function belongsTo(part: Part, lead: Part): boolean {
  const [own, leading] = [part.feature, lead.feature];
  if (own.closed !== leading.closed) return false;
  const known = part.families.length > 0 && lead.families.length > 0;
  if (known && !part.families.some((family) => lead.families.includes(family))) return false;
  const meters = distance(part, lead);
  const namedApart = part.key && lead.key && part.key !== lead.key;
  if (isStation(own)) {
    // Neighbouring metro lines often have different stations of one name.
    if (own.tags.wikidata && leading.tags.wikidata) return own.tags.wikidata === leading.tags.wikidata;
    if (namedApart) return false;
    return (
      (isTied(part, lead) || !part.key) && meters <= (part.key && own.box ? STATION_METERS : STOP_METERS / 2)
    );
  }
  // Railway platforms are named by their numbers, if at all.
  const isPlatform = !own.kinds.some((kind) => SIGNED_STOP.test(kind));
  const isNumbered = !part.key || /\d/.test(part.key);
  if (isStation(leading)) {
    const onRails = own.tags.railway !== undefined && leading.tags.railway !== undefined;
    if (isPlatform && onRails && isNumbered) return true;
    return isTied(part, lead) && (isPlatform || known) && (!namedApart || isPlatform || isNumbered);
  }
  if (namedApart) return isPlatform && isTied(part, lead) && meters <= STOP_METERS;
  if (isTied(part, lead)) return meters <= STOP_METERS;
  return !part.key && meters <= NAMELESS_METERS;
}
