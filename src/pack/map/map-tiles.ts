import type { Library } from "../library.ts";

/** Makes vector tiles from every pack in a library. Make a new one when the packs change. */
export class MapTiles {
  readonly library: Library;

  constructor(library: Library) {
    this.library = library;
  }

  /** An uncompressed Mapbox Vector Tile, or undefined where there is nothing to draw. */
  tile(_z: number, _x: number, _y: number): Uint8Array | undefined {
    return undefined;
  }
}
