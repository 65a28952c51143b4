import { sortedBy, sumBy } from "../../../base/collections.ts";
import { distance } from "../../../geo/point.ts";
import { distanceToShape } from "../../../geo/shape.ts";
import { softmax } from "../../../model/chooser.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import type { Area } from "../../../pack/records.ts";
import { isStopWord, nameKey, words } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import type { Article } from "../../guide/article.ts";
import { holds, type LocalGazetteer } from "./local-gazetteer.ts";
import { isLocative, isWorldName, type Run } from "./name-runs.ts";
import { typeOfNoun } from "./nouns.ts";

// Finds the names of towns and regions in a post, and picks a sense for each.
// Names vouch for each other: Lagos beside Lisbon is Portugal's.

export interface Toponym {
  key: string;
  /** The best known first. */
  senses: Area[];
  chances: number[];
  weight: number;
  /** In the title, the tags or the stated whereabouts. */
  isAnnounced: boolean;
  /** Given as the post's whereabouts. */
  isStated: boolean;
  /** Stated with the country or region that it is in. */
  isQualified: boolean;
  /** Somewhere it follows a word such as "in". */
  isLocative: boolean;
  /** Its words are also used in lower case, as Bath and Spring are. */
  isOrdinary: boolean;
}

export const DAY_TRIP = 120_000;
const WEIGHT = { place: 4, title: 4, tag: 2 };
const MOST_NAMES = 60;
const MOST_SENSES = 12;
const LONGEST_NAME = 4;
const PROPER = 0.75;

