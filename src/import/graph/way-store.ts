import { withRoom } from "../../route/graph/arrays.ts";
import { UNITS_PER_DEGREE, VERTEX, type WayFacts, type WayNames } from "../../route/graph/format.ts";
import { PointTable } from "../../route/graph/point-table.ts";
import { Numbering } from "../scratch/numbering.ts";

/** Marks a vertex in `flags` while building; never stored. */
export const IS_VERTEX = 0x8000;

/** The stretches between vertices. Edge `e` is `refs[first[e]]` to `refs[last[e]]`, part of `line[e]`. */
export interface Edges {
  count: number;
  first: Int32Array;
  last: Int32Array;
  line: Int32Array;
}

/** The routable ways of a map, in typed arrays. A line is an unbroken stretch of one way. */
export class WayStore {
  readonly nodes = new PointTable();
  /** `VERTEX` bits for each node. */
  flags = new Uint16Array(0);
  /** How many segments meet at each node. */
  arms = new Uint8Array(0);
  /** Every line's nodes, one line after another. */
  refs = new Int32Array(0);
  readonly facts: WayFacts[] = [];
  /** As JSON. */
  readonly names = new Numbering();
  lineFacts = new Int32Array(0);
  lineNames = new Int32Array(0);
  readonly #factNumbers = new Numbering();
  #lineEnds = new Int32Array(0);
  #lines = 0;
  #refCount = 0;
  #carArms = new Uint8Array(0);
  /** The low bits of each node's OSM id: enough to tell apart two nodes at one position. */
  #ids = new Int32Array(0);

  addFacts(facts: WayFacts): number {
    const number = this.#factNumbers.add(JSON.stringify(facts));
    this.facts[number] ??= facts;
    return number;
  }

  addNames(names: WayNames): number {
    return this.names.add(JSON.stringify(names));
  }

  /** A node's number. One that lies exactly on another, as on a two-level bridge, moves a unit aside. */
  addNode(id: number, lat: number, lng: number): number {
    const y = Math.round(lat * UNITS_PER_DEGREE);
    for (let x = Math.round(lng * UNITS_PER_DEGREE); ; x += lng > 0 ? -1 : 1) {
      const size = this.nodes.size;
      const node = this.nodes.add(y, x);
      if (node === size) {
        if (node === this.#ids.length) this.#makeRoomForNodes();
        this.#ids[node] = id;
      }
      if (this.#ids[node] === (id | 0)) return node;
    }
  }

  addLine(nodes: number[], facts: number, names: number): void {
    this.mark(nodes[0] as number, IS_VERTEX);
    this.mark(nodes.at(-1) as number, IS_VERTEX);
    if (nodes.length < 2) return;
    const { car } = this.facts[facts] as WayFacts;
    this.refs = withRoom(this.refs, this.#refCount + nodes.length);
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i] as number;
      const arms = i === 0 || i === nodes.length - 1 ? 1 : 2;
      this.refs[this.#refCount++] = node;
      this.arms[node] = Math.min(255, (this.arms[node] as number) + arms);
      if (car[0] || car[1]) this.#carArms[node] = Math.min(255, (this.#carArms[node] as number) + arms);
    }
    const line = this.#lines++;
    this.#lineEnds = withRoom(this.#lineEnds, this.#lines);
    this.lineFacts = withRoom(this.lineFacts, this.#lines);
    this.lineNames = withRoom(this.lineNames, this.#lines);
    this.#lineEnds[line] = this.#refCount;
    this.lineFacts[line] = facts;
    this.lineNames[line] = names;
  }

  mark(node: number, flags: number): void {
    this.flags[node] = (this.flags[node] as number) | flags;
  }

  factsOfLine(line: number): WayFacts {
    return this.facts[this.lineFacts[line] as number] as WayFacts;
  }

  /** The nodes one segment away from each of the given ones. */
  neighboursOf(nodes: number[]): Map<number, Set<number>> {
    const neighbours = new Map(nodes.map((node) => [node, new Set<number>()]));
    for (let line = 0, start = 0; line < this.#lines; start = this.#lineEnds[line++] as number) {
      for (let i = start + 1; i < (this.#lineEnds[line] as number); i++) {
        const [a, b] = [this.refs[i - 1] as number, this.refs[i] as number];
        if ((this.arms[a] as number) > 2 || this.flags[a]) neighbours.get(a)?.add(b);
        if ((this.arms[b] as number) > 2 || this.flags[b]) neighbours.get(b)?.add(a);
      }
    }
    return neighbours;
  }

  /** Cuts the lines wherever they meet or something stands on them. */
  splitIntoEdges(): Edges {
    this.#markJunctions();
    let count = -this.#lines;
    for (let i = 0; i < this.#refCount; i++) if (this.flags[this.refs[i] as number]) count++;
    const [first, last, line] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
    for (let i = 0, edge = 0, start = 0; i < this.#lines; start = this.#lineEnds[i++] as number) {
      for (let ref = start + 1; ref < (this.#lineEnds[i] as number); ref++) {
        if (!this.flags[this.refs[ref] as number]) continue;
        first[edge] = start;
        last[edge] = start = ref;
        line[edge++] = i;
      }
    }
    return { count, first, last, line };
  }

  #markJunctions(): void {
    for (let node = 0; node < this.nodes.size; node++) {
      const carArms = this.#carArms[node] as number;
      if ((this.arms[node] as number) > 2) this.mark(node, VERTEX.junction);
      if (carArms > 2) this.mark(node, VERTEX.roadJunction);
      if (carArms > 1 && this.flags[node]) this.mark(node, VERTEX.throughRoad);
    }
  }

  #makeRoomForNodes(): void {
    const { size } = this.nodes;
    this.#ids = withRoom(this.#ids, size);
    this.flags = withRoom(this.flags, size);
    this.arms = withRoom(this.arms, size);
    this.#carArms = withRoom(this.#carArms, size);
  }
}
