import { addTo } from "../../base/collections.ts";
import type { Box } from "../../geo/point.ts";
import { withRoom } from "./arrays.ts";
import type { Atlas, Seam } from "./atlas.ts";
import { type Ban, TIER, UNITS_PER_METER, type WayFacts, type WayNames } from "./format.ts";
import type { GraphFile, TileEntry } from "./graph-file.ts";
import { Network } from "./network.ts";

/** Set in memory on a vertex where a ban begins or ends. */
export const HAS_BAN = 0x8000;

/** Where some edges came from: a tile, or the seams of one pack. */
interface Source {
  file: GraphFile;
  tier: number;
  names: () => WayNames[];
  /** The tiles that touch this one and may not have been read. Unknown for seams. */
  neighbours?: number[];
}

function holds(box: Box, lat: number, lng: number): boolean {
  return lat >= box[0] && lng >= box[1] && lat <= box[2] && lng <= box[3];
}

/** A network that reads tiles from any of the packs as it is explored. */
export class Graph extends Network {
  readonly atlas: Atlas;
  /** Bans by the vertex where they begin; and, turned round for a backward search, by where they end. */
  readonly bans = { forward: new Map<number, Ban[]>(), backward: new Map<number, Ban[]>() };
  readonly #sources: Source[] = [];
  readonly #edgesOfTile: ([start: number, end: number] | undefined)[];
  readonly #wayNumbers = new Map<WayFacts, number>();
  #edgeSource = new Int32Array(0);
  #edgeName = new Int32Array(0);
  #vertexSource = new Int32Array(0);
  /** For each vertex, how many tiers are known to have given it all their edges. */
  #tiersRead = new Uint8Array(0);

  constructor(atlas: Atlas) {
    super();
    this.atlas = atlas;
    this.#edgesOfTile = atlas.tiles.map(() => undefined);
    for (const seam of atlas.seams()) this.#addSeam(seam);
  }

