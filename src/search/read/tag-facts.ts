import type { FactKind } from "../question/facts.ts";

/** An OSM tag that answers a question by itself. */
export interface TagFact {
  /** Keys that hold it, the usual one first. */
  keys: string[];
  answers?: FactKind;
  /** The words that people ask for it with. */
  about: string;
  /** A sentence without its full stop. */
  says(name: string, value: string): string;
}

const list = (value: string) =>
  value
    .replaceAll("_", " ")
    .split(/\s*;\s*/)
    .join(", ");
const withUnit = (value: string, unit: string) => (/^[\d.,]+$/.test(value) ? `${value} ${unit}` : value);

function fact(keys: string, answers: FactKind | undefined, about: string, says: TagFact["says"]): TagFact {
  return { keys: keys.split(" "), about, says, ...(answers && { answers }) };
}

export const TAG_FACTS: TagFact[] = [
  fact(
    "phone contact:phone mobile contact:mobile",
    "phone",
    "phone number",
    (n, v) => `The phone number of ${n} is ${list(v)}`,
  ),
  fact("email contact:email", "email", "email address", (n, v) => `The email address of ${n} is ${v}`),
  fact("website contact:website url", "website", "website", (n, v) => `The website of ${n} is ${v}`),
  fact(
    "opening_hours",
    "time",
    "opening hours open close",
    (n, v) => `The hours of ${n} are mapped as “${v}”`,
  ),
  fact("charge", "price", "entry admission ticket price fee visit", (n, v) => `${n} charges ${v}`),
  fact("fee", "price", "entry admission ticket price fee visit free", (n, v) =>
    v === "no"
      ? `${n} is free of charge`
      : v === "yes"
        ? `${n} charges a fee; the amount is not mapped`
        : `The fee at ${n} is ${v}`,
  ),
  fact("cuisine", "cuisine", "cuisine food cooking serve", (n, v) => `The cuisine at ${n} is ${list(v)}`),
  fact("height", "height", "height tall high", (n, v) => `${n} is ${withUnit(v, "m")} high`),
  fact(
    "ele",
    "height",
    "elevation altitude high above sea level",
    (n, v) => `${n} is at ${withUnit(v, "m")} above sea level`,
  ),
  fact("building:levels", "count", "floors storeys levels", (n, v) => `${n} has ${v} floors`),
  fact("beds", "count", "beds sleep people", (n, v) => `${n} has ${v} beds`),
  fact("rooms", "count", "rooms", (n, v) => `${n} has ${v} rooms`),
  fact(
    "capacity capacity:persons seats",
    "count",
    "capacity hold fit people seats spaces places sleep cars bikes",
    (n, v) => `${n} has a capacity of ${v}`,
  ),
  fact("capacity:disabled", "count", "disabled parking spaces", (n, v) => `Disabled spaces at ${n}: ${v}`),
  fact("screen", "count", "screens", (n, v) => `${n} has ${v} screens`),
  fact("step_count", "count", "steps stairs", (n, v) => `${n} has ${v} steps`),
  fact("stars", "count", "stars rating", (n, v) => `${n} has ${v} stars`),
  fact(
    "population",
    "count",
    "population inhabitants people live",
    (n, v) => `${n} has a population of ${v}`,
  ),
  fact(
    "distance",
    "distance",
    "length long km kilometres route trail",
    (n, v) => `${n} is ${withUnit(v, "km")} long`,
  ),
  fact("length", "size", "length long", (n, v) => `${n} is ${withUnit(v, "m")} long`),
  fact("depth", "size", "depth deep", (n, v) => `${n} is ${withUnit(v, "m")} deep`),
  fact("ascent", "height", "ascent climb gain uphill", (n, v) => `${n} climbs ${withUnit(v, "m")}`),
  fact("duration", "duration", "duration take time hours", (n, v) => `${n} takes ${v}`),
  fact(
    "sac_scale",
    undefined,
    "difficulty difficult hard easy grade",
    (n, v) => `The hardest grade on ${n} is ${list(v)}`,
  ),
  fact(
    "start_date year_of_construction construction_date",
    "date",
    "built opened founded erected year old date",
    (n, v) => `${n} dates from ${v}`,
  ),
  fact("architect", "person", "architect designed built", (n, v) => `The architect of ${n} was ${list(v)}`),
  fact("artist_name", "person", "artist sculptor made created behind", (n, v) => `${n} is by ${list(v)}`),
  fact("operator", "person", "operator runs operates company manages", (n, v) => `${n} is run by ${list(v)}`),
  fact("owner", "person", "owner owns", (n, v) => `${n} is owned by ${list(v)}`),
  fact("brand", undefined, "brand chain", (n, v) => `${n} belongs to ${v}`),
  fact(
    "denomination",
    undefined,
    "denomination religion faith catholic protestant",
    (n, v) => `The denomination of ${n} is ${list(v)}`,
  ),
  fact("religion", undefined, "religion faith", (n, v) => `The religion of ${n} is ${list(v)}`),
  fact(
    "building:architecture",
    undefined,
    "architecture style",
    (n, v) => `The architecture of ${n} is ${list(v)}`,
  ),
  fact("material building:material", undefined, "material made", (n, v) => `${n} is made of ${list(v)}`),
  fact("sport", undefined, "sports play", (n, v) => `${n} is for ${list(v)}`),
  fact("min_age", undefined, "minimum age limit", (n, v) => `The minimum age at ${n} is ${v}`),
  fact(
    "level",
    undefined,
    "floor level",
    (n, v) => `${n} is on level ${list(v)}, counting from the ground floor`,
  ),
  fact("old_name", undefined, "former old name called before", (n, v) => `${n} used to be called ${list(v)}`),
  fact("collection_times", "time", "collection emptied times", (n, v) => `${n} is emptied ${v}`),
  fact("service_times", "time", "service mass worship times", (n, v) => `Services at ${n} are ${v}`),
  fact("happy_hours", "time", "happy hour", (n, v) => `Happy hours at ${n} are ${v}`),
  fact(
    "maxheight",
    "height",
    "maximum vehicle height clearance limit",
    (n, v) => `The height limit at ${n} is ${withUnit(v, "m")}`,
  ),
  fact("addr:postcode", undefined, "postcode zip postal code", (n, v) => `The postcode of ${n} is ${v}`),
  fact("fax contact:fax", undefined, "fax number", (n, v) => `The fax number of ${n} is ${v}`),
  fact(
    "inscription",
    undefined,
    "inscription written says",
    (n, v) => `The inscription on ${n} reads “${v}”`,
  ),
  fact("description:en description", undefined, "", (n, v) => `${n} is described as “${v}”`),
];
