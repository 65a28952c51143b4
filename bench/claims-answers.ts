// Checks Godwit's own answers against their sources, and then corrupted copies of those that pass.
//   npx tsx bench/claims-answers.ts RUN/rollouts.jsonl… [--errors] [--areas]
// --areas takes the district and town that an answer names on trust, as if a computed source recorded them.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Answer } from "../src/answer/answer.ts";
import { Lexicon } from "../src/model/lexicon.ts";
import { LEXICON } from "../src/node/paths.ts";
import { checkAttributed, type EvidenceItem } from "../src/verify/claims/check.ts";

interface Case {
  question: string;
  answer: Answer;
}

const { values, positionals } = parseArgs({
  options: { errors: { type: "boolean" }, areas: { type: "boolean" } },
  allowPositionals: true,
});
const lexicon = new Lexicon(readFileSync(LEXICON));

function evidenceOf({ text, sources, pins }: Answer): EvidenceItem[] {
  const named = pins.map(({ ref, name, latinName }) => ({
    ref,
    names: latinName ? [name, latinName] : [name],
  }));
  const pages = sources.map(({ handle, title, quote, url }): EvidenceItem => {
    const [, type = "", id] = /openstreetmap\.org\/(\w)\w+\/(\d+)/.exec(url ?? "") ?? [];
    const names = Array.from(quote.matchAll(/(?:^|; )\w*name[\w:]*=([^;]+)/g), (match) => match[1] ?? "");
    return {
      handle,
      url,
      text: `${title}\n${quote}`,
      ...(id && { about: [{ ref: type.toUpperCase() + id, names }] }),
    };
  });
  const areas = values.areas
    ? (text.match(/(?<=\bin )[^.(;:“]+/g) ?? []).map((area) => area.replace(/, at .*|\d.*/, ""))
    : [];
  return [
    ...pages,
    { text: areas.join("\n") },
    ...named.map((place) => ({ text: place.names.join("\n"), about: [place] })),
  ];
}

function check({ question, answer }: Case) {
  const subjects = answer.pins.map(({ ref }) => ref);
  return checkAttributed(answer.text, evidenceOf(answer), { question, subjects, lexicon });
}

/** Each gives a wrong text, or the same text where it does not apply. */
const CORRUPTIONS: Record<string, (answer: Answer) => string> = {
  "another price": ({ text }) =>
    text.replace(/(?<=\p{Sc} ?)\d+|\d+(?= ?(?:\p{Sc}|EUR|CHF))/u, (n) => String(Number(n) + 3)),
  "another time": ({ text }) =>
    text.replace(/\b\d\d(?=:\d\d)/, (hour) => String((Number(hour) + 2) % 24).padStart(2, "0")),
  "another distance": ({ text }) =>
    text.replace(/\b\d+(?=(?:\.\d)? k?m\b)/, (n) => String(Number(n) * 2 + 10)),
  "another phone": ({ text }) =>
    text.replace(/(?<=\+\d[\d ]{6,})\d(?![\d ]*\d)/, (n) => String((Number(n) + 1) % 10)),
  "reversed attribute": ({ text }) =>
    text.replace(
      /(?<!whether .*)\b(is|has) (not |no )?(?=wheelchair acc|wifi|outdoor seating|open now|free\b)/,
      (_, verb, not) => (not ? `${verb} ` : `${verb} ${verb === "is" ? "not" : "no"} `),
    ),
  "swapped citation": ({ text, sources }) => {
    const cited = sources.filter(({ handle }) => text.includes(`](${handle})`) && !handle.startsWith("c"));
    const [first] = cited;
    const other = cited.find(({ url }) => url !== first?.url);
    if (!first || !other) return text;
    const swap = { [first.handle]: other.handle, [other.handle]: first.handle };
    return text.replace(/(?<=\]\()\w+(?=\))/g, (handle) => swap[handle] ?? handle);
  },
};

const cases = positionals
  .flatMap((path) => readFileSync(path, "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line))
  .flatMap(({ messages, answer }): Case[] => (answer ? [{ question: messages.at(-2).content, answer }] : []));

const times: number[] = [];
const passing = cases.filter((each) => {
  const started = performance.now();
  const faults = check(each);
  times.push(performance.now() - started);
  if (values.errors && faults.length > 0)
    console.log(
      "FAILED",
      faults.map(({ kind, reason, text }) => `${kind} ${reason} «${text}»`).join(", "),
      "\n ",
      each.answer.text,
    );
  return faults.length === 0;
});
const median = times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
console.log(`originals: passed ${passing.length}/${cases.length}, median ${median.toFixed(1)} ms`);

for (const [name, corrupt] of Object.entries(CORRUPTIONS)) {
  const corrupted = passing.flatMap(({ question, answer }) => {
    const text = corrupt(answer);
    return text === answer.text ? [] : [{ question, answer: { ...answer, text } }];
  });
  const missed = corrupted.filter((each) => check(each).length === 0);
  if (values.errors) for (const { answer } of missed) console.log("MISSED", name, answer.text);
  console.log(`${name}: caught ${corrupted.length - missed.length}/${corrupted.length}`);
}
