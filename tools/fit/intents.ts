// Fits the models of what kind of place a question needs, and of what it asks about a place that it names.
// Usage, after `npm run build`: tsx tools/fit/intents.ts
import { readFileSync, writeFileSync } from "node:fs";
import { readBank } from "../../src/gym/bank.ts";
import { findKinds } from "../../src/kinds/find-kinds.ts";
import { openContext } from "../../src/node/open.ts";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { askInputOf, needInputOf } from "../../src/search/question/intent.ts";
import { readWords } from "../../src/search/question/words.ts";
import { type Example, fitClassifier, reportHeldOut } from "./classifier.ts";

type Row = [label: string, question: string];

const context = await openContext([SAMPLE_PACK]);

function rowsOf(name: string): Row[] {
  const lines = readFileSync(shippedFile(`banks/${name}.tsv`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => line.split("\t") as Row);
}

/** A bank's label is a need in plain words, which the vocabulary turns into kinds. */
function needOf(label: string): string {
  if (label === "none") return "";
  const [match, ...others] = findKinds(label);
  if (!match || others.length > 0) throw new Error(`"${label}" is not one kind of place.`);
  return `${match.kinds.join(" ")}:${match.label}`;
}

async function needExamples(): Promise<Example[]> {
  const rows = rowsOf("needs");
  for (const bank of ["map-train", "world-extra"])
    for (const { category, question } of await readBank(shippedFile(`banks/${bank}.jsonl`)))
      if (/^(?:name|attribute|unknown|find)$/.test(category)) rows.push(["none", question]);
  return rows.map(([label, question]) => ({
    ...needInputOf(readWords(question, context), findKinds(question)),
    label: needOf(label),
  }));
}

/** An X stands for the place's name. */
function askExamples(): Example[] {
  return rowsOf("asks").map(([label, question]) => {
    const words = readWords(question, context);
    return {
      ...askInputOf(
        words,
        words.filter(({ word }) => /^xs?$/.test(word)),
      ),
      label,
    };
  });
}

for (const [name, examples, idle] of [
  ["needs", await needExamples(), ""],
  ["asks", askExamples(), "other"],
] as const) {
  console.log(`${name}, held out:`);
  reportHeldOut(examples, idle);
  writeFileSync(
    shippedFile(`src/search/generated/${name}.json`),
    `${JSON.stringify(fitClassifier(examples))}\n`,
  );
}
