import { setImmediate } from "node:timers/promises";
import type { Progress } from "../../base/progress.ts";
import { distance } from "../../geo/point.ts";
import type { PackSource, Tags } from "../../pack/records.ts";
import { type Cut, UNITS_PER_METER, WAYS_PER_BLOCK } from "../../route/graph/format.ts";
import { ELEVATION_SOURCE, sampleTerrain } from "../elevation/terrain.ts";
import type { MapNode, MapRelation, MapVisitor, MapWay } from "../osm/elements.ts";
import { wayIdsIn } from "../osm/members.ts";
import type { PackWriter } from "../pack/writer.ts";
import { remember } from "../remember.ts";
import { IdMap } from "../scratch/id-map.ts";
import { LineLog } from "../scratch/logs.ts";
import { Scratch } from "../scratch/scratch.ts";
import { nodeFlags } from "./access.ts";
import { wayHeights } from "./heights.ts";
import { Memberships } from "./memberships.ts";
import { bansOf, type KeptWay, type Restriction, restrictionsIn } from "./restrictions.ts";
import { linesAcross, type Square } from "./squares.ts";
import { deflateJson, TileEncoder } from "./tile-encoder.ts";
import { tilesOf } from "./tiling.ts";
import { ferrySpeed, gistOf, isSquare, type Membership, roadOf, wayFacts, wayNames } from "./way-facts.ts";
import { type Edges, WayStore } from "./way-store.ts";

type WaitingWay = [
  head: [id: number, facts: number, names: number, isSquare: number],
  nodeIds: number[],
  lats: number[],
  lngs: number[],
];

const MOST_GISTS = 20_000;

/** Hears a map and writes its routing graph. */
export class GraphBuilder implements MapVisitor {
  readonly #store = new WayStore();
  readonly #nodeFlags = new IdMap();
  readonly #memberships = new Memberships();
  readonly #factsByGist = new Map<string, { number: number | undefined }>();
  readonly #restrictions: Restriction[] = [];
  readonly #squares: Square[] = [];
  readonly #squareRelations: { tags: Tags; ways: number[] }[] = [];
  /** The tags of the square that each of its outline's ways belongs to. */
  readonly #outlineTags = new Map<number, Tags>();
  /** The ways that restrictions and squares refer to, and those of them heard so far. */
  readonly #wanted = new Set<number>();
  readonly #kept = new Map<number, KeptWay>();
  readonly #cuts: (Omit<Cut, "at"> & { node: number })[] = [];
  /** Ways wait here until the scan has let go of its nodes, which take as much memory as the graph. */
  readonly #waiting: LineLog;

  constructor(scratch = new Scratch(Number.POSITIVE_INFINITY)) {
    this.#waiting = new LineLog(scratch);
  }

  relation(relation: MapRelation): void {
    const { tags, members } = relation;
    const ways = () => wayIdsIn(members);
    if (tags.type === "route") {
      if (tags.state !== "proposed") this.#memberships.add(relation);
    } else if (isSquare(tags)) {
      this.#squareRelations.push({ tags, ways: ways() });
      for (const id of ways()) this.#outlineTags.set(id, tags);
      for (const id of ways()) this.#wanted.add(id);
    } else {
      for (const restriction of restrictionsIn(relation)) {
        this.#restrictions.push(restriction);
        for (const id of ways()) this.#wanted.add(id);
      }
    }
  }

  node({ id, tags }: MapNode): void {
    const flags = nodeFlags(tags);
    if (flags) this.#nodeFlags.set(id, flags);
  }

  way(way: MapWay): void {
    const ownRoad = roadOf(way.tags);
    const tags = ownRoad ? way.tags : this.#outlineTags.get(way.id);
    const road = ownRoad ?? (tags && roadOf(tags));
    if (!tags || !road) return;
    const membership = this.#memberships.get(way.id);
    const factsNumber = this.#factsOf(way, tags, road, membership);
    if (factsNumber === undefined) return;
    const namesNumber = this.#store.addNames(wayNames(tags, membership));
    const head = [way.id, factsNumber, namesNumber, Number(isSquare(way.tags))];
    this.#waiting.add([head, way.nodeIds, way.lats, way.lngs]);
  }

