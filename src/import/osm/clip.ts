import { type Geom, intersection, union, xor } from "polyclip-ts";
import { type Box, boxesAround, distanceToBox } from "../../geo/point.ts";
import { type Disc, pointsOf, type Ring, type Shape } from "../../geo/shape.ts";
import { rounded } from "./measure.ts";
import { ringOfBox } from "./rings.ts";

function polygonOf(ring: Ring): Geom {
  return [Array.from(pointsOf(ring), ({ lat, lng }): [number, number] => [lng, lat])];
}

/** The parts of the boxes that lie in any of the outlines, each of which is the rings of a shape. */
export function partsInBoxes(outlines: Ring[][], boxes: Box[]): Ring[] {
  const frame = union([], ...boxes.map((box) => polygonOf(ringOfBox(box))));
  const parts = outlines.map((rings) =>
    xor([], ...rings.map((ring) => intersection(frame, polygonOf(ring)))),
  );
  return union([], ...parts)
    .flat()
    .map((ring) => ring.slice(0, -1).flatMap(([lng, lat]) => [rounded(lat, 5), rounded(lng, 5)]));
}

/** A shape without what lies outside the boxes. A disc that crosses an edge becomes part of a square. */
export function withinBoxes({ rings = [], discs = [] }: Shape, boxes: Box[]): Shape | undefined {
  const squares = ([lat, lng, meters]: Disc) => boxesAround({ lat, lng }, meters);
  const fits = (disc: Disc) =>
    squares(disc).every(([south, west, north, east]) =>
      boxes.some(
        (box) =>
          distanceToBox({ lat: south, lng: west }, box) + distanceToBox({ lat: north, lng: east }, box) === 0,
      ),
    );
  const crossing = discs.filter((disc) => !fits(disc)).map((disc) => squares(disc).map(ringOfBox));
  const [parts, inside] = [partsInBoxes([rings, ...crossing], boxes), discs.filter(fits)];
  if (parts.length + inside.length === 0) return undefined;
  return { ...(parts.length > 0 && { rings: parts }), ...(inside.length > 0 && { discs: inside }) };
}
