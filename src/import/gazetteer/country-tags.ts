import type { Point } from "../../geo/point.ts";
import type { Tags } from "../../pack/records.ts";
import type { MapNode, MapVisitor, MapWay } from "../osm/elements.ts";

export interface CountryTag extends Point {
  country: string;
}

/** About 200 m. */
const CELLS_PER_DEGREE = 500;

/** Notes where addresses name their country, which traces a border that the extract cuts open. */
export class CountryTags implements MapVisitor {
  readonly #byCell = new Map<string, CountryTag>();

  node({ tags, lat, lng }: MapNode): void {
    this.#note(tags, lat, lng);
  }

  way({ tags, lats, lngs }: MapWay): void {
    this.#note(tags, lats[0] ?? Number.NaN, lngs[0] ?? Number.NaN);
  }

  list(): CountryTag[] {
    return [...this.#byCell.values()];
  }

  #note({ "addr:country": country }: Tags, lat: number, lng: number): void {
    if (!country || Number.isNaN(lat)) return;
    // One a cell is enough, and the commonest country is the likeliest to be the last.
    this.#byCell.set(`${Math.round(lat * CELLS_PER_DEGREE)} ${Math.round(lng * CELLS_PER_DEGREE)}`, {
      lat,
      lng,
      country,
    });
  }
}
