import type { Point } from "./point.ts";

export declare function findCoordinates(
  text: string,
): { point: Point; start: number; end: number } | undefined;
