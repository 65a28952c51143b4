import type { Box, Point } from "../../../../src/geo/point.ts";

export function cornersOf([south, west, north, east]: Box): Point[] {
  return [
    { lat: south, lng: west },
    { lat: north, lng: east },
  ];
}
