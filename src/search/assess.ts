import { maxBy, sumBy } from "../base/collections.ts";
import { servesAs } from "../kinds/serves.ts";
import { chanceOf, type Features } from "../model/chooser.ts";
import { type Context, modeWeights } from "./context.ts";
import type { FactKind } from "./question/facts.ts";
import type { Request } from "./question/request.ts";
import { type Word, wordsOutside } from "./question/words.ts";
import type { Candidate } from "./rank/candidates.ts";
import { shareOf } from "./rank/candidates.ts";
import { holdsWord } from "./rank/features.ts";
import { isTwin } from "./rank/rank.ts";
import { headOf, type Reading } from "./read/evidence.ts";
import { isLikely } from "./where/mentions.ts";

// How far the best candidate and its best snippet can be trusted. The best score alone says little:
// what tells is the part of the question that nothing accounts for.

export interface Assessment {
  absent: number;
  unknown: number;
  rightPlace: number;
  rightFact: number;
}

function pick(features: Features, names: string): Features {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, features[name] ?? 0]));
}

/** Runs of neighbouring words that pass a test, joined across "of", "de" and the like. */
export function runsOf(words: Word[], test: (word: Word) => boolean): Word[][] {
  const runs: Word[][] = [];
  for (const word of words.filter(test)) {
    const last = runs.at(-1)?.at(-1);
    const between = words.filter(({ index }) => last && index > last.index && index < word.index);
    const joins = last && word.index - last.index <= 3 && between.length === word.index - last.index - 1;
    if (
      joins &&
      !word.afterBreak &&
      between.every((each) => /^(?:of|the|d[aeiou]|del|zum)$/.test(each.word))
    ) {
      runs.at(-1)?.push(word);
    } else runs.push([word]);
  }
  return runs;
}

/** The question's words that could be a name: not its towns, its grammar or its hours. */
export function nameableWords({ words, mentions, cues, fact, when }: Request): Word[] {
  const areas = mentions.filter(isLikely);
  return wordsOutside(words, [
    ...areas,
    ...cues.locate,
    ...cues.here,
    ...(fact ? [fact] : []),
    ...(when?.spans ?? []),
  ]);
}

export function placeEvidence(request: Request, all: [Candidate, ...Candidate[]]): Features {
  const [top, ...rest] = all;
  const second = rest.find((other) => !isTwin(top, other));
  const words = nameableWords(request).filter((word) => !top.whereWords.has(word));
  const towns = request.mentions
    .filter(({ spelling }) => spelling === "exact")
    .flatMap((mention) => mention.words);
  const isMissed = (word: Word) => !word.stop && !holdsWord(top, word);
  const isNowhere = (word: Word) => !word.stop && !all.slice(0, 20).some((each) => holdsWord(each, word));
  const rarity = (some: Word[]) => sumBy(some, (word) => word.rarity) / 10;
  const worstRun = (runs: Word[][], test: (word: Word) => boolean) =>
    Math.max(0, ...runs.map((run) => rarity(run.filter((word) => test(word) && !towns.includes(word)))));
  const titles = runsOf(words, (word) => word.capital);
  const phrases = runsOf(words, (word) => word.weight > 2.5);
  const title = maxBy(titles, rarity) ?? [];
  const shareSaid = (run: Word[]) =>
    rarity(run.filter((word) => top.name.words.includes(word))) / (rarity(run) || 1);
  const aroundName = phrases.filter((run) => run.some((word) => top.name.words.includes(word)));
  const aroundKind = phrases.filter((run) =>
    request.kinds.some(({ start }) => run.some((word) => word.start === start)),
  );
  const uncovered = request.mentions.filter(
    ({ senses, words: own, spelling }) =>
      spelling === "exact" && !senses.some((s) => s.covered) && own.some(isMissed),
  );
  return {
    ...pick(
      top.features,
      `askedWeight capitals asksFact identifies recommends locates yesNo anchored placed namesKind nameCover nameScore
      nameWhole nameExact nameCutShort nameShareOfAsked nameShareOfProper nameProper named landmark kindFits kindMisses
      wishesUnmet inArea areaMissed fromAnchor listed exactShare softShare localWeight rarestHeld rarestMissed meaning
      fit fitBehind answers aboutOther firstScore`,
    ),
    chance: top.chance,
    lead: Math.min(10, second ? top.score - second.score : 10),
    candidates: Math.log(all.length),
    fitLead: Math.min(10, (top.features.fit ?? 0) - (second?.features.fit ?? Number.NEGATIVE_INFINITY)),
    titleLength: Math.min(5, title.length),
    titleMissed: worstRun(titles, isMissed),
    titleNowhere: worstRun(titles, isNowhere),
    titleSaid: shareSaid(title),
    anyTitleSaid: Math.max(0, ...titles.map(shareSaid)),
    titles: Math.min(4, titles.length),
    kindNowhere: Math.max(
      0,
      ...request.kinds.map(({ kinds, strength }) =>
        all.slice(0, 10).some(({ place }) => servesAs(place, kinds)) ? 0 : strength,
      ),
    ),
    outsideTown: Number(
      request.mentions.some((mention) => isLikely(mention) && mention.senses[0]?.features.town) &&
        !top.features.inTown,
    ),
    phraseMissed: worstRun(phrases, isMissed),
    phraseNowhere: worstRun(phrases, isNowhere),
    missedBesideName: worstRun(aroundName, isMissed),
    missedBesideKind: worstRun(aroundKind, isMissed),
    strangeMissed: rarity(
      words.filter((word) => word.proper > 0.6 && isMissed(word) && !towns.includes(word)),
    ),
    nowhereShare: rarity(words.filter(isNowhere)) / (rarity(words.filter((word) => !word.stop)) || 1),
    saysCalled: Number(/\b(?:called|named) (?!after|for)\w/.test(request.text)),
    uncoveredFame: Math.max(0, ...uncovered.map(({ senses }) => senses[0]?.area.fame ?? 0)),
  };
}