  /** Adds the graph layer, unless the map has no ways to travel on. `sources` credits the elevation used. */
  async write(
    writer: PackWriter,
    { elevationFiles, progress }: { elevationFiles: string[]; progress?: Progress },
  ): Promise<{ edges: number; sources: PackSource[] }> {
    const store = this.#store;
    await this.#addWaitingWays(progress);
    this.#crossSquares();
    const bans = bansOf(this.#restrictions, this.#kept, store);
    const edges = store.splitIntoEdges();
    const terrain = await sampleTerrain(elevationFiles, store.nodes, progress);
    if (edges.count === 0) return { edges: 0, sources: [] };
    const heights = terrain && wayHeights(store, edges, terrain);
    writer.sqlite.exec(`
      CREATE TABLE graph_tiles (
        tile INTEGER PRIMARY KEY, edges BLOB NOT NULL, points BLOB NOT NULL, heights BLOB, bans BLOB, names BLOB NOT NULL
      );
      CREATE TABLE graph_ways (block INTEGER PRIMARY KEY, facts BLOB NOT NULL);
      CREATE TABLE graph_cuts (cuts BLOB NOT NULL);
    `);
    const directory = await this.#writeTiles(
      writer,
      edges,
      new TileEncoder(store, edges, bans, heights),
      progress,
    );
    const insertWays = writer.sqlite.prepare("INSERT INTO graph_ways VALUES (?, ?)");
    for (let start = 0; start < store.facts.length; start += WAYS_PER_BLOCK) {
      insertWays.run(start / WAYS_PER_BLOCK, deflateJson(store.facts.slice(start, start + WAYS_PER_BLOCK)));
    }
    writer.sqlite.prepare("INSERT INTO graph_cuts VALUES (?)").run(deflateJson(this.#placeCuts(heights)));
    writer.addLayer("graph", edges.count, new Uint8Array(directory.buffer));
    return { edges: edges.count, sources: heights ? [ELEVATION_SOURCE] : [] };
  }

  /** The number of a way's facts. Nothing for a way that is closed to all. */
  #factsOf(way: MapWay, tags: Tags, road: string, membership?: Membership): number | undefined {
    const find = () => {
      const facts = wayFacts(tags, road, membership);
      if (facts && road === "ferry") facts.speed = ferrySpeed(tags, lengthOf(way));
      return { number: facts && this.#store.addFacts(facts) };
    };
    if (road === "ferry") return find().number;
    if (this.#factsByGist.size >= MOST_GISTS) this.#factsByGist.clear();
    return remember(this.#factsByGist, gistOf(tags, membership), find).number;
  }

  #addWay([head, nodeIds, lats, lngs]: WaitingWay): void {
    const [id, factsNumber, namesNumber, isSquareWay] = head;
    const store = this.#store;
    const nodes = this.#addNodes(nodeIds, lats, lngs);
    let line: number[] = [];
    for (let i = 0; i <= nodes.length; i++) {
      const node = i < nodes.length ? (nodes[i] as number) : -1;
      if (node < 0) {
        if (line.length > 0) store.addLine(line, factsNumber, namesNumber);
        line = [];
        continue;
      }
      if (line.length === 0 || node !== line[line.length - 1]) line.push(node);
      for (let next = i - 1; next <= i + 1; next += 2) {
        if (next < 0 || next >= nodes.length || nodes[next] !== -1) continue;
        const ids: Cut["ids"] = [nodeIds[i] as number, nodeIds[next] as number];
        const names = JSON.parse(store.names.at(namesNumber));
        this.#cuts.push({ ids, node, forward: next > i, way: factsNumber, names });
      }
    }
    if (this.#wanted.has(id)) this.#kept.set(id, { ids: nodeIds, nodes });
    if (isSquareWay && nodes[0] === nodes.at(-1) && !nodes.includes(-1)) {
      this.#squares.push({ outlines: [nodes], facts: factsNumber, names: namesNumber });
    }
  }

  /** The way's nodes' numbers, with -1 for those that the extract lacks. */
  #addNodes(nodeIds: number[], lats: number[], lngs: number[]): number[] {
    return nodeIds.map((id, i) => {
      if (Number.isNaN(lats[i])) return -1;
      const node = this.#store.addNode(id, lats[i] as number, lngs[i] as number);
      const flags = this.#nodeFlags.get(id);
      if (flags) this.#store.mark(node, flags);
      return node;
    });
  }

  async #addWaitingWays(progress?: Progress): Promise<void> {
    const { length } = this.#waiting;
    for (let done = 0; done < length; done++) {
      this.#addWay(this.#waiting.at(done) as WaitingWay);
      if (done % 8192 !== 0) continue;
      progress?.("Joining roads", done, length);
      await setImmediate();
    }
  }

  #crossSquares(): void {
    const store = this.#store;
    for (const { tags, ways } of this.#squareRelations) {
      const outlines = ways.map((id) => this.#kept.get(id)?.nodes ?? [-1]);
      const facts = wayFacts(tags, tags.highway as string);
      if (!facts || outlines.some((nodes) => nodes.includes(-1))) continue;
      this.#squares.push({ outlines, facts: store.addFacts(facts), names: store.addNames(wayNames(tags)) });
    }
    for (const square of this.#squares) {
      for (const line of linesAcross(square, store)) store.addLine(line, square.facts, square.names);
    }
  }

  async #writeTiles(writer: PackWriter, edges: Edges, encoder: TileEncoder, progress?: Progress) {
    const insert = writer.sqlite.prepare("INSERT INTO graph_tiles VALUES (?, ?, ?, ?, ?, ?)");
    const directory: number[] = [];
    let [number, written] = [0, 0];
    for (const { tier, edges: members } of tilesOf(this.#store, edges)) {
      const tile = encoder.encode(members);
      insert.run(number++, tile.edges, tile.points, tile.heights, tile.bans, tile.names);
      directory.push(tier, ...tile.box);
      written += members.length;
      progress?.("Writing routes", written, edges.count);
      // Lets progress be drawn and an interrupt be heard.
      if (number % 32 === 0) await setImmediate();
    }
    return Int32Array.from(directory);
  }

  #placeCuts(heights?: Float32Array): Cut[] {
    const { lats, lngs } = this.#store.nodes;
    return this.#cuts.map(({ node, ...cut }) => {
      const height = Math.round((heights?.[node] ?? Number.NaN) * UNITS_PER_METER);
      const at = [lats[node], lngs[node]] as Cut["at"];
      return { ...cut, at, height: Number.isNaN(height) ? undefined : height };
    });
  }
}

/** `NaN` for a way that the extract cuts. */
function lengthOf({ lats, lngs }: MapWay): number {
  const at = (i: number) => ({ lat: lats[i] as number, lng: lngs[i] as number });
  let meters = 0;
  for (let i = 1; i < lats.length; i++) meters += distance(at(i - 1), at(i));
  return meters;
}
