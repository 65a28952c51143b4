import { PbfReader } from "pbf";
import type { Tags } from "../../pack/records.ts";
import type { MapNode, MapRelation, MapWay, Member } from "./elements.ts";
import { type NodeBatch, UNITS_PER_DEGREE } from "./map-file.ts";

// Field numbers are those of osmformat.proto: https://wiki.openstreetmap.org/wiki/PBF_Format
const GROUP = { node: 1, dense: 2, way: 3, relation: 4 };
const MEMBER_TYPES = ["node", "way", "relation"] as const;
const NANODEGREES_PER_UNIT = 1e9 / UNITS_PER_DEGREE;

/** One unpacked PrimitiveBlock. Its methods throw on malformed bytes. */
export class PbfBlock {
  readonly #pbf: PbfReader;
  readonly #groups: [start: number, end: number][] = [];
  readonly #stringOffsets: number[] = [];
  readonly #strings: (string | undefined)[] = [];
  #stringTable = 0;
  #granularity = 100;
  #millisecondsPerTick = 1000;
  #latOffset = 0;
  #lngOffset = 0;

  constructor(bytes: Uint8Array) {
    const pbf = new PbfReader(bytes);
    this.#pbf = pbf;
    for (let field = pbf.nextField(); field; field = pbf.nextField()) {
      if (field === 1) this.#stringTable = pbf.pos;
      else if (field === 2) {
        const end = this.#end();
        this.#groups.push([pbf.pos, end]);
        pbf.pos = end;
      } else if (field === 17) this.#granularity = pbf.readVarint();
      else if (field === 18) this.#millisecondsPerTick = pbf.readVarint();
      else if (field === 19) this.#latOffset = pbf.readVarint(true);
      else if (field === 20) this.#lngOffset = pbf.readVarint(true);
    }
  }

