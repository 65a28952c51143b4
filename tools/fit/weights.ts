// Fits src/search/generated/weights.json. Each model is fitted on what the ones before it produce.
// Usage: tsx tools/fit/weights.ts PACK_FOLDER BANK… [--quick | --full]
// --quick refits only the models that do without the reader, and --full only those that use it.

import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Ledger } from "../../src/answer/ledger.ts";
import { factText } from "../../src/answer/plans/about-place.ts";
import { withProgress } from "../../src/cli/progress.ts";
import { holdsAnswer } from "../../src/gym/judge.ts";
import { type Chooser, ranked } from "../../src/model/chooser.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { namesOf } from "../../src/pack/names.ts";
import { descriptionsOf } from "../../src/pack/terms.ts";
import { factEvidence, placeEvidence } from "../../src/search/assess.ts";
import type { Context, ModeWeights, Weights } from "../../src/search/context.ts";
import previous from "../../src/search/generated/weights.json" with { type: "json" };
import { type Request, understand } from "../../src/search/question/request.ts";
import { readWords, USUAL_TELLING } from "../../src/search/question/words.ts";
import type { Candidate } from "../../src/search/rank/candidates.ts";
import { finalRanking, quickRanking, rerankable } from "../../src/search/rank/rank.ts";
import type { Evidence } from "../../src/search/read/evidence.ts";
import { quickReading, read, rereadable } from "../../src/search/read/read.ts";
import { isIn } from "../../src/search/where/mentions.ts";
import { contentStems } from "../../src/text/words.ts";
import { cachedEncoder } from "./cached-encoder.ts";
import { type Example, isRightPlace, loadExamples } from "./examples.ts";
import { type Choice, type TrainSettings, train, yesOrNo } from "./train.ts";

const SETTINGS = {
  area: { hidden: 8, networks: 3, epochs: 20, decay: 0.002 },
  place: { hidden: 10, networks: 3, epochs: 14, decay: 0.004 },
  snippet: { hidden: 6, networks: 3, epochs: 40, decay: 0.012 },
  verdict: { hidden: 8, networks: 5, epochs: 40, decay: 0.006 },
} satisfies Record<string, TrainSettings>;
const FEWEST_USES = 4;

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, full: { type: "boolean" } },
  allowPositionals: true,
});
const [packFolder = "", ...banks] = positionals;
const examples = await loadExamples(banks, packFolder);
const weights: Weights = structuredClone(previous);
for (const { context } of examples) context.weights = weights;

async function each<T, R>(stage: string, items: T[], make: (item: T) => R | Promise<R>): Promise<R[]> {
  const results: R[] = [];
  await withProgress(async (progress) => {
    for (const item of items) {
      progress(stage, results.push(await make(item)), items.length);
      await new Promise(setImmediate);
    }
  });
  return results;
}

function learn(name: string, choices: Choice[], settings: TrainSettings): Chooser {
  console.error(`Fitting ${name} on ${choices.length} choices`);
  return train(choices, settings);
}

function fitTelling(): Weights["telling"] {
  const tallies = new Map<string, { uses: number; held: number }>();
  for (const { row, context, gold } of examples) {
    if (!gold) continue;
    const stems = new Set([...namesOf(gold), ...descriptionsOf(gold), ...gold.kinds].flatMap(contentStems));
    for (const word of readWords(row.question, context).filter(({ stop, proper }) => !stop && proper < 0.6)) {
      const { uses, held } = tallies.get(word.plainStem) ?? { uses: 0, held: 0 };
      tallies.set(word.plainStem, { uses: uses + 1, held: held + Number(stems.has(word.plainStem)) });
    }
  }
  const common = [...tallies].filter(([, { uses }]) => uses >= FEWEST_USES).sort();
  // A few imagined uses at the usual share keep a rare word from being judged on too little.
  return Object.fromEntries(
    common.map(([stem, { uses, held }]) => [
      stem,
      Number(((held + 2 * USUAL_TELLING) / (uses + 2)).toFixed(2)),
    ]),
  );
}

const requestOf = ({ row, context }: Example) =>
  understand(row.question, { anchor: row.anchor, now: row.now ?? new Date(0) }, context);

function areaChoices(example: Example): Choice[] {
  const { gold } = example;
  const senses = gold ? requestOf(example).mentions.flatMap((mention) => mention.senses) : [];
  return senses.flatMap(({ area, covered, features }) =>
    gold && covered ? [yesOrNo(features, isIn(gold, area))] : [],
  );
}

