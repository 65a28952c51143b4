import Flatbush from "flatbush";
import { addTo, maxBy, sortedBy, unique } from "../../base/collections.ts";
import { distanceToShape, insideRings } from "../../geo/shape.ts";
import { isKindOf } from "../../kinds/catalog.ts";
import { isNameKey } from "../../pack/names.ts";
import type { Tags } from "../../pack/records.ts";
import { forNearPairs, Unions } from "./clusters.ts";
import { absorb, boxOfFeature, type Feature, middlemost } from "./feature.ts";
import { diagonalOf, gapBetween } from "./measure.ts";
import { keyOf } from "./name-keys.ts";
import { kindsLike, LIFECYCLE } from "./place-rules.ts";
import { pickTags } from "./place-tags.ts";
import { isStation, isStop } from "./stop-parts.ts";

/** Kinds that say little of what a thing is for, so they may be the shell of any namesake. */
const SHELL =
  /^(?:building|landuse|barrier|area$|address$|historic$|historic\/(?:building|heritage)|tourism$|tourism\/attraction)/;
/** Kinds that mappers use interchangeably for one thing. */
const FAMILIES = [
  "amenity/restaurant,cafe,fast_food,bar,pub,biergarten,ice_cream,food_court,nightclub",
  "tourism/hotel,hostel,guest_house,motel,apartment,chalet,resort leisure/resort,beach_resort",
  "tourism/alpine_hut,wilderness_hut amenity/shelter",
  "shop amenity/marketplace",
  "amenity/school,college,university,kindergarten,childcare education",
  "amenity/hospital,clinic,doctors healthcare",
  "tourism/museum,gallery amenity/arts_centre,theatre,community_centre,events_venue,concert_hall",
  "historic tourism/museum,artwork amenity/place_of_worship,monastery,fountain man_made/tower,lighthouse,windmill",
  "leisure/park,garden,nature_reserve,common boundary/national_park,protected_area natural/wood",
  "leisure/sports_centre,stadium,pitch,swimming_pool,sports_hall,water_park,track,ice_rink",
  "amenity/grave_yard landuse/cemetery",
  "amenity/townhall,embassy,courthouse,public_building office/government,diplomatic",
  "place/island,islet",
  "waterway/river,stream,canal,riverbank,drain,ditch natural/water",
].map(kindsLike);
const FLOWING = kindsLike("waterway/river,stream,canal,drain,ditch");
/** Things that are mapped in pieces which may lie a little apart. */
const SPRAWLING = kindsLike(
  "natural leisure/park,garden,nature_reserve,golf_course,marina amenity/university,college,hospital landuse historic barrier piste place/square",
);
/** What a street of the same name is just the paving of. */
const PAVED = kindsLike("place/square man_made/bridge,tunnel,pier");
const PIECEMEAL = /^(?:man_made\/pier|barrier\/city_wall|historic\/citywalls)/;
const SETTLEMENT = /^(?:place\/(?!square|island|islet)|boundary\/administrative)/;
/** Two objects that differ in one of these are two things. */
const TELLING_KEYS = ["wikidata", "addr:housenumber", "phone", "contact:phone", "ref", "branch", "level"];

const RIVER_GAP = 1500;
const SPRAWL_GAP = 60;
const BESIDE_OUTLINE = 25;
const TWIN_POINTS = 20;
const TOUCHING = 3;
const LONGEST_SQUARE = 800;

const kindOf = ({ kinds }: Feature) => kinds[0] as string;
const isShell = ({ kinds }: Feature) => kinds.every((kind) => SHELL.test(kind));
const isStreet = (feature: Feature) => feature.form === "line" && kindOf(feature).startsWith("highway/");
const sizeOf = (feature: Feature) => diagonalOf(boxOfFeature(feature));

/** The parts of each real place, most of which have only one. */
export function setsOfOnePlace(features: Feature[]): Iterable<Feature[]> {
  const unions = new Unions<Feature>();
  const join = (a: Feature, b: Feature) => {
    if (!unions.areJoined(a, b) && canShare(unions.setOf(a), unions.setOf(b))) unions.join(a, b);
  };
  for (const namesakes of groupsByIdentity(features)) {
    const pairs: { a: Feature; b: Feature; gap: number }[] = [];
    forNearPairs(namesakes, reachAmong(namesakes.map(kindOf)), (a, b, gap) => {
      if (areOne(a, b, gap)) pairs.push({ a, b, gap });
    });
    for (const { a, b } of sortedBy(pairs, ({ gap }) => gap)) join(a, b);
  }
  for (const [outline, point] of namelessTwins(features)) join(outline, point);
  return unions.sets(features);
}

