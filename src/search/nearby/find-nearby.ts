import { sortedBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { boxesOf, distanceToShape } from "../../geo/shape.ts";
import { kindTerms, servesAs } from "../../kinds/find-kinds.ts";
import type { Wish, WishCheck } from "../../kinds/wishes.ts";
import { brandsOf, namesOf } from "../../pack/names.ts";
import type { Area, Place } from "../../pack/records.ts";
import { descriptionsOf, term } from "../../pack/terms.ts";
import { contentStems, words } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { openAt } from "../hours/status.ts";
import { byTravel, type Timing } from "../journey/by-travel.ts";
import { mergePacks, refsOf } from "../merge.ts";
import type { Request } from "../question/request.ts";
import type { Word } from "../question/words.ts";
import { isIn } from "../where/mentions.ts";
import type { KindSearch } from "./kind-search.ts";

/** Where a search by kind looks. */
export interface Surroundings {
  center: Point;
  /** What distances are measured from, when there is such a point: the asker or a landmark. */
  origin?: "asker" | Place;
  area?: Area;
  /** The farthest that a result may lie from the centre. */
  meters: number;
}

export interface Match {
  place: Place;
  meters: number;
  /** The tag that makes it serve, when the thing wanted is a facility inside it. */
  facility: string | undefined;
  checks: { wish: Wish; check: WishCheck }[];
  open: "open" | "closed" | "unknown" | undefined;
  /** Modifiers that nothing about the place bears out. */
  unverified: Word[];
  /** 0 when all is met; rises with each thing unknown, and more with each thing unmet. */
  shortfall: number;
  /** Set when the real way there decided its place. */
  timing?: Timing;
}

export const UNMET = 10;
const ENOUGH = 12;
/** A sure match is worth twice the walk and this much more. */
const INDIRECT_METERS = 300;
/** A search that is not a count stops after this many places of the kind. */
const MOST_EXAMINED = 1_500;

function reachOf({ center, area, meters }: Surroundings): number {
  if (!area) return meters;
  const corners = boxesOf(area.shape).flatMap(
    ([s, w, n, e]) =>
      [
        [s, w],
        [s, e],
        [n, w],
        [n, e],
      ] as const,
  );
  return Math.min(meters, 5_000 + Math.max(...corners.map(([lat, lng]) => distance(center, { lat, lng }))));
}

/** The narrowest set of terms that every match must hold one of. */
function termsOf({ kinds, brand }: KindSearch): string[] {
  const chain = brand ? words(brand.name).map(term.nameWord) : [];
  return [...chain, ...kindTerms(kinds)];
}

function unverifiedOf(place: Place, modifiers: Word[]): Word[] {
  if (modifiers.length === 0) return [];
  const tagWords = Object.entries(place.tags).flatMap(([key, value]) => (value === "no" ? [] : [key, value]));
  const stems = new Set(
    [...namesOf(place), ...brandsOf(place), ...descriptionsOf(place), ...tagWords].flatMap(contentStems),
  );
  return modifiers.filter((word) => !stems.has(word.stem) && !stems.has(word.plainStem));
}

async function examine(
  place: Place,
  search: KindSearch,
  request: Request,
): Promise<Omit<Match, "meters"> | undefined> {
  const { brand, kinds, wishes, modifiers } = search;
  const serves = servesAs(place, kinds);
  if (brand ? place.closed || !brand.matches(place) : !serves) return undefined;
  const checks = wishes.map((wish) => ({ wish, check: wish.check(place) }));
  const isRuledOut = ({ wish, check }: (typeof checks)[0]) =>
    wish.hard && (wish.negated ? check.verdict === "unmet" : check.verdict !== "met");
  if (checks.some(isRuledOut)) return undefined;
  const open =
    request.when?.namesTime && request.when.ask === "state"
      ? await openAt(place, request.when, request.now)
      : undefined;
  const unverified = unverifiedOf(place, modifiers);
  const states = [
    ...checks.map(({ check }) => check.verdict),
    open,
    unverified.length > 0 ? "unknown" : "met",
  ];
  const count = (...wanted: string[]) => states.filter((state) => state && wanted.includes(state)).length;
  return {
    place,
    facility: serves?.tag,
    checks,
    open,
    unverified,
    shortfall: count("unknown") + UNMET * count("unmet", "closed"),
  };
}

/** A facility inside a business may be locked or for customers, and a name is weaker evidence than a tag. */
function isIndirect({ place, facility, checks, open }: Omit<Match, "meters">): boolean {
  const isInferred = checks.some(({ check }) => check.quote || check.tags?.includes("name"));
  return isInferred || (!!facility && facility !== "atm") || (open === "open" && !place.tags.opening_hours);
}

/** Places of a kind, those that meet every wish first, and among equals the nearest. */
export async function findNearby(
  search: KindSearch,
  around: Surroundings,
  request: Request,
  context: Context,
): Promise<Match[]> {
  const matches = await findInStraightLines(search, around, request, context);
  return byTravel(matches, search, around, request, context.router);
}

/** The same, taking no account of the ways between. */
export async function findInStraightLines(
  search: KindSearch,
  around: Surroundings,
  request: Request,
  context: Context,
): Promise<Match[]> {
  const { center, origin, area } = around;
  const landmarkRefs = typeof origin === "object" ? refsOf(origin) : [];
  // A boundary is exact, but a town drawn as a disc needs some slack.
  const isInside = (place: Place) =>
    !area ||
    (area.shape.rings
      ? distanceToShape(place, area.shape) <= (search.wants === "count" ? 0 : 500)
      : isIn(place, area));
  const matches = new Map<Place, Omit<Match, "meters">>();
  const lists: Place[][] = [];
  for (const shelf of context.library.shelves("places")) {
    const list: Place[] = [];
    let [examined, perfect] = [0, 0];
    for (const { record: place } of shelf.nearest(center, reachOf(around), termsOf(search))) {
      if (search.wants !== "count" && (++examined > MOST_EXAMINED || (origin && perfect >= ENOUGH))) break;
      if (
        !isInside(place) ||
        request.admits?.(place) === false ||
        refsOf(place).some((ref) => landmarkRefs.includes(ref)) ||
        (origin && place.approximate)
      )
        continue;
      const match = await examine(place, search, request);
      if (!match) continue;
      matches.set(place, match);
      list.push(place);
      perfect += Number(match.shortfall === 0 && !isIndirect(match));
    }
    lists.push(list);
  }
  const found: Match[] = [];
  for (const place of mergePacks(lists)) {
    const match = matches.get(place) ?? (await examine(place, search, request));
    if (match) found.push({ ...match, meters: distance(center, place) });
  }
  const isOutside = ({ place }: Match) => !!area && distanceToShape(place, area.shape) > 0;
  const merit = ({ place }: Match) =>
    place.fame + 0.3 * Number(!!place.listings?.length) + 0.1 * Number(!!place.name);
  // What is asked for in so many words comes before what merely counts as it.
  const isExact = ({ place }: Match) =>
    place.kinds.includes(search.kinds[0] ?? "") ||
    search.wishes.some(
      (wish) => place.tags.cuisine === request.text.slice(wish.start, wish.end).toLowerCase(),
    );
  // A bank's branch is not its cash machine.
  const isOtherKind = ({ place }: Match) =>
    !!search.brand && search.kinds.length > 0 && !servesAs(place, search.kinds);
  const isSecondBest = (match: Match) => isIndirect(match) || isOtherKind(match);
  const cost = (match: Match) =>
    origin
      ? isSecondBest(match)
        ? 2 * match.meters + INDIRECT_METERS
        : match.meters
      : 2 * Number(isOutside(match)) +
        Number(isSecondBest(match)) -
        merit(match) -
        0.3 * Number(isExact(match)) +
        match.meters / 1e6;
  return sortedBy(sortedBy(found, cost), ({ shortfall }) => shortfall);
}
