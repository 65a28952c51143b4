import { addTo, unique } from "../../src/base/collections.ts";
import { type Classifier, type ClassifierInput, classify, labelChances } from "../../src/model/classifier.ts";
import { randomFrom } from "./train.ts";

export interface Example extends ClassifierInput {
  label: string;
}

const EPOCHS = 12;
const SIGN_RATE = 0.3;
const MEANING_RATE = 1.5;
/** The share of signs hidden at each step, so that no one word decides. */
const DROPOUT = 0.4;
const LEAST_WEIGHT = 0.2;

/** A sign has weights only for the labels that it was seen with, which keeps the model small. */
function emptyModel(examples: Example[]): Classifier {
  const labels = unique(examples.map(({ label }) => label));
  const seen = new Map<string, number[]>();
  for (const { signs, label } of examples) for (const sign of signs) addTo(seen, sign, labels.indexOf(label));
  const signs = [...seen]
    .filter(([sign, uses]) => uses.length > Number(sign.includes(" ")))
    .map(([sign, uses]) => [sign, unique(uses).flatMap((label) => [label, 0])]);
  const width = Math.max(...examples.map(({ meaning }) => meaning.length));
  return { labels, meanings: labels.map(() => Array(width).fill(0)), signs: Object.fromEntries(signs) };
}

export function fitClassifier(examples: Example[]): Classifier {
  const model = emptyModel(examples);
  const random = randomFrom(1);
  const steps = EPOCHS * examples.length;
  for (let step = 0; step < steps; step++) {
    const { meaning, label, signs: all } = examples[Math.floor(random() * examples.length)] as Example;
    const signs = all.filter((sign) => Object.hasOwn(model.signs, sign) && (!sign || random() > DROPOUT));
    const pulls = labelChances(model, { meaning, signs }).map(
      (chance, i) => (Number(model.labels[i] === label) - chance) * (1 - step / steps),
    );
    model.meanings.forEach((weights, i) => {
      const pull = MEANING_RATE * (pulls[i] as number);
      if (Math.abs(pull) > 1e-3)
        for (const [j, value] of meaning.entries()) (weights[j] as number) += pull * value;
    });
    for (const pairs of signs.map((sign) => model.signs[sign] as number[]))
      for (let i = 0; i < pairs.length; i += 2)
        (pairs[i + 1] as number) += SIGN_RATE * (pulls[pairs[i] as number] as number);
  }
  return compacted(model);
}

function compacted({ labels, meanings, signs }: Classifier): Classifier {
  const kept = Object.entries(signs).flatMap(([sign, pairs]) => {
    const scaled = pairs.map((value, i) => (i % 2 && sign ? value * (1 - DROPOUT) : value));
    const strong = scaled.flatMap((weight, i) =>
      i % 2 && Math.abs(weight) >= LEAST_WEIGHT ? [pairs[i - 1] as number, Number(weight.toFixed(2))] : [],
    );
    return strong.length > 0 ? [[sign, strong] as const] : [];
  });
  const rounded = meanings.map((weights) => weights.map((weight) => Number(weight.toFixed(1))));
  return { labels, meanings: rounded, signs: Object.fromEntries(kept) };
}

/** How a model fitted on four fifths of the examples does on the rest, apart from those labelled `idle`. */
export function reportHeldOut(examples: Example[], idle: string): void {
  const model = fitClassifier(examples.filter((_, i) => i % 5 > 0));
  const heldOut = examples.filter((_, i) => i % 5 === 0);
  const guesses = heldOut.flatMap((example) => {
    const [best] = classify(model, example);
    return best && best.label !== idle ? { chance: best.chance, isRight: best.label === example.label } : [];
  });
  const wanted = heldOut.filter(({ label }) => label !== idle).length;
  for (const least of [0, 0.3, 0.5, 0.7, 0.9]) {
    const made = guesses.filter(({ chance }) => chance >= least);
    console.log(
      `  from ${least}: ${made.filter(({ isRight }) => isRight).length} right of ${made.length} guesses, for ${wanted} rows`,
    );
  }
}