function labelWords(label: string): string[] {
  return words(label.slice(0, 200).replace(/['’]s\b/g, "")).filter((word) => !/^\d+$/.test(word));
}

class Toponyms {
  readonly found = new Map<string, Toponym>();
  readonly #gazetteer: LocalGazetteer;
  readonly #lexicon: Lexicon;

  constructor(gazetteer: LocalGazetteer, lexicon: Lexicon) {
    this.#gazetteer = gazetteer;
    this.#lexicon = lexicon;
  }

  noteRun(run: Run): void {
    const all = words(run.name);
    if (!isLocative(run) && !all.some((word) => this.#lexicon.properness(word) >= 0.5)) return;
    const toponym = this.#get(all);
    toponym.weight++;
    toponym.isLocative ||= isLocative(run);
  }

  /** One part of "Lagos, Portugal", or a slug that ends with its country: "lagos-pt". */
  noteStated(part: string): void {
    const all = labelWords(part);
    const code = /-([a-z]{2})$/.exec(part)?.[1]?.toUpperCase();
    const isCoded = code !== undefined && this.#get(all).senses.length === 0;
    const toponym = this.#get(isCoded ? all.slice(0, -1) : all);
    const senses = isCoded ? toponym.senses.filter(({ country }) => country === code) : toponym.senses;
    if (senses.length > 0) {
      Object.assign(toponym, { senses, isAnnounced: true, isStated: true });
      toponym.isQualified ||= isCoded;
      toponym.weight += WEIGHT.place;
    } else if (isCoded) toponym.senses = [];
    else this.noteLabel(part, WEIGHT.place);
  }

  noteLabel(label: string, weight: number): void {
    const all = labelWords(label);
    for (let first = 0; first < all.length; first++) {
      for (let length = Math.min(LONGEST_NAME, all.length - first); length > 0; length--) {
        const toponym = this.#get(all.slice(first, first + length));
        // Fraser Island is not in the town of Fraser.
        const isPart = typeOfNoun(all[first + length] ?? "") && !this.#gazetteer.famous(toponym.key);
        if (toponym.senses.length === 0 || (!toponym.isLocative && (toponym.isOrdinary || isPart))) continue;
        toponym.isAnnounced = true;
        toponym.weight += weight;
        first += length - 1;
        break;
      }
    }
  }

  #get(all: string[]): Toponym {
    const key = all.join("");
    let toponym = this.found.get(key);
    if (toponym) return toponym;
    // Asia and March are towns too, there is a Peru in Indiana, and America is seldom the United States.
    const named = (
      key.length < 2 || key === "america" || all.every(isStopWord) ? [] : this.#gazetteer.named(key)
    ).filter(({ kind, fame }) => !isWorldName(key) || kind === "country" || fame > 0.7);
    toponym = {
      key,
      senses: sortedBy(named, ({ fame }) => -fame),
      chances: [],
      weight: 0,
      isAnnounced: false,
      isStated: false,
      isQualified: false,
      isLocative: false,
      isOrdinary: !all.some((word) => this.#lexicon.properness(word) >= PROPER && !typeOfNoun(word)),
    };
    this.found.set(key, toponym);
    return toponym;
  }
}

/** "Paris, Texas" leaves no doubt. */
function qualify(stated: Toponym[]): void {
  for (const toponym of stated) {
    const outer = stated.filter((other) => other !== toponym).flatMap(({ senses }) => senses.slice(0, 2));
    const inside = toponym.senses.filter((area) => outer.some((each) => holds(each, area)));
    if (inside.length > 0 && !toponym.isQualified)
      Object.assign(toponym, { senses: inside, isQualified: true });
  }
}

function agreement(a: Area, b: Area): number {
  if (!isSettlement(a) || !isSettlement(b)) return holds(a, b) || holds(b, a) ? 1.5 : 0;
  return distance(a, b) < DAY_TRIP ? 1 : a.country === b.country ? 0.25 : 0;
}

/** How much the other names speak for one sense of a name. */
export function support(area: Area, own: Toponym, all: Toponym[]): number {
  return sumBy(all, (other) => {
    if (other === own) return 0;
    const agreed = sumBy(other.senses.entries(), ([at, sense]) => {
      const chance = other.chances[at] ?? 0;
      return chance > 0.01 ? chance * agreement(area, sense) : 0;
    });
    return agreed * Math.sqrt(other.weight) * (other.isAnnounced || other.isLocative ? 1 : 0.3);
  });
}

function settle(all: Toponym[], { page }: Article, gazetteer: LocalGazetteer): void {
  const prior = (area: Area, key: string) =>
    7 * (area.fame + 0.15 * Number(nameKey(area.name) === key) + 0.1 * Number(isSettlement(area))) +
    8 * Number(!page.unlocated && distanceToShape(page, area.shape) < DAY_TRIP) +
    2 * Number(gazetteer.isMapped(area));
  const priors = all.map(({ senses, key }) => senses.map((area) => prior(area, key)));
  for (let round = 0; round < 3; round++) {
    const next = all.map((toponym, i) =>
      softmax(
        toponym.senses.map(
          (area, at) => (priors[i]?.[at] as number) + 5 * Math.log1p(support(area, toponym, all)),
        ),
      ),
    );
    for (const [at, toponym] of all.entries()) toponym.chances = next[at] as number[];
  }
}

/** The weightiest names in a post that could be areas. `runs` are the names in its text. */
export function toponymsOf(
  article: Article,
  runs: Run[],
  gazetteer: LocalGazetteer,
  lexicon: Lexicon,
): Toponym[] {
  const { page, clues } = article;
  const toponyms = new Toponyms(gazetteer, lexicon);
  for (const run of runs) toponyms.noteRun(run);
  for (const place of clues?.places ?? []) {
    for (const part of place.split(/[,;/]/, LONGEST_NAME)) toponyms.noteStated(part.trim());
  }
  for (const tag of clues?.tags.slice(0, MOST_NAMES) ?? []) toponyms.noteLabel(tag, WEIGHT.tag);
  toponyms.noteLabel(page.title, WEIGHT.title);
  const named = [...toponyms.found.values()].filter(
    ({ key, senses, weight, isStated }) => senses.length > 0 && weight > 0 && (key.length > 2 || isStated),
  );
  const all = sortedBy(named, ({ weight }) => -weight).slice(0, MOST_NAMES);
  qualify(all.filter(({ isStated }) => isStated));
  const isLikely = (area: Area, rank: number) =>
    rank < MOST_SENSES || gazetteer.isMapped(area) || (!page.unlocated && distance(page, area) < DAY_TRIP);
  for (const toponym of all) toponym.senses = toponym.senses.filter(isLikely);
  settle(all, article, gazetteer);
  return all;
}
