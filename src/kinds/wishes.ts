import { unique } from "../base/collections.ts";
import type { Place } from "../pack/records.ts";
import { overlaps, type Span } from "../text/words.ts";
import { affiliationPatterns, STARS_ASKED, starsCondition } from "./affiliations.ts";
import { AMENITY_PATTERNS } from "./amenities.ts";
import { type BrandMatch, findBrands } from "./brands.ts";
import { byTag, type Condition, listOf, type Mention, type WishCheck } from "./condition.ts";
import { cuisineMentions, dietPatterns } from "./food-wishes.ts";
import {
  type Run,
  readWords,
  rememberLast,
  spanOf,
  type Word,
  withoutOverlaps,
  wordsBefore,
} from "./wording.ts";

export type { WishCheck };

export interface Wish extends Span {
  /** Fits "The map does not say whether it ___". Negation is already in it. */
  label: string;
  /** The question says "not", "without" or the like. `label` and `check` account for it. */
  negated: boolean;
  /** It says what the thing is, so a place of unknown value is no candidate. */
  hard: boolean;
  impliedKinds?: string[];
  /** Index terms of which any place that meets it holds at least one. */
  terms?: string[];
  /** Where the question asks for it again, in other words. */
  repeats?: Span[];
  check(place: Place): WishCheck;
}

interface Pattern {
  regex: RegExp;
  opposite?: boolean;
  conditionFor(typed: string): Condition;
}

let patterns: Pattern[] | undefined;

function compilePatterns(): Pattern[] {
  const whole = (source: string) => new RegExp(String.raw`\b(?:${source})\b`, "g");
  const diets = dietPatterns().map(([asked, condition]) => ({ asked, condition, opposite: undefined }));
  return [
    { regex: whole(STARS_ASKED), conditionFor: starsCondition },
    ...[...diets, ...affiliationPatterns(), ...AMENITY_PATTERNS].flatMap(({ asked, opposite, condition }) => [
      ...(opposite ? [{ regex: whole(opposite), opposite: true, conditionFor: () => condition }] : []),
      { regex: whole(asked), conditionFor: () => condition },
    ]),
  ];
}

/** Patterns run over the folded words, one space apart, with a comma wherever a clause ends. */
function patternMentions(question: string, words: Word[]): Mention[] {
  let plain = "";
  const [startingAt, endingAt] = [new Map<number, number>(), new Map<number, number>()];
  words.forEach(({ word, startsClause, gap }, at) => {
    plain += startsClause && gap !== "/" ? " , " : " ";
    startingAt.set(plain.length, at);
    plain += word;
    endingAt.set(plain.length, at + 1);
  });
  patterns ??= compilePatterns();
  const mentions: Mention[] = [];
  for (const { regex, opposite, conditionFor } of patterns) {
    for (let match = regex.exec(plain); match; match = regex.exec(plain)) {
      const run = { from: startingAt.get(match.index), to: endingAt.get(regex.lastIndex) } as Run;
      const { start, end } = spanOf(words, run);
      mentions.push({ ...run, opposite, condition: conditionFor(question.slice(start, end)) });
    }
  }
  return mentions;
}

const NEGATION = new RegExp(
  String.raw`\b(?:no|not|non|nor|neither|never|without|except|excluding|avoid|avoiding|skip|hates?|dislikes?|isnt|arent|doesnt|dont|wont|(?:anything|anywhere|everything) but|(?:other|rather) than|instead of|apart from|(?:sick|tired|bored) of|fed up (?:with|of)|had enough(?: of)?|cant stand)` +
    "(?: (?:a|an|any|the|another|more|usual|big|some|really|want|wanna|like|fancy|feel|do|eat|be|into|part|one|of|those|for|serve|serving|have|allow))*$",
);
const ALTERNATIVE =
  /^(?:(?:food|restaurants?|places?) )?(?:or|nor)(?: (?:maybe|perhaps|even|else|an?|some))*$/;

/** How many words before a mention negate it. */
function negationLength(words: Word[], { from }: Run): number {
  const before = wordsBefore(words, from);
  const match = NEGATION.exec(before);
  // "Doesn't it…" and "why not sushi" ask for the thing.
  if (!match || before.slice(0, match.index).endsWith("why ")) return 0;
  return match[0].split(" ").length;
}

