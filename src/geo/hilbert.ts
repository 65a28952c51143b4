import type { Point } from "./point.ts";

const SIDE = 2 ** 24;

/** A position's rank along a Hilbert curve over the Earth, so that sorting keeps neighbours together. */
export function hilbertKey({ lat, lng }: Point): number {
  let x = Math.min(SIDE - 1, Math.floor(((lng + 180) / 360) * SIDE));
  let y = Math.min(SIDE - 1, Math.floor(((lat + 90) / 180) * SIDE));
  let key = 0;
  for (let half = SIDE / 2; half >= 1; half >>>= 1) {
    const right = x & half ? 1 : 0;
    const up = y & half ? 1 : 0;
    key = key * 4 + ((3 * right) ^ up);
    if (!up) [x, y] = right ? [~y, ~x] : [y, x];
  }
  return key;
}
