import type { Point } from "./point.ts";

export declare function findPlusCode(
  text: string,
): { code: string; start: number; end: number; short: boolean } | undefined;
export declare function decodePlusCode(code: string, near?: Point): Point;
export declare function encodePlusCode(point: Point): string;
