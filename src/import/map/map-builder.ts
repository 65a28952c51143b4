import { setImmediate } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import type { Progress } from "../../base/progress.ts";
import type { Shape } from "../../geo/shape.ts";
import { encodeFigures, FINEST_ZOOM, type Figure, type Look } from "../../pack/map/format.ts";
import { areaOf, type Part, type Path, rectOf, reversed, toGrid } from "../../pack/map/geometry.ts";
import { project, zoomShowing } from "../../pack/map/mercator.ts";
import type { Place, StreetNumbers } from "../../pack/records.ts";
import type { MapRelation, MapVisitor, MapWay } from "../osm/elements.ts";
import { MemberWays, wayIdsIn } from "../osm/members.ts";
import { isMultipolygon } from "../osm/outlines.ts";
import { isClosed, type Line, linesOf } from "../osm/rings.ts";
import type { PackWriter } from "../pack/writer.ts";
import { remembering } from "../remember.ts";
import { IdMap } from "../scratch/id-map.ts";
import { JsonLog } from "../scratch/logs.ts";
import { Numbering } from "../scratch/numbering.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { landIn } from "./coast.ts";
import { areasOf } from "./cut-areas.ts";
import { labelOf } from "./labels.ts";
import { areaLook, borderLook, lineLook } from "./looks.ts";
import { windowsOf } from "./offing.ts";
import { stitch } from "./paths.ts";
import { TileStore } from "./tile-store.ts";
import type { Window } from "./window.ts";

const LAND: Look = { layer: "ground", form: "area", kind: "land", minzoom: 0 };
const SEA: Look = { ...LAND, kind: "sea" };
const HOUSE_NUMBER: Look = { layer: "numbers", form: "point", kind: "house", minzoom: 18 };
/** An area is drawn once it would fill a square of this many pixels a side. */
const SMALLEST_PIXELS = 2;
const MOST_DRY_POINTS = 1000;
/** Coordinates hardly repeat, so a longer search for matches saves only 2% of the tiles' size. */
const TILE_DEFLATE_LEVEL = 3;
/** People live in these, so buildings and roads do not tell their outside from their inside. */
const BUILT_UP = new Set(["town", "shops", "works", "campus", "hospital", "reserve"]);

const houseLook = remembering((name: string): Look => ({ ...HOUSE_NUMBER, name }));
const lookAtZooms = remembering(
  (look: Look) => remembering((minzoom: number): Look => ({ ...look, minzoom })),
  1000,
);

/** Hears a map and writes the `map` layer, from which it is drawn. After the scan: `frame`, label, `write`. */
export class MapBuilder implements MapVisitor {
  readonly #tiles = new TileStore();
  readonly #members: MemberWays;
  readonly #multipolygons: JsonLog<{ look: Look; outer: number[]; inner: number[] }>;
  readonly #cutOutlines: { look: Look; lines: Line[] }[] = [];
  readonly #borders = new Map<number, Look>();
  readonly #trails = new IdMap();
  readonly #trailNames = new Numbering();
  readonly #coasts: Path[] = [];
  readonly #frontiers: Path[] = [];
  /** An even sample of where buildings and streets stand. */
  #dry: Path = [];
  #dryStride = 1;
  #drySeen = 0;
  #windows: Window[] = [];
  #base: Figure[] = [];

  constructor(scratch: Scratch) {
    this.#members = new MemberWays(scratch);
    this.#multipolygons = new JsonLog(scratch);
  }

