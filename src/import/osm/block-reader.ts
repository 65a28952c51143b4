import { PbfReader } from "pbf";
import type { Tags } from "../../pack/records.ts";
import { type Limit, requireWithin } from "./limits.ts";
import { UNITS_PER_DEGREE } from "./map-file.ts";

const NANODEGREES_PER_UNIT = 1e9 / UNITS_PER_DEGREE;

/** V8 gives a plain object a hidden class for each order of its keys, and a map's tags have too many orders. */
export function emptyTags(): Tags {
  return Object.create(null);
}

/**
 * Reads the values in one unpacked PrimitiveBlock, and throws on malformed bytes.
 * Field numbers are those of osmformat.proto: https://wiki.openstreetmap.org/wiki/PBF_Format
 */
export class BlockReader extends PbfReader {
  readonly groups: [start: number, end: number][] = [];
  #stringTable = 0;
  #stringOffsets: number[] | undefined;
  #strings: (string | undefined)[] = [];
  #granularity = 100;
  #millisecondsPerTick = 1000;
  #latOffset = 0;
  #lngOffset = 0;

  constructor(bytes: Uint8Array) {
    super(bytes);
    for (let field = this.nextField(); field; field = this.nextField()) {
      if (field === 1) this.#stringTable = this.pos;
      else if (field === 2) {
        const end = this.readEnd();
        if (end > this.pos) this.groups.push([this.pos, end]);
        this.pos = end;
      } else if (field === 17) this.#granularity = this.readVarint();
      else if (field === 18) this.#millisecondsPerTick = this.readVarint();
      else if (field === 19) this.#latOffset = this.readVarint(true);
      else if (field === 20) this.#lngOffset = this.readVarint(true);
    }
  }

  /** Reads a length, and refuses one that would send a later loop past the block. */
  readEnd(): number {
    const end = this.readVarint() + this.pos;
    if (!(end <= this.length)) throw new RangeError("Field runs past its block");
    return end;
  }

  readNumbers(limit: Limit): number[] {
    const numbers: number[] = [];
    for (const end = this.#readListEnd(limit); this.pos < end; ) numbers.push(this.readVarint());
    requireWithin(limit, numbers.length);
    return numbers;
  }

  readDeltas(limit: Limit): number[] {
    const numbers: number[] = [];
    let value = 0;
    for (const end = this.#readListEnd(limit); this.pos < end; numbers.push(value))
      value += this.readSVarint();
    requireWithin(limit, numbers.length);
    return numbers;
  }

  /** `readDeltas` for the long columns of dense nodes. */
  readColumn(): Float64Array {
    const end = this.readEnd();
    // No number takes less than a byte.
    const column = new Float64Array(end - this.pos);
    let count = 0;
    for (let value = 0; this.pos < end; column[count++] = value) value += this.readSVarint();
    return column.subarray(0, count);
  }

  /** The time in an element's Info message. */
  readTimestamp(): number | undefined {
    const end = this.readEnd();
    let ticks = 0;
    for (let field = this.nextField(end); field; field = this.nextField(end)) {
      if (field === 2) ticks = this.readVarint(true);
    }
    return this.seconds(ticks);
  }

  seconds(ticks = 0): number | undefined {
    return ticks > 0 ? (ticks * this.#millisecondsPerTick) / 1000 : undefined;
  }

  latUnits(raw: number): number {
    return Math.round((this.#latOffset + this.#granularity * raw) / NANODEGREES_PER_UNIT);
  }

  lngUnits(raw: number): number {
    return Math.round((this.#lngOffset + this.#granularity * raw) / NANODEGREES_PER_UNIT);
  }

  tags(keys: number[], values: number[]): Tags {
    const tags = emptyTags();
    for (let i = 0; i < keys.length; i++) tags[this.string(keys[i])] = this.string(values[i]);
    return tags;
  }

  /** Strings are decoded on first use: many are editors' names, which nothing asks for. */
  string(index = -1): string {
    let text = this.#strings[index];
    if (text === undefined) {
      const resume = this.pos;
      this.#stringOffsets ??= this.#findStrings();
      const offset = this.#stringOffsets[index];
      if (offset === undefined) throw new RangeError("Unknown string");
      this.pos = offset;
      text = this.readString();
      requireWithin("characters in one key, value or role", text.length);
      this.pos = resume;
      this.#strings[index] = text;
    }
    return text;
  }

  /** Refuses a list that is surely too long without reading it: no number takes over ten bytes. */
  #readListEnd(limit: Limit): number {
    const end = this.readEnd();
    requireWithin(limit, (end - this.pos) / 10);
    return end;
  }

  #findStrings(): number[] {
    const offsets: number[] = [];
    this.pos = this.#stringTable;
    for (const end = this.readEnd(); this.pos < end; this.pos = this.readEnd()) {
      this.readVarint();
      offsets.push(this.pos);
    }
    this.#strings = new Array(offsets.length).fill(undefined);
    return offsets;
  }
}
