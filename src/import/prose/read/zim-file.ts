import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { GodwitError } from "../../../base/errors.ts";
import { MAX_TEXT_BYTES, MAX_ZIM_CLUSTER_BYTES, MAX_ZIM_ENTRIES, overLimit, tooLong } from "../limits.ts";
import { Allowance } from "./bytes.ts";
import { offsetAt, unpackCluster } from "./zim-clusters.ts";

// The openZIM format, major versions 5 and 6. Damage surfaces as a RangeError or a decompressor's error.

export interface ZimEntry {
  namespace: string;
  path: string;
  title: string;
  /** Missing from a redirect, whose `cluster` is the number of the entry that it leads to. */
  mime?: string;
  cluster: number;
  blob: number;
}

const MAGIC = 0x044d495a;
const HEADER_BYTES = 80;
const REDIRECT = 0xffff;
const MAX_ENTRY_BYTES = 4096;
const EXTENDED = 0x10;

export class ZimFile {
  readonly #file: number;
  readonly #name: string;
  readonly #size: number;
  readonly #allowance: Allowance;
  #header: Buffer | undefined;
  #unpacked: { cluster: number; content: Buffer } | undefined;

  constructor(name: string) {
    this.#name = name;
    this.#file = openSync(name, "r");
    this.#size = fstatSync(this.#file).size;
    this.#allowance = new Allowance(name, this.#size);
  }

  /** Every entry, in the order that redirects count by. */
  *entries(): Generator<ZimEntry> {
    const header = this.#readHeader();
    const count = header.readUInt32LE(24);
    if (this.#position(32) + 8 * count > this.#size) throw new RangeError("The entries run past the end.");
    if (count > MAX_ZIM_ENTRIES) throw overLimit(this.#name, "has more than", MAX_ZIM_ENTRIES, "entries");
    const mimes = this.#read(this.#position(56), 65_536).toString("latin1").split("\0");
    const pointers = this.#read(this.#position(32), 8 * count);
    for (let index = 0; index < count; index++) {
      const bytes = this.#read(offsetAt(pointers, index, 8), MAX_ENTRY_BYTES);
      const type = bytes.readUInt16LE(0);
      const start = type === REDIRECT ? 12 : 16;
      const end = bytes.indexOf(0, bytes.indexOf(0, start) + 1);
      if (end < start) throw new RangeError("An entry has no end.");
      this.#allowance.spend(end);
      const [path = "", title] = bytes.toString("utf8", start, end).split("\0");
      yield {
        namespace: bytes.toString("latin1", 3, 4),
        path,
        title: title || path,
        ...(type !== REDIRECT && { mime: mimes[type] ?? "" }),
        cluster: bytes.readUInt32LE(8),
        blob: type === REDIRECT ? 0 : bytes.readUInt32LE(12),
      };
    }
  }

  /** An entry's content. The last cluster is kept, so read entries in the order of theirs. */
  async text({ cluster, blob }: ZimEntry): Promise<string> {
    const clusters = this.#readHeader().readUInt32LE(28);
    if (cluster >= clusters) throw new RangeError("There is no such cluster.");
    const pointers = this.#read(this.#position(48) + 8 * cluster, 16);
    const start = offsetAt(pointers, 0, 8) + 1;
    const flags = this.#read(start - 1, 1).readUInt8();
    const form = { compression: flags & 0x0f, width: flags & EXTENDED ? 8 : 4 };
    let slice = (from: number, length: number) => this.#read(start + from, length);
    if (form.compression > 1) {
      if (this.#unpacked?.cluster !== cluster) {
        const next = cluster + 1 < clusters ? offsetAt(pointers, 1, 8) : 0;
        const packed = this.#read(
          start,
          Math.min(MAX_ZIM_CLUSTER_BYTES, (next > start ? next : this.#size) - start),
        );
        this.#unpacked = { cluster, content: await unpackCluster(packed, form, this.#name, this.#allowance) };
      }
      const { content } = this.#unpacked;
      slice = (from, length) => content.subarray(from, from + length);
    }
    const offsets = slice(blob * form.width, 2 * form.width);
    const [from, to] = [offsetAt(offsets, 0, form.width), offsetAt(offsets, 1, form.width)];
    if (to - from > MAX_TEXT_BYTES) throw tooLong(this.#name);
    // Many entries can point at one blob.
    this.#allowance.spend(Math.max(0, to - from));
    const bytes = slice(from, to - from);
    if (bytes.length !== to - from) throw new RangeError("A blob runs past its cluster.");
    return bytes.toString();
  }

  close(): void {
    closeSync(this.#file);
  }

  #readHeader(): Buffer {
    if (this.#header) return this.#header;
    const header = this.#read(0, HEADER_BYTES);
    if (header.length < 4 || header.readUInt32LE(0) !== MAGIC)
      throw new GodwitError(`${this.#name} is not a ZIM file; download one from library.kiwix.org.`);
    const version = header.readUInt16LE(4);
    if (version !== 5 && version !== 6)
      throw new GodwitError(
        `${this.#name} is a ZIM file of version ${version}, and only 5 and 6 can be read.`,
      );
    // The file closes with its 16-byte checksum.
    if (offsetAt(header, 9, 8) + 16 > this.#size) throw new RangeError("The file ends early.");
    this.#header = header;
    return header;
  }

  #position(at: number): number {
    return offsetAt(this.#readHeader(), at / 8, 8);
  }

  /** Up to `length` bytes: fewer at the end of the file. */
  #read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.min(length, this.#size - position));
    return bytes.subarray(0, readSync(this.#file, bytes, 0, bytes.length, position));
  }
}