/** Words that come with a sort of fact, and so ask for nothing that its bare figure would not give. */
const IMPLIED: Partial<Record<FactKind, RegExp>> = {
  price:
    /^(?:entry|entrance|admission|tickets?|fees?|costs?|prices?|per|night(?:ly)?|rooms?|stay|visit|adults?|person|roughly|pay|expect|get|meal|dinner|lunch|eat)$/,
  date: /^(?:built|build|constructed|founded|established|open(?:ed)?|erected|completed|originally|first|year|old)$/,
  time: /^(?:open(?:ing|s)?|clos(?:e|es|ed|ing)|hours|times?|visit|days?)$/,
  person: /^(?:design(?:ed|er)|built|architect|made|created|founded|painted|named|name)$/,
};

export function factEvidence(request: Request, top: Candidate, { evidence, focus, fact }: Reading): Features {
  const [best, next] = evidence;
  const most = (name: string, among = evidence) =>
    Math.max(0, ...among.map(({ features }) => features[name] ?? 0));
  const shaped = evidence.filter(({ features }) => features.shaped);
  const head = headOf(focus, request);
  const own = wordsOutside(
    focus,
    request.mentions.filter(({ chance }) => chance > 0.2),
  ).filter((word) => !(fact && IMPLIED[fact]?.test(word.plain)) && word.sentence === focus.at(-1)?.sentence);
  const ownMissed = own.filter((word) => !holdsWord(top, word));
  return {
    ...pick(
      top.features,
      "identifies recommends locates yesNo nameCover nameScore named nameShareOfProper textLength fit",
    ),
    ...pick(
      best?.features ?? {},
      "exactShare exactWeight softShare meaning head fieldAnswers otherField shaped misshapen countsFocus closingFigure tag pointed starts answers aboutOther",
    ),
    [`asks ${fact ?? "other"}`]: 1,
    chance: best?.chance ?? 0,
    lead: best && next ? Math.min(6, best.score - next.score) : 0,
    nothingToRead: Number(!best),
    focusWeight: Math.log1p(sumBy(focus, (word) => word.weight)),
    headWeight: head?.weight ?? 0,
    headAnywhere: most("head"),
    headInShaped: most("head", shaped),
    focusInShaped: most("softShare", shaped),
    focusAnywhere: most("softShare"),
    shapedAnywhere: Number(shaped.length > 0),
    countsAnywhere: most("countsFocus"),
    focusMissed: Math.log1p(sumBy(focus, (word) => (holdsWord(top, word) ? 0 : word.weight))),
    ownWeight: Math.log1p(sumBy(own, (word) => word.weight)),
    ownMissed: Math.max(0, ...ownMissed.map((word) => word.weight)),
    ownMissedShare: shareOf(own, (word) => ownMissed.includes(word)),
    bareAndShaped: Number(shaped.length > 0 && ownMissed.length === 0),
    wishUnknown: Number(request.wishes.some((wish) => wish.check(top.place).verdict === "unknown")),
    asksWhich: Number(/\b(?:what|which|whats)\b/i.test(request.text)),
    asksWhere: Number(/\b(?:where|wheres)\b/i.test(request.text)),
  };
}

export function assess(
  request: Request,
  ranking: [Candidate, ...Candidate[]],
  reading: Reading,
  context: Context,
): Assessment {
  const weights = modeWeights(context);
  const place = placeEvidence(request, ranking);
  const fact = factEvidence(request, ranking[0], reading);
  return {
    absent: chanceOf(weights.absent, place),
    rightPlace: chanceOf(weights.rightPlace, place),
    unknown: chanceOf(weights.unknown, fact),
    rightFact: chanceOf(weights.rightFact, fact),
  };
}
