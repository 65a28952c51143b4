import { addTo, sortedBy } from "../base/collections.ts";
import { visibleText } from "../text/markup.ts";
import { splitAnswer } from "../verify/map-object.ts";
import type { Comparison, JudgeAgreement } from "./compare.ts";
import { AMOUNTS, estimateText, pText } from "./formats.ts";
import type { Agreement, Paired, Share } from "./statistics.ts";
import { isScored, MEASURES, type Measure, type Result, type Scores, type Summary } from "./summary.ts";

// Results as text, for a terminal and for misses.md.

const oneLine = (text: string) => text.replace(/[\p{Cc}\s]+/gu, " ");
/** Keeps a bank's or a source's words from being read as Markdown or HTML. */
const literal = (text: string) => oneLine(text).replace(/[\\`*_[\]<>&]/g, "\\$&");
const short = (share: number) => share.toFixed(2).replace(/^(-?)0/, "$1");

export function cell({ share, interval }: Share): string {
  return share === null || !interval ? "-" : `${short(share)} (${interval.map(short).join("–")})`;
}

export function aligned(rows: string[][]): string {
  const table = rows.map((cells) => cells.map(oneLine));
  const width = (column: number) => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  return table
    .map((cells) =>
      cells
        .map((text, column) => text.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

const MAIN: Measure[] = ["right", "firstPin", "reach", "grounded", "trust", "confident"];
const rowsText = (rows: number) => `${rows} row${rows === 1 ? "" : "s"}`;

function scoresTable(heading: string, lines: [string, Scores][]): string {
  return aligned([
    [heading, "rows", ...MAIN.map((name) => MEASURES[name].label), "ms"],
    ...lines.map(([name, scores]) => [
      name,
      String(scores.rows),
      ...MAIN.map((measure) => cell(scores[measure])),
      scores.medianMs?.toFixed(0) ?? "-",
    ]),
  ]);
}

function apartText({ overall, outside, unscored }: Summary): string[] {
  const all = `${overall.right.count + outside.right.count} of all ${overall.rows + outside.rows}`;
  return [
    outside.rows > 0 &&
      `Totalled apart, since no pack has the gold place: ${rowsText(outside.rows)}, ${outside.right.count} right. With them, ${all} are right.`,
    unscored > 0 && `Left out for want of a score: ${rowsText(unscored)}.`,
  ].filter((line) => line !== false);
}

/** One run's scores: every measure overall, then the main ones by category. */
export function summaryText(summary: Summary): string {
  const { overall, categories } = summary;
  const shares = (Object.keys(MEASURES) as Measure[]).map((name) => [
    MEASURES[name].label,
    cell(overall[name]),
    `${overall[name].count} of ${overall[name].of}`,
  ]);
  const usedModel = overall.promptTokens?.value !== 0;
  const amounts = AMOUNTS.map(({ key, label, format }) => [label, estimateText(overall[key], format)]);
  const failed = overall.failed > 0 ? `, ${overall.failed} failed with an error` : "";
  const median = overall.medianMs === null ? "" : `, median ${overall.medianMs.toFixed(0)} ms`;
  const tables = [
    `${rowsText(overall.rows)}${failed}${median}; 95% intervals in brackets`,
    aligned([...shares, ...(usedModel ? amounts : [])]),
    scoresTable("category", Object.entries(categories)),
  ];
  return [...(overall.rows > 0 ? tables : []), ...apartText(summary)].join("\n\n");
}

export function differenceText(test: Paired | null): string {
  return test ? `${short(test.difference)} (${test.interval.map(short).join(" to ")})` : "-";
}

/** Several runs' scores, and their differences on the same rows. */
export function comparisonText(runs: (readonly [string, Summary])[], comparisons: Comparison[]): string {
  const tested = (test: Comparison["correct"]) => [differenceText(test), test ? pText(test.holm) : "-"];
  return [
    scoresTable(
      "run",
      runs.map(([name, { overall }]) => [name, overall]),
    ),
    aligned([
      ["this run", "minus this", "right", "p (Holm)", "grounded", "p (Holm)"],
      ...comparisons.map(({ first, second, correct, grounded }) => [
        first,
        second,
        ...tested(correct),
        ...tested(grounded),
      ]),
    ]),
    ...runs.flatMap(([name, summary]) => apartText(summary).map((line) => `${oneLine(name)}: ${line}`)),
  ].join("\n\n");
}

export function agreementText(agreements: JudgeAgreement[]): string {
  const cells = (agreed: Agreement) => [
    `${cell(agreed)} of ${agreed.of}`,
    agreed.kappa === null ? "-" : short(agreed.kappa),
  ];
  return aligned([
    ["judge", "agrees with", "on right", "kappa", "on grounded", "kappa"],
    ...agreements.map(({ first, second, correct, grounded }) => [
      first,
      second,
      ...cells(correct),
      ...cells(grounded),
    ]),
  ]);
}

/** An answer's words, with its citations still marked up. */
export function proseOf({ rollout: { answerer = "finch", answer, final } }: Result): string {
  return answerer === "finch" ? splitAnswer(final).prose : (answer?.text ?? final);
}

function missText(result: Result): string {
  const { row, rollout, verdict } = result;
  const [pin] = verdict.pins;
  const places =
    row.gold && (row.gold.names.length > 0 ? row.gold.names : row.gold.refs).slice(0, 5).join(" / ");
  const facts =
    row.answerContains.length > 0 && `saying ${row.answerContains.map((fact) => `"${fact}"`).join(" or ")}`;
  const untrue = rollout.answer?.sources.filter(({ handle }) => verdict.untrue_quotes.includes(handle)) ?? [];
  const fields = {
    Earlier: row.history?.join(" / "),
    Question: row.question,
    Expected: [row.expect, places, facts].filter(Boolean).join(", "),
    Status: verdict.status,
    Text: rollout.error ?? visibleText(proseOf(result)),
    "First pin": pin && `${pin.name} (${pin.ref})`,
    "Gold's rank": row.gold && String(verdict.gold_rank ?? "not considered"),
    "Not grounded": !verdict.grounded && !rollout.error && verdict.grounding_reason,
    "Untrue quotes": untrue.map(({ handle, quote }) => `${handle} "${quote}"`).join(", "),
  };
  const lines = Object.entries(fields).flatMap(([label, value]) =>
    value ? `- ${label}: ${literal(value)}` : [],
  );
  return `### ${literal(`${row.id} (${[row.category, row.region].filter(Boolean).join(", ")})`)}\n\n${lines.join("\n")}`;
}

/** Markdown for every row that is not right or not grounded, under its cause, the commonest first. */
export function missesText(results: Result[]): string {
  const scored = results.filter(isScored);
  const misses = scored.filter(({ verdict }) => !verdict.correct || !verdict.grounded);
  const causeOf = ({ verdict }: Result) => {
    if (verdict.correct) return "right, but not grounded";
    return verdict.in_packs ? verdict.reason : "gold in no pack";
  };
  const byCause = new Map<string, Result[]>();
  for (const miss of misses) addTo(byCause, causeOf(miss), miss);
  const sections = sortedBy(byCause, ([, members]) => -members.length).flatMap(([cause, members]) => [
    `## Cause: ${cause} (${members.length})`,
    ...members.map(missText),
  ]);
  return `${[`# Misses: ${misses.length} of ${scored.length}`, ...sections].join("\n\n")}\n`;
}
