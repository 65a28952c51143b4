import { minBy, sortedBy, unique } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { PointIndex } from "../gazetteer/point-index.ts";
import type { Feature } from "./feature.ts";
import { keyOf } from "./name-keys.ts";
import { kindsLike } from "./place-rules.ts";

/** Each mode of public transport, and the kind of place where it calls. */
export const STOP_KIND_OF_MODE = new Map([
  ["tram", "railway/tram_stop"],
  ["bus", "highway/bus_stop"],
  ["trolleybus", "highway/bus_stop"],
  ["minibus", "highway/bus_stop"],
  ["share_taxi", "highway/bus_stop"],
  ["coach", "highway/bus_stop"],
  ["train", "railway/station"],
  ["light_rail", "railway/station"],
  ["funicular", "railway/station"],
  ["subway", "public_transport/station_subway"],
  ["monorail", "public_transport/station_monorail"],
  ["ferry", "amenity/ferry_terminal"],
  ["aerialway", "public_transport/station_aerialway"],
]);
const MODE_IN_KIND = /bus(?=_st)|tram|subway|monorail|ferry|aerialway/;

const STATION = kindsLike(
  "public_transport/station* railway/station,halt amenity/bus_station,ferry_terminal aerialway/station",
);
const STREET_STOP = kindsLike("highway/bus_stop railway/tram_stop");
const PLATFORM = kindsLike("public_transport/platform railway/platform highway/platform");
const STOP_POSITION = kindsLike("public_transport/stop_position railway/stop");
/** The parts of a stop, from the one that best stands for it. */
const RANKS = [STATION, kindsLike("railway/tram_stop"), STREET_STOP, PLATFORM, STOP_POSITION];

const STATION_METERS = 350;
const STOP_METERS = 150;
const SHARED_KERB_METERS = 60;
const NAMELESS_METERS = 30;

export function isStop({ kinds }: Pick<Feature, "kinds">): boolean {
  return RANKS.some((pattern) => pattern.test(kinds[0] as string));
}

export function isStation({ kinds }: Pick<Feature, "kinds">): boolean {
  return STATION.test(kinds[0] as string);
}

/** Whether a kind says where one boards, as against a mere platform or stop position. */
export function isBoardingKind(kind: string): boolean {
  return STATION.test(kind) || STREET_STOP.test(kind);
}

/** A station, platform, sign or stop position. */
export interface StopPart extends Point {
  feature: Feature;
  key?: string;
  /** The kinds of stop that its modes call at. Empty when nothing says. */
  serves: string[];
  stopAreas: number[];
}

/** `modes` are those of the lines that call there, and `stopAreas` the relations that it belongs to. */
export function stopPartOf(feature: Feature, modes: string[], stopAreas: number[]): StopPart {
  const { lat, lng, kinds, tags, name } = feature;
  const serves = [
    ...kinds.map((kind) => MODE_IN_KIND.exec(kind)?.[0] ?? ""),
    ...[...STOP_KIND_OF_MODE.keys()].filter((mode) => tags[mode] === "yes" || tags.station === mode),
    ...modes,
  ].flatMap((mode) => STOP_KIND_OF_MODE.get(mode) ?? []);
  if (serves.length === 0 && (tags.railway === "station" || tags.railway === "halt"))
    serves.push("railway/station");
  return { lat, lng, feature, key: name && keyOf(name), serves: unique(serves), stopAreas };
}

/** The parts of each stop, led by the one that best stands for it. */
export function groupStopParts(parts: StopPart[]): StopPart[][] {
  const ranked = sortedBy(parts, ({ key, feature: { kinds, form } }) => {
    const rank = RANKS.findIndex((pattern) => kinds.some((kind) => pattern.test(kind)));
    return rank * 4 + (key ? 0 : 2) + (form === "point" ? 0 : 1);
  });
  const index = new PointIndex(ranked);
  const stops = new Map<StopPart, StopPart[]>();
  for (const part of ranked) {
    const leads = index.within(part, STATION_METERS, (other) => stops.has(other) && belongsTo(part, other));
    const lead = minBy(leads, (other) => distance(part, other) + (isTied(part, other) ? 0 : STATION_METERS));
    if (!lead) stops.set(part, [part]);
    else {
      stops.get(lead)?.push(part);
      if (!isStation(lead.feature)) lead.serves = unique([...lead.serves, ...part.serves]);
    }
  }
  return [...stops.values()];
}

function isTied(part: StopPart, lead: StopPart): boolean {
  return (!!part.key && part.key === lead.key) || part.stopAreas.some((id) => lead.stopAreas.includes(id));
}

function isOnStreet({ serves }: StopPart): boolean {
  return serves.every((kind) => STREET_STOP.test(kind));
}

function belongsTo(part: StopPart, lead: StopPart): boolean {
  const [own, leading] = [part.feature, lead.feature];
  if (own.closed !== leading.closed) return false;
  const meters = distance(part, lead);
  const tied = isTied(part, lead);
  const namedApart = !!part.key && !!lead.key && part.key !== lead.key;
  const known = part.serves.length > 0 && lead.serves.length > 0;
  if (known && !part.serves.some((kind) => lead.serves.includes(kind))) {
    const sharesKerb =
      isOnStreet(part) && isOnStreet(lead) && !isStation(leading) && meters <= SHARED_KERB_METERS;
    return sharesKerb && tied && !namedApart;
  }
  if (isStation(own)) {
    // Neighbouring metro lines often have different stations of one name.
    if (own.tags.wikidata && leading.tags.wikidata) return own.tags.wikidata === leading.tags.wikidata;
    return (
      !namedApart && (tied || !part.key) && (meters <= SHARED_KERB_METERS || (tied && own.form !== "point"))
    );
  }
  const isPlatform = !own.kinds.some((kind) => STREET_STOP.test(kind));
  if (isStation(leading)) {
    // Platforms and bays are named by their numbers, if at all.
    const isNumbered = !part.key || /^\D{0,9}\d/.test(part.key);
    if (isPlatform && isNumbered && own.tags.railway && leading.tags.railway) return true;
    return tied && (isPlatform || (known && (!namedApart || isNumbered)));
  }
  if (!tied) return !part.key && meters <= NAMELESS_METERS;
  return (isPlatform || !namedApart) && (meters <= STOP_METERS || !isOnStreet(lead));
}
