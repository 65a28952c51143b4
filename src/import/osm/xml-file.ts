import { createReadStream } from "node:fs";
import { PassThrough, pipeline } from "node:stream";
import { constants, createGunzip, deflateRawSync, inflateRawSync } from "node:zlib";
import { SaxesParser } from "saxes";
import { GodwitError } from "../../base/errors.ts";
import { isOnEarth, type Point } from "../../geo/point.ts";
import { createBunzip, requireLikelyGrowth } from "../bzip2.ts";
import type { MapNode, MapRelation, MapWay, Member } from "./elements.ts";
import { requireWithin } from "./limits.ts";
import { batchOf, hasTags, type MapFile } from "./map-file.ts";
import { damagedFile, historyFile, notAMap, refusalOf } from "./refusals.ts";

export type Compression = "gzip" | "bzip2" | "none";
type Attributes = Record<string, string | undefined>;

const BATCH_SIZE = 8000;
/** Editors number new objects from -1 in every file, so each file gets its own range of that size. */
const NEW_IDS_PER_FILE = 1e12;

/** Parses OSM XML once, in any order, and keeps it as compressed blocks for the passes that follow. */
export async function openXml(
  path: string,
  options: { compression: Compression; fileNumber: number; onBytes: (bytes: number) => void },
): Promise<MapFile> {
  const reader = new XmlReader(path, options.fileNumber);
  const parser = new SaxesParser({ position: false, xmlns: false });
  // The parser holds every open element, and all that it has read since the last tag.
  let [depth, characters, lastTagAt] = [0, 0, 0];
  parser.on("opentag", ({ name, attributes }) => {
    lastTagAt = characters;
    reader.open(name, attributes);
    requireWithin("levels of nested XML", ++depth);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    reader.close(name);
  });
  parser.on("text", (text) => reader.hear(text));
  const source = createReadStream(path);
  const unpackers = { gzip: () => [createGunzip()], bzip2: () => [createBunzip(path)], none: () => [] };
  const text = new PassThrough({ encoding: "utf8" });
  // A failure in any stage destroys `text`, and so reaches the loop below.
  pipeline([source, ...unpackers[options.compression](), text], () => {});
  try {
    let started = false;
    for await (const chunk of text) {
      const content: string = started ? chunk : chunk.trimStart();
      started ||= content !== "";
      characters += chunk.length;
      parser.write(content);
      requireWithin("characters between two XML tags", characters - lastTagAt);
      requireLikelyGrowth(path, source.bytesRead, characters);
      options.onBytes(source.bytesRead);
    }
    parser.close();
  } catch (error) {
    throw refusalOf(path, error, reader.isMap ? damagedFile : notAMap);
  }
  return reader.finish();
}

/** Records put by as compressed JSON, a small fraction of their size as objects. */
class Spool<T> {
  readonly #blocks: Uint8Array[] = [];
  #pending: T[] = [];

  add(record: T): void {
    if (this.#pending.push(record) >= BATCH_SIZE) this.#flush();
  }

  blocks(): (() => T[])[] {
    if (this.#pending.length > 0) this.#flush();
    return this.#blocks.map((block) => () => JSON.parse(inflateRawSync(block).toString()));
  }

  #flush(): void {
    this.#blocks.push(deflateRawSync(JSON.stringify(this.#pending), { level: constants.Z_BEST_SPEED }));
    this.#pending = [];
  }
}

class XmlReader {
  isMap = false;
  readonly #path: string;
  readonly #fileNumber: number;
  readonly #header: Pick<MapFile, "box" | "timestamp"> = {};
  readonly #nodes = new Spool<MapNode>();
  readonly #relations = new Spool<MapRelation>();
  readonly #taggedWays = new Spool<MapWay>();
  /** Heard last, since Overpass repeats a way without its tags when it is also a member. */
  readonly #bareWays = new Spool<MapWay>();
  readonly #madeUpIds = new Map<string, number>();
  #element = { id: 0, tags: {} as MapNode["tags"], timestamp: undefined as number | undefined };
  #attributes: Attributes = {};
  #nodeIds: number[] = [];
  #members: Member[] = [];
  #center: Point | undefined;
  #tagCount = 0;
  #inElement = false;
  #inRemark = false;
  #elementName = "";

  constructor(path: string, fileNumber: number) {
    this.#path = path;
    this.#fileNumber = fileNumber;
  }

