import { maxBy, sortedBy, sumBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { chanceOf, type Features } from "../../model/chooser.ts";
import type { Area, Place } from "../../pack/records.ts";
import { nameKey, overlaps, type Span } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { spanOf, type Word } from "../question/words.ts";
import { isSettlement, type NamedRun, namedRuns, type Spelling } from "./senses.ts";

/** One area that a mention may mean. */
export interface Sense {
  area: Area;
  /** Some pack has data there. */
  covered: boolean;
  features: Features;
  /** That the place wanted is in it; 0 when it is not covered. */
  chance: number;
}

/** Words that may name a town, region or country. */
export interface Mention extends Span {
  words: Word[];
  spelling: Spelling;
  /** The likeliest first. */
  senses: Sense[];
  chance: number;
  /** It follows "in", "near" or the like, and is not the start of a longer name. */
  stated: boolean;
}

const MOST_SENSES = 12;
const PLACING = /^(?:in|around|near|outside|at|visiting|within|across|throughout)$/;
const PART_OF =
  /^(?:the|central|downtown|old|greater|(?:north|south)?(?:east|west)?(?:ern)?|of|centre|center)$/;

/** Whether a place counts as being in an area: inside it, just outside, or listed in its article. */
export function isIn(place: Place, area: Area): boolean {
  if (area.page && place.listings?.some(({ page }) => page === area.page)) return true;
  return (
    distanceToShape(place, area.shape) <=
    (area.kind === "district" ? 800 : isSettlement(area) ? 4_000 : 15_000)
  );
}

/** The word that leads up to a run, skipping "the south of" and the like. */
function leadIn(run: Word[], all: Word[]): string {
  let index = (run[0] as Word).index - 1;
  const nearest = all[index]?.word ?? "";
  while (PART_OF.test(all[index]?.word ?? "") && all[index]) index--;
  const word = all[index]?.plain ?? "";
  return PLACING.test(word) || nearest === "the" ? word : nearest;
}

function runFeatures({ words: run, spelling }: NamedRun, all: Word[]): Features {
  const [first, last] = [run[0] as Word, run.at(-1) as Word];
  const [before, after] = [all[first.index - 1], all[last.index + 1]];
  const lead = leadIn(run, all);
  const joinedAfter = after && !after.afterBreak ? after : undefined;
  return {
    capital: Number(first.capital),
    lowerAmongCapitals: Number(!first.capital && first.index > 0 && all.some((word) => word.capital)),
    proper: sumBy(run, (word) => (word.known ? (word.entry?.capitalised ?? 0) : word.proper)) / run.length,
    rarity: Math.max(...run.map((word) => word.rarity)),
    slip: Number(run.some((word) => word.plain !== word.word)),
    length: run.length,
    letters: Math.log(sumBy(run, ({ word }) => word.length)),
    misspelt: Number(spelling === "misspelt"),
    partial: Number(spelling === "partial"),
    afterIn: Number(lead === "in"),
    afterNear: Number(PLACING.test(lead) && lead !== "in"),
    afterFrom: Number(/^(?:from|after|before|leaves?|then|and)$/.test(lead)),
    afterTo: Number(/^(?:to|for)$/.test(lead)),
    afterOf: Number(/^(?:of|de|del|di|do|da)$/.test(lead)),
    afterThe: Number(before?.word === "the"),
    afterComma: Number(first.afterBreak && !!before?.capital),
    capitalBefore: Number(!first.afterBreak && !!before?.capital),
    capitalAfter: Number(!!joinedAfter?.capital),
    properAfter: joinedAfter?.proper ?? 0,
    endsClause: Number(!joinedAfter),
    opens: Number(first.index === 0),
    inLastSentence: Number(first.sentence === all.at(-1)?.sentence),
    questionLength: Math.log(all.length),
  };
}

function holds(outer: Area, inner: Area): boolean {
  if (isSettlement(outer) && inner.kind !== "district") return false;
  return !!inner.within?.includes(outer.name) || distanceToShape(inner, outer.shape) < 10_000;
}

/** How a sense sits with the question's other names: Granada is the one inside Nicaragua. */
function companyFeatures(area: Area, mention: Mention, mentions: Mention[]): Features {
  const others = mentions.filter((other) => !overlaps(other, mention) && other.spelling === "exact");
  const strength = (test: (other: Area) => boolean, among = others) =>
    Math.max(0, ...among.flatMap(({ senses }) => senses.filter((s) => test(s.area)).map((s) => s.area.fame)));
  const next = others.filter((other) => other.words[0]?.index === (mention.words.at(-1)?.index ?? 0) + 1);
  const rivals = mentions.filter((other) => other !== mention && overlaps(other, mention));
  return {
    insideOther: strength((other) => holds(other, area)),
    insideNext: strength((other) => holds(other, area), next),
    outsideNext:
      strength((other) => !isSettlement(other), next) * Number(!strength((o) => holds(o, area), next)),
    holdsOther: strength((other) => !!other.page && holds(area, other)),
    nearOther: strength((other) => isSettlement(other) && distance(area, other) < 150_000),
    otherArticles: others.filter(({ senses }) => senses.some((sense) => sense.area.page)).length,
    otherStated: Number(others.some((other) => other.stated)),
    earlierStated: Number(others.some((other) => other.stated && other.start < mention.start)),
    insideLonger: Number(
      rivals.some((rival) => rival.spelling === "exact" && rival.words.length > mention.words.length),
    ),
    hasExactRival: Number(mention.spelling !== "exact" && rivals.some((rival) => rival.spelling === "exact")),
  };
}

function senseFeatures(area: Area, mention: Mention, anchor: Point | undefined): Features {
  const covered = mention.senses.filter((sense) => sense.covered).map((sense) => sense.area);
  const fromAnchor = anchor ? distanceToShape(anchor, area.shape) : 0;
  return {
    fame: area.fame,
    fameBehind: Math.max(...mention.senses.map((sense) => sense.area.fame)) - area.fame,
    article: Number(!!(area.page ?? area.texts)),
    articles: Math.log1p(covered.filter((other) => other.page).length),
    namesakes: Math.log(mention.senses.length),
    ownName: Number(nameKey(area.name) === mention.words.map(({ word }) => word).join("")),
    [area.kind]: 1,
    anchored: Number(!!anchor),
    fromAnchor: Math.log1p(fromAnchor / 10_000),
  };
}

/** The areas that a question may name, each sense with the chance that the place wanted is there. */
export function findMentions(
  words: Word[],
  text: string,
  anchor: Point | undefined,
  context: Context,
): Mention[] {
  const runs = namedRuns(words, text, context.library);
  const mentions = runs.map(({ words: run, spelling, areas }): Mention => {
    const after = words[(run.at(-1) as Word).index + 1];
    const likeliest = sortedBy(areas, (area) => -area.fame - Number(!!area.page)).slice(0, MOST_SENSES);
    return {
      ...spanOf(run),
      words: run,
      spelling,
      senses: likeliest.map((area) => ({
        area,
        covered: context.library.coversArea(area),
        features: {},
        chance: 0,
      })),
      chance: 0,
      stated: PLACING.test(leadIn(run, words)) && !(after?.capital && !after.afterBreak),
    };
  });
  mentions.forEach((mention, i) => {
    const shared = runFeatures(runs[i] as NamedRun, words);
    for (const sense of mention.senses.filter(({ covered }) => covered)) {
      const { area } = sense;
      sense.features = {
        ...shared,
        ...senseFeatures(area, mention, anchor),
        ...companyFeatures(area, mention, mentions),
      };
      sense.chance = chanceOf(context.weights.area, sense.features);
    }
  });
  for (const mention of mentions) {
    mention.senses.sort((a, b) => b.chance - a.chance);
    mention.chance = 1 - mention.senses.reduce((none, sense) => none * (1 - sense.chance), 1);
  }
  return mentions;
}

/** Whether a mention says where: by the fitted odds, after "in", or as a town's whole name written as one. */
export function isLikely({ chance, stated, spelling, words, senses: [sense] }: Mention): boolean {
  const { ownName, town, capitalBefore, capitalAfter, afterFrom, afterOf, afterThe } = sense?.features ?? {};
  const standsAlone =
    !(capitalBefore || capitalAfter || afterFrom || afterThe) && (!afterOf || (sense?.area.fame ?? 0) > 0.5);
  const isWritten =
    spelling === "exact" &&
    !!words[0]?.capital &&
    !!ownName &&
    !!town &&
    standsAlone &&
    (sense?.area.fame ?? 0) > 0.4;
  return chance > 0.3 || ((stated || isWritten) && chance > 0);
}

/** The mention most likely to say where, preferring Porto to Portugal when both are said. */
export function mainMention(mentions: Mention[]): Mention | undefined {
  const likely = mentions.filter(isLikely);
  const narrowness = ({ senses: [sense] }: Mention) =>
    ({ district: 0.35, town: 0.3, island: 0.15, region: 0.1, country: 0 })[sense?.area.kind ?? "country"];
  return maxBy(likely, (mention) => mention.chance + narrowness(mention) + 0.05 * mention.words.length);
}
