import { existsSync } from "node:fs";
import QuickLRU from "quick-lru";
import { minBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { type Box, boxesAround, distance, distanceToBox, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { WORLD_GAZETTEER } from "../../node/paths.ts";
import { openPackFile } from "../../node/sqlite.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Area, PackSource } from "../../pack/records.ts";
import { idsIn, type Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import { nameKey } from "../../text/words.ts";
import { isSettlement } from "./area-basics.ts";
import { countryNames } from "./region-names.ts";

/** Positions share their list of towns around with all others in a cell of this part of a degree. */
const CELLS_PER_DEGREE = 10;
/** Ever wider searches, for places far from any town. */
const SEARCH_METERS = [35_000, 150_000, 600_000];

/** GeoNames, read from the shipped pack as it is needed. */
export class WorldGazetteer {
  readonly #pack: Pack;
  readonly #shelf: Shelf<Area>;
  readonly #around = new QuickLRU<number, Area[]>({ maxSize: 256 });
  readonly #regions = new Map<string, Area[]>();
  readonly sources: PackSource[];

  constructor() {
    if (!existsSync(WORLD_GAZETTEER)) {
      throw new GodwitError(`The world gazetteer is missing from ${WORLD_GAZETTEER}; run "npm run build".`);
    }
    this.#pack = openPackFile(WORLD_GAZETTEER);
    this.#shelf = this.#pack.shelf("gazetteer") as Shelf<Area>;
    this.sources = this.#pack.meta.sources;
  }

  named(name: string): Area[] {
    return this.#shelf.withTerm(term.wholeName(nameKey(name)));
  }

  /** The towns and districts of a name within a distance, without reading their namesakes elsewhere. */
  settlementsNamed(name: string, center: Point, meters: number): Area[] {
    const ids = this.#shelf.ids(term.wholeName(nameKey(name)));
    if (ids.length === 0) return [];
    return this.#shelf
      .rangesIn(boxesAround(center, meters))
      .flatMap((range) => Array.from(idsIn(ids, range), (id) => this.#shelf.record(id)))
      .filter((area) => isSettlement(area) && distance(center, area) <= meters);
  }

  /** The countries and regions of a name that hold a point, or come within `meters` of it. */
  regionsNamed(name: string, point: Point, meters: number): Area[] {
    const regions = this.#regions.get(name) ?? this.named(name).filter((area) => !isSettlement(area));
    this.#regions.set(name, regions);
    return regions.filter(({ shape }) => distanceToShape(point, shape) <= meters);
  }

  country(code: string): Area | undefined {
    return this.named(countryNames(code)[0]).find((area) => area.kind === "country" && area.country === code);
  }

  /** The towns and districts within about 30 km; failing any town, the nearest beyond. */
  settlementsAround({ lat, lng }: Point): Area[] {
    const row = Math.round(lat * CELLS_PER_DEGREE);
    const column = Math.round(lng * CELLS_PER_DEGREE);
    const key = row * 1000 * CELLS_PER_DEGREE + column;
    let found = this.#around.get(key);
    if (found) return found;
    const center = { lat: row / CELLS_PER_DEGREE, lng: column / CELLS_PER_DEGREE };
    found = [];
    for (const meters of SEARCH_METERS) {
      for (const [start, end] of this.#shelf.rangesIn(boxesAround(center, meters))) {
        for (let id = start; id < end; id++) {
          const area = this.#shelf.record(id);
          if (isSettlement(area) && distance(center, area) <= meters) found.push(area);
        }
      }
      if (found.some(({ kind }) => kind === "town")) break;
    }
    this.#around.set(key, found);
    return found;
  }

  settlementsIn(boxes: Box[]): Area[] {
    return this.#shelf
      .rangesIn(boxes)
      .flatMap(([start, end]) =>
        Array.from({ length: end - start }, (_, at) => this.#shelf.record(start + at)),
      )
      .filter((area) => isSettlement(area) && boxes.some((box) => distanceToBox(area, box) === 0));
  }

  nearestSettlement(point: Point, accept: (area: Area) => boolean = () => true): Area | undefined {
    return minBy(this.settlementsAround(point).filter(accept), (area) => distance(point, area));
  }

  close(): void {
    this.#pack.close();
  }
}
