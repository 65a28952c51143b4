// Joins the writers' lines to their cards, and writes the reader's training and held-out banks.
// Usage: tsx tools/reader/make-banks.ts CARD_FOLDER   (it holds cards.json and the writers' written-*.txt)

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addTo, tally } from "../../src/base/collections.ts";
import { Dice } from "../../src/gym/dice.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { bankOf, type Card, type Task } from "./cards.ts";

/** The asker stands up to about a kilometre from the place. */
const STRAY_DEGREES = 0.009;

const folder = process.argv[2] ?? "";
const cards: Card[] = JSON.parse(readFileSync(join(folder, "cards.json"), "utf8"));
const written = new Map(
  readdirSync(folder)
    .filter((file) => file.startsWith("written-"))
    .flatMap((file) => readFileSync(join(folder, file), "utf8").split("\n"))
    .map((line) => line.split(" | ").map((field) => field.trim()))
    .map(([id, question = "", words = ""]) => [id, { question, words }]),
);

function rowOf(card: Card, task: Task, id: string): object | "unwritten" | "misquoted" {
  const { question, words } = written.get(id) ?? {};
  if (!question || !words) return "unwritten";
  const expect = task.category === "unknown" || task.category === "absent" ? task.category : "place";
  const asksFact = task.category === "attribute" || task.category === "described";
  const isQuoted = card.text.toLowerCase().includes(words.toLowerCase());
  if (asksFact && !isQuoted) return "misquoted";
  const dice = new Dice(id);
  const near = (degrees: number) => Number((degrees + (2 * dice.next() - 1) * STRAY_DEGREES).toFixed(5));
  const gold = { name: card.name, gold_lat: card.lat, gold_lng: card.lng };
  return {
    id: `reader-${id}`,
    category: task.category,
    region: card.region === "world" ? undefined : card.region,
    question,
    anchor: task.where === "here" ? [near(card.lat), near(card.lng)] : undefined,
    expect,
    gold_refs: card.source === "map" && expect !== "absent" ? [card.ref] : undefined,
    answer_contains: asksFact ? [words] : undefined,
    answer_notes: expect === "place" && !asksFact && isQuoted ? words : undefined,
    meta: { source: card.source, where: task.where, voice: task.voice, ...(expect !== "absent" && gold) },
  };
}

const banks = new Map<string, string[]>();
const outcomes: string[] = [];
for (const card of cards) {
  for (const [i, task] of card.tasks.entries()) {
    const [bank, row] = [bankOf(card), rowOf(card, task, `${card.id}${"abc"[i]}`)];
    outcomes.push(typeof row === "string" ? row : bank);
    if (typeof row !== "string") addTo(banks, bank, `${JSON.stringify(row)}\n`);
  }
}
for (const [bank, rows] of banks) writeFileSync(shippedFile(`banks/${bank}.jsonl`), rows.join(""));
console.table(Object.fromEntries(tally(outcomes)));
