// Scores the claim checker on RAGTruth files, whose unsupported spans were labelled by that corpus's annotators.
//   npx tsx bench/claims.ts FILE… [--errors]
// A response with no label counts as supported. --errors lists the faults; a file read that way is no longer a test.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../src/model/lexicon.ts";
import { LEXICON } from "../src/node/paths.ts";
import { checkClaims } from "../src/verify/claims/check.ts";

interface Row {
  source: unknown;
  responses: { response: string; labels: { text: string }[] }[];
}

const { values, positionals } = parseArgs({
  options: { errors: { type: "boolean" } },
  allowPositionals: true,
});
const lexicon = new Lexicon(readFileSync(LEXICON));

function score(rows: Row[], showErrors: boolean): string {
  const results = rows.flatMap(({ source, responses }) =>
    responses.map(({ response, labels }) => {
      const sources = [typeof source === "string" ? source : JSON.stringify(source)];
      const started = performance.now();
      const { supported, unsupported } = checkClaims(response, sources, lexicon);
      const ms = performance.now() - started;
      if (showErrors && supported && labels.length > 0)
        console.log("MISSED", JSON.stringify(labels.map(({ text }) => text)));
      for (const part of showErrors && labels.length === 0 ? unsupported : []) {
        const at = response.indexOf(part);
        const context = `${response.slice(Math.max(0, at - 60), at)}«${part}»${response.slice(at + part.length).slice(0, 40)}`;
        console.log("FLAGGED", JSON.stringify(context));
      }
      return { isSound: labels.length === 0, supported, ms };
    }),
  );
  const [sound, unsound] = [
    results.filter(({ isSound }) => isSound),
    results.filter(({ isSound }) => !isSound),
  ];
  const passed = sound.filter(({ supported }) => supported).length;
  const caught = unsound.filter(({ supported }) => !supported).length;
  const balanced = (passed / sound.length + caught / unsound.length) / 2;
  const median = results.map(({ ms }) => ms).sort((a, b) => a - b)[results.length >> 1] ?? 0;
  return `balanced accuracy ${balanced.toFixed(3)}, passed ${passed}/${sound.length} supported, caught ${caught}/${unsound.length} unsupported, median ${median.toFixed(1)} ms`;
}

for (const path of positionals) {
  const rows: Row[] = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  console.log(`${basename(path)}: ${score(rows, !!values.errors)}`);
}
