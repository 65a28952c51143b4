import { unique } from "../../base/collections.ts";
import type { KindMatch } from "../../kinds/find-kinds.ts";
import { type ClassifierInput, classify } from "../../model/classifier.ts";
import { addScaled, normalized } from "../../model/vectors.ts";
import ASKS from "../generated/asks.json" with { type: "json" };
import NEEDS from "../generated/needs.json" with { type: "json" };
import type { Word } from "./words.ts";

// Patterns read what a question says outright. These models, fitted by `tools/fit/intents.ts`, guess at the rest.

export interface Need {
  /** None stands for needing no place at all. */
  kinds: string[];
  label: string | undefined;
  chance: number;
}

function inputOf(words: Word[], isName: (word: Word) => boolean, more: string[] = []): ClassifierInput {
  const meaning = new Float32Array(words.find(({ entry }) => entry)?.entry?.vector.length ?? 0);
  for (const word of words)
    if (word.entry && !word.stop && !isName(word))
      addScaled(meaning, word.entry.vector, Math.sqrt(word.rarity));
  const stems = words.map((word) => (isName(word) ? "N" : word.plainStem));
  const pairs = stems.flatMap((stem, i) => (words[i]?.afterBreak ? [] : `${stems[i - 1]} ${stem}`));
  return { meaning: normalized(meaning), signs: unique(["", ...stems, ...pairs, ...more]) };
}

export function needInputOf(words: Word[], kinds: KindMatch[]): ClassifierInput {
  const named = kinds.flatMap(({ label, strength }) => [`=${label}`, `=${label} ${strength}`]);
  return inputOf(words, ({ capital }) => capital, named);
}

/**
 * The kinds of place that a question may need, the likeliest first. The one needed may go unnamed ("my phone's screen
 * cracked"), or be named beside others ("sick of these buses, where can I hire a car").
 */
export function guessNeeds(words: Word[], kinds: KindMatch[]): Need[] {
  return classify(NEEDS, needInputOf(words, kinds)).map(({ label: need, chance }) => {
    const [ids, label] = need.split(":");
    return { kinds: ids ? ids.split(" ") : [], label, chance };
  });
}

export function askInputOf(words: Word[], name: Word[]): ClassifierInput {
  const rest = words.filter((word) => word === name[0] || !name.includes(word));
  return inputOf(rest, (word) => word === name[0]);
}

/** What a question most likely asks about the place that it names: one of the labels of `banks/asks.tsv`. */
export function guessAsk(words: Word[], name: Word[]): { label: string; chance: number } | undefined {
  return classify(ASKS, askInputOf(words, name))[0];
}
