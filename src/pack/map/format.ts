import { PbfReader, PbfWriter } from "pbf";
import type { Part, Path } from "./geometry.ts";

// The `map` layer. docs/pack-format.md specifies the same.

/** The zooms at which tiles are stored. Each serves every zoom up to the next. */
export const LEVELS = [14, 12, 10, 8, 6, 4];
export const TOP_LEVEL = 14;
const TOP_SIDE = 2 ** TOP_LEVEL;
/** A tile of this zoom holds everything, and is magnified for closer ones. */
export const FINEST_ZOOM = 16;
/** A tile is this many units wide. */
export const EXTENT = 8192;
/** Lines and areas run this far past a tile's edge, so that no stroke ends in sight. */
export const BUFFER = 128;

export type MapLayer =
  | "ground"
  | "cover"
  | "water"
  | "waterways"
  | "buildings"
  | "roads"
  | "transit"
  | "borders"
  | "names"
  | "places"
  | "numbers";

/** All that the style is told about a thing. */
export interface Look {
  layer: MapLayer;
  form: "point" | "line" | "area";
  kind: string;
  /** The first zoom at which it is worth drawing. */
  minzoom: number;
  name?: string;
  /** Its name in Latin letters, when `name` is in others. */
  latin?: string;
  /** A road's number. */
  ref?: string;
  level?: "bridge" | "tunnel";
  /** A slip road, a driveway, a pavement or a siding. */
  minor?: true;
  oneway?: true;
  /** Part of a signed walking route. */
  trail?: true;
  /** The ref of the place that a label stands for. */
  place?: string;
  fame?: number;
  /** Metres above the sea. */
  height?: number;
}

/** Everything in a tile that looks the same. */
export interface Figure {
  look: Look;
  parts: Part[];
}

export function tileKey(level: number, x: number, y: number): number {
  return (level * TOP_SIDE + x) * TOP_SIDE + y;
}

/** Writes parts of whole numbers. Each point is a step from `cursor`, which follows along. */
export function writeParts(writer: PbfWriter, parts: Part[], cursor: [number, number] = [0, 0]): void {
  let x = cursor[0];
  let y = cursor[1];
  writer.writeVarint(parts.length);
  for (const part of parts) {
    writer.writeVarint(part.length);
    for (const path of part) {
      writer.writeVarint(path.length / 2);
      for (let i = 0; i < path.length; i += 2) {
        writer.writeSVarint((path[i] as number) - x);
        writer.writeSVarint((path[i + 1] as number) - y);
        x = path[i] as number;
        y = path[i + 1] as number;
      }
    }
  }
  cursor[0] = x;
  cursor[1] = y;
}

export function readParts(reader: PbfReader, cursor: [number, number] = [0, 0]): Part[] {
  let [x, y] = cursor;
  const parts: Part[] = [];
  for (let partsLeft = reader.readVarint(); partsLeft > 0; partsLeft--) {
    const part: Part = [];
    for (let pathsLeft = reader.readVarint(); pathsLeft > 0; pathsLeft--) {
      const path: Path = [];
      const count = reader.readVarint();
      if (!(reader.pos + 2 * count <= reader.length)) throw new RangeError("A path runs past its tile.");
      for (let i = 0; i < count; i++) {
        x += reader.readSVarint();
        y += reader.readSVarint();
        path.push(x, y);
      }
      part.push(path);
    }
    parts.push(part);
  }
  cursor[0] = x;
  cursor[1] = y;
  return parts;
}

export function encodeFigures(figures: Figure[]): Uint8Array {
  return encodeTile(
    JSON.stringify(figures.map(({ look }) => look)),
    figures.map(({ parts }) => parts),
  );
}

/** `encodeFigures`, given the list of looks as JSON and the parts of each. */
export function encodeTile(looks: string, partsOfLooks: Part[][]): Uint8Array {
  const writer = new PbfWriter();
  writer.writeBytes(new TextEncoder().encode(looks));
  const cursor: [number, number] = [0, 0];
  for (const parts of partsOfLooks) writeParts(writer, parts, cursor);
  return writer.finish();
}

export function decodeFigures(bytes: Uint8Array): Figure[] {
  const reader = new PbfReader(bytes);
  const looks: Look[] = JSON.parse(reader.readString());
  const cursor: [number, number] = [0, 0];
  return looks.map((look) => ({ look, parts: readParts(reader, cursor) }));
}
