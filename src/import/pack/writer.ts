import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { hilbertKey } from "../../geo/hilbert.ts";
import { boxOf, type Point } from "../../geo/point.ts";
import {
  APPLICATION_ID,
  DIRECTORY_SCALE,
  FORMAT_VERSION,
  LAYER_VERSIONS,
  type LayerName,
} from "../../pack/format.ts";
import { encodePostings } from "../../pack/postings.ts";
import type { PackMeta, Shelved } from "../../pack/records.ts";
import { TERMS_OF } from "../../pack/terms.ts";
import { listOf, type RecordList } from "../scratch/record-list.ts";
import { HeldSignals } from "./held-signals.ts";
import { TermIndex } from "./term-index.ts";

/** A block closes at about this much JSON: enough to compress well, little enough to read for one record. */
const BLOCK_CHARACTERS = 16_000;
/** A name's namesakes lie all over the Earth, each in a block of its own, so these blocks are smaller. */
const GAZETTEER_BLOCK_CHARACTERS = 8000;

/**
 * Gathers a pack in a nameless scratch database, which the system reclaims however the process ends.
 * Only `finish` touches the output's folder.
 */
export class PackWriter {
  /** For layers that are not shelves: create their tables here, then call `addLayer`. */
  readonly sqlite: Sqlite.Database = new Sqlite("");
  readonly #path: string;
  readonly #temporary: string;

  constructor(path: string) {
    this.#path = path;
    this.#temporary = `${path}.${process.pid}.partial`;
    // Small pages waste little around blobs. No journal is needed, as a failed file is thrown away.
    this.sqlite.unsafeMode();
    this.sqlite.exec(`
      PRAGMA page_size = 1024; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION};
      BEGIN;
      CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
      CREATE TABLE layers (name TEXT PRIMARY KEY, version INTEGER NOT NULL, records INTEGER NOT NULL, directory BLOB);
    `);
  }

  addLayer(name: LayerName, records: number, directory: Uint8Array | null = null): void {
    this.sqlite
      .prepare("INSERT INTO layers VALUES (?, ?, ?, ?)")
      .run(name, LAYER_VERSIONS[name], records, directory);
  }

  /** Writes a layer of records with its index. Records at one position keep their order; none, no layer. */
  async addShelf<Name extends keyof Shelved>(
    name: Name,
    records: Shelved[Name][] | RecordList<Shelved[Name]>,
    progress?: Progress,
  ) {
    if (records.length === 0) return;
    this.sqlite.exec(`
      CREATE TABLE ${name}_blocks (block INTEGER PRIMARY KEY, records BLOB NOT NULL);
      CREATE TABLE ${name}_terms (term TEXT PRIMARY KEY, count INTEGER NOT NULL, postings BLOB NOT NULL) WITHOUT ROWID;
    `);
    const insertBlock = this.sqlite.prepare(`INSERT INTO ${name}_blocks VALUES (?, ?)`);
    const index = new TermIndex();
    const directory: number[] = [];
    let written = 0;
    let block = 0;
    const blockSize = name === "gazetteer" ? GAZETTEER_BLOCK_CHARACTERS : BLOCK_CHARACTERS;
    for (const { members, json } of blocksOf(Array.isArray(records) ? listOf(records) : records, blockSize)) {
      for (const record of members) index.add(TERMS_OF[name](record));
      insertBlock.run(block++, deflateRawSync(json));
      const box = boxOf(members).map((edge, side) =>
        (side < 2 ? Math.floor : Math.ceil)(edge * DIRECTORY_SCALE),
      );
      directory.push(written, ...box);
      written += members.length;
      progress?.(`Writing ${name}`, written, records.length);
      // Lets progress be drawn and an interrupt be heard.
      if (block % 64 === 0) await new Promise(setImmediate);
    }
    const insertTerm = this.sqlite.prepare(`INSERT INTO ${name}_terms VALUES (?, ?, ?)`);
    for (const [term, ids] of index.entries()) insertTerm.run(term, ids.length, encodePostings(ids));
    this.addLayer(name, records.length, new Uint8Array(Int32Array.from(directory).buffer));
  }

  /** Writes the whole pack beside its destination, under a temporary name. */
  seal(meta: PackMeta): void {
    const insert = this.sqlite.prepare("INSERT INTO meta VALUES (?, ?)");
    for (const [key, value] of Object.entries(meta)) {
      if (value !== undefined) insert.run(key, JSON.stringify(value));
    }
    this.sqlite.exec("COMMIT");
    rmSync(this.#temporary, { force: true });
    this.sqlite.prepare("VACUUM INTO ?").run(resolve(this.#temporary));
    this.sqlite.close();
    const file = openSync(this.#temporary, "r+");
    fsyncSync(file);
    closeSync(file);
  }

  /** Puts a sealed pack in its place, in one step. */
  publish(): void {
    renameSync(this.#temporary, this.#path);
  }

  finish(meta: PackMeta): void {
    this.seal(meta);
    this.publish();
  }

  /** Throws away an unfinished pack. Harmless after `finish`. */
  discard(): void {
    this.sqlite.close();
    rmSync(this.#temporary, { force: true });
  }
}

/** Writes a whole pack, or leaves nothing behind. `fill` adds the layers and says what the pack is. */
export async function writePack(
  path: string,
  fill: (writer: PackWriter) => Promise<PackMeta>,
): Promise<void> {
  const writer = new PackWriter(path);
  let held: HeldSignals | undefined;
  try {
    const meta = await fill(writer);
    // Being killed is harmless, except while the temporary file exists.
    held = new HeldSignals();
    writer.seal(meta);
    if (await held.wasInterrupted()) throw new GodwitError(`Interrupted; ${path} is as it was.`);
    writer.publish();
  } catch (cause) {
    if (!(cause instanceof Sqlite.SqliteError && /FULL|IOERR|CANTOPEN/.test(cause.code))) throw cause;
    const remedy = "check for free space there and in the temporary folder";
    throw new GodwitError(`${path} cannot be written (${cause.message}); ${remedy}.`, { cause });
  } finally {
    writer.discard();
    held?.release();
  }
}

function hilbertOrder(records: RecordList<Point>): Uint32Array {
  const keys = new Float64Array(records.length);
  const order = new Uint32Array(records.length);
  for (let index = 0; index < records.length; index++) {
    keys[index] = hilbertKey(records.pointAt(index));
    order[index] = index;
  }
  return order.sort((a, b) => (keys[a] as number) - (keys[b] as number) || a - b);
}

/** Asks for each record once, neighbours in turn. */
function* blocksOf<T extends Point>(
  records: RecordList<T>,
  size: number,
): Generator<{ members: T[]; json: string }> {
  let members: T[] = [];
  let texts: string[] = [];
  let characters = 0;
  let left = records.length;
  for (const index of hilbertOrder(records)) {
    const record = records.at(index);
    const text = JSON.stringify(record);
    members.push(record);
    texts.push(text);
    characters += text.length;
    if (--left > 0 && characters < size) continue;
    yield { members, json: `[${texts.join(",")}]` };
    [members, texts, characters] = [[], [], 0];
  }
}
