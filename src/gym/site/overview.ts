import { html } from "hono/html";
import { unique } from "../../base/collections.ts";
import { type Ladder, laddersOf } from "../checks/ladder.ts";
import type { MmluResult } from "../checks/mmlu.ts";
import { compareJudges, compareRuns } from "../compare.ts";
import { AMOUNTS, megabytes, percent, pText, rangeText, whole } from "../formats.ts";
import { BY_RULES } from "../run/run.ts";
import type { Measure, Scores } from "../summary.ts";
import { ladderChart, leaderboardChart } from "./charts.ts";
import { gridSection } from "./grid.ts";
import { methodSection } from "./method.ts";
import { counting, differenceCell, figureCell, type Html, page, shareCell, table, tableRow } from "./page.ts";
import type { Entry, Study } from "./study.ts";
import { trainingSection } from "./training.ts";

const COLUMNS: [Measure, string][] = [
  ["right", "Correct"],
  ["grounded", "Grounded"],
  ["reach", "Reach"],
  ["firstSearch", "First search"],
  ["declines", "Declines"],
  ["overBudget", "Over budget"],
];

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const nameOf = ({ name, key }: Entry) => html`<a href="traces.html#run=${key}">${name}</a>`;

function scoresTable(lines: [Html | string, Scores][]): Html {
  const headings = [
    "Model",
    "Rows",
    ...COLUMNS.map(([, title]) => title),
    ...AMOUNTS.map(({ label }) => capitalised(label)),
  ];
  const rows = lines.map(([name, scores]) =>
    tableRow(name, [
      figureCell(scores.rows),
      COLUMNS.map(([measure], index) => shareCell(scores[measure], index === 0 ? "strong" : "")),
      AMOUNTS.map(({ key, format }) => {
        const amount = scores[key];
        return amount
          ? figureCell(format(amount.value), rangeText(amount.interval, format))
          : figureCell(undefined);
      }),
    ]),
  );
  return table(headings, rows);
}

function leaderboard({ entries }: Study): Html {
  const countedIn = ({ results }: Entry) =>
    results
      .flatMap(({ row, verdict }) => (verdict.in_packs && verdict.correct !== null ? String(row.id) : []))
      .sort()
      .join("\n");
  const unscored = entries.filter(({ summary }) => summary.unscored > 0);
  const outside = entries.filter(({ summary }) => summary.outside.rows > 0);
  return html`<section id="leaderboard"><h2>Leaderboard</h2>
${unique(entries.map(countedIn)).length > 1 && html`<p class="warning">These runs are not all scored on the same rows. The paired differences use only the rows that two runs share.</p>`}
${unscored.map(({ name, summary }) => html`<p class="warning">${name} has no score on ${counting(summary.unscored, "row")}, which are left out: its run or its judging is unfinished.</p>`)}
<figure><div class="scroll" tabindex="0">${leaderboardChart(entries)}</div>
<figcaption>Whiskers and the small figures below are 95% intervals. <a href="leaderboard.svg" download>Chart as SVG</a> · <a href="results.json" download>Figures as JSON</a></figcaption></figure>
${scoresTable(entries.map((entry) => [nameOf(entry), entry.summary.overall]))}
${
  outside.length > 0 &&
  html`<h3>Rows whose gold place is in no pack</h3><p class="note">They were asked, and are totalled here and not above.</p>
${scoresTable(outside.map((entry) => [nameOf(entry), entry.summary.outside]))}`
}</section>`;
}

function categorySection({ entries }: Study): Html {
  const categories = unique(entries.flatMap(({ summary }) => Object.keys(summary.categories))).sort();
  const inCategory = (category: string) =>
    entries.map((entry) => [entry, new Map(Object.entries(entry.summary.categories)).get(category)] as const);
  const rows = categories.map((category) => {
    const scores = inCategory(category).map(([, each]) => each);
    return tableRow(
      html`<a href="traces.html#${new URLSearchParams({ category }).toString()}">${category}</a>`,
      [
        figureCell(Math.max(...scores.map((each) => each?.rows ?? 0))),
        scores.map((each) =>
          each
            ? shareCell(each.right, `heat-${Math.round((each.right.share ?? 0) * 4)}`)
            : figureCell(undefined),
        ),
      ],
    );
  });
  const details = categories.map(
    (category) =>
      html`<h3>${category}</h3>${scoresTable(inCategory(category).flatMap(([{ name }, scores]) => (scores ? [[name, scores]] : [])))}`,
  );
  return html`<section id="categories"><h2>Correct, by category</h2>
${table(["Category", "Rows", ...entries.map(({ name }) => name)], rows, "figures even")}
<details><summary>Every measure, by category</summary>${details}</details></section>`;
}

