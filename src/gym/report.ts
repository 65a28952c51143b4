import { addTo, sortedBy } from "../base/collections.ts";
import { visibleText } from "../text/markup.ts";
import { MEASURES, type Measure, type Result, type Scores, type Share, type Summary } from "./summary.ts";

const oneLine = (text: string) => text.replace(/[\p{Cc}\s]+/gu, " ");
/** Keeps a bank's or a source's words from being read as Markdown or HTML. */
const literal = (text: string) => oneLine(text).replace(/[\\`*_[\]<>&]/g, "\\$&");
const short = (share: number) => share.toFixed(2).replace(/^0/, "");

function cell({ share, interval }: Share): string {
  return share === null || !interval ? "-" : `${short(share)} (${interval.map(short).join("–")})`;
}

function aligned(table: string[][]): string {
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

/** The scores for a terminal: every measure overall, then the main ones by category. */
export function summaryText({ overall, categories }: Summary): string {
  const measures = Object.keys(MEASURES) as Measure[];
  const totals = measures.map((name) => [
    MEASURES[name].label,
    cell(overall[name]),
    `${overall[name].count} of ${overall[name].of}`,
  ]);
  const columns = measures.filter((name) => name !== "unknownAndAbsent");
  const line = ([category, scores]: [string, Scores]) => [
    oneLine(category),
    String(scores.rows),
    ...columns.map((name) => cell(scores[name])),
    scores.medianMs.toFixed(0),
  ];
  const failed = overall.failed > 0 ? `, ${overall.failed} failed with an error` : "";
  return [
    `${overall.rows} row${overall.rows === 1 ? "" : "s"}${failed}, median ${overall.medianMs.toFixed(0)} ms; 95% intervals in brackets`,
    aligned(totals),
    aligned([
      ["category", "rows", ...columns.map((name) => MEASURES[name].label), "ms"],
      ...Object.entries(categories).map(line),
    ]),
  ].join("\n\n");
}

function missText({ row, rollout, verdict }: Result): string {
  const { answer } = rollout;
  const [pin] = answer?.pins ?? [];
  const places =
    row.gold && (row.gold.names.length > 0 ? row.gold.names : row.gold.refs).slice(0, 5).join(" / ");
  const facts =
    row.answerContains.length > 0 && `saying ${row.answerContains.map((fact) => `"${fact}"`).join(" or ")}`;
  const untrue = answer?.sources.filter(({ handle }) => verdict.untrueQuotes.includes(handle)) ?? [];
  const fields = {
    Earlier: row.history?.join(" / "),
    Question: row.question,
    Expected: [row.expect, places, facts].filter(Boolean).join(", "),
    Status: answer?.status,
    Text: answer ? visibleText(answer.text) : rollout.error,
    "First pin": pin && `${pin.name} (${pin.ref})`,
    "Gold's rank": row.gold && String(verdict.goldRank ?? "not considered"),
    "Unsupported figures": verdict.unsupported.join(", "),
    "Untrue quotes": untrue.map(({ handle, quote }) => `${handle} "${quote}"`).join(", "),
  };
  const lines = Object.entries(fields).flatMap(([label, value]) =>
    value ? `- ${label}: ${literal(value)}` : [],
  );
  return `### ${literal(`${row.id} (${[row.category, row.region].filter(Boolean).join(", ")})`)}\n\n${lines.join("\n")}`;
}

/** Markdown for every row that is not right or not grounded, under its cause, the commonest first. */
export function missesText(results: Result[]): string {
  const misses = results.filter(({ verdict }) => !verdict.right || !verdict.grounded);
  const byCause = new Map<string, Result[]>();
  for (const miss of misses) addTo(byCause, miss.verdict.cause ?? "right, but not grounded", miss);
  const sections = sortedBy(byCause, ([, members]) => -members.length).flatMap(([cause, members]) => [
    `## Cause: ${cause} (${members.length})`,
    ...members.map(missText),
  ]);
  return `${[`# Misses: ${misses.length} of ${results.length}`, ...sections].join("\n\n")}\n`;
}
