import { sumBy } from "../../base/collections.ts";
import type { Order } from "./plan.ts";
import type { Supply } from "./stock.ts";

// docs/figures.md has the measurements behind these.

const PACK_PER_MAP_BYTE = { least: 0.87, most: 1.66 };
const PACK_PER_GUIDE_BYTE = 2.8;
const MEMORY_OF_ANY_BUILD = 300e6;
/** Tiled extracts take 3.3. A real country may have more nodes for its size. */
const MEMORY_PER_MAP_BYTE = 4.5;
/** An allowance, not a measurement. */
const MEMORY_PER_GUIDE_BYTE = 25;
/** How far the guess at a cut's share of its extracts may be out, either way. */
const GUESS_FACTOR = 2;

const bytesOf = (supplies: Supply[]) => sumBy(supplies, ({ bytes = 0 }) => bytes);

export function likelyMemory({ state, keptBytes = 0, guide }: Order): number {
  if (state === "current") return 0;
  return MEMORY_OF_ANY_BUILD + MEMORY_PER_MAP_BYTE * keptBytes + MEMORY_PER_GUIDE_BYTE * bytesOf(guide);
}

/** The range in which a pack's size is likely to fall. The least is 0 when only the most is known. */
export function likelyBytes({ recipe, maps, guide, keptBytes }: Order): [least: number, most: number] {
  if (maps.length === 0) return [PACK_PER_GUIDE_BYTE * bytesOf(guide), PACK_PER_GUIDE_BYTE * bytesOf(guide)];
  const slack = recipe.boxes ? GUESS_FACTOR : 1;
  const most = Math.min(bytesOf(maps), (keptBytes ?? Number.POSITIVE_INFINITY) * slack);
  return [(PACK_PER_MAP_BYTE.least * (keptBytes ?? 0)) / slack, PACK_PER_MAP_BYTE.most * most];
}
