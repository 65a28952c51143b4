import { withRoom } from "./arrays.ts";
import type { WayFacts } from "./format.ts";
import { PointTable } from "./point-table.ts";
import { metersBetween, squeezeAt } from "./units.ts";

/** Ends a vertex's list of arcs. */
export const NO_ARC = -1;

/** Headings are whole numbers of these parts of a turn, clockwise from north. */
export const FULL_TURN = 256;

/**
 * The part of the graph that is in memory, in flat arrays. Edge `e` has two arcs: `2e` along it and `2e + 1`
 * against it, so `arc ^ 1` turns one round. A vertex is known by its position, which joins tiles and packs.
 */
export class Network {
  readonly vertices = new PointTable();
  flags = new Uint16Array(0);
  firstArc = new Int32Array(0);

  /** For each arc: where it leads, the next arc out of the same vertex, and the heading that it sets out on. */
  head = new Int32Array(0);
  nextArc = new Int32Array(0);
  heading = new Uint8Array(0);

  edgeCount = 0;
  firstPoint = new Int32Array(0);
  lastPoint = new Int32Array(0);
  meters = new Float64Array(0);
  /** A position in `ways`. */
  way = new Int32Array(0);
  /** Four for each edge: south, west, north, east. */
  boxes = new Int32Array(0);
  readonly ways: WayFacts[] = [];

  pointCount = 0;
  lats = new Int32Array(0);
  lngs = new Int32Array(0);
  heights = new Float32Array(0);
  /** Metres from the point before. */
  spans = new Float32Array(0);

  /** Returns the number of the first. */
  addPoints(lats: ArrayLike<number>, lngs: ArrayLike<number>, heights: ArrayLike<number>): number {
    const first = this.pointCount;
    this.pointCount += lats.length;
    this.lats = withRoom(this.lats, this.pointCount);
    this.lngs = withRoom(this.lngs, this.pointCount);
    this.heights = withRoom(this.heights, this.pointCount);
    this.spans = withRoom(this.spans, this.pointCount);
    this.lats.set(lats, first);
    this.lngs.set(lngs, first);
    this.heights.set(heights, first);
    return first;
  }

  addVertex(lat: number, lng: number, flags: number): number {
    const known = this.vertices.size;
    const vertex = this.vertices.add(lat, lng);
    if (vertex === known) {
      if (vertex === this.flags.length) {
        this.flags = withRoom(this.flags, vertex + 1);
        this.firstArc = withRoom(this.firstArc, vertex + 1);
      }
      this.firstArc[vertex] = NO_ARC;
    }
    this.flags[vertex] = (this.flags[vertex] as number) | flags;
    return vertex;
  }

  /** Joins two vertices by a run of points that starts on one and ends on the other. */
  addEdge(from: number, to: number, first: number, last: number, way: number): number {
    const edge = this.edgeCount++;
    if (edge === this.way.length) this.#makeRoomForEdges();
    this.firstPoint[edge] = first;
    this.lastPoint[edge] = last;
    this.way[edge] = way;
    this.#measure(edge, first, last);
    this.#addArc(edge * 2, from, to, first, first + 1);
    this.#addArc(edge * 2 + 1, to, from, last, last - 1);
    return edge;
  }

  factsOf(arc: number): WayFacts {
    return this.ways[this.way[arc >> 1] as number] as WayFacts;
  }

  lengthOf(arc: number): number {
    return this.meters[arc >> 1] as number;
  }

  segmentsOf(arc: number): number {
    return (this.lastPoint[arc >> 1] as number) - (this.firstPoint[arc >> 1] as number);
  }

  /** The point that lies some segments along an arc. */
  pointOf(arc: number, segments: number): number {
    return arc & 1
      ? (this.lastPoint[arc >> 1] as number) - segments
      : (this.firstPoint[arc >> 1] as number) + segments;
  }

  *arcsFrom(vertex: number): Generator<number> {
    for (let arc = this.firstArc[vertex] as number; arc !== NO_ARC; arc = this.nextArc[arc] as number)
      yield arc;
  }

  /** How far one turns from an arc onto the next: up to half of `FULL_TURN`, positive to the right. */
  turnBetween(arc: number, next: number): number {
    const fromBehind = (this.heading[next] as number) - (this.heading[arc ^ 1] as number);
    return (fromBehind & (FULL_TURN - 1)) - FULL_TURN / 2;
  }

  #measure(edge: number, first: number, last: number): void {
    const { lats, lngs } = this;
    let south = lats[first] as number;
    let west = lngs[first] as number;
    let north = south;
    let east = west;
    let meters = 0;
    for (let point = first + 1; point <= last; point++) {
      const lat = lats[point] as number;
      const lng = lngs[point] as number;
      this.spans[point] = metersBetween(lats[point - 1] as number, lngs[point - 1] as number, lat, lng);
      meters += this.spans[point] as number;
      if (lat < south) south = lat;
      if (lat > north) north = lat;
      if (lng < west) west = lng;
      if (lng > east) east = lng;
    }
    this.meters[edge] = meters;
    this.boxes[edge * 4] = south;
    this.boxes[edge * 4 + 1] = west;
    this.boxes[edge * 4 + 2] = north;
    this.boxes[edge * 4 + 3] = east;
  }

  #addArc(arc: number, from: number, to: number, point: number, nextPoint: number): void {
    const lat = this.lats[point] as number;
    const east = ((this.lngs[nextPoint] as number) - (this.lngs[point] as number)) * squeezeAt(lat);
    const radians = Math.atan2(east, (this.lats[nextPoint] as number) - lat);
    this.heading[arc] = Math.round((radians * FULL_TURN) / (2 * Math.PI));
    this.head[arc] = to;
    this.nextArc[arc] = this.firstArc[from] as number;
    this.firstArc[from] = arc;
  }

  #makeRoomForEdges(): void {
    this.way = withRoom(this.way, this.edgeCount);
    const room = this.way.length;
    this.firstPoint = withRoom(this.firstPoint, room);
    this.lastPoint = withRoom(this.lastPoint, room);
    this.meters = withRoom(this.meters, room);
    this.boxes = withRoom(this.boxes, room * 4);
    this.head = withRoom(this.head, room * 2);
    this.nextArc = withRoom(this.nextArc, room * 2);
    this.heading = withRoom(this.heading, room * 2);
  }
}
