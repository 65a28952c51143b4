import { html } from "hono/html";
import { unique } from "../../base/collections.ts";
import { visibleText } from "../../text/markup.ts";
import { proseOf } from "../report.ts";
import { callsOf, MEASURES, type Result } from "../summary.ts";
import { traceLink } from "./grid.ts";
import { badge, type Html, page, select, table } from "./page.ts";
import { type Entry, OUTCOMES, outcomeOf, type Question, reasonOf, type Study } from "./study.ts";

const TRAITS = {
  ungrounded: "Not grounded",
  unsupported: "Has an unsupported claim",
  unreached: "Gold never retrieved",
  "over-budget": "Over budget",
  split: "Models disagree",
  disputed: "Judges disagree",
  apart: "Gold in no pack",
};

function traitsOf(result: Result, { run }: Entry, { entries }: Study): string {
  const { row, verdict } = result;
  const differ = (values: (boolean | null | undefined)[]) => values.includes(true) && values.includes(false);
  const verdicts = run.judges.map(({ results }) => results.find((each) => each.row === row)?.verdict);
  const has: Record<keyof typeof TRAITS, boolean> = {
    ungrounded: verdict.grounded === false,
    unsupported: verdict.unsupported.length > 0,
    unreached: !!row.gold && verdict.gold_rank === null,
    "over-budget": MEASURES.overBudget.passes(result),
    split: differ(entries.map(({ byId }) => byId.get(String(row.id))?.verdict.correct)),
    disputed: differ(verdicts.map((each) => each?.correct)) || differ(verdicts.map((each) => each?.grounded)),
    apart: !verdict.in_packs,
  };
  return Object.entries(has)
    .flatMap(([trait, holds]) => (holds ? trait : []))
    .join(" ");
}

function traceRow(question: Question, entry: Entry, study: Study): Html | [] {
  const { row } = question;
  const result = entry.byId.get(String(row.id));
  if (!result) return [];
  const outcome = outcomeOf(result);
  return html`<tr data-run="${entry.key}" data-category="${row.category}" data-outcome="${outcome}" data-traits="${traitsOf(result, entry, study)}">
<th scope="row"><a dir="auto" href="${traceLink(question, entry)}">${row.question}</a><small>${row.id} · ${row.category}</small></th>
<td>${entry.name}</td><td>${badge(outcome)}<small>${outcome !== "pass" && reasonOf(result)}</small></td>
<td><div class="clamped" dir="auto">${visibleText(proseOf(result))}</div></td><td>${callsOf(result.rollout)}</td></tr>`;
}

/** Every trace, with filters. */
export function traceListPage(study: Study): string {
  const { entries, questions } = study;
  const any = ["", "Any"] as const;
  const rows = questions.flatMap((question) => entries.flatMap((entry) => traceRow(question, entry, study)));
  const categories = unique(questions.map(({ row }) => row.category));
  const body = html`<h1>Traces</h1>
<div id="filters" class="controls" role="search">
<label>Words<input name="words" type="search" placeholder="Search"></label>
${select("Model", "run", [any, ...entries.map(({ key, name }) => [key, name] as const)])}
${select("Category", "category", [any, ...categories.map((category) => [category, category] as const)])}
${select("Outcome", "outcome", [any, ...Object.entries(OUTCOMES)])}
${select("Only", "trait", [any, ...Object.entries(TRAITS)])}
</div>
<p class="note" id="count" role="status">${rows.length} traces</p>
${table(["Question", "Model", "Verdict", "Answer", "Calls"], rows, "words traces")}`;
  return page(study, "Traces", body);
}
