// Makes a map of a country's size from small extracts, by laying copies side by side with shifted ids.
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { PbfReader, PbfWriter } from "pbf";
import type { Progress } from "../src/base/progress.ts";
import type { Box } from "../src/geo/point.ts";
import { boxesOf } from "../src/geo/shape.ts";
import { CoverageFinder } from "../src/import/osm/coverage.ts";
import { joinBoxes } from "../src/import/osm/measure.ts";
import { scanMap } from "../src/import/osm/scan.ts";

// Field numbers are those of osmformat.proto: https://wiki.openstreetmap.org/wiki/PBF_Format
const BLOCK = { group: 2, latOffset: 19, lngOffset: 20 };
const GROUP = { node: 1, dense: 2, way: 3, relation: 4 };
/** For each type of element, the field that holds a list of ids as differences. */
const ID_LIST = { [GROUP.dense]: 1, [GROUP.way]: 8, [GROUP.relation]: 9 };
/** Above every real id, so that no two copies share one. */
const ID_STEP = 2e10;
const ROW_DEGREES = 5;
/** Close enough that the copies make one patch of coverage, as a country does. */
const GAP_DEGREES = 0.02;

/** A varint field's value, or else the bytes of any other. */
type Field = [number: number, value: number | Uint8Array];

interface Extract {
  bytes: number;
  box: Box;
  blocks: Field[][];
}

interface Copy {
  extract: Extract;
  idShift: number;
  north: number;
  east: number;
}

function fieldsOf(bytes: Uint8Array): Field[] {
  const fields: Field[] = [];
  for (const pbf = new PbfReader(bytes); pbf.pos < pbf.length; ) {
    const key = pbf.readVarint();
    fields.push([key >> 3, (key & 7) === 0 ? pbf.readVarint(true) : pbf.readBytes()]);
  }
  return fields;
}

function messageOf(fields: Field[]): Uint8Array {
  const pbf = new PbfWriter();
  for (const [number, value] of fields) {
    if (typeof value === "number") pbf.writeVarintField(number, value);
    else pbf.writeBytesField(number, value);
  }
  return pbf.finish();
}

const valueIn = (fields: Field[], wanted: number) => fields.find(([number]) => number === wanted)?.[1];

async function readExtract(path: string): Promise<Extract> {
  // A header's box may be missing, or far larger than the data.
  const finder = new CoverageFinder();
  const coverage = finder.shape((await scanMap([path], [finder])).boxes, []);
  if (!coverage) throw new Error(`${path} has no places or streets.`);
  const box = joinBoxes(boxesOf(coverage));
  const file = readFileSync(path);
  const blocks: Field[][] = [];
  for (let at = 0; at < file.length; ) {
    const start = at + 4 + file.readUInt32BE(at);
    const header = fieldsOf(file.subarray(at + 4, start));
    at = start + (valueIn(header, 3) as number);
    if (String(Buffer.from(valueIn(header, 1) as Uint8Array)) !== "OSMData") continue;
    const blob = fieldsOf(file.subarray(start, at));
    blocks.push(fieldsOf((valueIn(blob, 1) as Uint8Array) ?? inflateSync(valueIn(blob, 3) as Uint8Array)));
  }
  return { bytes: file.length, box, blocks };
}

/** The extracts in turn, in rows that run east and follow each other towards the equator. The first stays put. */
function layOut(extracts: Extract[], bytes: number): Copy[] {
  const [south, west, north] = (extracts[0] as Extract).box;
  const isNorthern = north > 0;
  const copies: Copy[] = [];
  let [along, across, rowHeight] = [0, 0, 0];
  for (let total = 0; total < bytes; total += (copies.at(-1) as Copy).extract.bytes) {
    const extract = extracts[copies.length % extracts.length] as Extract;
    const { box } = extract;
    if (along > ROW_DEGREES) [along, across, rowHeight] = [0, across + rowHeight + GAP_DEGREES, 0];
    copies.push({
      extract,
      idShift: copies.length * ID_STEP,
      north: isNorthern ? north - across - box[2] : south + across - box[0],
      east: west + along - box[1],
    });
    along += box[3] - box[1] + GAP_DEGREES;
    rowHeight = Math.max(rowHeight, box[2] - box[0]);
  }
  return copies;
}

/** Moving the first of a list of differences moves them all. */
function shiftedList(list: Uint8Array, shift: number): Uint8Array {
  if (list.length === 0) return list;
  const [reader, writer] = [new PbfReader(list), new PbfWriter()];
  writer.writeSVarint(reader.readSVarint() + shift);
  return Buffer.concat([writer.finish(), list.subarray(reader.pos)]);
}

function shiftedGroup(group: Uint8Array, shift: number): Uint8Array {
  const elements = fieldsOf(group).map(([type, element]): Field => {
    const fields = fieldsOf(element as Uint8Array).map(([number, value]): Field => {
      if (number === ID_LIST[type]) return [number, shiftedList(value as Uint8Array, shift)];
      // A plain node's id is a zigzag number, which doubles it.
      return [number, number === 1 ? (value as number) + shift * (type === GROUP.node ? 2 : 1) : value];
    });
    return [type, messageOf(fields)];
  });
  return messageOf(elements);
}

/** A block's groups of some types, shifted; nothing if it has none. */
function shiftedBlock(block: Field[], types: number[], copy: Copy): Uint8Array | undefined {
  const groups = block.flatMap(([number, value]) =>
    number === BLOCK.group && types.includes(((value as Uint8Array)[0] ?? 0) >> 3)
      ? [value as Uint8Array]
      : [],
  );
  if (groups.length === 0) return undefined;
  const offset = (number: number, degrees: number): Field => [
    number,
    ((valueIn(block, number) ?? 0) as number) + Math.round(degrees * 1e7) * 100,
  ];
  return messageOf([
    ...block.filter(([number]) => !Object.values(BLOCK).includes(number)),
    ...groups.map((group): Field => [BLOCK.group, shiftedGroup(group, copy.idShift)]),
    offset(BLOCK.latOffset, copy.north),
    offset(BLOCK.lngOffset, copy.east),
  ]);
}

function framed(type: string, content: Uint8Array): Buffer {
  const blob = messageOf([
    [2, content.length],
    [3, deflateSync(content)],
  ]);
  const header = messageOf([
    [1, Buffer.from(type)],
    [3, blob.length],
  ]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(header.length);
  return Buffer.concat([length, header, blob]);
}

/** Writes about so many bytes of PBF, sorted by type and id as a real extract is. */
export async function tileExtracts(paths: string[], bytes: number, output: string, progress?: Progress) {
  const extracts: Extract[] = [];
  for (const path of paths) extracts.push(await readExtract(path));
  const copies = layOut(extracts, bytes);
  const passes = [[GROUP.node, GROUP.dense], [GROUP.way], [GROUP.relation]];
  const file = openSync(output, "w");
  try {
    const features = ["OsmSchema-V0.6", "DenseNodes"].map((name): Field => [4, Buffer.from(name)]);
    writeSync(file, framed("OSMHeader", messageOf(features)));
    for (const [pass, types] of passes.entries()) {
      for (const [done, copy] of copies.entries()) {
        for (const block of copy.extract.blocks) {
          const shifted = shiftedBlock(block, types, copy);
          if (shifted) writeSync(file, framed("OSMData", shifted));
        }
        progress?.("Tiling extracts", pass * copies.length + done + 1, passes.length * copies.length);
      }
    }
  } finally {
    closeSync(file);
  }
}
