import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { PbfReader } from "pbf";
import { GodwitError } from "../../base/errors.ts";
import type { Box } from "../../geo/point.ts";
import { BlockReader } from "./block-reader.ts";
import { unpackLz4 } from "./lz4.ts";
import type { Block, MapFile } from "./map-file.ts";
import { nodesIn, relationsIn, typesIn, waysIn } from "./pbf-block.ts";
import { damagedFile, historyFile, refusalOf, unreadableFormat } from "./refusals.ts";

// The format's own limits.
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOB_BYTES = 32 * 1024 * 1024;

const READABLE_FEATURES = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];
const OTHER_COMPRESSIONS: Record<number, string> = { 4: "LZMA", 5: "bzip2", 7: "Zstandard" };

interface Blob {
  type: string;
  offset: number;
  size: number;
}

/** Opens a PBF file and looks once into every block, so that each later pass reads only its own. */
export async function openPbf(path: string, onBytes: (bytes: number) => void): Promise<MapFile> {
  const descriptor = openSync(path, "r");
  const file: MapFile = { relations: [], nodes: [], ways: [], close: () => closeSync(descriptor) };
  const unpacked = ({ offset, size }: Blob) => unpack(path, readBytes(descriptor, offset, size));
  const blockOf = <T>(blob: Blob, decode: (block: BlockReader) => Iterable<T>): Block<T> =>
    function* () {
      try {
        yield* decode(new BlockReader(unpacked(blob)));
      } catch (error) {
        throw refusalOf(path, error);
      }
    };
  try {
    for (const blob of listBlobs(path, descriptor)) {
      if (blob.type === "OSMHeader") readHeader(path, unpacked(blob), file);
      else if (blob.type === "OSMData") {
        const { nodes, ways, relations } = typesIn(new BlockReader(unpacked(blob)));
        if (nodes) file.nodes.push(blockOf(blob, nodesIn));
        if (ways) file.ways.push(blockOf(blob, waysIn));
        if (relations) file.relations.push(blockOf(blob, relationsIn));
      }
      onBytes(blob.offset + blob.size);
      await setImmediate();
    }
  } catch (error) {
    file.close();
    throw refusalOf(path, error);
  }
  return file;
}

/** Reads only the blobs' headers, so a cut file is refused before any real work. */
function listBlobs(path: string, descriptor: number): Blob[] {
  const { size: fileSize } = fstatSync(descriptor);
  const blobs: Blob[] = [];
  for (let position = 0; position < fileSize; ) {
    const headerSize = readBytes(descriptor, position, 4).readUInt32BE();
    if (headerSize > MAX_HEADER_BYTES) throw damagedFile(path);
    const header = new PbfReader(readBytes(descriptor, position + 4, headerSize));
    const blob = { type: "", offset: position + 4 + headerSize, size: 0 };
    for (let field = header.nextField(); field; field = header.nextField()) {
      if (field === 1) blob.type = header.readString();
      else if (field === 3) blob.size = header.readVarint();
    }
    if (blob.size > MAX_BLOB_BYTES) throw oversizeBlock(path);
    position = blob.offset + blob.size;
    if (!blob.type || position > fileSize) throw damagedFile(path);
    blobs.push(blob);
  }
  return blobs;
}

function readBytes(descriptor: number, position: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  if (readSync(descriptor, bytes, 0, size, position) < size) throw new RangeError("File ends early");
  return bytes;
}

function unpack(path: string, blob: Uint8Array): Uint8Array {
  const pbf = new PbfReader(blob);
  let size: number | undefined;
  let packed: Uint8Array | undefined;
  let isLz4 = false;
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    if (field === 1) return pbf.readBytes();
    if (field === 2) size = pbf.readVarint();
    else if (field === 3 || field === 6) [packed, isLz4] = [pbf.readBytes(), field === 6];
    else if (field in OTHER_COMPRESSIONS) throw unreadableFormat(path, `${OTHER_COMPRESSIONS[field]} blocks`);
  }
  if (!packed || size === undefined) throw damagedFile(path);
  if (size > MAX_BLOB_BYTES) throw oversizeBlock(path);
  if (isLz4) return unpackLz4(packed, size);
  return inflateSync(packed, { maxOutputLength: size + 1, chunkSize: size + 64 });
}

function oversizeBlock(path: string): GodwitError {
  return new GodwitError(`${path} has a block over the PBF format's limit of 32 MB; download it again.`);
}

function readHeader(path: string, bytes: Uint8Array, file: MapFile): void {
  const pbf = new PbfReader(bytes);
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    if (field === 1) file.box = readBox(new PbfReader(pbf.readBytes()));
    else if (field === 32) file.timestamp = pbf.readVarint() || undefined;
    else if (field === 4) {
      const feature = pbf.readString();
      if (feature === "HistoricalInformation") throw historyFile(path);
      if (!READABLE_FEATURES.includes(feature)) {
        throw unreadableFormat(path, `the PBF feature ${JSON.stringify(feature.slice(0, 40))}`);
      }
    }
  }
}

function readBox(pbf: PbfReader): Box {
  const edges: number[] = [];
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    if (field <= 4) edges[field - 1] = pbf.readSVarint() / 1e9;
  }
  const [west = 0, east = 0, north = 0, south = 0] = edges;
  return [south, west, north, east];
}
