import { deflateRawSync } from "node:zlib";
import { PbfWriter } from "pbf";
import { addTo } from "../../base/collections.ts";
import type { Box } from "../../geo/point.ts";
import { type Ban, UNITS_PER_METER } from "../../route/graph/format.ts";
import type { NodeBan } from "./restrictions.ts";
import { type Edges, IS_VERTEX, type WayStore } from "./way-store.ts";

export interface EncodedTile {
  /** In graph units, around every position in the tile. */
  box: Box;
  edges: Uint8Array;
  points: Uint8Array;
  heights: Uint8Array | null;
  names: Uint8Array;
  bans: Uint8Array | null;
}

export function deflateJson(value: unknown): Uint8Array {
  return deflateRawSync(JSON.stringify(value));
}

/** Writes a tile as docs/routing.md specifies. Its numbers are not deflated: that cost a fifth of a first route. */
export class TileEncoder {
  readonly #store: WayStore;
  readonly #edges: Edges;
  readonly #heights: Float32Array | undefined;
  /** Bans by their first vertex. */
  readonly #bans = new Map<number, NodeBan[]>();

  constructor(store: WayStore, edges: Edges, bans: NodeBan[], heights?: Float32Array) {
    this.#store = store;
    this.#edges = edges;
    this.#heights = heights;
    for (const ban of bans) addTo(this.#bans, ban.nodes[1] as number, ban);
  }

  encode(members: Int32Array): EncodedTile {
    const box: Box = [2 ** 30, 2 ** 30, -(2 ** 30), -(2 ** 30)];
    const { edges, names } = this.#encodeEdges(members);
    const points = this.#encodePoints(members, box);
    const bans = this.#bansOf(members, box);
    const heights = this.#heights ? this.#encodeHeights(members, this.#heights) : null;
    return { box, edges, points, heights, names, bans: bans.length > 0 ? deflateJson(bans) : null };
  }

  #encodeEdges(members: Int32Array) {
    const { refs, flags, lineFacts, lineNames, names } = this.#store;
    const { first, last, line } = this.#edges;
    const nameNumbers = new Map<number, number>();
    const out = new PbfWriter();
    const column = (value: (edge: number) => number) => {
      for (const edge of members) out.writeVarint(value(edge));
    };
    const flagsAt = (ref: number) => (flags[refs[ref] as number] as number) & ~IS_VERTEX;
    out.writeVarint(members.length);
    column((edge) => (last[edge] as number) - (first[edge] as number));
    column((edge) => lineFacts[line[edge] as number] as number);
    column((edge) => {
      const name = lineNames[line[edge] as number] as number;
      if (!nameNumbers.has(name)) nameNumbers.set(name, nameNumbers.size);
      return nameNumbers.get(name) as number;
    });
    for (const edge of members) {
      out.writeVarint(flagsAt(first[edge] as number));
      out.writeVarint(flagsAt(last[edge] as number));
    }
    const texts = Array.from(nameNumbers.keys(), (name) => names.texts[name]);
    return { edges: out.finish(), names: deflateRawSync(`[${texts.join(",")}]`) };
  }

  #encodePoints(members: Int32Array, box: Box): Uint8Array {
    const { refs, nodes } = this.#store;
    const out = new PbfWriter();
    let [lastLat, lastLng] = [0, 0];
    for (const edge of members) {
      for (let ref = this.#edges.first[edge] as number; ref <= (this.#edges.last[edge] as number); ref++) {
        const lat = nodes.lats[refs[ref] as number] as number;
        const lng = nodes.lngs[refs[ref] as number] as number;
        out.writeSVarint(lat - lastLat);
        out.writeSVarint(lng - lastLng);
        lastLat = lat;
        lastLng = lng;
        extend(box, lat, lng);
      }
    }
    return out.finish();
  }

  #encodeHeights(members: Int32Array, heights: Float32Array): Uint8Array | null {
    const out = new PbfWriter();
    let previous = 0;
    let hasAny = false;
    for (const edge of members) {
      for (let ref = this.#edges.first[edge] as number; ref <= (this.#edges.last[edge] as number); ref++) {
        const height = Math.round((heights[this.#store.refs[ref] as number] as number) * UNITS_PER_METER);
        if (Number.isNaN(height)) out.writeSVarint(0);
        else {
          // Zero stands for an unknown height, so changes that are not negative move up by one.
          out.writeSVarint(height - previous + (height >= previous ? 1 : 0));
          previous = height;
          hasAny = true;
        }
      }
    }
    return hasAny ? out.finish() : null;
  }

  /** A ban goes with the edge that it starts on, so whoever can use that edge has read it. */
  #bansOf(members: Int32Array, box: Box): Ban[] {
    const { refs, nodes } = this.#store;
    const bans: Ban[] = [];
    const collect = (ref: number, inward: number) => {
      for (const { travellers, nodes: path } of this.#bans.get(refs[ref] as number) ?? []) {
        if (path[0] !== refs[ref + inward]) continue;
        for (const node of path) extend(box, nodes.lats[node] as number, nodes.lngs[node] as number);
        bans.push({
          travellers,
          points: path.flatMap((node) => [nodes.lats[node], nodes.lngs[node]] as number[]),
        });
      }
    };
    for (const edge of members) {
      collect(this.#edges.first[edge] as number, 1);
      collect(this.#edges.last[edge] as number, -1);
    }
    return bans;
  }
}

function extend(box: Box, lat: number, lng: number): void {
  if (lat < box[0]) box[0] = lat;
  if (lng < box[1]) box[1] = lng;
  if (lat > box[2]) box[2] = lat;
  if (lng > box[3]) box[3] = lng;
}
