import { html } from "hono/html";
import { percent, rangeText, whole } from "../formats.ts";
import type { Paired, Share } from "../statistics.ts";
import { OUTCOMES, type Study } from "./study.ts";

/** Markup. `html` escapes whatever is put into it that is not already markup, so users' words stay words. */
export type Html = ReturnType<typeof html>;

/** A second guard: were any markup to get through, it could run nothing and fetch nothing. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'";

export const counting = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `root` leads from the page's folder to the site's. */
export function page({ title, entries, histories }: Study, heading: string, body: Html, root = ""): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="generator" content="Godwit">
<title>${heading === title ? title : `${heading} · ${title}`}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${root}explorer.css">
<script defer src="${root}explorer.js"></script>
</head>
<body>
<nav aria-label="Report">
<a class="home" href="${root}index.html">${title}</a>
${histories.length > 0 && html`<a href="${root}index.html#training">Training</a>`}
${
  entries.length > 0 &&
  html`<a href="${root}index.html#leaderboard">Leaderboard</a>
<a href="${root}index.html#grid">Questions</a>
<a href="${root}traces.html">Traces</a>
<a href="${root}index.html#method">Method</a>`
}
</nav>
<main>${body}</main>
</body>
</html>
`);
}

export function table(headings: string[], rows: Html[], kind = "figures"): Html {
  return html`<div class="scroll" tabindex="0"><table class="${kind}">
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

export function tableRow(name: string | Html, cells: (Html | Html[])[]): Html {
  return html`<tr><th scope="row">${name}</th>${cells.flat()}</tr>`;
}

/** A figure, with its interval beneath. */
export function figureCell(value: string | number | undefined, range = "", kind = ""): Html {
  return html`<td class="${kind}">${value ?? "–"}<small>${range}</small></td>`;
}

export function shareCell({ share, interval }: Share, kind = ""): Html {
  const range = rangeText(interval, (value) => String(Math.round(value * 100)));
  return figureCell(share === null ? undefined : percent(share), range, kind);
}

/** A difference in points, which stands out when it is significant. */
export function differenceCell(test: Paired | null, p = test?.p ?? 1): Html {
  const points = (value: number) =>
    Math.round(value * 100)
      .toLocaleString("en", { signDisplay: "exceptZero" })
      .replace("-", "−");
  return figureCell(
    test ? points(test.difference) : undefined,
    test?.interval.map(points).join(" to "),
    p < 0.05 ? "strong" : "",
  );
}

export function badge(outcome: keyof typeof OUTCOMES): Html {
  return html`<span class="badge"><i class="swatch ${outcome}"></i>${OUTCOMES[outcome]}</span>`;
}

export function select(
  label: string,
  name: string,
  options: (readonly [value: string, text: string])[],
): Html {
  return html`<label>${label}<select name="${name}">${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}</select></label>`;
}
