// Puts right answers, and corrupted copies of them, through the whole verifier.
//   npx tsx bench/verifier.ts PACKS BANK… [--voice FILE]… [--part 1/4] [--errors]
// PACKS is a folder with world.godwit and a pack for each region of the banks. A voice file has a row's id, a tab
// and a freely worded right answer, in which `(page)` cites the page that lists the place. With voice files, only
// they are measured; without, answers are made from templates. --part takes every fourth row, say, from the first.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { readBank } from "../src/gym/bank.ts";
import { openContext } from "../src/node/open.ts";
import type { Context } from "../src/search/context.ts";
import { CORRUPTIONS, templated } from "./verifier-answers.ts";
import { type Case, caseOf, type Written } from "./verifier-cases.ts";

const { values, positionals } = parseArgs({
  options: {
    voice: { type: "string", multiple: true, default: [] },
    part: { type: "string", default: "1/1" },
    errors: { type: "boolean" },
  },
  allowPositionals: true,
});
const [packs = ".", ...banks] = positionals;
const [part = 1, parts = 1] = values.part.split("/").map(Number);

const voices = new Map(
  values.voice.flatMap((path) =>
    readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"))
      .map(([id, prose = ""]) => [id, { set: basename(path), prose }] as const),
  ),
);

const tallies = new Map<string, { good: number; all: number }>();
function count(name: string, isGood: boolean): void {
  const { good, all } = tallies.get(name) ?? { good: 0, all: 0 };
  tallies.set(name, { good: good + Number(isGood), all: all + 1 });
}

async function measure(set: string, answer: Written, setting: Case): Promise<void> {
  const { id } = setting.row;
  const { passed, failures } = await setting.verdictOn(answer);
  count(`${set}: originals passed`, passed);
  if (values.errors && !passed) console.log("FAILED", id, answer.prose, JSON.stringify(failures));
  // A copy of an answer that already fails would be caught for nothing.
  if (!passed) return;
  for (const [name, corrupt] of Object.entries(CORRUPTIONS)) {
    const wrong = corrupt(answer, setting);
    if (!wrong) continue;
    const isCaught = !(await setting.verdictOn(wrong)).passed;
    count(`${set}: caught, ${name}`, isCaught);
    count(`${set}: caught in all`, isCaught);
    if (values.errors && !isCaught) console.log("MISSED", id, name, wrong.ref, wrong.prose);
  }
}

const contexts = new Map<string, Context>();
const rows = (await Promise.all(banks.map(readBank)))
  .flat()
  .filter(
    ({ id, gold }, index) => gold && index % parts === part - 1 && (voices.size === 0 || voices.has(`${id}`)),
  );
for (const [index, row] of rows.entries()) {
  if (index % 50 === 0) console.error(`${index} of ${rows.length} questions`);
  const region = row.region ?? "world";
  const context = contexts.get(region) ?? (await openContext([join(packs, `${region}.godwit`)]));
  contexts.set(region, context);
  const setting = await caseOf(row, context);
  const voice = voices.get(`${row.id}`);
  const isUsable = setting && (setting.right.listing || !voice?.prose.includes("(page)"));
  count("questions whose place was retrieved", !!isUsable);
  if (!isUsable) continue;
  const { ref, listing } = setting.right;
  const prose = voice?.prose.replaceAll("(page)", `(${listing?.handle})`);
  for (const answer of prose ? [{ prose, ref }] : templated(setting))
    await measure(voice?.set ?? "templates", answer, setting);
}
for (const [name, { good, all }] of [...tallies].sort())
  console.log(`${name}: ${good}/${all} (${((100 * good) / all).toFixed(1)}%)`);
