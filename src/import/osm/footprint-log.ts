import type { Box, Point } from "../../geo/point.ts";
import { Column } from "../scratch/column.ts";
import { JsonLog, LineLog } from "../scratch/logs.ts";
import type { Scratch } from "../scratch/scratch.ts";
import type { Footprint } from "./feature.ts";

const FORMS = ["point", "line", "area"] as const;
const ROW = { lat: 0, lng: 1, south: 2, west: 3, north: 4, east: 5, form: 6, rings: 7, facts: 8 };
const ROW_LENGTH = Object.keys(ROW).length;

/** Numbered things with a footprint. Their pins and boxes stay in memory, and all else may go to disk. */
export class FootprintLog<Facts extends object> {
  readonly #rows = new Column();
  readonly #rings: LineLog;
  readonly #facts: JsonLog<Facts>;

  constructor(scratch: Scratch) {
    this.#rings = new LineLog(scratch);
    this.#facts = new JsonLog(scratch);
  }

  get length(): number {
    return this.#rows.length / ROW_LENGTH;
  }

  /** Replaces an entry, or with `length` adds one. */
  set(index: number, { lat, lng, box, form, rings }: Footprint, facts: Facts): void {
    const rows = this.#rows;
    const row = index * ROW_LENGTH;
    rows.set(row + ROW.lat, lat);
    rows.set(row + ROW.lng, lng);
    for (let side = 0; side < 4; side++) rows.set(row + ROW.south + side, box?.[side] ?? Number.NaN);
    rows.set(row + ROW.form, FORMS.indexOf(form));
    rows.set(row + ROW.rings, rings ? this.#rings.add(rings) : -1);
    rows.set(row + ROW.facts, this.#facts.add(facts));
  }

  pointAt(index: number): Point {
    return { lat: this.#cell(index, ROW.lat), lng: this.#cell(index, ROW.lng) };
  }

  boxAt(index: number): Box | undefined {
    const south = this.#cell(index, ROW.south);
    if (Number.isNaN(south)) return undefined;
    return [south, this.#cell(index, ROW.west), this.#cell(index, ROW.north), this.#cell(index, ROW.east)];
  }

  formAt(index: number): Footprint["form"] {
    return FORMS[this.#cell(index, ROW.form)] as Footprint["form"];
  }

  hasRings(index: number): boolean {
    return this.#cell(index, ROW.rings) >= 0;
  }

  footprintAt(index: number, withRings: boolean): Footprint {
    const { lat, lng } = this.pointAt(index);
    const rings =
      withRings && this.hasRings(index) ? this.#rings.at(this.#cell(index, ROW.rings)) : undefined;
    return { lat, lng, form: this.formAt(index), box: this.boxAt(index), rings };
  }

  factsAt(index: number): Facts {
    return this.#facts.at(this.#cell(index, ROW.facts));
  }

  #cell(index: number, field: number): number {
    return this.#rows.at(index * ROW_LENGTH + field);
  }
}
