import { sumBy } from "../../base/collections.ts";
import { EATERIES } from "../../kinds/cuisines.ts";
import { kindLabel, pluralOf } from "../../kinds/labels.ts";
import { overlaps, type Span } from "../../text/words.ts";
import { guessNeeds, type Need } from "../question/intent.ts";
import type { Request } from "../question/request.ts";
import { wordsInside, wordsOutside } from "../question/words.ts";
import { type KindSearch, leftoverWeight, readKindSearch } from "./kind-search.ts";

const WORTH_GUESSING = 0.25;
const SURE = 0.85;
/** A question with less left unexplained than this says plainly what it wants. */
const SOME_STORY = 3;

const share = (a: string[], b: string[]) => a.some((kind) => b.includes(kind));

function searchFor({ kinds, label = kindLabel(kinds[0] ?? ""), chance }: Need, request: Request) {
  const named = request.kinds.find((match) => share(match.kinds, kinds));
  const match = named ?? { start: 0, end: 0, kinds, label, plural: pluralOf(label), strength: 0.7 };
  // A dish or a chain in the story is no wish about a vet.
  const wishes = request.wishes.filter(({ impliedKinds }) => !impliedKinds || share(impliedKinds, kinds));
  const search = readKindSearch({ ...request, kinds: [match], wishes, brands: [] });
  if (!search) return undefined;
  const guessed = chance < SURE && !isAskedFor(search, request);
  const landmark = search.landmark?.loose && request.anchor ? undefined : search.landmark;
  return { ...search, kinds: match.kinds, brand: undefined, landmark, modifiers: [], guessed };
}

/** "The nearest pharmacy" and "is there a bakery" leave no doubt, whatever else is said. */
function isAskedFor({ kinds, wishes }: KindSearch, { kinds: matches, cues, words }: Request): boolean {
  const named = matches.filter((match) => match.strength > 0.9 && share(match.kinds, kinds));
  const asked = wishes.flatMap((wish) => [wish, ...(wish.repeats ?? [])]);
  return [...named, ...wishes.filter(({ hard }) => hard)].some((match) =>
    [...cues.nearest, ...cues.count, ...cues.locate, ...cues.recommend].some(({ end }) => {
      const between = wordsOutside(wordsInside(words, { start: end, end: match.start }), asked);
      return (
        end <= match.start &&
        between.filter(({ stop }) => !stop).length <= 1 &&
        between.length <= 3 &&
        !between.some(({ afterBreak }) => afterBreak)
      );
    }),
  );
}

function isPlain(search: KindSearch, { kinds }: Request): boolean {
  const named = kinds.filter((kind) => !search.landmark || !overlaps(kind, search.landmark));
  return search.wants === "count" || (leftoverWeight(search) < SOME_STORY && named.length < 2);
}

/** A cuisine or a diet says more surely than any guess that a meal is wanted, unless it describes another kind. */
function mealSearch(meal: Span, search: KindSearch, request: Request): KindSearch | undefined {
  const describes = request.kinds.some(
    ({ start, kinds }) => start === meal.end + 1 && share(kinds, search.kinds),
  );
  if (describes || search.brand || isAskedFor({ ...search, wishes: [] }, request)) return undefined;
  return searchFor({ kinds: EATERIES, label: "place to eat", chance: 1 }, request);
}

/**
 * The search that a question with a story in it needs: the one that its words gave, freed of the story, or another.
 * Undefined when the story says nothing new.
 */
export function readNeedSearch(search: KindSearch | undefined, request: Request): KindSearch | undefined {
  if (search && isPlain(search, request)) return undefined;
  const needs = guessNeeds(request.words, request.kinds);
  const [best] = needs;
  const meal = search?.wishes.find(({ hard, impliedKinds }) => hard && impliedKinds === EATERIES);
  const isAgreed = !!search && share(best?.kinds ?? [], search.kinds) && share(EATERIES, search.kinds);
  if (search && meal && !isAgreed) return mealSearch(meal, search, request);
  if (!best || best.kinds.length === 0) return undefined;
  // "Pret. Closest one." names something, and a guess would not be it.
  const namesSomething = request.words.some(({ known, plain, word }) => !known && plain === word);
  if (!search)
    return best.chance > WORTH_GUESSING * (namesSomething ? 2 : 1) ? searchFor(best, request) : undefined;

  const alike = needs.filter(({ kinds }) => share(kinds, search.kinds));
  const own = sumBy(alike, ({ chance }) => chance);
  if (alike.includes(best)) return own > 0.5 ? { ...search, leftover: [] } : undefined;
  if (search.brand || isAskedFor(search, request)) return undefined;
  if (best.chance > WORTH_GUESSING && best.chance > 2 * own) return searchFor(best, request);
  return search.measured ? withDoubt(search, request) : undefined;
}

/** A kind picked out of a story that nothing else explains is a guess. */
export function withDoubt(search: KindSearch, request: Request): KindSearch {
  const isSure = search.brand || leftoverWeight(search) < 2 * SOME_STORY || isAskedFor(search, request);
  return isSure || search.wishes.some(({ hard }) => hard) ? search : { ...search, guessed: true };
}
