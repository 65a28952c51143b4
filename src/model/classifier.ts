import { softmax } from "./chooser.ts";
import { dot } from "./vectors.ts";

/** A multinomial logistic regression over a text's meaning and the signs that it shows. */
export interface Classifier {
  labels: string[];
  /** For each label, a weight for each dimension of the meaning. */
  meanings: number[][];
  /** For each sign, pairs of a label's index and a weight. */
  signs: Record<string, number[]>;
}

export interface ClassifierInput {
  meaning: Float32Array;
  signs: string[];
}

/** The chance of each label, in the classifier's order. */
export function labelChances({ meanings, signs }: Classifier, input: ClassifierInput): number[] {
  const scores = meanings.map((weights) => dot(input.meaning, weights));
  for (const sign of input.signs) {
    const pairs = Object.hasOwn(signs, sign) ? (signs[sign] as number[]) : [];
    for (let i = 0; i < pairs.length; i += 2)
      (scores[pairs[i] as number] as number) += pairs[i + 1] as number;
  }
  return softmax(scores);
}

/** The labels, the likeliest first. */
export function classify(model: Classifier, input: ClassifierInput): { label: string; chance: number }[] {
  return labelChances(model, input)
    .map((chance, i) => ({ label: model.labels[i] as string, chance }))
    .sort((a, b) => b.chance - a.chance);
}
