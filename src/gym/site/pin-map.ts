import { html } from "hono/html";
import { clipped } from "../../answer/wording/phrases.ts";
import { minBy } from "../../base/collections.ts";
import { type Box, boxesAround, distance, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import type { BankRow } from "../bank.ts";
import { lengthText } from "../judge.ts";
import type { Result } from "../summary.ts";
import type { Html } from "./page.ts";
import type { Streets } from "./streets.ts";

const [WIDTH, HEIGHT] = [520, 240];
/** Room for the labels, in the drawing's units. */
const MARGIN = { x: 110, y: 44 };
/** In metres for each of the drawing's units. */
const SCALES = { closest: 1.2, widestWithStreets: 9 };
const LONGEST_LABEL = 30;

interface Frame {
  x: number;
  y: number;
  scale: number;
}

/** Draws each model's pin against the gold place. The maps of one question share one drawing of the streets. */
export class PinMaps {
  readonly #row: BankRow;
  readonly #origin: Point;
  readonly #boxes: Box[] = [];

  constructor(row: BankRow, results: Result[]) {
    this.#row = row;
    this.#origin = row.gold?.points[0] ??
      row.anchor ??
      results.flatMap(({ verdict }) => verdict.pins)[0] ?? { lat: 0, lng: 0 };
  }

  /** Nothing when there is neither a pin nor a gold position. */
  map({
    verdict: {
      pins: [pin],
      first_pin,
    },
  }: Result): Html | undefined {
    const { anchor, gold: { points = [], names = [] } = {} } = this.#row;
    const gold = minBy(points, (point) => (pin ? distance(point, pin) : 0));
    const shown = [pin, gold].filter((point) => point !== undefined);
    if (shown.length === 0) return undefined;
    const frame = this.#frameOf(anchor ? [...shown, anchor] : shown);
    const at = (point: Point) => {
      const [x, y] = this.#project(point);
      return [WIDTH / 2 + (x - frame.x) / frame.scale, HEIGHT / 2 + (y - frame.y) / frame.scale].map(
        Math.round,
      );
    };
    const marker = (point: Point | undefined, kind: string, radius: number, label: string, drop: number) =>
      point &&
      html`<g class="${kind}" transform="translate(${at(point).join(" ")})"><circle r="${radius}"/><text y="${drop}">${clipped(label, LONGEST_LABEL)}</text></g>`;
    const isGoldAbove = !!gold && !!pin && !first_pin && gold.lat > pin.lat;
    const bar = 10 ** Math.floor(Math.log10(frame.scale * 150));
    const gap = pin && gold && `The first pin is ${lengthText(distance(pin, gold))} from the gold position.`;
    const caption =
      (first_pin ? "The first pin is the gold place." : gap) ||
      (pin ? `It pins ${pin.name}.` : "Nothing is pinned.");
    const shift = `translate(${WIDTH / 2} ${HEIGHT / 2}) scale(${1 / frame.scale}) translate(${-frame.x} ${-frame.y})`;
    return html`<figure class="map"><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${caption}">
${frame.scale <= SCALES.widestWithStreets && html`<use href="#streets" transform="${shift}"/>`}
${pin && gold && html`<path class="apart-by" d="M${at(pin).join(" ")}L${at(gold).join(" ")}"/>`}
${marker(anchor, "asker", 4, "Asker", -10)}
${marker(gold, "gold", 10, first_pin || names.length !== 1 ? "Gold" : `Gold: ${names[0]}`, isGoldAbove ? -16 : 26)}
${marker(pin, first_pin ? "pin" : "pin astray", 5, pin?.name ?? "", isGoldAbove ? 22 : -16)}
<path class="scale" d="M12 ${HEIGHT - 14}v4h${Math.round(bar / frame.scale)}v-4"/><text class="scale" x="12" y="${HEIGHT - 18}">${lengthText(bar).replace(".0", "")}</text>
</svg><figcaption>${caption}</figcaption></figure>`;
  }

  /** The streets of every map drawn so far; nothing when there are none. */
  background(source: Streets): Html | undefined {
    const streets = source.within(this.#boxes);
    if (streets.length === 0) return undefined;
    const paths = (["carFree", "minor", "main"] as const).map((tier) => {
      const lines = streets
        .filter((street) => street.tier === tier)
        .map(({ points }) => `M${points.flatMap((point) => this.#project(point)).join(" ")}`);
      return html`<path class="street ${tier}" d="${lines.join("")}"/>`;
    });
    return html`<svg class="defs" aria-hidden="true"><defs><g id="streets">${paths}</g></defs></svg>`;
  }

  get #metersEast(): number {
    return METERS_PER_DEGREE * Math.cos(this.#origin.lat * RADIANS);
  }

  /** Metres east and south of the origin, the short way round the globe. */
  #project({ lat, lng }: Point): [x: number, y: number] {
    const east = ((lng - this.#origin.lng + 540) % 360) - 180;
    return [Math.round(east * this.#metersEast), Math.round((this.#origin.lat - lat) * METERS_PER_DEGREE)];
  }

  #frameOf(points: Point[]): Frame {
    const projected = points.map((point) => this.#project(point));
    const span = (axis: 0 | 1) => {
      const values = projected.map((each) => each[axis]);
      return {
        middle: (Math.max(...values) + Math.min(...values)) / 2,
        size: Math.max(...values) - Math.min(...values),
      };
    };
    const [across, down] = [span(0), span(1)];
    const scale = Math.max(
      SCALES.closest,
      across.size / (WIDTH - 2 * MARGIN.x),
      down.size / (HEIGHT - 2 * MARGIN.y),
    );
    const centre = {
      lat: this.#origin.lat - down.middle / METERS_PER_DEGREE,
      lng: this.#origin.lng + across.middle / this.#metersEast,
    };
    if (scale <= SCALES.widestWithStreets) this.#boxes.push(...boxesAround(centre, (scale * WIDTH) / 2));
    return { x: across.middle, y: down.middle, scale };
  }
}
