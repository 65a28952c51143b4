import { sortedBy } from "../../base/collections.ts";
import type { Point } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { Context } from "../context.ts";
import { HOUR } from "../hours/clock.ts";
import { findInStraightLines, UNMET } from "../nearby/find-nearby.ts";
import { type KindSearch, readKindSearch } from "../nearby/kind-search.ts";
import { type Request, understand } from "../question/request.ts";
import type { Errand } from "./day-order.ts";
import type { Item } from "./day-wish.ts";
import { findEnd, isBrandAlone } from "./ends.ts";
import { textOf } from "./grammar.ts";

/** The stops of a day, and the words for those that are not in the data. */
export interface Stops {
  errands: Errand[];
  missing: string[];
}

/** Minutes usually spent at each kind of place. The first that fits is taken. */
const STAYS: [kind: RegExp, minutes: number][] = [
  [/^tourism\/(?:zoo|theme_park|aquarium)/, 120],
  [
    /^(?:tourism\/(?:museum|gallery)|historic\/(?:castle|palace|fort|archaeological)|natural\/beach|place\/(?!square))/,
    60,
  ],
  [/^amenity\/(?:restaurant|pub|bar|biergarten)/, 60],
  [
    /^(?:amenity\/(?:atm|bank|pharmacy|post|toilets|fuel|ice_cream)|historic\/(?:memorial|monument)|tourism\/(?:viewpoint|artwork)|place\/square|man_made\/bridge|railway|public_transport)/,
    15,
  ],
];
const USUAL_STAY = 30;

/** When each meal begins, in minutes after midnight, and how long it lasts. */
const MEALS: Record<string, { window: [number, number]; stay: number }> = {
  breakfast: { window: [7 * HOUR, 10 * HOUR], stay: 30 },
  lunch: { window: [11.5 * HOUR, 14 * HOUR], stay: 60 },
  dinner: { window: [18 * HOUR, 21 * HOUR], stay: 75 },
};
/** "Coffee at A" reads well, and "museum at B" does not. */
const PURPOSE = /^(?:an? (?=glass|pint|coffee$|drink$|beer$|snack$)|(?!an? ))(.*)/i;
const DRINK = /^an? (?:glass|pint)(?: of .+)?$/i;
/** Any one will do, so its words are no name. */
const INDEFINITE = /^(?:an?|some) \P{Lu}+$/u;
const SIGHT = /^(?:tourism|historic|leisure|natural|building|amenity\/place_of_worship)/;
const CHOICES_PER_STOP = 4;
const NEAR_A_STOP = 3_000;

function stayAt({ kinds }: Place): number {
  return STAYS.find(([kind]) => kinds.some((each) => kind.test(each)))?.[1] ?? USUAL_STAY;
}

function mealIn(text: string): string | undefined {
  return /\b(?:breakfast|lunch|dinner)\b/i.exec(text)?.[0].toLowerCase();
}

/** "Lunch", "a museum", "coffee": any will do. "The museum" is one in particular. */
function anyOfKind(request: Request): KindSearch | undefined {
  const search = readKindSearch(request);
  const { text, mentions } = request;
  if (!search || search.landmark || search.leftover.length > 0) return undefined;
  const isNamed =
    /^the /i.test(text) || mentions.some(({ chance }) => chance > 0.3) || /\s\p{Lu}/u.test(text);
  return isBrandAlone(search, request) || /^(?:an?|some) /i.test(text) || mealIn(text) || !isNamed
    ? search
    : undefined;
}

/** A few places of a kind around each fixed point, those with hours to check first. */
async function choicesNear(
  points: Point[],
  search: KindSearch,
  request: Request,
  context: Context,
): Promise<Place[]> {
  const choices = new Map<string, Place>();
  for (const center of points) {
    const around = { center, origin: "asker" as const, meters: NEAR_A_STOP };
    const matches = (await findInStraightLines({ ...search, wants: "any" }, around, request, context)).filter(
      ({ shortfall, facility }, _, [best]) => shortfall < UNMET && shortfall === best?.shortfall && !facility,
    );
    const cost = ({ place, meters }: (typeof matches)[0]) =>
      meters +
      300 * Number(!place.tags.opening_hours) +
      500 * Number(!place.name) +
      100 *
        Math.max(
          0,
          search.kinds.findIndex((kind) => place.kinds[0]?.startsWith(kind)),
        );
    for (const { place } of sortedBy(matches, cost).slice(0, CHOICES_PER_STOP)) choices.set(place.ref, place);
  }
  return [...choices.values()];
}

/** Joins items that are one name: "the Victoria and Albert Museum". */
async function joinNames(
  items: Item[],
  near: Point | undefined,
  request: Request,
  context: Context,
): Promise<string[]> {
  const texts: string[] = [];
  for (const [i, item] of items.entries()) {
    const before = items[i - 1];
    const whole = before && item.afterAnd && textOf({ start: before.start, end: item.end }, request);
    const end = whole ? await findEnd(whole, near, request.now, context) : undefined;
    const isOneName =
      !!end && [end.place.name, end.place.tags["name:en"]].some((name) => / (?:and|&) /i.test(name ?? ""));
    if (whole && isOneName) texts[texts.length - 1] = whole;
    else texts.push(textOf(item, request));
  }
  return texts;
}

/** Finds each item: named places first, then whatever will do near them. */
export async function findStops(
  items: Item[],
  near: Point | undefined,
  request: Request,
  context: Context,
): Promise<Stops> {
  const wishes = (await joinNames(items, near, request, context)).map((text) => {
    const own = understand(
      DRINK.test(text) ? "a bar" : text,
      { anchor: undefined, now: request.now },
      context,
    );
    return { text, own, search: anyOfKind(own), meal: mealIn(text), choices: [] as Place[] };
  });
  const named = wishes.filter(({ search, text }) => !search && !INDEFINITE.test(text));
  const fixed: Place[] = [];
  // "The cathedral" is the one near the other stops, so names with no article go first.
  for (const wish of sortedBy(named, ({ text }) => Number(/^the \p{Ll}/u.test(text)))) {
    const name = wish.text.replace(/^(?:breakfast|lunch|dinner|coffee|drinks?) (?:at|in) /i, "");
    const end = await findEnd(name, near ?? fixed[0], request.now, context);
    if (end && !end.place.approximate) wish.choices = [end.place];
    fixed.push(...wish.choices);
  }
  const points = [...fixed, ...(near ? [near] : [])];
  for (const wish of wishes)
    if (wish.search) wish.choices = await choicesNear(points, wish.search, wish.own, context);
  const errands = wishes.flatMap(({ choices, search, meal, text }): Errand[] => {
    const [first] = choices;
    if (!first) return [];
    const purpose =
      meal ??
      (search && !search.brand && !SIGHT.test(first.kinds[0] ?? "") ? PURPOSE.exec(text)?.[1] : undefined);
    return [
      { choices, stay: stayAt(first), purpose, wishes: search?.wishes ?? [], ...(meal && MEALS[meal]) },
    ];
  });
  return { errands, missing: wishes.flatMap(({ choices, text }) => (choices.length > 0 ? [] : [text])) };
}
