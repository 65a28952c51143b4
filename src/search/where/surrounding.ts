import { minBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Library } from "../../pack/library.ts";
import type { Area, Page } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey } from "../../text/words.ts";
import { isSettlement } from "./senses.ts";

const SAME_TOWN_METERS = 30_000;

/** The town that a point is in, or else the nearest within a short drive, among those that pass a test. */
export function townAt(
  point: Point,
  library: Library,
  test: (area: Area) => boolean = () => true,
): Area | undefined {
  const towns = library
    .shelves("gazetteer")
    .flatMap((shelf) => [...shelf.nearest(point, SAME_TOWN_METERS)])
    .map(({ record }) => record)
    .filter((area) => isSettlement(area) && test(area));
  return minBy(
    towns,
    (area) =>
      distanceToShape(point, area.shape) +
      distance(point, area) / 10 +
      (area.kind === "district" ? 2_000 : 0),
  );
}

/** The articles that speak of an area: its own, then its region's and its country's, then other writing. */
export function pagesOver(area: Area, library: Library): Page[] {
  const outer = (area.within ?? []).flatMap((name) =>
    library
      .shelves("gazetteer")
      .flatMap((shelf) => shelf.withTerm(term.wholeName(nameKey(name))))
      .filter((other) => other.page && distanceToShape(area, other.shape) < SAME_TOWN_METERS),
  );
  const pages = new Map<string, Page>();
  for (const start of [area, ...outer]) {
    let page = start.page ? library.page(start.page) : undefined;
    while (page && !pages.has(page.url)) {
      pages.set(page.url, page);
      page = page.parent ? library.page(page.parent) : undefined;
    }
  }
  // A post that only passes through is mostly about somewhere else.
  const others = (area.texts ?? [])
    .flatMap((url) => library.page(url) ?? [])
    .filter((page) => distanceToShape(page, area.shape) === 0);
  return [...pages.values(), ...others];
}
