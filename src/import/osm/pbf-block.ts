import type { Tags } from "../../pack/records.ts";
import { type BlockReader, emptyTags } from "./block-reader.ts";
import type { MapNode, MapRelation, MapWay, Member } from "./elements.ts";
import { requireWithin } from "./limits.ts";
import { batchOf, type NodeBatch, UNITS_PER_DEGREE } from "./map-file.ts";

const GROUP = { node: 1, dense: 2, way: 3, relation: 4 };
const MEMBER_TYPES = ["node", "way", "relation"] as const;
const [TAGS, NODES, MEMBERS] = ["tags on one object", "nodes in one way", "members in one relation"] as const;
const NO_NUMBERS: number[] = [];
const NO_COLUMN: Float64Array = new Float64Array();

/** A group holds one type of element, so its first byte tells which. */
export function typesIn(block: BlockReader): { nodes: boolean; ways: boolean; relations: boolean } {
  const fields = block.groups.map(([start]) => (block.buf[start] as number) >> 3);
  return {
    nodes: fields.includes(GROUP.node) || fields.includes(GROUP.dense),
    ways: fields.includes(GROUP.way),
    relations: fields.includes(GROUP.relation),
  };
}

export function* nodesIn(block: BlockReader): Generator<NodeBatch> {
  yield* elementsIn(block, GROUP.dense, readDenseNodes);
  const plain = [...elementsIn(block, GROUP.node, readNode)];
  if (plain.length > 0) yield batchOf(plain);
}

export function waysIn(block: BlockReader): Generator<MapWay> {
  return elementsIn(block, GROUP.way, readWay);
}

export function relationsIn(block: BlockReader): Generator<MapRelation> {
  return elementsIn(block, GROUP.relation, readRelation);
}

/** One at a time, so that most are garbage before the collector ever has to move them. */
function* elementsIn<T>(
  block: BlockReader,
  type: number,
  read: (block: BlockReader, end: number) => T,
): Generator<T> {
  for (const [start, groupEnd] of block.groups) {
    for (block.pos = start; block.pos < groupEnd; ) {
      const field = block.readVarint() >> 3;
      const end = block.readEnd();
      if (field === type) yield read(block, end);
      block.pos = end;
    }
  }
}

function readDenseNodes(block: BlockReader, end: number): NodeBatch {
  let [ids, lats, lngs, ticks] = [NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN];
  let [tagsStart, tagsEnd] = [0, 0];
  for (let field = block.nextField(end); field; field = block.nextField(end)) {
    if (field === 1) ids = block.readColumn();
    else if (field === 5) {
      const infoEnd = block.readEnd();
      for (let part = block.nextField(infoEnd); part; part = block.nextField(infoEnd)) {
        if (part === 2) ticks = block.readColumn();
      }
    } else if (field === 8) lats = block.readColumn();
    else if (field === 9) lngs = block.readColumn();
    else if (field === 10) {
      tagsEnd = block.readEnd();
      tagsStart = block.pos;
      block.pos = tagsEnd;
    }
  }
  if (lats.length !== ids.length || lngs.length !== ids.length) throw new RangeError("Uneven dense nodes");
  const positions = new Int32Array(ids.length * 2);
  const tagged: MapNode[] = [];
  let kept = 0;
  block.pos = tagsStart;
  for (let i = 0; i < ids.length; i++) {
    const tags = readDenseTags(block, tagsEnd);
    const id = ids[i] as number;
    const lat = block.latUnits(lats[i] as number);
    const lng = block.lngUnits(lngs[i] as number);
    if (Math.abs(lat) > 90 * UNITS_PER_DEGREE || Math.abs(lng) > 180 * UNITS_PER_DEGREE) continue;
    positions[2 * kept] = lat;
    positions[2 * kept + 1] = lng;
    ids[kept++] = id;
    if (!tags) continue;
    const timestamp = block.seconds(ticks[i]);
    tagged.push({ id, tags, timestamp, lat: lat / UNITS_PER_DEGREE, lng: lng / UNITS_PER_DEGREE });
  }
  return { ids: ids.subarray(0, kept), positions, tagged };
}

/** A node's keys and values alternate, and a zero ends them. */
function readDenseTags(block: BlockReader, end: number): Tags | undefined {
  let tags: Tags | undefined;
  for (let count = 1; block.pos < end; count++) {
    const key = block.readVarint();
    if (key === 0) break;
    requireWithin(TAGS, count);
    tags ??= emptyTags();
    tags[block.string(key)] = block.string(block.readVarint());
  }
  return tags;
}

function readNode(block: BlockReader, end: number): MapNode {
  const node: MapNode = { id: 0, tags: {}, timestamp: undefined, lat: 0, lng: 0 };
  let keys = NO_NUMBERS;
  for (let field = block.nextField(end); field; field = block.nextField(end)) {
    if (field === 1) node.id = block.readSVarint();
    else if (field === 2) keys = block.readNumbers(TAGS);
    else if (field === 3) node.tags = block.tags(keys, block.readNumbers(TAGS));
    else if (field === 4) node.timestamp = block.readTimestamp();
    else if (field === 8) node.lat = block.latUnits(block.readSVarint()) / UNITS_PER_DEGREE;
    else if (field === 9) node.lng = block.lngUnits(block.readSVarint()) / UNITS_PER_DEGREE;
  }
  return node;
}

function readWay(block: BlockReader, end: number): MapWay {
  const way: MapWay = { id: 0, tags: {}, timestamp: undefined, nodeIds: [], lats: [], lngs: [] };
  let keys = NO_NUMBERS;
  for (let field = block.nextField(end); field; field = block.nextField(end)) {
    if (field === 1) way.id = block.readVarint(true);
    else if (field === 2) keys = block.readNumbers(TAGS);
    else if (field === 3) way.tags = block.tags(keys, block.readNumbers(TAGS));
    else if (field === 4) way.timestamp = block.readTimestamp();
    else if (field === 8) way.nodeIds = block.readDeltas(NODES);
    else if (field === 9)
      way.lats = block.readDeltas(NODES).map((raw) => degreesWithin(90, block.latUnits(raw)));
    else if (field === 10)
      way.lngs = block.readDeltas(NODES).map((raw) => degreesWithin(180, block.lngUnits(raw)));
  }
  return way;
}

/** Writers mark a missing position with a value out of range. */
function degreesWithin(limit: number, units: number): number {
  return Math.abs(units) <= limit * UNITS_PER_DEGREE ? units / UNITS_PER_DEGREE : Number.NaN;
}

function readRelation(block: BlockReader, end: number): MapRelation {
  const relation: MapRelation = { id: 0, tags: {}, timestamp: undefined, members: [] };
  let [keys, roles, ids, types] = [NO_NUMBERS, NO_NUMBERS, NO_NUMBERS, NO_NUMBERS];
  for (let field = block.nextField(end); field; field = block.nextField(end)) {
    if (field === 1) relation.id = block.readVarint(true);
    else if (field === 2) keys = block.readNumbers(TAGS);
    else if (field === 3) relation.tags = block.tags(keys, block.readNumbers(TAGS));
    else if (field === 4) relation.timestamp = block.readTimestamp();
    else if (field === 8) roles = block.readNumbers(MEMBERS);
    else if (field === 9) ids = block.readDeltas(MEMBERS);
    else if (field === 10) types = block.readNumbers(MEMBERS);
  }
  relation.members = ids.map((id, i): Member => {
    const type = MEMBER_TYPES[types[i] ?? -1];
    if (!type) throw new RangeError("Unknown member type");
    return { type, id, role: block.string(roles[i]) };
  });
  return relation;
}
