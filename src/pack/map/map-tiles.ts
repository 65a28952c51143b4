import { type Feature, fromGeojsonVt } from "@maplibre/vt-pbf";
import type { Library } from "../library.ts";
import type { Pack } from "../pack.ts";
import { EXTENT, FINEST_ZOOM, type Look } from "./format.ts";
import type { Part, Path } from "./geometry.ts";
import { MapFile } from "./map-file.ts";
import { townLabels } from "./town-labels.ts";

/** Makes vector tiles from every pack in a library. Make a new one when the packs change. */
export class MapTiles {
  readonly #library: Library;
  readonly #packs: Pack[];
  #files: MapFile[] | undefined;

  constructor(library: Library) {
    this.#library = library;
    this.#packs = library.packs.filter((pack) => pack.layer("map"));
  }

  /** An uncompressed Mapbox Vector Tile, or undefined where there is nothing to draw. */
  tile(z: number, x: number, y: number): Uint8Array | undefined {
    if (![z, x, y].every((value) => Number.isInteger(value) && value >= 0)) return undefined;
    if (Math.max(x, y) >= 2 ** z) return undefined;
    this.#files ??= this.#packs.map(({ database }) => new MapFile(database));
    const figures = [
      ...this.#files.flatMap((file) => file.figures(z, x, y, z >= FINEST_ZOOM)),
      ...townLabels(this.#library, [z, x, y], this.#packs),
    ];
    if (figures.length === 0) return undefined;
    const layers: Record<string, { features: Feature[] }> = {};
    for (const { look, parts } of figures) {
      const layer = layers[look.layer] ?? { features: [] };
      // MapLibre joins lines of one name to find room for it, but only the first line of each feature.
      const isLabelled = look.form === "line" && (look.name || look.ref);
      for (const each of isLabelled ? parts.map((part) => [part]) : [parts])
        layer.features.push(featureOf(look, each));
      layers[look.layer] = layer;
    }
    // A copy owns the whole of its buffer, so it can be handed between threads.
    return fromGeojsonVt(layers, { version: 2, extent: EXTENT }).slice();
  }
}

function pairsOf(path: Path): [number, number][] {
  const pairs: [number, number][] = [];
  for (let i = 0; i < path.length; i += 2) pairs.push([path[i] as number, path[i + 1] as number]);
  return pairs;
}

function featureOf({ layer: _, form, ...tags }: Look, parts: Part[]): Feature {
  const paths = parts.flat();
  if (form === "point") return { type: 1, tags, geometry: pairsOf(paths.flat()) };
  if (form === "line") return { type: 2, tags, geometry: paths.map(pairsOf) };
  return { type: 3, tags, geometry: paths.map((ring) => pairsOf([...ring, ...ring.slice(0, 2)])) };
}
