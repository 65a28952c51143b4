import { distance } from "../geo/point.ts";
import { words } from "../text/words.ts";
import { namesOf } from "./names.ts";
import type { Place } from "./records.ts";
import { type Name, nameSimilarity, parseName, tellingWords } from "./same-name.ts";

/** Broad families of kinds. The first pattern that matches a kind decides. */
const FAMILIES = [
  [
    "sign",
    /^(?:tourism\/information\/(?!office|visitor)|advertising|entrance|amenity\/(?:vending|atm|charging|parcel|post_box|bench|toilets|shelter))/,
  ],
  [
    "station",
    /^(?:aeroway|aerialway|railway\/(?:station|halt)|public_transport\/station|amenity\/(?:bus_station|ferry_terminal)|building\/train_station)/,
  ],
  [
    "stop",
    /^(?:highway\/bus_stop|public_transport|railway|amenity\/(?:\w*parking|taxi|bicycle_rental|car_sharing))/,
  ],
  ["street", /^(?:highway|junction|type\/route)/],
  [
    "lodging",
    /^(?:tourism\/(?:hotel|hostel|guest_house|motel|apartment|chalet|camp_site|caravan_site|\w+_hut)|leisure\/resort|building\/hotel)/,
  ],
  [
    "food",
    /^(?:amenity\/(?:restaurant|cafe|bar|pub|fast_food|food_court|ice_cream|biergarten|nightclub)\b|shop\/(?:bakery|pastry|confectionery|deli|coffee|tea)\b|craft\/(?:brewery|winery|distillery))/,
  ],
  ["shop", /^(?:shop|craft|amenity\/marketplace|landuse\/retail|building\/retail)/],
  [
    "sight",
    /^(?:tourism(?!\/information)|historic|leisure|natural|waterway|man_made|attraction|boundary|mountain_pass|place\/(?:square|isl)|landuse\/(?:cemetery|winter)|building\/(?:church|cathedral|chapel|temple)|amenity\/(?:place_of_worship|monastery|theatre|cinema|arts_centre|fountain|library|townhall|casino|planetarium|public_bath|dive|music|concert|events|conference|exhibition))/,
  ],
  ["area", /^(?:place|landuse)/],
  ["building", /^(?:building|address)/],
] as const;

export type Family = (typeof FAMILIES)[number][0] | "service";

/** For each type of listing, the families that it usually is, and those that it can be. */
const EXPECTED: Record<string, [usual: Family[], possible: Family[]]> = {
  sleep: [["lodging"], ["building", "food"]],
  eat: [["food"], ["shop", "lodging", "building"]],
  drink: [["food"], ["shop", "lodging", "building", "sight"]],
  buy: [["shop"], ["food", "building", "street", "service", "sight"]],
  see: [
    ["sight", "building"],
    ["street", "area", "shop", "food", "lodging", "station", "service"],
  ],
  do: [["sight"], ["building", "street", "area", "shop", "food", "station", "service"]],
  go: [["station"], ["stop", "building", "service"]],
  other: [["service"], ["sight", "building", "shop", "food", "lodging", "station", "area"]],
};
/** Places so large that two sources can pin them far apart. */
const SPRAWLING =
  /^(?:aeroway|natural|waterway|place\/(?!square)|boundary|landuse|highway|type\/route|leisure\/(?:park|nature|golf))/;
const ARTICLE_REACH = 15_000;
const BRANCH_SPACING = 300;

const families = new Map<string, Family>();

export function familyOf(kind: string): Family {
  let family = families.get(kind);
  if (!family) {
    family = FAMILIES.find(([, pattern]) => pattern.test(kind))?.[0] ?? "service";
    families.set(kind, family);
  }
  return family;
}

/** Whether a kind is that of a town or a wider area, rather than of somewhere in one. */
export function isAreaKind(kind = ""): boolean {
  return /^(?:place\/(?!square|isl)|boundary\/administrative)/.test(kind);
}

function sharesKind(a: Place, b: Place): boolean {
  const trunk = (kind: string) => kind.split("/", 2).join("/");
  return a.kinds.some(
    (kind) => kind !== "tourism/attraction" && b.kinds.some((other) => trunk(kind) === trunk(other)),
  );
}

/** Whether `place` is the sort of thing that `listed` is: never a hotel and the bus stop named after it. */
export function kindFit(listed: Place, place: Place): "usual" | "possible" | "never" {
  if (sharesKind(listed, place)) return "usual";
  const found = place.kinds.length ? place.kinds.map(familyOf) : ["building" as const];
  const own = listed.kinds.map(familyOf);
  const [usual, possible] = EXPECTED[listed.listings?.[0]?.type ?? ""] ?? [own, []];
  if (found.some((family) => usual.includes(family) || own[0] === family)) return "usual";
  return found.some((family) => possible.includes(family)) ? "possible" : "never";
}

/** Every name of a place, taken apart. An airport's code counts as one. */
export function parsedNames(place: Place): Name[] {
  const names = namesOf(place).flatMap((name) => {
    const bare = name.replace(/ \([^()]*\)$/, "");
    return bare === name ? [name] : [name, bare];
  });
  if (place.tags.iata) names.push(`${place.tags.iata} IATA`);
  return names.map(parseName).filter(({ key }) => key);
}

export function wikidataOf({ tags, listings }: Place): string | undefined {
  return tags.wikidata ?? listings?.find(({ wikidata }) => wikidata)?.wikidata;
}

function phoneOf({ tags, listings }: Place): string | undefined {
  const phone = tags.phone ?? tags["contact:phone"] ?? listings?.[0]?.phone;
  return phone
    ?.split(/[;,]/)[0]
    ?.replace(/\D/g, "")
    .match(/\d{7}$/)?.[0];
}

