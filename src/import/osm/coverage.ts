import { sumBy } from "../../base/collections.ts";
import { type Box, boxOf, distanceToBox, isInBox, type Point } from "../../geo/point.ts";
import { type Disc, insideRings, type Ring, type Shape } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { clustersOf, groupBy } from "./clusters.ts";
import type { MapNode, MapRelation, MapVisitor, MapWay } from "./elements.ts";
import { IdSet } from "./id-set.ts";
import { boxOfLines, centerOf, diagonalOf, joinBoxes, ringArea, rounded, simplified } from "./measure.ts";
import { Cells, Raster } from "./raster.ts";
import { ringOfBox } from "./rings.ts";

/** Nodes with these keys stand alone, so they were not drawn into the extract by a long way. */
const STANDALONE_KEYS = new Set([
  "amenity",
  "shop",
  "tourism",
  "leisure",
  "craft",
  "office",
  "natural",
  "historic",
  "place",
  "addr:housenumber",
]);
const ON_WAYS = /^(?:ferry_terminal|parking_entrance|information|saddle|boundary_stone)$/;
/** A way this short, in degrees, lies in the extract's area or at its very edge. */
const SHORT_WAY = 0.002;

/** Below this many cells a map is a sketch, in which every object counts. */
const FEW = 50;
/** Clusters are found on a grid of this many degrees; data further apart than the gap is another patch. */
const COARSE_CELL = 0.02;
const PATCH_GAP_METERS = 3000;
const RASTER_SIDE = 160;
const SMALLEST_DISC_METERS = 500;
/** A header's box is believed when the data fills this share of it. */
const FULL_BOX = 0.85;

interface Patch extends Point {
  box: Box;
  points: Point[];
}

/**
 * Finds where a map is complete, from the objects that can only be in the file because they lie in its area:
 * short ways and standalone nodes that belong to no relation.
 */
export class CoverageFinder implements MapVisitor {
  readonly #memberNodes = new IdSet();
  readonly #memberWays = new IdSet();
  readonly #sure = new Cells();
  /** For a map with no such object at all. */
  readonly #any = new Cells();

