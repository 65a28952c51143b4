import { type Part, type Path, signedArea } from "../../pack/map/geometry.ts";
import { Closing } from "./closing.ts";
import { countInside, endsMeet, insideAny, nest, pointsWhere } from "./paths.ts";
import type { Stretch, Window } from "./window.ts";

/** Fewer buildings and roads than this say too little about where the land is. */
const ENOUGH_EVIDENCE = 10;
const SAMPLED_ISLANDS = 200;

/**
 * The land in a window whose other parts are sea, or undefined when it is all land.
 * `coasts` have the land on their left. `dry` lists points that are known to be on land.
 */
export function landIn(window: Window, coasts: Path[], dry: Path): Part[] | undefined {
  const whole: Path[] = [];
  const cut: Stretch[] = [];
  for (const stretch of coasts.flatMap((coast) => window.stretchesOf(coast))) {
    if (!stretch.start && endsMeet(stretch.path)) whole.push(stretch.path.slice(0, -2));
    else cut.push(stretch);
  }
  const evidence = pointsWhere(dry, (x, y) => window.holds(x, y));
  const known = evidence.length / 2;
  const closed = new Closing(window, cut, true).leftRings();
  const isLand = (ring: Path) => signedArea(ring) < 0;
  const islands = whole.filter(isLand);
  const stride = Math.ceil(islands.length / SAMPLED_ISLANDS);
  const shores = islands.flatMap((island, at) => (at % stride === 0 ? island.slice(0, 2) : []));
  const onIslands = pointsWhere(evidence, insideAny(islands));
  // A scrap of a neighbour's coast can close the wrong way round, taking in the sea with its islands.
  const isScrap = (ring: Path) =>
    countInside([ring], shores) > 0 && countInside([ring], onIslands) >= countInside([ring], evidence) / 2;
  const land = [...islands, ...closed.filter((ring) => isLand(ring) && !isScrap(ring))];
  const inlandSeas = whole.filter((ring) => !isLand(ring));
  if (land.length === 0 && inlandSeas.length === 0) return undefined;
  // A coast that puts the town under water is wrong, or the mainland's is missing.
  const isTrusted = land.length > 0 && (known < ENOUGH_EVIDENCE || countInside(land, evidence) >= known / 2);
  if (inlandSeas.length === 0) return isTrusted ? land.map((ring) => [ring]) : undefined;
  const isSeaInLand = !isTrusted || countInside(land, (inlandSeas[0] as Path).slice(0, 2)) === 0;
  return nest(isSeaInLand && closed.length === 0 ? [window.ring, ...land] : land, inlandSeas);
}
