import { accessSync, constants, createReadStream, readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { PassThrough, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { GodwitError } from "../base/errors.ts";
import { HgtTile, isElevationFile } from "./elevation/hgt.ts";
import { formatOf } from "./prose/formats.ts";

/** The paths of a build's inputs, by what they hold. */
export interface Inputs {
  maps: string[];
  guides: string[];
  /** Any other writing, and folders and archives of it. */
  prose: string[];
  elevation: string[];
}

const START_BYTES = 16_384;
const END_BYTES = 4096;
const MAP_OR_TILE = /\.(?:osm|pbf|hgt)(?:\.(?:gz|bz2|zip))?$/i;
const ROOT_ELEMENT =
  /^\s*(?:(?:<\?[^>]*>|<!--[\s\S]*?-->|<!DOCTYPE[^>]*>)\s*)*<(osm|mediawiki|rss|feed|rdf:RDF)[\s/>]/;
/** The 48 bits that close a bzip2 stream, which start at any bit of a byte. */
const BZIP2_END = (0x177245385090).toString(2).padStart(48, "0");

function cutShort(path: string): GodwitError {
  return new GodwitError(`${path} is cut short or damaged; download it again.`);
}

async function readEnds(path: string): Promise<{ start: Buffer; end: Buffer }> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new GodwitError(`There is no file at ${path}.`);
  if (!stats.isFile()) throw new GodwitError(`${path} is not a file or a folder.`);
  if (stats.size === 0) throw new GodwitError(`${path} is empty; download it again.`);
  const file = await open(path).catch(() => {
    throw new GodwitError(`${path} cannot be read; check that you may open it.`);
  });
  const read = async (length: number, position: number) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  };
  try {
    return {
      start: await read(START_BYTES, 0),
      end: await read(END_BYTES, Math.max(0, stats.size - END_BYTES)),
    };
  } finally {
    await file.close();
  }
}

async function unpackedStart(path: string, unpacker: NodeJS.ReadWriteStream): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    // A failure in any stage destroys the last, and so reaches this loop.
    for await (const chunk of pipeline(createReadStream(path), unpacker, new PassThrough(), () => {})) {
      chunks.push(chunk);
      if (Buffer.concat(chunks).length >= START_BYTES) break;
    }
  } catch (error) {
    throw error instanceof GodwitError ? error : cutShort(path);
  }
  return Buffer.concat(chunks).subarray(0, START_BYTES);
}

function isPbf(start: Buffer): boolean {
  return start.subarray(0, 32).includes("OSMHeader") && start[0] === 0;
}

/** Tells a file's kind from its first bytes, and from its last whether it is whole, so as to fail early. */
async function kindOf(path: string): Promise<keyof Inputs> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const map = readdirSync(path).find((name) => MAP_OR_TILE.test(name));
    if (map)
      throw new GodwitError(
        `${path} holds ${map}, but a folder is read only for writing; name each map and tile.`,
      );
    return "prose";
  }
  const { start, end } = await readEnds(path);
  if (![undefined, "feed"].includes(formatOf(path))) return "prose";
  if (isElevationFile(path)) {
    // Reading a tile checks its name and size.
    new HgtTile(path);
    return "elevation";
  }
  const magic = start.toString("latin1", 0, 8);
  // The map reader has advice for those who bring o5m.
  if (isPbf(start) || magic.startsWith("\xff\xe0\x04o5")) return "maps";
  const unpacker = magic.startsWith("BZh")
    ? (await import("./bzip2.ts")).createBunzip(path)
    : magic.startsWith("\x1f\x8b")
      ? createGunzip()
      : undefined;
  if (magic.startsWith("BZh")) {
    const bits = Array.from(end.subarray(-16), (byte) => byte.toString(2).padStart(8, "0")).join("");
    if (!bits.includes(BZIP2_END)) throw cutShort(path);
  }
  const content = unpacker ? await unpackedStart(path, unpacker) : start;
  if (isPbf(content))
    throw new GodwitError(`${path} is a PBF file compressed a second time; unpack it first.`);
  const root = ROOT_ELEMENT.exec(content.toString())?.[1];
  if (!root) {
    const wanted =
      "an OpenStreetMap extract (.osm.pbf, .osm), a MediaWiki dump or feed (.xml), other writing (.md, .html, .jsonl, .wikitext, .tar, .zim) or an elevation tile (.hgt)";
    throw new GodwitError(`${path} is not ${wanted}.`);
  }
  if (!unpacker && !new RegExp(`</${root}\\s*>|<${root}\\b[^>]*/>`).test(end.toString()))
    throw cutShort(path);
  return root === "osm" ? "maps" : root === "mediawiki" ? "guides" : "prose";
}

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.dev} ${stats.ino}`;
}

/** Sorts the inputs by kind. A file that is named twice counts once. */
export async function recognise(paths: string[]): Promise<Inputs> {
  const inputs: Inputs = { maps: [], guides: [], prose: [], elevation: [] };
  const seen = new Set<string | undefined>();
  for (const path of paths) {
    const kind = await kindOf(path);
    if (!seen.has(identityOf(path))) inputs[kind].push(path);
    seen.add(identityOf(path));
  }
  return inputs;
}

/** Refuses an output that cannot be written, or that would replace something other than a pack. */
export async function checkOutput(output: string, inputs: string[]): Promise<void> {
  const folder = dirname(output);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new GodwitError(`There is no folder ${folder} to write the pack in; create it first.`);
  }
  const existing = statSync(output, { throwIfNoEntry: false });
  if (/(?:^|[\\/])$/.test(output) || (existing && !existing.isFile())) {
    throw new GodwitError(`"${output}" is not a file name; give the pack one such as region.godwit.`);
  }
  if (existing && inputs.some((input) => identityOf(input) === identityOf(output))) {
    throw new GodwitError(`${output} is one of the inputs; give the pack another name.`);
  }
  // `-o *.pbf` makes the first of the maps the output.
  if (existing && (await kindOf(output).catch(() => undefined))) {
    throw new GodwitError(`${output} is a map, guide or elevation file; give the pack another name.`);
  }
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new GodwitError(`You may not write in ${folder}; choose another folder.`);
  }
}
