import { html } from "hono/html";
import { clipped } from "../../answer/wording/phrases.ts";
import { percent } from "../formats.ts";
import type { Interval } from "../statistics.ts";
import type { History } from "../training/history.ts";
import { fractionOf, pooled } from "../training/series.ts";
import type { Html } from "./page.ts";
import { box, CHARACTER_WIDTH, COLOUR, chart, round, stroke, text, WIDTH } from "./svg.ts";

const ALARM = { line: "#b3261e", tint: "#fbe9e7" };
const PANELS_IN_A_ROW = 3;
/** A longer run has no room for a dot at each step. */
const MOST_DOTS = 40;

const dot = (x: number, y: number, radius: number, fill: string) =>
  html`<circle cx="${round(x)}" cy="${round(y)}" r="${radius}" fill="${fill}"/>`;

const curve = (path: string, colour: string) =>
  html`<path d="${path}" fill="none" stroke="${colour}" stroke-width="2" stroke-linejoin="round"/>`;

const changeMark = (x: number, top: number, bottom: number) =>
  html`<path class="harness-change" d="M${round(x)} ${top}V${bottom}" stroke="${COLOUR.cost}" stroke-width="2" stroke-dasharray="4 3"/>`;

/** A label that has too little room is cut short, or left off. */
const fitted = (label: string, room: number) =>
  room < 4 * CHARACTER_WIDTH ? "" : clipped(label, Math.floor(room / CHARACTER_WIDTH));

/** Each round's pass rate. The line breaks where the harness changed, since scores across it do not compare. */
export function roundsChart({ rounds }: History): Html {
  const [left, top, bottom] = [56, 44, 284];
  const width = (WIDTH - left - 16) / rounds.length;
  const x = (index: number) => round(left + width * (index + 0.5));
  const y = (share: number) => round(bottom - share * (bottom - top));
  const labelEvery = Math.ceil(64 / width);
  const rules = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    stroke(`M${left} ${y(share)}H${WIDTH - 16}`, COLOUR.rule),
    text(left - 8, y(share), percent(share), "end", "quiet"),
  ]);
  const lines = rounds.flatMap(({ pass: { share }, changes }, index) => {
    const earlier = rounds[index - 1]?.pass.share ?? null;
    if (changes.length > 0 || share === null || earlier === null) return [];
    return curve(`M${x(index - 1)} ${y(earlier)}L${x(index)} ${y(share)}`, COLOUR.right);
  });
  const points = rounds.map(({ round: name, pass, changes }, index) => {
    const [low, high] = (pass.interval ?? [0, 0]).map(y) as Interval;
    const isLabelled = index % labelEvery === 0;
    return [
      changes.length > 0 && changeMark(x(index) - width / 2, top, bottom),
      isLabelled && text(x(index), bottom + 18, fitted(name, width * labelEvery), "middle"),
      pass.share !== null && [
        stroke(`M${x(index) - 5} ${low}h10m-5 0V${high}m-5 0h10`),
        dot(x(index), y(pass.share), 5, COLOUR.both),
        (width > 32 || isLabelled) && text(x(index), high - 12, percent(pass.share), "middle", "bold"),
      ],
    ];
  });
  const legend = [
    text(left, 12, "Correct and grounded, by round", "start", "bold"),
    rounds.some(({ changes }) => changes.length > 0) && [
      changeMark(WIDTH - 150, 3, 21),
      text(WIDTH - 140, 12, "Harness changed", "start", "quiet"),
    ],
  ];
  return chart("Pass rate by round", bottom + 36, [legend, rules, lines, points]);
}

const PANEL = { width: WIDTH / PANELS_IN_A_ROW, height: 150, margin: 46, plot: 84 };

function panel({ name, counts, surge }: History["series"][number], index: number, steps: History["steps"]) {
  const left = (index % PANELS_IN_A_ROW) * PANEL.width + PANEL.margin;
  const top = Math.floor(index / PANELS_IN_A_ROW) * PANEL.height + 32;
  const [bottom, width] = [top + PANEL.plot, PANEL.width - PANEL.margin - 14];
  const edge = (step: number) => round(left + (width * step) / steps.length);
  const y = (share: number) => round(bottom - share * PANEL.plot);
  const points = counts.flatMap((count, step) => {
    const share = fractionOf(count);
    return share === null ? [] : { x: edge(step + 0.5), y: y(share) };
  });
  const starts = steps.flatMap(({ round: name }, step) => (steps[step - 1]?.round === name ? [] : step));
  const rounds = starts.map((start, nth) => {
    const room = edge(starts[nth + 1] ?? steps.length) - edge(start);
    return [
      stroke(`M${edge(start)} ${top}V${bottom + 4}`, COLOUR.rule),
      text(edge(start) + room / 2, bottom + 13, fitted(steps[start]?.round ?? "", room), "middle", "quiet"),
    ];
  });
  const colour = surge ? ALARM.line : COLOUR.both;
  const summary = surge
    ? `surge: ${percent(surge.before.share)} to ${percent(surge.after.share)}`
    : `${percent(fractionOf(pooled(counts)) ?? 0)} in all`;
  return [
    text(left, top - 16, clipped(name, 18), "start", "bold"),
    text(left + width, top - 16, summary, "end", surge ? "bold" : "quiet"),
    surge &&
      box(
        edge(surge.before.last),
        top,
        edge(surge.after.last + 1) - edge(surge.before.last),
        PANEL.plot,
        ALARM.tint,
      ),
    [0, 0.5, 1].map((share) => [
      stroke(`M${round(left)} ${y(share)}h${round(width)}`, COLOUR.rule),
      text(left - 6, y(share), percent(share), "end", "quiet"),
    ]),
    rounds,
    steps.map(({ harnessChanged }, step) => harnessChanged && changeMark(edge(step), top, bottom)),
    points.length > 1 && curve(`M${points.map((point) => `${point.x} ${point.y}`).join("L")}`, colour),
    points.length <= MOST_DOTS && points.map((point) => dot(point.x, point.y, 2, colour)),
  ];
}

/** A small panel for each share, all on the same axes. */
export function stepsChart(label: string, series: History["series"], steps: History["steps"]): Html {
  const panels = series.map((each, index) => panel(each, index, steps));
  return chart(label, Math.ceil(series.length / PANELS_IN_A_ROW) * PANEL.height, panels);
}