  open(name: string, attributes: Attributes): void {
    if (!this.isMap) this.#openRoot(name, attributes);
    else if (name === "nd") this.#addWayNode(attributes);
    else if (name === "tag") this.#addTag(attributes);
    else if (name === "node" || name === "way" || name === "relation") this.#openElement(name, attributes);
    else if (name === "member") {
      const { type, ref, role = "" } = attributes;
      if (type !== "node" && type !== "way" && type !== "relation") throw damagedFile(this.#path);
      requireWithin("characters in one key, value or role", role.length);
      requireWithin("members in one relation", this.#members.push({ type, id: this.#id(ref), role }));
    } else if (name === "center") this.#center = positionIn(attributes);
    else if (name === "bounds" && !this.#inElement) this.#addBounds(attributes);
    else if (name === "meta") this.#header.timestamp = secondsIn(attributes.osm_base);
    else if (name === "remark") this.#inRemark = true;
  }

  /** Overpass closes a timed-out answer properly, and says so only in a remark. */
  hear(text: string): void {
    if (this.#inRemark && text.includes("runtime error")) {
      throw new GodwitError(`${this.#path} is an unfinished Overpass answer; download a smaller area.`);
    }
  }

  close(name: string): void {
    this.#inRemark = false;
    const member = name === "member" && this.#members.at(-1);
    if (member && this.#nodeIds.length > 0) this.#addBareWay(member.id, this.#nodeIds.splice(0));
    if (name !== this.#elementName) return;
    this.#inElement = false;
    if (this.#attributes.action === "delete") return;
    if (name === "node") {
      const position = positionIn(this.#attributes);
      if (position) this.#nodes.add({ ...this.#element, ...position });
    } else if (name === "way") {
      const nodeIds = this.#center ? [this.#nodeAt(this.#center)] : this.#nodeIds;
      const spool = hasTags(this.#element) ? this.#taggedWays : this.#bareWays;
      spool.add({ ...this.#element, nodeIds, lats: [], lngs: [] });
    } else {
      if (this.#center) {
        const id = this.#nodeAt(this.#center);
        this.#addBareWay(id, [id]);
        this.#members.push({ type: "way", id, role: "" });
      }
      this.#relations.add({ ...this.#element, members: this.#members });
    }
  }

  finish(): MapFile {
    return {
      ...this.#header,
      relations: this.#relations.blocks(),
      nodes: this.#nodes.blocks().map((block) => () => [batchOf(block())]),
      ways: [...this.#taggedWays.blocks(), ...this.#bareWays.blocks()],
      close: () => {},
    };
  }

  #openRoot(name: string, attributes: Attributes): void {
    if (name === "osmChange") {
      throw new GodwitError(
        `${this.#path} holds changes, not a map; apply it to an extract with "osmium apply-changes".`,
      );
    }
    if (name !== "osm") throw notAMap(this.#path);
    this.isMap = true;
    this.#header.timestamp = secondsIn(attributes.timestamp);
  }

  #openElement(name: string, attributes: Attributes): void {
    const before = this.#attributes;
    const repeated = name === this.#elementName && attributes.id === before.id;
    if (attributes.visible === "false" || (repeated && Number(attributes.version) > Number(before.version))) {
      throw historyFile(this.#path);
    }
    this.#element = { id: this.#id(attributes.id), tags: {}, timestamp: secondsIn(attributes.timestamp) };
    this.#elementName = name;
    this.#attributes = attributes;
    this.#tagCount = 0;
    this.#nodeIds = [];
    this.#members = [];
    this.#center = undefined;
    this.#inElement = true;
  }

  #addTag({ k: key, v: value = "" }: Attributes): void {
    if (!this.#inElement || !key) return;
    requireWithin("tags on one object", ++this.#tagCount);
    requireWithin("characters in one key, value or role", Math.max(key.length, value.length));
    this.#element.tags[key] = value;
  }

  /** Overpass can give a position here, with or without the node's id. */
  #addWayNode(attributes: Attributes): void {
    const position = positionIn(attributes);
    if (attributes.ref !== undefined) {
      const id = this.#id(attributes.ref);
      if (position) this.#nodes.add({ id, tags: {}, ...position });
      this.#nodeIds.push(id);
    } else this.#nodeIds.push(position ? this.#nodeAt(position) : 0);
    requireWithin("nodes in one way", this.#nodeIds.length);
  }

  #addBareWay(id: number, nodeIds: number[]): void {
    this.#bareWays.add({ id, tags: {}, nodeIds, lats: [], lngs: [] });
  }

  /** The id of a node made up for a bare position, from the far end of this file's range. */
  #nodeAt(position: Point): number {
    const key = `${position.lat},${position.lng}`;
    let id = this.#madeUpIds.get(key);
    if (id === undefined) {
      id = this.#madeUpIds.size + 1 - (this.#fileNumber + 1) * NEW_IDS_PER_FILE;
      this.#madeUpIds.set(key, id);
      this.#nodes.add({ id, tags: {}, ...position });
    }
    return id;
  }

  #addBounds({ minlat, minlon, maxlat, maxlon }: Attributes): void {
    const low = positionIn({ lat: minlat, lon: minlon });
    const high = positionIn({ lat: maxlat, lon: maxlon });
    if (!low || !high) return;
    const [south, west, north, east] = this.#header.box ?? [90, 180, -90, -180];
    const { min, max } = Math;
    this.#header.box = [min(south, low.lat), min(west, low.lng), max(north, high.lat), max(east, high.lng)];
  }

  #id(text: string | undefined): number {
    const id = Number(text);
    if (!Number.isSafeInteger(id)) throw damagedFile(this.#path);
    return id < 0 ? id - this.#fileNumber * NEW_IDS_PER_FILE : id;
  }
}

function positionIn({ lat, lon }: Attributes): Point | undefined {
  if (!lat || !lon) return undefined;
  const position = { lat: Number(lat), lng: Number(lon) };
  return isOnEarth(position) ? position : undefined;
}

function secondsIn(time: string | undefined): number | undefined {
  return (time && Date.parse(time) / 1000) || undefined;
}
