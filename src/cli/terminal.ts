import { styleText } from "node:util";
import type { Answer, Source } from "../answer/answer.ts";
import { lengthInWords } from "../answer/wording/phrases.ts";
import { unique } from "../base/collections.ts";
import { bearing, compassPoint, distance, type Point } from "../geo/point.ts";
import type { Step } from "../route/route.ts";
import { visibleText } from "../text/markup.ts";

const STATUS_NOTES: Partial<Record<Answer["status"], string>> = {
  partial: "Partly answered",
  unknown: "Not in the data",
  absent: "Nothing found",
};

/** Names and quotes come from strangers, and must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ");
}

function styled(style: "bold" | "dim" | "yellow", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

function sourceLines({ title, url, quote, date }: Source, number: number): string[] {
  return [
    `  [${number}] ${printable(title)}${date ? `, ${date}` : ""}`,
    styled("dim", `      ${printable(quote)}`),
    ...(url ? [styled("dim", `      ${printable(url)}`)] : []),
  ];
}

export function stepLines(steps: Step[]): string[] {
  return steps.map(({ text, meters }, index) => {
    const length = meters > 0 ? `  ${styled("dim", lengthInWords(meters))}` : "";
    return `${String(index + 1).padStart(4)}. ${printable(text)}${length}`;
  });
}

/** An answer for people: the text, its pins, and numbered sources with their credits. */
export function answerForTerminal(answer: Answer, at?: Point): string {
  const { status, text, pins, sources, route, notice, agent } = answer;
  const numberOf = (handle: string) => sources.findIndex((source) => source.handle === handle) + 1;
  const prose = printable(visibleText(text, (label, handle) => `${label} [${numberOf(handle)}]`));
  const note = STATUS_NOTES[status];
  const pinLines = pins.map((pin) => {
    const name = printable(pin.latinName ? `${pin.latinName} (${pin.name})` : pin.name);
    const offset =
      at && !pin.approximate ? `  ${lengthInWords(distance(at, pin))} ${compassPoint(bearing(at, pin))}` : "";
    return `  📍 ${name}  ${pin.lat.toFixed(5)}, ${pin.lng.toFixed(5)}${pin.approximate ? " (approximate)" : ""}${offset}`;
  });
  const credits = unique(sources.flatMap(({ attribution }) => attribution ?? []));
  const blocks = [
    notice ? [styled("yellow", printable(notice))] : [],
    [`${note ? `${styled("yellow", `${note}.`)} ` : ""}${styled("bold", prose)}`],
    pinLines,
    stepLines(route?.steps ?? []),
    sources.flatMap((source, index) => sourceLines(source, index + 1)),
    credits.map((credit) => styled("dim", `  ${printable(credit)}`)),
    agent?.verified ? [styled("dim", `  From ${printable(agent.model)}, checked against the sources.`)] : [],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