/** Whether both give a street, and it is not the same one. */
function streetsDiffer(a: Place, b: Place): boolean {
  const [one = [], other = []] = [a, b].map(({ tags, listings }) =>
    parseName(tags["addr:street"] ?? listings?.[0]?.address ?? "").core.filter((word) =>
      /^\D{4}|\d\D\D$/.test(word),
    ),
  );
  return (
    one.length > 0 &&
    other.length > 0 &&
    !one.some((word) => other.some((each) => each.startsWith(word.slice(0, 4))))
  );
}

function isTrade({ kinds }: Place): boolean {
  return ["food", "shop", "lodging"].includes(familyOf(kinds[0] ?? ""));
}

function isSprawling({ kinds }: Place): boolean {
  return kinds.some((kind) => SPRAWLING.test(kind));
}

/** Cafés, hotels and streets take the names of the sights beside them. A sight that is one of those says so. */
function borrowsName(listed: Place, place: Place): boolean {
  const family = familyOf(place.kinds[0] ?? "");
  if (listed.listings?.[0]?.type !== "see") return false;
  const says = ({ name = "" }: Place) => parseName(name).sorts.includes(family);
  return (family === "street" ? says(place) : family === "food" || family === "lodging") && !says(listed);
}

/** How far apart, in metres, two pins may be when the names are this alike. */
function tolerance(similarity: number, isDistinct: boolean, place: Place): number {
  const isLarge = isSprawling(place);
  if (similarity >= 0.85 && isDistinct) return isLarge ? 3000 : similarity >= 0.95 ? 800 : 400;
  if (similarity >= 0.8) return isLarge ? 1000 : 150;
  if (similarity >= 0.65) return isLarge ? 250 : 100;
  return similarity >= 0.55 ? 50 : Number.NEGATIVE_INFINITY;
}

export interface Comparison {
  /** The folded words of the town's name, which either name may add. */
  town?: string[];
  /** How far from its article a listing without coordinates may lie, in metres. */
  reach?: number;
  /** `parsedNames`, or a cache of it. */
  names?: (place: Place) => Name[];
}

/** How surely a guide's place is another place, by name, distance and kind: 0 when it is not, and about 1 at best. */
export function matchScore(listed: Place, place: Place, comparison: Comparison = {}): number {
  const { town = [], reach = ARTICLE_REACH, names = parsedNames } = comparison;
  const fit = kindFit(listed, place);
  if (fit === "never") return 0;
  let similarity = 0;
  let isDistinct = false;
  // A business's second name is sometimes where it is, so it cannot vouch for a place of another kind.
  for (const name of names(listed).slice(0, fit === "usual" || !isTrade(listed) ? undefined : 1)) {
    for (const other of names(place)) {
      const alike = nameSimilarity(name, other, town);
      if (alike > similarity) [similarity, isDistinct] = [alike, tellingWords(name, town).length > 0];
    }
  }
  if (similarity === 0) return 0;
  const phone = phoneOf(listed);
  const samePhone = phone !== undefined && phone === phoneOf(place);
  if (samePhone && fit === "usual") similarity = Math.max(similarity, 0.85);
  const [id, otherId] = [wikidataOf(listed), wikidataOf(place)];
  if (id && otherId && id !== otherId && similarity < 0.95) return 0;
  if (fit === "possible" && (similarity < 0.85 || borrowsName(listed, place))) return 0;
  // Much that stands in a park or by a beach has its name as a part of its own.
  if (similarity < 0.85 && isSprawling(place) && !sharesKind(listed, place)) return 0;

  const meters = Math.max(0, distance(listed, place) - (place.extent ?? 0));
  const mayBeBranch = !samePhone && (place.tags.brand !== undefined || streetsDiffer(listed, place));
  const score = similarity + (sharesKind(listed, place) ? 0.1 : 0) - (fit === "usual" ? 0 : 0.25);
  if (listed.approximate || place.approximate) {
    // A station or airport is named after what it serves, so its bare name proves little.
    const needed = fit !== "usual" ? 1 : familyOf(place.kinds[0] ?? "") === "station" ? 0.95 : 0.85;
    const isSure = similarity >= needed && (isDistinct || samePhone) && !mayBeBranch;
    return isSure && meters <= reach ? score : 0;
  }
  const limit = tolerance(similarity, isDistinct && !mayBeBranch, place) * (fit === "usual" ? 1 : 0.4);
  return meters <= limit ? score - 0.15 * Math.min(1, meters / 400) + 0.05 * place.fame : 0;
}

/** Whether two records, perhaps from different packs, stand for one real place. */
export function isSamePlace(a: Place, b: Place): boolean {
  const refs = [a.ref, ...(a.aliases ?? [])];
  if ([b.ref, ...(b.aliases ?? [])].some((ref) => refs.includes(ref))) return true;
  const [listed, place] =
    a.ref.startsWith("G") && (!b.ref.startsWith("G") || a.ref < b.ref) ? [a, b] : [b, a];
  // Two objects on the map are two places, however alike.
  if (!listed.ref.startsWith("G") || distance(a, b) > ARTICLE_REACH) return false;
  const id = wikidataOf(listed);
  if (id && id === wikidataOf(place) && kindFit(listed, place) !== "never") return true;
  // With no rivals to weigh, a partial likeness is not enough, and a namesake down the road may be a branch.

  if (
    isTrade(place) &&
    !a.approximate &&
    !b.approximate &&
    distance(a, b) > BRANCH_SPACING + (place.extent ?? 0)
  )
    return false;
  return matchScore(listed, place, { town: words(`${a.town ?? ""} ${b.town ?? ""}`) }) >= 0.75;
}
