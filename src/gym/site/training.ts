import { html } from "hono/html";
import { sumBy } from "../../base/collections.ts";
import { SHAPES } from "../environment/shape.ts";
import { pText } from "../formats.ts";
import type { History } from "../training/history.ts";
import { counting, differenceCell, figureCell, type Html, shareCell, table, tableRow } from "./page.ts";
import { roundsChart, stepsChart } from "./training-charts.ts";

const TITLES = { overall: "Reward", shape: "Answer shapes", gate: "Failed gates" };
const MEANINGS = new Map(Object.entries(SHAPES));

function stepCharts({ series, steps }: History): { kind: string; title: string; svg: Html }[] {
  return Object.entries(TITLES).flatMap(([kind, name]) => {
    const [title, some] = [`${name}, by step`, series.filter((each) => each.kind === kind)];
    return steps.length > 0 && some.length > 0 ? { kind, title, svg: stepsChart(title, some, steps) } : [];
  });
}

const fileOf = (index: number, kind: string) => `training-${index + 1}-${kind}.svg`;

/** The section's charts, by the names of their files. */
export function trainingFiles(history: History, index: number): [name: string, svg: Html][] {
  const rounds = history.rounds.length > 0 ? [{ kind: "rounds", svg: roundsChart(history) }] : [];
  return [...rounds, ...stepCharts(history)].map(({ kind, svg }) => [fileOf(index, kind), svg]);
}

function figure(svg: Html, file: string, caption = ""): Html {
  return html`<figure><div class="scroll" tabindex="0">${svg}</div><figcaption>${caption} <a href="${file}" download>Chart as SVG</a></figcaption></figure>`;
}

function roundsPart(history: History, index: number): Html {
  const rows = history.rounds.map(({ round, run, pass, gain, changes }) =>
    tableRow(html`<a href="traces.html#run=${run}">${round}</a>`, [
      figureCell(pass.of),
      shareCell(pass, "strong"),
      differenceCell(gain),
      figureCell(gain ? pText(gain.p) : undefined),
      figureCell(changes.join("; ") || undefined, "", "wrapping"),
    ]),
  );
  return html`${figure(roundsChart(history), fileOf(index, "rounds"), "Whiskers are 95% intervals. A gain across a change of harness need not be the model's.")}
${table(["Round", "Rows", "Pass", "Points from the last", "p", "Change of harness"], rows)}`;
}

function stepsPart(history: History, index: number): Html {
  const { steps, series } = history;
  const episodes = sumBy(series.find(({ name }) => name === "dropped")?.counts ?? [], ({ of }) => of);
  const shapes = series.filter(({ kind, name }) => kind === "shape" && MEANINGS.has(name));
  const captions: Record<string, string> = {
    overall: `${counting(episodes, "episode")} in ${counting(steps.length, "step")}. A dashed line marks a change of harness. Each round may ask harder questions, so the reward is no measure of progress.`,
    shape: shapes.map(({ name }) => `${name}: ${MEANINGS.get(name)?.toLowerCase()}.`).join(" "),
    gate: "An episode may fail several.",
  };
  return html`${stepCharts(history).map(({ kind, title, svg }) => html`<h3>${title}</h3>${figure(svg, fileOf(index, kind), captions[kind])}`)}`;
}

export function trainingSection(history: History, index: number): Html {
  const { name, rounds, steps, warnings } = history;
  return html`<section id="training${index > 0 && `-${index + 1}`}"><h2>Training: ${name}</h2>
${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
${warnings.length === 0 && steps.length > 0 && html`<p class="note">No answer shape or failed gate rose by more than chance could explain.</p>`}
${rounds.length > 0 && roundsPart(history, index)}${stepsPart(history, index)}</section>`;
}