  /** Makes sure that a vertex has all its arcs, down to a tier. This may replace any of the arrays. */
  complete(vertex: number, tier: number): void {
    if ((this.#tiersRead[vertex] as number) > tier) return;
    const lat = this.vertices.lats[vertex] as number;
    const lng = this.vertices.lngs[vertex] as number;
    const source = this.#sources[this.#vertexSource[vertex] as number] as Source;
    const tiles = source.neighbours ?? this.atlas.tilesIn([lat, lng, lat, lng]);
    for (let i = tiles.length - 1; i >= 0; i--) {
      const tile = tiles[i] as number;
      const entry = this.atlas.tiles[tile] as TileEntry;
      if (this.#edgesOfTile[tile]) tiles.splice(i, 1);
      else if (entry.tier <= tier && holds(entry.box, lat, lng)) this.edgesOf(tile);
    }
    this.#tiersRead[vertex] = tier + 1;
  }

  /** The range of edges that a tile added, reading it if need be. */
  edgesOf(tile: number): [start: number, end: number] {
    this.#edgesOfTile[tile] ??= this.#readTile(this.atlas.tiles[tile] as TileEntry);
    return this.#edgesOfTile[tile];
  }

  tierOf(arc: number): number {
    return this.#sourceOf(arc).tier;
  }

  namesOf(arc: number): WayNames {
    return this.#sourceOf(arc).names()[this.#edgeName[arc >> 1] as number] ?? {};
  }

  #sourceOf(arc: number): Source {
    return this.#sources[this.#edgeSource[arc >> 1] as number] as Source;
  }

  #readTile({ file, number, tier, box }: TileEntry): [start: number, end: number] {
    const tile = file.tile(number);
    const neighbours = this.atlas.tilesIn(box);
    const foreign = neighbours.flatMap((other) => {
      const entry = this.atlas.tiles[other] as TileEntry;
      return entry.file === file ? [] : [entry.box];
    });
    const ways = tile.ways.map((way) => this.#numberOf(file.way(way)));
    this.#sources.push({ file, tier, neighbours, names: () => file.names(number) });
    const start = this.edgeCount;
    let point = this.addPoints(tile.lats, tile.lngs, tile.heights);
    for (let i = 0; i < ways.length; i++, point++) {
      const last = point + (tile.segments[i] as number);
      let from = this.#vertexAt(point, tile.flags[i * 2] as number);
      while (point < last) {
        const next = foreign.length > 0 ? this.#nextShared(point, last, foreign) : last;
        const to = this.#vertexAt(next, next === last ? (tile.flags[i * 2 + 1] as number) : 0);
        this.#join(from, to, point, next, ways[i] as number, tile.names[i] as number, foreign.length > 0);
        from = to;
        point = next;
      }
    }
    for (const ban of tile.bans) this.#addBan(ban);
    return [start, this.edgeCount];
  }

  /** Another pack may have a junction where this one has only a bend, so where they overlap every point is a vertex. */
  #nextShared(point: number, last: number, foreign: Box[]): number {
    let next = point + 1;
    const isShared = (box: Box) => holds(box, this.lats[next] as number, this.lngs[next] as number);
    while (next < last && !foreign.some(isShared)) next++;
    return next;
  }

  /** Adds an edge from the latest source. Of two packs' copies of a segment, the newer pack's is kept. */
  #join(
    from: number,
    to: number,
    first: number,
    last: number,
    way: number,
    name: number,
    shared: boolean,
  ): void {
    const { file } = this.#sources.at(-1) as Source;
    const twin = shared && last === first + 1 ? this.#twinOf(from, to, file) : undefined;
    let edge: number;
    if (twin === undefined) edge = this.addEdge(from, to, first, last, way);
    else {
      const { files } = this.atlas;
      if (files.indexOf(this.#sourceOf(twin).file) < files.indexOf(file)) return;
      // The older copy stays in the lists, closed to all, so that no arc's number changes its meaning.
      this.way[twin >> 1] = this.#numberOf(SUPERSEDED);
      edge = this.addEdge(from, to, first, last, way);
    }
    if (edge === this.#edgeName.length) {
      this.#edgeSource = withRoom(this.#edgeSource, edge + 1);
      this.#edgeName = withRoom(this.#edgeName, edge + 1);
    }
    this.#edgeSource[edge] = this.#sources.length - 1;
    this.#edgeName[edge] = name;
  }

  #twinOf(from: number, to: number, file: GraphFile): number | undefined {
    for (const arc of this.arcsFrom(from)) {
      const isCopy = this.head[arc] === to && this.segmentsOf(arc) === 1 && this.#sourceOf(arc).file !== file;
      if (isCopy && this.factsOf(arc) !== SUPERSEDED) return arc;
    }
    return undefined;
  }

  #vertexAt(point: number, flags: number): number {
    return this.#vertex(this.lats[point] as number, this.lngs[point] as number, flags);
  }

  #vertex(lat: number, lng: number, flags: number): number {
    const vertex = this.addVertex(lat, lng, flags);
    if (vertex === this.#tiersRead.length) {
      this.#tiersRead = withRoom(this.#tiersRead, vertex + 1);
      this.#vertexSource = withRoom(this.#vertexSource, vertex + 1);
    }
    this.#vertexSource[vertex] = this.#sources.length - 1;
    return vertex;
  }

  #numberOf(facts: WayFacts): number {
    let number = this.#wayNumbers.get(facts);
    if (number === undefined) {
      number = this.ways.push(facts) - 1;
      this.#wayNumbers.set(facts, number);
    }
    return number;
  }

  #addBan({ travellers, points }: Ban): void {
    const turned = points.map((_, i) => points[points.length - 2 - i + 2 * (i % 2)] as number);
    const vertexOf = (path: number[]) => this.#vertex(path[2] as number, path[3] as number, HAS_BAN);
    addTo(this.bans.forward, vertexOf(points), { travellers, points });
    addTo(this.bans.backward, vertexOf(turned), { travellers, points: turned });
  }

  #addSeam({ file, from, to }: Seam): void {
    this.#sources.push({ file, tier: TIER.main, names: () => [from.names] });
    const heights = [from, to].map(({ height }) => (height ?? Number.NaN) / UNITS_PER_METER);
    const first = this.addPoints([from.at[0], to.at[0]], [from.at[1], to.at[1]], heights);
    const way = this.#numberOf(file.way(from.way));
    this.#join(this.#vertexAt(first, 0), this.#vertexAt(first + 1, 0), first, first + 1, way, 0, true);
  }
}

const SUPERSEDED: WayFacts = { road: "", foot: [0, 0], bike: [0, 0], car: [0, 0] };
