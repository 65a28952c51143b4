import { maxBy } from "../base/collections.ts";
import { type Box, boxAround, boxesAround, boxesOverlap, type Point } from "../geo/point.ts";
import { boxesOf, distanceToShape, pointsOf, type Shape } from "../geo/shape.ts";
import type { Pack } from "./pack.ts";
import type { Area, Page, Passage, Place, Shelved } from "./records.ts";
import type { Shelf } from "./shelf.ts";
import { refBucket, term } from "./terms.ts";

/** An article's listings often lie this far from its town. */
const GUIDE_REACH = 50_000;
const MAP_MARGIN = 1_500;
/** From a map object to the pin of a place that it was merged into. */
const FARTHEST_PIN = 10_000;
const OUTSKIRTS = 10_000;

interface Mapped {
  pack: Pack;
  coverage: Shape;
  box: Box;
}

function anchorsOf({ rings = [], discs = [] }: Shape): Point[] {
  return [...rings.flatMap((ring) => [...pointsOf(ring)]), ...discs.map(([lat, lng]) => ({ lat, lng }))];
}

function placeAmong(shelves: Shelf<Place>[], ref: string, boxes?: Box[]): Place | undefined {
  for (const shelf of shelves) {
    const place = shelf
      .withTerm(term.ref(refBucket(ref)), boxes)
      .find((each) => each.ref === ref || each.aliases?.includes(ref));
    if (place) return place;
  }
  return undefined;
}

/** The packs that answer together, and the world gazetteer that names what they do not cover. */
export class Library {
  readonly packs: Pack[];
  readonly #world: Pack | undefined;

  /** Set when only the mapped regions count as covered: where to look when a question does not say. */
  readonly bounds: Box[] | undefined;
  #regional: Library | undefined;
  #maps: Mapped[] | undefined;

  constructor(packs: Pack[], world?: Pack, bounds?: Box[]) {
    this.packs = packs;
    this.#world = world;
    this.bounds = bounds;
  }

  /** The same packs, held to the mapped regions. Undefined unless maps and a wider guide are both open. */
  regional(): Library | undefined {
    const coverages = this.packs.flatMap(({ meta }) => meta.coverage ?? []);
    if (coverages.length === 0 || this.#guides().length === 0) return undefined;
    this.#regional ??= new Library(
      this.packs,
      this.#world,
      coverages.flatMap((shape) => boxesOf(shape, OUTSKIRTS)),
    );
    return this.#regional;
  }

  shelves<Name extends keyof Shelved>(name: Name): Shelf<Shelved[Name]>[] {
    const packs = name === "gazetteer" && this.#world ? [...this.packs, this.#world] : this.packs;
    return packs.flatMap((pack) => pack.shelf(name) ?? []);
  }

  page(url: string): Page | undefined {
    for (const shelf of this.shelves("pages")) {
      const [page] = shelf.withTerm(term.page(url));
      if (page) return page;
    }
    return undefined;
  }

  /** A page's prose in reading order, from the pack that has most of it. */
  passagesOf(url: string): Passage[] {
    const fullest = maxBy(this.shelves("passages"), (shelf) => shelf.ids(term.page(url)).length);
    return fullest?.withTerm(term.page(url)) ?? [];
  }

  /** In a large pack, hundreds of places share a ref's term. Where its map object lies spares reading them. */
  place(ref: string, near?: Point): Place | undefined {
    const boxes = near && boxesAround(near, FARTHEST_PIN);
    return placeAmong(this.shelves("places"), ref, boxes);
  }

  /** A place that one of these passages names, which is nearly always in their own pack. */
  placeNamedIn(passages: Shelf<Passage>, ref: string): Place | undefined {
    const own = this.packs.find((pack) => pack.shelf("passages") === passages)?.shelf("places");
    return (own && placeAmong([own], ref)) ?? this.place(ref);
  }

  /** The pack whose map data covers a point, give or take a short walk. */
  mapAt(point: Point): Pack | undefined {
    const around = boxesAround(point, 2 * MAP_MARGIN);
    return this.#mapsIn(around).find(({ coverage }) => distanceToShape(point, coverage) <= MAP_MARGIN)?.pack;
  }

  /** Whether map data covers any part of an area. */
  isMapped(area: Area): boolean {
    const reaches = (coverage: Shape) =>
      anchorsOf(coverage).some((at) => distanceToShape(at, area.shape) === 0);
    return (
      !!this.mapAt(area) ||
      this.#mapsIn(boxesOf(area.shape, MAP_MARGIN)).some(({ coverage }) => reaches(coverage))
    );
  }

  /** Whether any pack has something to say about the surroundings of a point. */
  coversPoint(point: Point): boolean {
    const hasArticleNear = (pack: Pack) =>
      pack.shelf("pages")?.nearest(point, GUIDE_REACH).next().done === false;
    return !!this.mapAt(point) || this.#guides().some(hasArticleNear);
  }

  coversArea(area: Area): boolean {
    const hasArticle = (pack: Pack) =>
      !!pack.meta.coverage && !!pack.shelf("pages")?.ids(term.page(area.page ?? "")).length;
    if (this.bounds) return this.isMapped(area) || this.packs.some(hasArticle);
    if (area.page || area.texts || this.isMapped(area)) return true;
    if (area.kind === "town" || area.kind === "district") return this.coversPoint(area);
    return this.#guides().some((pack) => pack.shelf("places")?.rangesIn(boxesOf(area.shape)).length);
  }

  close(): void {
    for (const pack of [...this.packs, this.#world]) pack?.close();
  }

  /** The maps that may reach into some boxes. */
  #mapsIn(boxes: Box[]): Mapped[] {
    this.#maps ??= this.packs.flatMap((pack) => {
      const { coverage } = pack.meta;
      return coverage ? { pack, coverage, box: boxAround(boxesOf(coverage)) } : [];
    });
    return this.#maps.filter(({ box }) => boxes.some((each) => boxesOverlap(each, box)));
  }

  #guides(): Pack[] {
    return this.bounds ? [] : this.packs.filter(({ meta }) => !meta.coverage);
  }
}
