import { TIER, UNITS_PER_DEGREE, type WayFacts } from "../../route/graph/format.ts";
import type { Edges, WayStore } from "./way-store.ts";

/** Enough to compress well, few enough that a short walk reads little. */
const MAX_EDGES = 1200;

const MAIN_ROAD = /^(?:motorway|trunk|primary|secondary|tertiary|ferry)/;

/** Side streets within one to two of these cells of a car ferry count as main roads, so long drives can board. */
const HARBOUR_CELL = UNITS_PER_DEGREE / 50;

export interface TileEdges {
  tier: number;
  /** Ascending, so that the edges of one way follow each other. */
  edges: Int32Array;
}

function tierOf({ road, car }: WayFacts): number {
  if (!car[0] && !car[1]) return TIER.carFree;
  return MAIN_ROAD.test(road) ? TIER.main : TIER.minor;
}

function tiersOf(store: WayStore, { count, first, last, line }: Edges): Uint8Array {
  const tierOfFacts = store.facts.map(tierOf);
  const cellOf = (ref: number) => {
    const node = store.refs[ref] as number;
    const row = Math.floor((store.nodes.lats[node] as number) / HARBOUR_CELL);
    return row * 20_000 + Math.floor((store.nodes.lngs[node] as number) / HARBOUR_CELL);
  };
  const tiers = new Uint8Array(count);
  const harbours = new Set<number>();
  for (let edge = 0; edge < count; edge++) {
    tiers[edge] = tierOfFacts[store.lineFacts[line[edge] as number] as number] as number;
    if (tiers[edge] !== TIER.main || store.factsOfLine(line[edge] as number).road !== "ferry") continue;
    for (const cell of [cellOf(first[edge] as number), cellOf(last[edge] as number)]) {
      for (const row of [-20_000, 0, 20_000])
        for (const column of [-1, 0, 1]) harbours.add(cell + row + column);
    }
  }
  for (let edge = 0; harbours.size > 0 && edge < count; edge++) {
    if (tiers[edge] === TIER.minor && harbours.has(cellOf(first[edge] as number))) tiers[edge] = TIER.main;
  }
  return tiers;
}

/** Halves a set of edges across its longer side until each part is small enough. */
function* halve(edges: Int32Array, axes: [Int32Array, Int32Array]): Generator<Int32Array> {
  if (edges.length <= MAX_EDGES) {
    if (edges.length > 0) yield edges.sort();
    return;
  }
  const [rows, columns] = [spanOf(edges, axes[0]), spanOf(edges, axes[1])];
  const { values, low, high } = rows.high - rows.low > columns.high - columns.low ? rows : columns;
  let split = 0;
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i] as number;
    if ((values[edge] as number) >= (low + high) / 2) continue;
    edges[i] = edges[split] as number;
    edges[split++] = edge;
  }
  split ||= edges.length >> 1;
  yield* halve(edges.subarray(0, split), axes);
  yield* halve(edges.subarray(split), axes);
}

function spanOf(edges: Int32Array, values: Int32Array) {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < edges.length; i++) {
    const value = values[edges[i] as number] as number;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { values, low, high };
}

/** Groups the edges into tiles: by tier, then by where they start. */
export function* tilesOf(store: WayStore, edges: Edges): Generator<TileEdges> {
  const tiers = tiersOf(store, edges);
  const starts = (values: Int32Array) =>
    edges.first.map((ref) => values[store.refs[ref] as number] as number);
  const axes: [Int32Array, Int32Array] = [starts(store.nodes.lats), starts(store.nodes.lngs)];
  const members = new Int32Array(edges.count);
  for (const tier of Object.values(TIER)) {
    let count = 0;
    for (let edge = 0; edge < edges.count; edge++) if (tiers[edge] === tier) members[count++] = edge;
    for (const part of halve(members.subarray(0, count), axes)) yield { tier, edges: part };
  }
}