function pairedSection({ entries }: Study): Html {
  const comparisons = compareRuns(entries);
  const matrix = (which: "correct" | "grounded") => {
    const others = entries.slice(1);
    const rows = entries.slice(0, -1).map(({ name }) =>
      tableRow(
        name,
        others.map((other) => {
          const pair = comparisons.find(({ first, second }) => first === name && second === other.name);
          return pair ? differenceCell(pair[which], pair[which]?.holm) : html`<td></td>`;
        }),
      ),
    );
    return table([capitalised(which), ...others.map(({ name }) => name)], rows, "figures even paired");
  };
  return html`<section id="paired"><h2>Paired differences</h2>
<p class="note">The row's score minus the column's, in points, on the same questions. A shaded difference has p below 0.05 by McNemar's exact test, after Holm's correction for ${counting(comparisons.length, "comparison")}.</p>
${matrix("correct")}<details><summary>The same for grounding</summary>${matrix("grounded")}</details></section>`;
}

function ladderSection(ladder: Ladder, index: number): Html {
  const rows = ladder.rungs.map(({ precision, bytes, scores, change }) =>
    tableRow(precision, [
      shareCell(scores.right, "strong"),
      differenceCell(change),
      figureCell(scores.calls?.value.toFixed(2)),
      figureCell(megabytes(bytes)),
      figureCell(scores.tokensPerSecond === null ? undefined : whole(scores.tokensPerSecond)),
    ]),
  );
  return html`<section><h2>Quantisation ladder</h2>
<p class="note">${ladder.checkpoint} under the ${ladder.protocol} protocol. Speed counts tokens read and written, apart from cached ones.</p>
<figure><div class="scroll" tabindex="0">${ladderChart(ladder)}</div><figcaption><a href="ladder-${index + 1}.svg" download>Chart as SVG</a></figcaption></figure>
${table(["Precision", "Correct", `Points from ${ladder.rungs[0]?.precision}`, "Calls", "Size", "Tokens per second"], rows)}</section>`;
}

function abilitySection({ shots, models }: MmluResult): Html {
  const rows = models.map(({ name, right, change, unreadable }) =>
    tableRow(name, [
      figureCell(right.of),
      shareCell(right, "strong"),
      differenceCell(change),
      figureCell(change ? pText(change.p) : undefined),
      figureCell(unreadable),
    ]),
  );
  return html`<section><h2>General ability</h2>
<p class="note">Multiple choice after ${shots} worked examples. Guessing scores 25%.</p>
${table(["Model", "Questions", "Correct", "Points from the first", "p", "Unreadable replies"], rows)}</section>`;
}

function judgesSection({ entries }: Study): Html | false {
  const rows = entries.flatMap(({ name, run }) =>
    compareJudges(run.judges).map(({ first, second, correct, grounded }) =>
      tableRow(html`${name}<small>${first} and ${second}</small>`, [
        figureCell(correct.of),
        [correct, grounded].flatMap((agreed) => [shareCell(agreed), figureCell(agreed.kappa?.toFixed(2))]),
      ]),
    ),
  );
  return (
    rows.length > 0 &&
    html`<section id="judges"><h2>Agreement between judges</h2>
<p class="note">Over the rows that have an answer and a verdict from both. Cohen's κ is 0 for agreement by chance and 1 for perfect agreement.</p>
${table(["Run and judges", "Rows", "On correct", "κ", "On grounded", "κ"], rows)}</section>`
  );
}

function lead({ entries, questions, judge }: Study): string {
  const banks = unique(entries.map(({ run }) => run.record.bank.name)).join(", ");
  const { name, summary } = entries[0] as Entry;
  const { share, interval } = summary.overall.right;
  const best = entries.length > 1 ? `The highest score is ${name}'s` : `${name} scores`;
  return [
    `${counting(entries.length, "run")} on ${counting(questions.length, "question")} from the bank “${banks}”, judged by ${judge === BY_RULES ? "fixed rules" : judge}.`,
    share !== null &&
      `${best}: ${percent(share)} correct, with a 95% interval of ${rangeText(interval, percent)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function overviewPage(study: Study): string {
  const { title, entries, abilities, histories } = study;
  const training = histories.map(trainingSection);
  if (entries.length === 0) return page(study, title, html`<header><h1>${title}</h1></header>${training}`);
  const body = html`<header><h1>${title}</h1><p class="lead">${lead(study)}</p></header>
${training}${leaderboard(study)}${gridSection(study)}${categorySection(study)}${entries.length > 1 && pairedSection(study)}
${laddersOf(entries).map(ladderSection)}${abilities.map(abilitySection)}${judgesSection(study)}${methodSection(study)}`;
  return page(study, title, body);
}