interface Case extends Example {
  request: Request;
  quick: Candidate[];
}

function placeChoice(candidates: Candidate[], { row }: Example): Choice {
  return {
    options: candidates.map(({ features }) => features),
    right: candidates.map(({ place }) => isRightPlace(place, row)),
  };
}

/** Whether a row wants a fact, and not just the name of its place. */
function wantsFact({ row, gold }: Example): boolean {
  return !!gold && row.answerContains.length > 0 && !namesOf(gold).some((name) => holdsAnswer(name, row));
}

function snippetChoice(evidence: Evidence[], { row }: Example): Choice {
  const said = ({ snippet }: Evidence) => ("says" in snippet ? snippet.says("", snippet.text) : snippet.text);
  return {
    options: evidence.map(({ features }) => features),
    right: evidence.map((each) => holdsAnswer(said(each), row)),
  };
}

async function fitVerdicts(
  mode: ModeWeights,
  cases: Case[],
  contextOf: (each: Case) => Context,
): Promise<void> {
  const choices = { absent: [], rightPlace: [], unknown: [], rightFact: [] } as Record<string, Choice[]>;
  await each("Answering", cases, async (each) => {
    const { row, request } = each;
    const context = contextOf(each);
    const [top, ...rest] = await finalRanking(each.quick, request, context);
    if (!top) return;
    const place = placeEvidence(request, [top, ...rest]);
    const isRight = isRightPlace(top.place, row);
    choices.absent?.push(yesOrNo(place, row.expect === "absent"));
    choices.rightPlace?.push(yesOrNo(place, isRight));
    if (!isRight) return;
    const reading = await read(top, request, context);
    const fact = factEvidence(request, top, reading);
    choices.unknown?.push(yesOrNo(fact, row.expect === "unknown"));
    const text = factText(top.place, reading, {
      request,
      context,
      ledger: new Ledger(context.library, request.now),
    });
    if (wantsFact(each) || row.expect === "unknown")
      choices.rightFact?.push(yesOrNo(fact, row.expect === "place" && holdsAnswer(text, row)));
  });
  for (const [name, some] of Object.entries(choices))
    mode[name as keyof ModeWeights] = learn(name, some, SETTINGS.verdict);
}

const fitsQuick = !values.full;
if (fitsQuick) {
  weights.telling = fitTelling();
  weights.area = learn("area", (await each("Finding areas", examples, areaChoices)).flat(), SETTINGS.area);
}

const cases = await each("Retrieving", examples, (example): Case => {
  const request = requestOf(example);
  return { ...example, request, quick: quickRanking(request, example.context) };
});
const placed = cases.filter(({ gold }) => gold);
if (fitsQuick) {
  const choices = placed.map((each) => placeChoice(each.quick, each));
  weights.quick.place = learn("quick ranker", choices, SETTINGS.place);
  for (const each of cases) each.quick = ranked(each.quick, weights.quick.place);
}

const factual = placed.filter(wantsFact).flatMap((each) => {
  const subject = each.quick.find(({ place }) => isRightPlace(place, each.row));
  return subject ? [{ ...each, subject }] : [];
});
if (fitsQuick) {
  const choices = factual.map((each) =>
    snippetChoice(quickReading(each.subject, each.request, each.context).evidence, each),
  );
  weights.quick.snippet = learn("quick reader", choices, SETTINGS.snippet);
  await fitVerdicts(weights.quick, cases, ({ context }) => context);
}

if (!values.quick) {
  const encoder = await cachedEncoder(shippedFile(".cache"));
  const reranked = await each("Reading places", placed, async (each) =>
    placeChoice(await rerankable(each.quick, each.request, each.context, encoder), each),
  );
  weights.full.place = learn("reranker", reranked, SETTINGS.place);
  const reread = await each("Reading snippets", factual, async (each) =>
    snippetChoice((await rereadable(each.subject, each.request, each.context, encoder)).evidence, each),
  );
  weights.full.snippet = learn("rereader", reread, SETTINGS.snippet);
  await fitVerdicts(weights.full, cases, ({ context }) => ({ ...context, encoder }));
}

writeFileSync(shippedFile("src/search/generated/weights.json"), `${JSON.stringify(weights)}\n`);