/** "Anything but Starbucks". A brand that is wanted is what is searched for, and no wish. */
function refusedBrands(words: Word[], brands: BrandMatch[]): Mention[] {
  let refusedUpTo = 0;
  return brands.flatMap(({ name, kinds, matches, ...span }) => {
    const run = {
      from: words.findIndex((word) => overlaps(word, span)),
      to: words.findLastIndex((word) => overlaps(word, span)) + 1,
    };
    const [yes, no] = [`is a branch of ${name}`, `is not a branch of ${name}`];
    const check = (place: Place) =>
      matches(place) ? byTag(true, yes, place.tags.brand ? "brand" : "name") : byTag(false, no, "name");
    const isNegated = negationLength(words, run) > 0;
    // The "not" of "not Costa, Pret or Starbucks" reaches all three.
    const between = words.slice(refusedUpTo, run.from).map(({ word }) => word);
    const isListed = refusedUpTo > 0 && /^(?:(?:n?or|and)(?: an?)?|an?)$/.test(between.join(" "));
    if (!isNegated && !isListed) return [];
    refusedUpTo = run.to;
    return { ...run, opposite: !isNegated, condition: { yes, no, impliedKinds: kinds, check } };
  });
}

/** Gathers "sushi, ramen or Thai" into one group; every other mention is a group of its own. */
function groupAlternatives(words: Word[], mentions: Mention[]): Mention[][] {
  const groups: Mention[][] = [];
  for (const mention of mentions.toReversed()) {
    const group = groups.at(-1) ?? [];
    const [next] = group;
    const { family } = mention.condition;
    if (next && family && family === next.condition.family) {
      const between = words.slice(mention.to, next.from).map(({ word }) => word);
      const gap = between.length === 0 ? words[next.from]?.gap.trim() : undefined;
      if (ALTERNATIVE.test(between.join(" ")) || gap === "/" || (gap === "," && group.length > 1)) {
        group.unshift(mention);
        continue;
      }
    }
    groups.push([mention]);
  }
  return groups.reverse();
}

/** "serves sushi" and "serves Thai food" make "serves sushi or Thai food". */
function eitherOf(statements: string[]): string {
  const verb = /^(?:does not serve|serves|is not listed for|is a place for|is not|is) /.exec(
    statements[0] ?? "",
  )?.[0];
  const rest = statements.map((each, at) => (at > 0 && verb ? each.replace(verb, "") : each));
  const joined = listOf(rest, "or");
  return rest.every((each) => each.endsWith(" food")) ? joined.replace(/ food(?=,| or )/g, "") : joined;
}

function anyOf(conditions: Condition[]): Condition {
  const [first] = conditions as [Condition];
  if (conditions.length === 1) return first;
  return {
    ...first,
    yes: eitherOf(conditions.map(({ yes }) => yes)),
    no: eitherOf(conditions.map(({ no }) => no)),
    terms:
      first.terms && conditions.every(({ terms }) => terms)
        ? unique(conditions.flatMap(({ terms = [] }) => terms))
        : undefined,
    check: (place) => {
      const checks = conditions.map(({ check }) => check(place));
      const having = (wanted: string) => checks.find(({ verdict }) => verdict === wanted);
      return having("met") ?? having("unknown") ?? (checks[0] as WishCheck);
    },
  };
}

const REVERSED = { met: "unmet", unmet: "met", unknown: "unknown" } as const;

function wishFor(words: Word[], group: Mention[], earliest: number): Wish {
  const [first, last] = [group[0] as Mention, group.at(-1) as Mention];
  const {
    yes,
    no,
    hard = false,
    impliedKinds,
    terms,
    check,
  } = anyOf(unique(group.map((each) => each.condition)));
  const negation = negationLength(words, first);
  const negated = negation > 0;
  const span = spanOf(words, { from: Math.max(earliest, first.from - negation), to: last.to });
  if (negated === Boolean(first.opposite))
    return { ...span, label: yes, negated, hard, impliedKinds, terms, check };
  const against = (place: Place) => {
    const found = check(place);
    return { ...found, verdict: REVERSED[found.verdict] };
  };
  return { ...span, label: no, negated, hard: false, impliedKinds, check: against };
}

const wishesIn = rememberLast((question) => {
  const words = readWords(question);
  const brands = findBrands(question);
  // Taco Bell is asked for by name, not for its tacos.
  const cuisines = cuisineMentions(words)
    .filter((mention) => !brands.some((brand) => overlaps(brand, spanOf(words, mention))))
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  const mentions = withoutOverlaps([
    ...refusedBrands(words, brands),
    ...patternMentions(question, words),
    ...cuisines,
  ]);
  return groupAlternatives(words, mentions)
    .map((group, at, groups) => wishFor(words, group, groups[at - 1]?.at(-1)?.to ?? 0))
    .flatMap((wish, _, all) => {
      const [first, ...repeats] = all.filter(({ label }) => label === wish.label);
      return wish !== first ? [] : repeats.length > 0 ? { ...wish, repeats } : wish;
    });
});

/** The constraints that a question puts on a place, in its order. */
export function findWishes(question: string): Wish[] {
  return [...wishesIn(question)];
}

export const isDiet = ({ label }: Wish) => /vegan|vegetarian|halal|kosher|gluten|lactose/i.test(label);

/** A wish for one sort of food, which a later one replaces, as it does not a diet. */
export const isCuisine = (wish: Wish) => !!wish.impliedKinds && !wish.negated && !isDiet(wish);