  relation({ members }: MapRelation): void {
    for (const { type, id } of members) {
      if (type !== "relation") (type === "node" ? this.#memberNodes : this.#memberWays).add(id);
    }
  }

  node({ id, tags, lat, lng }: MapNode): void {
    let standsAlone = false;
    for (const key in tags) standsAlone ||= STANDALONE_KEYS.has(key) && !ON_WAYS.test(tags[key] as string);
    if (standsAlone && !this.#memberNodes.has(id)) this.#sure.add(lat, lng);
    else if (this.#sure.size < FEW) this.#any.add(lat, lng);
  }

  way({ id, lats, lngs }: MapWay): void {
    const [lat, lng] = [lats[0] as number, lngs[0] as number];
    let isShort = lats.length > 0 && !this.#memberWays.has(id);
    for (let i = 0; isShort && i < lats.length; i++) {
      isShort = Math.abs((lats[i] as number) - lat) + Math.abs((lngs[i] as number) - lng) < SHORT_WAY;
    }
    if (isShort) this.#sure.add(lat, lng);
    else if (this.#sure.size < FEW) {
      for (const [i, each] of lats.entries()) if (!Number.isNaN(each)) this.#any.add(each, lngs[i] as number);
    }
  }

  /** `headers` are the files' own boxes, when every file has one. */
  shape(headers: Box[], areas: Area[]): Shape | undefined {
    const all = this.#sure.size < FEW ? [...this.#sure.points(), ...this.#any.points()] : this.#sure.points();
    if (all.length === 0) return undefined;
    const within = (box: Box) => (point: Point) => distanceToBox(point, box) <= this.#sure.meters;
    const inHeaders = all.filter((point) => headers.some((box) => within(box)(point)));
    // A box that leaves out much of the data is left over from some other file.
    const boxes = inHeaders.length >= all.length * 0.75 ? headers : [];
    const points = boxes.length > 0 ? inHeaders : all;

    const borders = areas.flatMap(({ kind, shape: { rings } }) =>
      (kind === "country" || kind === "region") && rings && isCutAlong(rings, boxes, points) ? [rings] : [],
    );
    const shape: Required<Shape> = { rings: [], discs: [] };
    for (const patch of patchesOf(points, borders.map(boxOfLines))) {
      const header = boxes.find((box) => patch.points.every(within(box)));
      const drawn = this.#draw(patch, header, borders);
      shape.rings.push(...(drawn.rings ?? []));
      shape.discs.push(...(drawn.discs ?? []));
    }
    return {
      ...(shape.rings.length > 0 && { rings: shape.rings }),
      ...(shape.discs.length > 0 && { discs: shape.discs }),
    };
  }

  #draw({ box, points }: Patch, header: Box | undefined, borders: Ring[][]): Shape {
    const span = diagonalOf(box);
    const headerRing = header && ringOfBox(header);
    const asHeader = { rings: headerRing && [headerRing.map((degrees) => rounded(degrees, 5))] };
    const isSketch = !header && points.length < 2 * FEW && span < PATCH_GAP_METERS;
    if (isSketch || span < 2 * SMALLEST_DISC_METERS) {
      if (header && diagonalOf(header) < 3 * SMALLEST_DISC_METERS && diagonalOf(header) > 0) return asHeader;
      const { lat, lng } = centerOf(box);
      return {
        discs: [[rounded(lat, 5), rounded(lng, 5), Math.round(span / 2 + SMALLEST_DISC_METERS)] as Disc],
      };
    }
    const cell = Math.max(this.#sure.meters, span / RASTER_SIDE);
    // Parks, rivers and hills between mapped things are covered too, and are wider in a wider map.
    const reach = Math.max(2, Math.round(Math.min(10_000, Math.max(400, span / 8)) / cell));
    const raster = new Raster(box, cell, reach + 3);
    for (const point of points) raster.mark(point);
    raster.spread(1, reach);
    raster.fillHoles();
    raster.spread(0, reach);
    for (const rings of borders) if (isInBox(centerOf(boxOfLines(rings)), box)) raster.paint(rings);
    raster.spread(1, 1);
    const limit = header ?? [-90, -180, 90, 180];
    const clamp = (degrees: number, index: number) =>
      Math.min(limit[2 + (index % 2)] as number, Math.max(limit[index % 2] as number, degrees));
    const rings = raster.outline().map((ring) => ring.map(clamp));
    if (headerRing && sumBy(rings, ringArea) >= FULL_BOX * ringArea(headerRing)) return asHeader;
    return { rings: simplified(rings, cell * 0.7) };
  }
}

/** Whether the extract is of this country or region: the border fits its box and holds most of its data. */
function isCutAlong(rings: Ring[], headers: Box[], points: Point[]): boolean {
  const box = boxOfLines(rings);
  const corners = [
    { lat: box[0], lng: box[1] },
    { lat: box[2], lng: box[3] },
  ];
  const fits = (frame: Box, slack: number) =>
    corners.every((corner) => distanceToBox(corner, frame) <= diagonalOf(box) * slack);
  const frame = headers.find((header) => fits(header, 0.02));
  if (!frame && !(headers.length === 0 && fits(boxOf(points), 0.1))) return false;
  const framed = frame ? points.filter((point) => isInBox(point, frame)) : points;
  const sample = framed.filter((_, index) => index % Math.ceil(framed.length / 300) === 0);
  return (
    sample.length >= FEW && sample.filter((point) => insideRings(rings, point)).length >= sample.length * 0.7
  );
}

/** Groups of points whose boxes lie well apart, so that their outlines can never overlap. */
function patchesOf(points: Point[], borders: Box[]): Patch[] {
  const cellOf = ({ lat, lng }: Point) => Math.floor(lat / COARSE_CELL) * 1e5 + Math.floor(lng / COARSE_CELL);
  const patchOf = (box: Box, members: Point[]): Patch => ({ ...centerOf(box), box, points: members });
  let patches = [
    ...groupBy(points, cellOf).map((members) => patchOf(boxOf(members), members)),
    ...borders.map((box) => patchOf(box, [])),
  ];
  for (let count = 0; count !== patches.length; ) {
    count = patches.length;
    patches = clustersOf(patches, PATCH_GAP_METERS).map((cluster) =>
      patchOf(
        joinBoxes(cluster.map(({ box }) => box)),
        cluster.flatMap((patch) => patch.points),
      ),
    );
  }
  return patches;
}
