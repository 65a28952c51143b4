// Fits the model that tells which kind of place a question needs, on banks/needs.tsv.
// Usage, after `npm run build`: tsx tools/fit/needs.ts. It first reports on a fifth of the rows, held out.
import { readFileSync, writeFileSync } from "node:fs";
import { unique } from "../../src/base/collections.ts";
import { readBank } from "../../src/gym/bank.ts";
import { findKinds } from "../../src/kinds/find-kinds.ts";
import { openContext } from "../../src/node/open.ts";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { type NeedInput, type NeedModel, needChances, needInputOf } from "../../src/search/question/need.ts";
import { readWords } from "../../src/search/question/words.ts";
import { randomFrom } from "./train.ts";

interface Example extends NeedInput {
  need: number;
}

const EPOCHS = 12;
const SIGN_RATE = 0.3;
const MEANING_RATE = 1.5;
/** The share of signs hidden at each step, so that no one word decides. */
const DROPOUT = 0.4;
const LEAST_WEIGHT = 0.2;

/** A bank's label is a need in plain words, which the vocabulary turns into kinds. */
function needOf(label: string): string {
  if (label === "none") return "";
  const [match, ...others] = findKinds(label);
  if (!match || others.length > 0) throw new Error(`"${label}" is not one kind of place.`);
  return `${match.kinds.join(" ")}:${match.label}`;
}

/** A sign has weights only for the needs that it was seen with, which keeps the model small. */
function emptyModel(needs: string[], examples: Example[]): NeedModel {
  const seen = new Map<string, number[]>();
  for (const { signs, need } of examples)
    for (const sign of signs) seen.set(sign, [...(seen.get(sign) ?? []), need]);
  const signs = [...seen]
    .filter(([sign, uses]) => uses.length > Number(sign.includes(" ")))
    .map(([sign, uses]) => [sign, unique(uses).flatMap((need) => [need, 0])]);
  const width = Math.max(...examples.map(({ meaning }) => meaning.length));
  return { needs, meanings: needs.map(() => Array(width).fill(0)), signs: Object.fromEntries(signs) };
}

function fitted(needs: string[], examples: Example[]): NeedModel {
  const model = emptyModel(needs, examples);
  const random = randomFrom(1);
  const steps = EPOCHS * examples.length;
  for (let step = 0; step < steps; step++) {
    const { meaning, need, signs: all } = examples[Math.floor(random() * examples.length)] as Example;
    const signs = all.filter((sign) => Object.hasOwn(model.signs, sign) && (!sign || random() > DROPOUT));
    const pulls = needChances(model, { meaning, signs }).map(
      (chance, i) => (Number(i === need) - chance) * (1 - step / steps),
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

function compacted({ needs, meanings, signs }: NeedModel): NeedModel {
  const kept = Object.entries(signs).flatMap(([sign, pairs]) => {
    const scaled = pairs.map((value, i) => (i % 2 && sign ? value * (1 - DROPOUT) : value));
    const strong = scaled.flatMap((weight, i) =>
      i % 2 && Math.abs(weight) >= LEAST_WEIGHT ? [pairs[i - 1] as number, Number(weight.toFixed(2))] : [],
    );
    return strong.length > 0 ? [[sign, strong] as const] : [];
  });
  const rounded = meanings.map((weights) => weights.map((weight) => Number(weight.toFixed(1))));
  return { needs, meanings: rounded, signs: Object.fromEntries(kept) };
}

function report(model: NeedModel, examples: Example[]): void {
  const guesses = examples.map((example) => {
    const chances = needChances(model, example);
    const chance = Math.max(...chances);
    return { chance, guess: chances.indexOf(chance), need: example.need };
  });
  const needy = guesses.filter(({ need }) => need > 0).length;
  for (const least of [0, 0.3, 0.5, 0.7, 0.9]) {
    const made = guesses.filter(({ chance, guess }) => guess > 0 && chance >= least);
    const right = made.filter(({ guess, need }) => guess === need).length;
    console.log(`From ${least}: ${right} right of ${made.length} guesses, for ${needy} needs`);
  }
}

const context = await openContext([SAMPLE_PACK]);
const rows = readFileSync(shippedFile("banks/needs.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t") as [label: string, question: string]);
for (const bank of ["map-train", "world-extra"])
  for (const { category, question } of await readBank(shippedFile(`banks/${bank}.jsonl`)))
    if (/^(?:name|attribute|unknown|find)$/.test(category)) rows.push(["none", question]);
const needs = unique(["", ...rows.map(([label]) => needOf(label))]);
const examples = rows.map(([label, question]) => ({
  ...needInputOf(readWords(question, context), findKinds(question)),
  need: needs.indexOf(needOf(label)),
}));
const isHeldOut = (_: Example, i: number) => i % 5 === 0;
report(
  fitted(
    needs,
    examples.filter((each, i) => !isHeldOut(each, i)),
  ),
  examples.filter(isHeldOut),
);
writeFileSync(shippedFile("src/search/generated/needs.json"), `${JSON.stringify(fitted(needs, examples))}\n`);