  relation(relation: MapRelation): void {
    const { tags, members } = relation;
    const border = borderLook(tags);
    if (border) {
      for (const id of wayIdsIn(members))
        if (this.#borders.get(id)?.kind !== "country") this.#borders.set(id, border);
    } else if (tags.route === "hiking" || tags.route === "foot") {
      const name = this.#trailNames.add(tags.ref || tags.name || "");
      for (const id of wayIdsIn(members)) if (!this.#trailAlong(id)) this.#trails.set(id, name);
    }
    const look = isMultipolygon(relation) && areaLook(tags, true);
    if (!look) return;
    const waysWith = (isInner: boolean) =>
      wayIdsIn(members.filter(({ role }) => (role === "inner") === isInner));
    this.#multipolygons.add({ look, outer: waysWith(false), inner: waysWith(true) });
    this.#members.want(relation);
  }

  way(way: MapWay): void {
    const { id, tags, nodeIds } = way;
    this.#members.offer(way);
    const isLoop = nodeIds.length > 3 && nodeIds[0] === nodeIds.at(-1);
    const area = isLoop ? areaLook(tags, false) : undefined;
    const line = area ? undefined : lineLook(tags, this.#trailAlong(id));
    const isCoast = tags.natural === "coastline";
    const border = isCoast ? undefined : (this.#borders.get(id) ?? borderLook(tags));
    if (!area && !line && !border && !isCoast) return;

    const lines = linesOf(way).filter(({ length }) => length >= 4);
    const paths = lines.map(project);
    const first = paths[0];
    if (!first) return;
    if (isCoast) this.#coasts.push(...paths);
    if (border?.kind === "country") this.#frontiers.push(...paths);
    if (border && tags.maritime !== "yes" && tags.border_type !== "territorial")
      this.#tiles.add(
        border,
        paths.map((path) => [path]),
      );
    if (line)
      this.#tiles.add(
        line,
        paths.map((path) => [tags.oneway === "-1" ? reversed(path) : path]),
      );
    if (area && isClosed(lines[0] as Line)) this.#addAreas(area, [[first.slice(0, -2)]]);
    else if (area?.layer === "buildings") this.#addAreas(area, [[paths.flat()]]);
    else if (area) this.#cutOutlines.push({ look: area, lines });
    if (area?.layer === "buildings" || (line?.kind === "street" && !line.level)) this.#noteDry(first);
  }

  /** Settles where the map is drawn, and draws the land and outlines whose shapes depend on that. */
  async frame(coverage: Shape, progress?: Progress): Promise<void> {
    const coasts = stitch(this.#coasts.splice(0));
    const windows = windowsOf(coverage, coasts, this.#frontiers);
    this.#windows = windows;
    this.#base = windows.map((window): Figure => {
      const land = landIn(window, coasts, this.#dry);
      this.#tiles.add(LAND, land ?? []);
      return { look: land ? SEA : LAND, parts: toGrid([[window.ring]], "area", 0, 0, 1) };
    });
    await this.#addOutlines(windows, progress);
  }

  labelPlace(place: Place): void {
    const label = labelOf(place);
    if (label) this.#addPoint(label, place.lat, place.lng);
  }

  labelHouses({ numbers }: StreetNumbers): void {
    for (let index = 0; index < numbers.length; index++) {
      const house = numbers[index] as (typeof numbers)[number];
      // A number is listed once for each place that has it, and last for its building.
      if (numbers[index + 1]?.[0] !== house[0]) this.#addPoint(houseLook(house[0]), house[2], house[3]);
    }
  }

  /** Writes the layer, and returns how many tiles it has. */
  async write(writer: PackWriter, progress?: Progress): Promise<number> {
    writer.sqlite.exec("CREATE TABLE map_tiles (tile INTEGER PRIMARY KEY, figures BLOB NOT NULL)");
    const insert = writer.sqlite.prepare("INSERT INTO map_tiles VALUES (?, ?)");
    let count = 0;
    for (const { key, figures, total } of this.#tiles.drain(
      rectOf(this.#windows.flatMap(({ rect }) => rect)),
    )) {
      insert.run(key, deflateRawSync(figures, { level: TILE_DEFLATE_LEVEL }));
      count++;
      progress?.("Drawing the map", count, total);
      if (count % 32 === 0) await setImmediate();
    }
    writer.addLayer("map", count, deflateRawSync(encodeFigures(this.#base)));
    return count;
  }

  close(): void {
    this.#tiles.close();
  }

  async #addOutlines(windows: Window[], progress?: Progress): Promise<void> {
    const add = (look: Look, outer: Line[], inner: Line[]) =>
      this.#addAreas(look, areasOf(outer, inner, windows, BUILT_UP.has(look.kind) ? [] : this.#dry));
    for (const { look, lines } of this.#cutOutlines.splice(0)) add(look, lines, []);
    for (let done = 0; done < this.#multipolygons.length; done++) {
      const { look, outer, inner } = this.#multipolygons.at(done);
      add(look, this.#members.linesOf(outer).lines, this.#members.linesOf(inner).lines);
      progress?.("Outlining lakes and woods", done + 1, this.#multipolygons.length);
      if (done % 256 === 255) await setImmediate();
    }
  }

  /** The name of a walking route that uses a way, which may be empty. */
  #trailAlong(wayId: number): string | undefined {
    const number = this.#trails.get(wayId);
    return number === undefined ? undefined : this.#trailNames.at(number);
  }

  #addAreas(look: Look, parts: Part[]): void {
    for (const part of parts) {
      const seen =
        look.layer === "buildings" ? 0 : zoomShowing(Math.sqrt(Math.abs(areaOf(part))), SMALLEST_PIXELS);
      const minzoom = Math.min(FINEST_ZOOM, Math.max(look.minzoom, seen));
      this.#tiles.add(minzoom === look.minzoom ? look : lookAtZooms(look)(minzoom), [part]);
    }
  }

  #addPoint(look: Look, lat: number, lng: number): void {
    const point = project([lat, lng]) as [number, number];
    if (this.#windows.some((window) => window.holds(point[0], point[1]))) this.#tiles.add(look, [[point]]);
  }

  #noteDry(path: Path): void {
    if (this.#drySeen++ % this.#dryStride !== 0) return;
    this.#dry.push(path[0] as number, path[1] as number);
    if (this.#dry.length < 2 * MOST_DRY_POINTS) return;
    this.#dry = this.#dry.filter((_, i) => i % 4 < 2);
    this.#dryStride *= 2;
  }
}
