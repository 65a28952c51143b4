import Flatbush from "flatbush";
import { type Box, boxesAround, type Point } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Pack } from "../../pack/pack.ts";
import { type Cut, UNITS_PER_DEGREE } from "./format.ts";
import { GraphFile, type TileEntry } from "./graph-file.ts";

/** A position this close to a pack's area counts as inside: coasts and borders are drawn roughly. */
const COVER_MARGIN = 250;

/** The two halves of a segment that two packs each cut short, in the way's order. */
export interface Seam {
  file: GraphFile;
  from: Cut;
  to: Cut;
}

/** Knows where the tiles of several packs lie. */
export class Atlas {
  /** The newest first, as it wins where packs overlap. */
  readonly files: GraphFile[];
  readonly tiles: TileEntry[];
  readonly #index: Flatbush;
  #seams: Seam[] | undefined;

  /** Every pack must have a graph, and there must be one. */
  constructor(packs: Pack[]) {
    const dateOf = ({ meta }: Pack) => meta.sources.find(({ kind }) => kind === "map")?.date ?? meta.built;
    this.files = packs
      .toSorted((a, b) => dateOf(b).localeCompare(dateOf(a)))
      .map((pack) => new GraphFile(pack));
    this.tiles = this.files.flatMap((file) => file.directory());
    this.#index = new Flatbush(this.tiles.length, 16, Int32Array);
    for (const { box } of this.tiles) this.#index.add(...box);
    this.#index.finish();
  }

  /** The positions in `tiles` of those that touch a box of graph units. */
  tilesIn(box: Box): number[] {
    return this.#index.search(...box);
  }

  /** A pack that does not record its area covers what its tiles do. */
  covers(point: Point): boolean {
    const near = new Set(
      unitBoxesAround(point, COVER_MARGIN).flatMap((box) =>
        this.tilesIn(box).map((tile) => this.tiles[tile]?.file),
      ),
    );
    return this.files.some((file) => {
      const { coverage } = file.pack.meta;
      return coverage ? distanceToShape(point, coverage) <= COVER_MARGIN : near.has(file);
    });
  }

  seams(): Seam[] {
    this.#seams ??= this.files.length > 1 ? this.#matchCuts() : [];
    return this.#seams;
  }

  #matchCuts(): Seam[] {
    const cuts = this.files.flatMap((file) => file.cuts().map((cut) => ({ file, cut })));
    const ends = new Map(cuts.filter(({ cut }) => !cut.forward).map(({ cut }) => [cut.ids.join(), cut]));
    return cuts.flatMap(({ file, cut }) => {
      const to = cut.forward && ends.get(cut.ids.toReversed().join());
      return to ? [{ file, from: cut, to }] : [];
    });
  }
}

export function unitBoxesAround(point: Point, meters: number): Box[] {
  return boxesAround(point, meters).map((box) => box.map((degrees) => degrees * UNITS_PER_DEGREE) as Box);
}