  /** A group holds one type of element, so its first byte tells which. */
  holds(): { nodes: boolean; ways: boolean; relations: boolean } {
    const fields = this.#groups
      .filter(([start, end]) => start < end)
      .map(([start]) => (this.#pbf.buf[start] as number) >> 3);
    return {
      nodes: fields.includes(GROUP.node) || fields.includes(GROUP.dense),
      ways: fields.includes(GROUP.way),
      relations: fields.includes(GROUP.relation),
    };
  }

  nodes(): NodeBatch {
    const ids: number[] = [];
    const positions: number[] = [];
    const tagged: MapNode[] = [];
    const add = (id: number, rawLat: number, rawLng: number, tags?: Tags, timestamp?: number) => {
      const lat = this.#units(rawLat, this.#latOffset);
      const lng = this.#units(rawLng, this.#lngOffset);
      if (!isPosition(lat, lng)) return;
      ids.push(id);
      positions.push(lat, lng);
      if (tags)
        tagged.push({ id, tags, timestamp, lat: lat / UNITS_PER_DEGREE, lng: lng / UNITS_PER_DEGREE });
    };
    this.#each(GROUP.dense, (end) => this.#readDenseNodes(end, add));
    this.#each(GROUP.node, (end) => this.#readNode(end, add));
    return { ids: new Float64Array(ids), positions: new Int32Array(positions), tagged };
  }

  ways(): MapWay[] {
    const ways: MapWay[] = [];
    this.#each(GROUP.way, (end) => ways.push(this.#readWay(end)));
    return ways;
  }

  relations(): MapRelation[] {
    const relations: MapRelation[] = [];
    this.#each(GROUP.relation, (end) => relations.push(this.#readRelation(end)));
    return relations;
  }

  #readDenseNodes(end: number, add: AddNode): void {
    const pbf = this.#pbf;
    let [ids, lats, lngs, ticks, pairs]: [number[], number[], number[], number[], number[]] = [
      [],
      [],
      [],
      [],
      [],
    ];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) ids = this.#readDeltas();
      else if (field === 5) {
        const infoEnd = this.#end();
        for (let part = pbf.nextField(infoEnd); part; part = pbf.nextField(infoEnd)) {
          if (part === 2) ticks = this.#readDeltas();
        }
      } else if (field === 8) lats = this.#readDeltas();
      else if (field === 9) lngs = this.#readDeltas();
      else if (field === 10) pairs = this.#readNumbers();
    }
    if (lats.length !== ids.length || lngs.length !== ids.length) throw new RangeError("Uneven dense nodes");
    // Each node's keys and values alternate, and a zero ends them.
    for (let i = 0, pair = 0; i < ids.length; i++, pair++) {
      let tags: Tags | undefined;
      for (; pairs[pair]; pair += 2) {
        tags ??= {};
        tags[this.#string(pairs[pair])] = this.#string(pairs[pair + 1]);
      }
      add(ids[i] as number, lats[i] as number, lngs[i] as number, tags, tags && this.#seconds(ticks[i]));
    }
  }

  #readNode(end: number, add: AddNode): void {
    const pbf = this.#pbf;
    let [id, lat, lng] = [0, 0, 0];
    let keys: number[] = [];
    let values: number[] = [];
    let timestamp: number | undefined;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) id = pbf.readSVarint();
      else if (field === 2) keys = this.#readNumbers();
      else if (field === 3) values = this.#readNumbers();
      else if (field === 4) timestamp = this.#readTimestamp();
      else if (field === 8) lat = pbf.readSVarint();
      else if (field === 9) lng = pbf.readSVarint();
    }
    add(id, lat, lng, keys.length > 0 ? this.#tags(keys, values) : undefined, timestamp);
  }

  #readWay(end: number): MapWay {
    const pbf = this.#pbf;
    const way: MapWay = { id: 0, tags: {}, timestamp: undefined, nodeIds: [], lats: [], lngs: [] };
    let keys: number[] = [];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) way.id = pbf.readVarint(true);
      else if (field === 2) keys = this.#readNumbers();
      else if (field === 3) way.tags = this.#tags(keys, this.#readNumbers());
      else if (field === 4) way.timestamp = this.#readTimestamp();
      else if (field === 8) way.nodeIds = this.#readDeltas();
      else if (field === 9) way.lats = this.#readDegrees(this.#latOffset, 90);
      else if (field === 10) way.lngs = this.#readDegrees(this.#lngOffset, 180);
    }
    return way;
  }

  #readRelation(end: number): MapRelation {
    const pbf = this.#pbf;
    const relation: MapRelation = { id: 0, tags: {}, timestamp: undefined, members: [] };
    let [keys, roles, ids, types]: [number[], number[], number[], number[]] = [[], [], [], []];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) relation.id = pbf.readVarint(true);
      else if (field === 2) keys = this.#readNumbers();
      else if (field === 3) relation.tags = this.#tags(keys, this.#readNumbers());
      else if (field === 4) relation.timestamp = this.#readTimestamp();
      else if (field === 8) roles = this.#readNumbers();
      else if (field === 9) ids = this.#readDeltas();
      else if (field === 10) types = this.#readNumbers();
    }
    relation.members = ids.map((id, i): Member => {
      const type = MEMBER_TYPES[types[i] ?? -1];
      if (!type) throw new RangeError("Unknown member type");
      return { type, id, role: this.#string(roles[i]) };
    });
    return relation;
  }

  /** Calls `read` at the start of each element of one type. */
  #each(type: number, read: (end: number) => void): void {
    const pbf = this.#pbf;
    if (this.#stringOffsets.length === 0) this.#indexStrings();
    for (const [start, end] of this.#groups) {
      pbf.pos = start;
      while (pbf.pos < end) {
        const field = pbf.readVarint() >> 3;
        const elementEnd = this.#end();
        if (field === type) read(elementEnd);
        pbf.pos = elementEnd;
      }
    }
  }

  /** Reads a length, and refuses one that would send a later loop past the block. */
  #end(): number {
    const end = this.#pbf.readVarint() + this.#pbf.pos;
    if (!(end <= this.#pbf.length)) throw new RangeError("Field runs past its block");
    return end;
  }

  #readNumbers(): number[] {
    const numbers: number[] = [];
    for (const end = this.#end(); this.#pbf.pos < end; ) numbers.push(this.#pbf.readVarint());
    return numbers;
  }

  #readDeltas(): number[] {
    const numbers: number[] = [];
    let value = 0;
    for (const end = this.#end(); this.#pbf.pos < end; numbers.push(value)) value += this.#pbf.readSVarint();
    return numbers;
  }

  /** Writers mark a missing position with a value out of range. */
  #readDegrees(offset: number, limit: number): number[] {
    return this.#readDeltas().map((raw) => {
      const degrees = this.#units(raw, offset) / UNITS_PER_DEGREE;
      return Math.abs(degrees) <= limit ? degrees : Number.NaN;
    });
  }

  #readTimestamp(): number | undefined {
    const pbf = this.#pbf;
    const end = this.#end();
    let ticks = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 2) ticks = pbf.readVarint(true);
    }
    return this.#seconds(ticks);
  }

  #seconds(ticks = 0): number | undefined {
    return ticks > 0 ? (ticks * this.#millisecondsPerTick) / 1000 : undefined;
  }

  #units(raw: number, offset: number): number {
    return Math.round((offset + this.#granularity * raw) / NANODEGREES_PER_UNIT);
  }

  #tags(keys: number[], values: number[]): Tags {
    const tags: Tags = {};
    for (let i = 0; i < keys.length; i++) tags[this.#string(keys[i])] = this.#string(values[i]);
    return tags;
  }

  #indexStrings(): void {
    const pbf = this.#pbf;
    pbf.pos = this.#stringTable;
    for (const end = this.#end(); pbf.pos < end; pbf.pos = this.#end()) {
      pbf.readVarint();
      this.#stringOffsets.push(pbf.pos);
      this.#strings.push(undefined);
    }
  }

  /** Strings are decoded on first use: many are editors' names, which nothing asks for. */
  #string(index = -1): string {
    let text = this.#strings[index];
    if (text === undefined) {
      const offset = this.#stringOffsets[index];
      if (offset === undefined) throw new RangeError("Unknown string");
      const resume = this.#pbf.pos;
      this.#pbf.pos = offset;
      text = this.#pbf.readString();
      this.#pbf.pos = resume;
      this.#strings[index] = text;
    }
    return text;
  }
}

type AddNode = (id: number, rawLat: number, rawLng: number, tags?: Tags, timestamp?: number) => void;

function isPosition(lat: number, lng: number): boolean {
  return Math.abs(lat) <= 90 * UNITS_PER_DEGREE && Math.abs(lng) <= 180 * UNITS_PER_DEGREE;
}
