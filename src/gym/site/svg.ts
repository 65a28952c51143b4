import { html } from "hono/html";
import type { Html } from "./page.ts";

// Each chart carries its own colours and type, so that it also stands alone as a file.

export const COLOUR = {
  ink: "#1c2430",
  quiet: "#5b6573",
  rule: "#dfe3e8",
  both: "#176087",
  right: "#9cc7df",
  cost: "#b9852b",
};
export const WIDTH = 1_040;
export const CHARACTER_WIDTH = 7.2;

export const round = (value: number) => Math.round(value * 10) / 10;

export function chart(label: string, height: number, body: unknown): Html {
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${label}" font-family="system-ui, sans-serif" font-size="13" fill="${COLOUR.ink}"><rect width="100%" height="100%" fill="#fff"/>${body}</svg>`;
}

export function text(
  x: number,
  y: number,
  words: string,
  anchor = "start",
  look: "plain" | "quiet" | "bold" = "plain",
): Html {
  const fill = look === "quiet" ? COLOUR.quiet : COLOUR.ink;
  return html`<text x="${round(x)}" y="${round(y)}" dy=".35em" text-anchor="${anchor}" fill="${fill}" font-weight="${look === "bold" ? 600 : 400}">${words.replace(/\p{Cc}/gu, " ")}</text>`;
}

export function box(x: number, y: number, width: number, height: number, fill: string): Html {
  return html`<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" fill="${fill}"/>`;
}

export function stroke(path: string, colour = COLOUR.ink): Html {
  return html`<path d="${path}" fill="none" stroke="${colour}"/>`;
}