/** How far apart namesakes of these kinds may lie and still be one thing. */
export function reachAmong(kinds: string[]): number {
  return kinds.some((kind) => FLOWING.test(kind)) ? RIVER_GAP : SPRAWL_GAP;
}

/** What the parts of one place may share: a name or a Wikidata item. Nameless piers come in pieces too. */
export function identitiesOf(feature: Feature): string[] {
  const { name, tags, form } = feature;
  if (name === undefined) return form !== "point" && PIECEMEAL.test(kindOf(feature)) ? [kindOf(feature)] : [];
  const keys: string[] = [];
  for (const each of [name, tags["name:en"], tags.alt_name, tags.official_name]) {
    const key = each && keyOf(each);
    if (key && !keys.includes(key)) keys.push(key);
  }
  if (tags.wikidata && !tags.brand) keys.push(tags.wikidata);
  return keys;
}

function groupsByIdentity(features: Feature[]): Feature[][] {
  const groups = new Map<string, Feature[]>();
  for (const feature of features) for (const key of identitiesOf(feature)) addTo(groups, key, feature);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Whether two namesakes, `gap` metres apart, are one thing. */
function areOne(a: Feature, b: Feature, gap: number): boolean {
  if (!a.name) return gap <= TOUCHING;
  if ([a, b].some((each) => SETTLEMENT.test(kindOf(each)) || kindOf(each).startsWith("type/route")))
    return false;
  if (isStreet(a) || isStreet(b)) {
    const [street, other] = isStreet(a) ? [a, b] : [b, a];
    const paved =
      PAVED.test(kindOf(other)) ||
      (!!a.tags.wikidata && a.tags.wikidata === b.tags.wikidata && isShell(other));
    return (
      paved &&
      !isStreet(other) &&
      gap <= BESIDE_OUTLINE &&
      sizeOf(street) <= Math.max(LONGEST_SQUARE, 2 * sizeOf(other))
    );
  }
  if (isStop(a) || isStop(b)) {
    const [stop, other] = isStop(a) ? [a, b] : [b, a];
    return (
      isStation(stop) &&
      /^building\/(?:train_station|transportation)/.test(kindOf(other)) &&
      gap <= SPRAWL_GAP
    );
  }
  const alike = areAlike(a, b);
  if (!alike && !isShell(a) && !isShell(b)) return false;
  if (a.closed !== b.closed && !isShell(a) && !isShell(b)) return false;
  if (FLOWING.test(kindOf(a)) && FLOWING.test(kindOf(b))) return true;
  if (conflict(a, b)) return false;
  if (a.form === "point" && b.form === "point")
    return alike && gap <= TWIN_POINTS && !a.tags.brand && !b.tags.brand;
  if (a.form === "point" || b.form === "point") {
    const [point, outline] = a.form === "point" ? [a, b] : [b, a];
    return (outline.rings ? distanceToShape(point, outline) : gap) <= BESIDE_OUTLINE;
  }
  if (alike && SPRAWLING.test(kindOf(a))) return gap <= SPRAWL_GAP;
  return gap <= (a.tags.brand ? 0 : TOUCHING);
}

function areAlike(a: Feature, b: Feature): boolean {
  const general = (kind: string) => kind.split("/", 2).join("/");
  if (a.kinds.some((kind) => b.kinds.some((other) => general(kind) === general(other)))) return true;
  // Two points are more likely to be two things, such as a hotel's restaurant and its bar.
  if (a.form === "point" && b.form === "point") return false;
  return FAMILIES.some((family) => family.test(kindOf(a)) && family.test(kindOf(b)));
}

function conflict(a: Feature, b: Feature): boolean {
  if (a.tags.wikidata && a.tags.wikidata === b.tags.wikidata && !a.tags.brand) return false;
  // A museum and the house that it fills have their own Wikidata items, and often their own doors.
  if (isShell(a) !== isShell(b)) return false;
  return TELLING_KEYS.some((key) => differ(a, b, key));
}

/** Keeps a shell or outline from chaining two different things, such as a hotel and its restaurant. */
function canShare(some: Feature[], others: Feature[]): boolean {
  const tenants = (set: Feature[]) => set.filter((each) => each.form !== "line" && !isShell(each));
  const [first, second] = [tenants(some), tenants(others)];
  return first.every((a) =>
    second.every((b) => {
      const branches = a.form === "point" && b.form === "point" && (a.tags.brand || b.tags.brand);
      return !branches && areAlike(a, b) && !conflict(a, b);
    }),
  );
}

export const mayBeTwinPoint = (kind: string) => kind.includes("/") && !isStop({ kinds: [kind] });
export const mayBeTwinOutline = (kind: string) => !SHELL.test(kind) && !SETTLEMENT.test(kind);
export const areTwinKinds = (a: string, b: string) => isKindOf(a, b) || isKindOf(b, a);

/** An outline and the only point of its kind inside it, where at most one of them has a name. */
function* namelessTwins(features: Feature[]): Generator<[outline: Feature, point: Feature]> {
  const points = features.filter((feature) => feature.form === "point" && mayBeTwinPoint(kindOf(feature)));
  if (points.length === 0) return;
  const tree = new Flatbush(points.length);
  for (const { lat, lng } of points) tree.add(lat, lng);
  tree.finish();
  for (const outline of features) {
    const { rings, box } = outline;
    const kind = kindOf(outline);
    if (!rings || !box || !mayBeTwinOutline(kind)) continue;
    const inside = tree
      .search(...box)
      .map((index) => points[index] as Feature)
      .filter((point) => areTwinKinds(kind, kindOf(point)) && insideRings(rings, point));
    const [point] = inside;
    if (point && inside.length === 1 && !(point.name && outline.name) && point.closed === outline.closed) {
      yield [outline, point];
    }
  }
}

/** The part that leads is the one that best says what the place is, and then the one that says most. */
function standing(part: Feature): number {
  const isVague = isShell(part) || kindOf(part) === "tourism/viewpoint";
  const rank = isVague ? 0 : isStreet(part) ? 1 : 2;
  return (part.name ? 3000 : 0) + rank * 1000 + (part.tags.wikidata ? 5 : 0) + Object.keys(part.tags).length;
}

/** Makes one of the parts stand for them all. */
export function combine(parts: Feature[]): Feature {
  const ranked = sortedBy(parts, (part) => -standing(part));
  const lead = ranked[0] as Feature;
  const others = ranked.slice(1);
  // A river or a wall is pinned near the middle of all its pieces.
  const pieces = parts.filter((part) => part.form === "line" && kindOf(part) === kindOf(lead));
  const pinned = lead.form === "line" ? middlemost(pieces) : lead;
  for (const other of others) {
    Object.assign(lead.tags, inheritedTags(lead, other));
    if (other.name && lead.name && keyOf(other.name) !== keyOf(lead.name)) addName(lead, other.name);
  }
  const further = others
    .flatMap(({ kinds }) => kinds)
    .filter((kind) => !/^(?:area$|address$|building$|landuse)/.test(kind));
  const kinds = unique([...lead.kinds, ...further]);
  lead.kinds = kinds.filter(
    (kind, at) => at === 0 || !kinds.some((other) => other !== kind && isKindOf(other, kind)),
  );
  lead.rings ??= maxBy(
    others.filter(({ rings, box }) => rings && box && gapBetween(box, boxOfFeature(lead)) === 0),
    sizeOf,
  )?.rings;
  absorb(lead, others);
  [lead.lat, lead.lng] = [pinned.lat, pinned.lng];
  return lead;
}

/** The tags that the lead lacks. Half of one address and half of another would make a third. */
function inheritedTags(lead: Feature, other: Feature): Tags {
  const elsewhere = ["addr:street", "addr:housenumber"].some((key) => differ(lead, other, key));
  const isOwn = (key: string) =>
    (elsewhere && key.startsWith("addr:")) ||
    (key === "highway" && isStreet(other)) ||
    (other.closed &&
      !lead.closed &&
      (LIFECYCLE.test(`${key}:`) || /^(?:opening_hours|phone|contact|website)/.test(key)));
  return pickTags(other.tags, (key) => !(key in lead.tags) && !isOwn(key));
}

function differ(a: Feature, b: Feature, key: string): boolean {
  return key in a.tags && key in b.tags && a.tags[key] !== b.tags[key];
}

function addName({ tags }: Feature, name: string): void {
  if (Object.entries(tags).some(([key, value]) => isNameKey(key) && value.split(";").includes(name))) return;
  tags.alt_name = tags.alt_name ? `${tags.alt_name};${name}` : name;
}
