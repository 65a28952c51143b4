import { html } from "hono/html";
import { unique } from "../../base/collections.ts";
import { megabytes } from "../formats.ts";
import type { RunRecord } from "../run/record.ts";
import { BY_RULES } from "../run/run.ts";
import { type Html, table } from "./page.ts";
import type { Entry, Study } from "./study.ts";

const BY_JUDGE = {
  rules: {
    Correct:
      "The first pin is the gold place, and the answer gives the expected fact, or rightly declines, in at most 400 characters.",
    Grounded:
      "Every specific stands in what was retrieved and is credited to its source. A wrong answer can be grounded.",
  },
  model: {
    Correct: "A model judge found that the answer has the right place and answers the question.",
    Grounded:
      "A model judge found every specific in what was retrieved, credited to its source. A wrong answer can be grounded.",
  },
};
const TERMS = {
  Reach: "The gold place was among the places retrieved. Over rows that have a gold place.",
  "First search":
    "The first search's results named the gold place. For the direct answerer and the compact protocol, that search is Godwit's.",
  Declines: "The answer says that the place or the fact is not in the data, rightly or wrongly.",
  "Over budget": "A call was refused because the budget was spent.",
  "Calls, tokens": "Means for a question. Tokens are summed over all of its turns.",
  Cost: "From the price table and the tokens that the backend counted. What ran on the device costs nothing unless it is listed.",
  Protocols:
    "Direct uses no language model. Under compact, Godwit retrieves and words the answer, and the model only picks, searches again or declines. Under finch, the model calls the tools and writes the answer. A model is scored on its own answer, never on Godwit's fallback.",
  Intervals:
    "Wilson's for shares, normal for means, order statistics for the median, and Agresti and Min's for paired differences.",
};

const short = (digest: string) => html`<code>${digest.slice(0, 12)}</code>`;

function settingsOf({ answerer, settings, imported }: RunRecord): string {
  if (imported) return "Rollouts from another harness, whose grounding is checked from the transcript alone";
  const { model, assist, temperature, maxTokens, encoder } = answerer;
  const ofModel = [
    `temperature ${temperature}`,
    assist ? "assisted search" : "unassisted search",
    maxTokens && `${maxTokens} tokens a turn`,
  ];
  return [
    ...(model ? ofModel : []),
    encoder ? "with the reader" : "without the reader",
    `${settings.concurrency} at a time`,
  ]
    .filter(Boolean)
    .join(", ");
}

function runRow({ name, run: { record } }: Entry): Html {
  const {
    answerer: { model, protocol },
    packs,
    godwit,
    started,
    imported,
  } = record;
  return html`<tr><th scope="row">${name}${model?.sha256 && html`<small>${megabytes(model.bytes ?? 0)}, ${short(model.sha256)}</small>`}</th>
<td>${protocol}</td><td>${settingsOf(record)}</td>
<td>${packs.map((pack) => html`${pack.name}<small>${short(pack.sha256)}</small>`)}</td>
<td>${godwit.version}<small>${short(godwit.code)}</small></td><td class="whole">${imported ? "–" : started.slice(0, 10)}</td></tr>`;
}

/** What the figures mean, and all that is needed to get them again. */
export function methodSection({ entries, judge }: Study): Html {
  const terms = { ...BY_JUDGE[judge === BY_RULES ? "rules" : "model"], ...TERMS };
  const sources = entries.flatMap(({ run }) => run.record.packs.flatMap((pack) => pack.sources));
  const credits = unique(sources.map(({ credit, license }) => `${credit} (${license})`));
  return html`<section id="method"><h2>Method</h2>
<dl class="terms">${Object.entries(terms).map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>
<p class="note">Scores depend on the packs. Finch's published 83 and 79 come from a private corpus, and cannot be set beside these.</p>
${table(["Run", "Protocol", "Settings", "Packs", "Godwit", "Date"], entries.map(runRow), "words")}
${credits.length > 0 && html`<p class="note">Data: ${credits.join("; ")}.</p>`}</section>`;
}
