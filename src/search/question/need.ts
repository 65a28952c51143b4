import { unique } from "../../base/collections.ts";
import type { KindMatch } from "../../kinds/find-kinds.ts";
import { softmax } from "../../model/chooser.ts";
import { addScaled, dot, normalized } from "../../model/vectors.ts";
import FITTED from "../generated/needs.json" with { type: "json" };
import type { Word } from "./words.ts";

// The vocabulary finds the kinds that a question names. This finds the one that it needs, which may go unnamed
// ("my phone's screen cracked") or be named beside others ("sick of these buses, where can I hire a car").

/** A multinomial logistic regression, fitted by `tools/fit/needs.ts`. */
export interface NeedModel {
  /** Kinds joined by spaces, with any label after a colon. The first is empty, for no need at all. */
  needs: string[];
  /** For each need, a weight for each dimension of the question's meaning. */
  meanings: number[][];
  /** For each sign, pairs of a need's index and a weight. */
  signs: Record<string, number[]>;
}

export interface NeedInput {
  meaning: Float32Array;
  signs: string[];
}

export interface Need {
  kinds: string[];
  label: string | undefined;
  chance: number;
}

export function needInputOf(words: Word[], kinds: KindMatch[]): NeedInput {
  const meaning = new Float32Array(words.find(({ entry }) => entry)?.entry?.vector.length ?? 0);
  for (const { entry, stop, capital, rarity } of words)
    if (entry && !stop && !capital) addScaled(meaning, entry.vector, Math.sqrt(rarity));
  const stems = words.map(({ plainStem, capital }) => (capital ? "N" : plainStem));
  const pairs = stems.flatMap((stem, i) => (words[i]?.afterBreak ? [] : `${stems[i - 1]} ${stem}`));
  const named = kinds.flatMap(({ label, strength }) => [`=${label}`, `=${label} ${strength}`]);
  return { meaning: normalized(meaning), signs: unique(["", ...stems, ...pairs, ...named]) };
}

export function needChances({ meanings, signs }: NeedModel, input: NeedInput): number[] {
  const scores = meanings.map((weights) => dot(input.meaning, weights));
  for (const sign of input.signs) {
    const pairs = Object.hasOwn(signs, sign) ? (signs[sign] as number[]) : [];
    for (let i = 0; i < pairs.length; i += 2)
      (scores[pairs[i] as number] as number) += pairs[i + 1] as number;
  }
  return softmax(scores);
}

/** What a question may need, the likeliest first. The one with no kinds stands for needing nothing. */
export function guessNeeds(words: Word[], kinds: KindMatch[]): Need[] {
  const model: NeedModel = FITTED;
  return needChances(model, needInputOf(words, kinds))
    .map((chance, i) => {
      const [ids, label] = (model.needs[i] as string).split(":");
      return { kinds: ids ? ids.split(" ") : [], label, chance };
    })
    .sort((a, b) => b.chance - a.chance);
}
