import { html } from "hono/html";
import { clipped } from "../../answer/wording/phrases.ts";
import { sortedBy } from "../../base/collections.ts";
import { visibleText } from "../../text/markup.ts";
import type { BankRow } from "../bank.ts";
import { duration, whole, withoutHost } from "../formats.ts";
import { journeyText } from "../judge.ts";
import { proseOf } from "../report.ts";
import type { Rollout } from "../rollout.ts";
import { BY_RULES } from "../run/run.ts";
import { callsOf, type Result } from "../summary.ts";
import { type Step, stepsOf } from "../transcript.ts";
import type { Verdict } from "../verdict.ts";
import { badge, type Html, page, select } from "./page.ts";
import { PinMaps } from "./pin-map.ts";
import type { Streets } from "./streets.ts";
import { type Entry, outcomeOf, type Study } from "./study.ts";

const EXPECTED: Record<BankRow["expect"], string> = {
  place: "",
  unknown: "Admits that the data lacks the fact",
  absent: "Says that there is no such place",
  clarify: "Asks which is meant",
  text: "Answers in words",
};
const SPEAKERS = new Map([
  ["user", "To the model"],
  ["assistant", "From the model"],
]);
const MOST_GOLD_SHOWN = 6;

/** An answer's words, with each unsupported claim marked wherever it stands whole. */
function highlighted(prose: string, unsupported: string[]): unknown[] {
  const claims = sortedBy(
    unsupported.map((claim) => visibleText(claim).trim()).filter(Boolean),
    ({ length }) => -length,
  );
  const text = visibleText(prose, (label, handle) => `${label}\uE000${handle}\uE001`);
  const cited = (part: string) =>
    part
      .split(/\uE000([^\uE001]*)\uE001/)
      .map((piece, index) => (index % 2 ? html`<sup>${piece}</sup>` : piece));
  if (claims.length === 0) return cited(text);
  const any = claims.map((claim) => claim.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const parts = text.split(new RegExp(`(?<!\\d[.,:]?|\uE000[a-z]*)(${any})(?![.,:]?\\d)`));
  return parts.map((part, index) =>
    index % 2 ? html`<mark title="Unsupported">${part}</mark>` : cited(part),
  );
}

function linked(url: string | null | undefined, label: string): Html | string {
  return url && /^https?:\/\//.test(url)
    ? html`<a href="${url}" rel="noreferrer nofollow">${label}</a>`
    : label;
}

function verdictList(verdict: Verdict): Html {
  const { correct, grounded, detail, grounding_reason, judge = BY_RULES } = verdict;
  const line = (value: boolean | null, words: [string, string, string], reason: string) =>
    html`<dt class="${value === null ? "" : value ? "yes" : "no"}">${words[value === null ? 2 : Number(!value)]}</dt><dd>${reason}</dd>`;
  return html`<h3>Judged by ${withoutHost(judge)}</h3><dl class="verdicts">
${line(correct, ["Correct", "Not correct", "No score"], detail)}
${correct !== null && line(grounded, ["Grounded", "Not grounded", "Not gradable"], grounding_reason)}</dl>`;
}

function stepItem(step: Step): Html {
  if (step.type === "message") {
    const label = SPEAKERS.get(step.role) ?? (step.role === "system" ? "System prompt" : step.role);
    return html`<li><details ${SPEAKERS.has(step.role) && html`open`}><summary>${label}</summary><pre tabindex="0">${step.text}</pre></details></li>`;
  }
  const values = typeof step.arguments === "string" ? step.arguments : JSON.stringify(step.arguments ?? {});
  return html`<li class="call"><details open><summary><code><b>${step.tool}</b> ${values}</code></summary><pre tabindex="0">${step.result || "(no result recorded)"}</pre></details></li>`;
}

function sourceItems({ answerer = "finch", answer, handles }: Rollout): Html[] {
  if (answerer === "finch")
    return Object.entries(handles).map(
      ([handle, { url, title }]) => html`<li><sup>${handle}</sup> ${linked(url, title || url || "")}</li>`,
    );
  return (answer?.sources ?? []).map(
    ({ handle, url, title, quote, attribution }) =>
      html`<li><sup>${handle}</sup> ${linked(url, title)}<blockquote dir="auto">${quote}</blockquote><small>${attribution}</small></li>`,
  );
}

function workOf({ rollout, verdict }: Result): Html {
  if (rollout.answerer !== "direct")
    return html`<h3>Steps</h3><ol class="steps">${stepsOf(rollout).map(stepItem)}</ol>`;
  const ranked = (rollout.answer?.considered ?? []).map(
    ({ name, ref }, index) =>
      html`<li>${name} <code>${ref}</code>${index + 1 === verdict.gold_rank && html` <b>gold</b>`}</li>`,
  );
  return html`${ranked.length > 0 && html`<h3>Places considered</h3><ol>${ranked}</ol>`}`;
}

function factsOf({ rollout, verdict }: Result): string {
  const { usage: { prompt, completion } = {}, ms, capped, answerer } = rollout;
  return [
    verdict.status && `status ${verdict.status}`,
    answerer !== "direct" && `calls ${callsOf(rollout)}${capped ? ", over budget" : ""}`,
    prompt && `tokens ${whole(prompt)} in, ${whole(completion ?? 0)} out`,
    ms && duration(ms),
    !verdict.in_packs && "gold in no pack, so totalled apart",
  ]
    .filter(Boolean)
    .join(" · ");
}

function traceArticle(row: BankRow, entry: Entry, maps: PinMaps): Html {
  const result = entry.byId.get(String(row.id));
  const heading = html`<h2><a class="permalink" href="#a=${entry.key}" title="A link to this trace">${entry.name}</a></h2>${badge(outcomeOf(result))}`;
  if (!result)
    return html`<article data-run="${entry.key}"><header>${heading}</header><p class="note">This run has no verdict on this question.</p></article>`;
  const verdicts = entry.run.judges.flatMap(
    ({ results }) => results.find((each) => each.row === result.row)?.verdict ?? [],
  );
  const prose = proseOf(result);
  const sources = sourceItems(result.rollout);
  return html`<article data-run="${entry.key}"><header>${heading}</header><p class="note">${factsOf(result)}</p>
<p class="answer" dir="auto">${
    prose
      ? highlighted(
          prose,
          verdicts.flatMap(({ unsupported }) => unsupported),
        )
      : html`<i>No answer</i>`
  }</p>
${verdicts.map(verdictList)}${maps.map(result)}
${sources.length > 0 && html`<h3>Sources</h3><ul class="sources">${sources}</ul>`}${workOf(result)}</article>`;
}

function rowFacts(row: BankRow): Html {
  const some = (all: string[] = []) =>
    [...all.slice(0, MOST_GOLD_SHOWN), ...(all.length > MOST_GOLD_SHOWN ? ["…"] : [])].join(", ");
  const facts = {
    "Asked before": row.history?.join(" → "),
    "Asked from": [
      row.anchor && `${row.anchor.lat}, ${row.anchor.lng}`,
      row.now
        ?.toISOString()
        .replace(/:\d\d\.\d+Z/, " UTC")
        .replace("T", " "),
    ]
      .filter(Boolean)
      .join(" at "),
    "Gold place": [some(row.gold?.names), row.gold?.refs.length && `(${some(row.gold.refs)})`]
      .filter(Boolean)
      .join(" "),
    "A right answer": [
      EXPECTED[row.expect],
      row.answerContains.length > 0 && `Says “${row.answerContains.join("” or “")}”`,
      journeyText(row.meters, row.seconds),
    ]
      .filter(Boolean)
      .join(". "),
    Notes: row.notes,
  };
  return html`<dl class="terms">${Object.entries(facts).map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

/** One question with every model's trace, any two of which can be set side by side. */
export function tracePage(study: Study, index: number, streets: Streets): string {
  const { entries, questions } = study;
  const { row } = questions[index] as Study["questions"][number];
  const maps = new PinMaps(
    row,
    entries.flatMap(({ byId }) => byId.get(String(row.id)) ?? []),
  );
  const articles = entries.map((entry) => traceArticle(row, entry, maps));
  const background = maps.background(streets);
  const options = entries.map(({ key, name }) => [key, name] as const);
  const turn = (step: number, rel: string, label: string) =>
    questions[index + step] && html`<a rel="${rel}" href="../${questions[index + step]?.page}">${label}</a>`;
  const body = html`<p class="crumbs"><span class="where">${row.id} · ${row.category} · ${index + 1} of ${questions.length}</span>${turn(-1, "prev", "← Previous")}${turn(1, "next", "Next →")}</p>
<h1 class="question" dir="auto">${row.question}</h1>${rowFacts(row)}
<div id="pair" class="controls" ${entries.length === 1 && html`hidden`}>${select("Model", "a", options)}${select("Beside", "b", [...options, ["", "Nothing"]])}</div>
<div class="pair">${articles}</div>
${background}${background && html`<p class="note">Streets © OpenStreetMap contributors, ODbL.</p>`}`;
  return page(study, clipped(row.question, 70), body, "../");
}
