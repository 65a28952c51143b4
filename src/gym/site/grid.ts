import { html } from "hono/html";
import { addTo } from "../../base/collections.ts";
import { badge, type Html } from "./page.ts";
import { type Entry, OUTCOMES, outcomeOf, type Question, reasonOf, type Study } from "./study.ts";

const COLUMNS = 52;

export function traceLink({ page }: Question, { key }: Entry): string {
  return `${page}#a=${key}`;
}

function square(question: Question, entry: Entry, isFirst: boolean): Html {
  const result = entry.byId.get(String(question.row.id));
  const outcome = outcomeOf(result);
  const apart = result?.verdict.in_packs === false;
  const verdict = `${entry.name}: ${OUTCOMES[outcome].toLowerCase()}${apart ? " (gold in no pack)" : ""}`;
  return html`<td><a class="swatch ${outcome}${apart ? " apart" : ""}" href="${traceLink(question, entry)}" tabindex="${isFirst ? 0 : -1}" aria-label="${question.row.question}" data-verdict="${verdict}" data-reason="${result ? reasonOf(result) : "It has no verdict on this question."}"></a></td>`;
}

function band(questions: Question[], entries: Entry[]): Html {
  const categories = new Map<string, Question[]>();
  for (const question of questions) addTo(categories, question.row.category, question);
  const groups = [...categories];
  const heads = groups.map(
    ([name, { length }]) =>
      html`<th scope="colgroup" colspan="${length}"><span title="${name}">${name}</span></th><td class="gap"></td>`,
  );
  const rows = entries.map((entry, index) => {
    const cells = groups.map(([, members]) => [
      members.map((question) => square(question, entry, index === 0 && question === questions[0])),
      html`<td class="gap"></td>`,
    ]);
    return html`<tr><th scope="row">${entry.name}</th>${cells}</tr>`;
  });
  return html`<table class="grid"><thead><tr><td></td>${heads}</tr></thead><tbody>${rows}</tbody></table>`;
}

/** Every question against every model, in bands that fit a page. A category is split only when it fills one. */
export function gridSection({ questions, entries }: Study): Html {
  const bands: Question[][] = [];
  for (const [index, question] of questions.entries()) {
    const { category } = question.row;
    const opens = questions[index - 1]?.row.category !== category;
    const coming = opens ? questions.filter(({ row }) => row.category === category).length : 1;
    const last = bands.at(-1);
    if (last && last.length + coming <= COLUMNS) last.push(question);
    else bands.push([question]);
  }
  const results = entries.flatMap((entry) => questions.map(({ row }) => entry.byId.get(String(row.id))));
  const seen = new Set(results.map(outcomeOf));
  const outcomes = (Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).filter((outcome) =>
    seen.has(outcome),
  );
  const hasApart = results.some((result) => result?.verdict.in_packs === false);
  return html`<section id="grid"><h2>Every question</h2>
<p class="note">A square is one model's answer to one question. Point at it, or reach it with Tab and the arrow keys, for the judge's reason; open it for the trace.</p>
<p class="legend">${outcomes.map(badge)}${hasApart && html`<span class="badge"><i class="swatch silent apart"></i>Round: gold in no pack</span>`}</p>
<div class="scroll">${bands.map((each) => band(each, entries))}</div>
<div id="tip" role="tooltip" hidden><b></b><span></span><span></span></div>
</section>`;
}
