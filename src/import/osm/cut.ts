import { setImmediate } from "node:timers/promises";
import { addTo, sumBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { type Box, isOnEarth } from "../../geo/point.ts";
import type { Shape } from "../../geo/shape.ts";
import type { MapRelation, MapWay } from "./elements.ts";
import { IdSet } from "./id-set.ts";
import { type Block, type MapFile, type NodeBatch, UNITS_PER_DEGREE } from "./map-file.ts";
import { isMultipolygon } from "./outlines.ts";

/** The part of a map to keep. */
export interface Cut {
  /** One, or two across the antimeridian. */
  boxes: Box[];
  /** Where in them the files are complete, when that is known. Otherwise their data shows it. */
  coverage?: Shape;
}

/** Reads `SOUTH,WEST,NORTH,EAST`. */
export function parseBox(text: string): Box {
  const edges = text.split(",").map((edge) => (edge.trim() ? Number(edge) : Number.NaN));
  const [south, west, north, east] = edges as Box;
  const isValid = isOnEarth({ lat: south, lng: west }) && isOnEarth({ lat: north, lng: east });
  if (edges.length === 4 && isValid && south < north && west < east) return [south, west, north, east];
  throw new GodwitError(
    `${JSON.stringify(text.trim())} is not a box; give degrees as SOUTH,WEST,NORTH,EAST, such as 46.5,7.8,46.7,8.1.`,
  );
}

/** A park or a town has fewer. An outline of more is a country or a sea, and would outweigh the cut. */
const MOST_OUTLINE_MEMBERS = 300;

/** What a cut keeps. Hear every node, then every way, every relation, and the ways again. */
class Selection {
  readonly #boxes: Box[];
  readonly #nodesInside = new IdSet();
  readonly #nodesOnWays = new IdSet();
  readonly #ways = new IdSet();
  readonly #relations = new Set<number>();
  readonly #parents = new Map<number, number[]>();
  /** These only complete an outline, so they lose their tags and make no places or roads. */
  readonly #outlineWays = new IdSet();
  readonly #outlineNodes = new IdSet();

  constructor(boxes: Box[]) {
    this.#boxes = boxes;
  }

  hearNodes({ ids, positions }: NodeBatch): void {
    for (let i = 0; i < ids.length; i++) {
      const lat = (positions[2 * i] as number) / UNITS_PER_DEGREE;
      const lng = (positions[2 * i + 1] as number) / UNITS_PER_DEGREE;
      if (this.#holds(lat, lng)) this.#nodesInside.add(ids[i] as number);
    }
  }

  hearWay({ id, nodeIds, lats, lngs }: MapWay): void {
    const reachesIn =
      nodeIds.some((node) => this.#nodesInside.has(node)) ||
      lats.some((lat, i) => this.#holds(lat, lngs[i] as number));
    if (!reachesIn) return;
    this.#ways.add(id);
    for (const node of nodeIds) if (!this.#nodesInside.has(node)) this.#nodesOnWays.add(node);
  }

  hearRelation(relation: MapRelation): void {
    let reachesIn = false;
    for (const { type, id } of relation.members) {
      if (type === "relation") addTo(this.#parents, id, relation.id);
      else reachesIn ||= (type === "node" ? this.#nodesInside : this.#ways).has(id);
    }
    if (!reachesIn) return;
    this.#relations.add(relation.id);
    if (!isMultipolygon(relation) || relation.members.length > MOST_OUTLINE_MEMBERS) return;
    for (const { type, id } of relation.members) if (type === "way") this.#outlineWays.add(id);
  }

  hearWayAgain({ id, nodeIds }: MapWay): void {
    if (!this.#outlineWays.has(id) || this.#ways.has(id)) return;
    for (const node of nodeIds) this.#outlineNodes.add(node);
  }

  /** A long trail is kept when one of its stages is. */
  addParents(): void {
    for (const id of this.#relations)
      for (const parent of this.#parents.get(id) ?? []) this.#relations.add(parent);
    this.#parents.clear();
  }

  keptNodes({ ids, positions, tagged }: NodeBatch): NodeBatch {
    const isWhole = (id: number) => this.#nodesInside.has(id) || this.#nodesOnWays.has(id);
    let count = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as number;
      if (!isWhole(id) && !this.#outlineNodes.has(id)) continue;
      positions[2 * count] = positions[2 * i] as number;
      positions[2 * count + 1] = positions[2 * i + 1] as number;
      ids[count++] = id;
    }
    return {
      ids: ids.subarray(0, count),
      positions: positions.subarray(0, 2 * count),
      tagged: tagged.filter(({ id }) => isWhole(id)),
    };
  }

  keptWay(way: MapWay): MapWay | undefined {
    if (this.#ways.has(way.id)) return way;
    return this.#outlineWays.has(way.id) ? { ...way, tags: {} } : undefined;
  }

  keptRelation(relation: MapRelation): MapRelation | undefined {
    return this.#relations.has(relation.id) ? relation : undefined;
  }

  #holds(lat: number, lng: number): boolean {
    for (const box of this.#boxes)
      if (lat >= box[0] && lat <= box[2] && lng >= box[1] && lng <= box[3]) return true;
    return false;
  }
}

function filtered<T>(blocks: Block<T>[], keep: (element: T) => T | undefined): Block<T>[] {
  return blocks.map(
    (block) =>
      function* () {
        for (const element of block()) {
          const kept = keep(element);
          if (kept) yield kept;
        }
      },
  );
}

/**
 * The same files, showing only the nodes in the boxes, the whole of each way that reaches in, and the
 * relations of these. The files are read a block at a time, so memory goes by the cut and not by them.
 */
export async function cutToBoxes(files: MapFile[], boxes: Box[], progress?: Progress): Promise<MapFile[]> {
  const selection = new Selection(boxes);
  const total = sumBy(
    files,
    ({ nodes, ways, relations }) => nodes.length + 2 * ways.length + relations.length,
  );
  let done = 0;
  const hearAll = async <T>(blocksOf: (file: MapFile) => Block<T>[], hear: (element: T) => void) => {
    for (const block of files.flatMap(blocksOf)) {
      for (const element of block()) hear(element);
      progress?.("Cutting the map", ++done, total);
      await setImmediate();
    }
  };
  await hearAll(
    ({ nodes }) => nodes,
    (batch) => selection.hearNodes(batch),
  );
  await hearAll(
    ({ ways }) => ways,
    (way) => selection.hearWay(way),
  );
  await hearAll(
    ({ relations }) => relations,
    (relation) => selection.hearRelation(relation),
  );
  await hearAll(
    ({ ways }) => ways,
    (way) => selection.hearWayAgain(way),
  );
  selection.addParents();
  return files.map((file) => ({
    ...file,
    nodes: filtered(file.nodes, (batch) => selection.keptNodes(batch)),
    ways: filtered(file.ways, (way) => selection.keptWay(way)),
    relations: filtered(file.relations, (relation) => selection.keptRelation(relation)),
  }));
}
