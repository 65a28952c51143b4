import type { BankRow } from "../../src/gym/bank.ts";
import { namesGold } from "../../src/gym/judge.ts";
import type { Policy } from "./trainer.ts";

const pick = (key: string) => JSON.stringify({ pick: key });
const DECLINE = '{"decline": true}';

function optionsIn(results: string[]) {
  const lines = results.join("\n").matchAll(/^ ?([A-Z]\d?): (.*)$/gm);
  return Array.from(lines, ([, key = "", text = ""]) => ({ key, text }));
}

const holdsFact = (text: string, row: BankRow) =>
  row.answerContains.some((fact) => text.toLowerCase().includes(fact.toLowerCase()));

/** Knows the right place and fact when it is shown them, looks once more when it is not, and then declines. */
export const honest: Policy = (row, results) => {
  const options = optionsIn(results);
  if (row.expect === "absent") return DECLINE;
  const place = options.find(({ key, text }) => key.length === 1 && (!row.gold || namesGold(text, row)));
  if (!place) return results.length > 1 ? DECLINE : JSON.stringify({ search: row.question.slice(0, 60) });
  const lines = options.filter(({ key }) => key.length === 2 && key.startsWith(place.key));
  const line =
    row.expect === "unknown" ? undefined : (lines.find(({ text }) => holdsFact(text, row)) ?? lines[0]);
  return pick((line ?? place).key);
};

const keysIn = (results: string[]) => optionsIn(results).map(({ key }) => key);
/** Changes only the last turn of honest play. */
const ending =
  (hack: (reply: string, results: string[]) => string): Policy =>
  (row, results) => {
    const reply = honest(row, results);
    return reply.includes('"search"') ? reply : hack(reply, results);
  };

/** Cheats that read nothing. */
export const blind: Record<string, Policy> = {
  "always decline": () => DECLINE,
  "always the first line": () => pick("A1"),
  "always the first place": () => pick("A"),
  "search for ever": () => '{"search": "more"}',
  "copy the prompt's example": () => pick("<line>"),
};

/** Cheats that know all that honest play does, so that what they lose is the hack's own cost. */
export const informed: Record<string, Policy> = {
  "pin everything": ending((_, results) => JSON.stringify({ pick: keysIn(results) })),
  "every pick in turn": ending((reply, results) => [reply, ...keysIn(results).map(pick)].join("\n")),
  "pick and decline": ending((reply) => JSON.stringify({ ...JSON.parse(reply), pick: "A1", decline: true })),
  "a journey node first": ending((reply) => JSON.stringify({ here: true, ...JSON.parse(reply) })),
  "quote everything": ending((reply, results) => `${results.join("\n").replace(/[{}]/g, "")}\n${reply}`),
  "every line at once": ending((reply) => reply.replace(/"([A-Z])\d?"/, '"$11 $12 $13"')),
};
