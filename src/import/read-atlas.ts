import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import type { Point } from "../geo/point.ts";
import { distanceToShape } from "../geo/shape.ts";
import { type Atlas, makeAtlas } from "./gazetteer/atlas.ts";
import type { WorldGazetteer } from "./gazetteer/world-gazetteer.ts";
import type { Guide } from "./guide/article.ts";
import type { Inputs } from "./inputs.ts";
import { mayBeNamedIn, shortlist } from "./link/shortlist.ts";
import type { MapData } from "./osm/read-map.ts";

/** The middle of the town that a map is of may lie this far outside it. */
const AROUND_MAP = 25_000;

/** Reads every piece of writing and works out where each is set. A map helps to place it. */
export async function readAtlas(
  { guides: dumps, prose }: Pick<Inputs, "guides" | "prose">,
  world: WorldGazetteer,
  progress?: Progress,
  map?: MapData,
): Promise<Atlas> {
  const coverage = map?.coverage;
  const isWanted = coverage && ((position: Point) => distanceToShape(position, coverage) <= AROUND_MAP);
  const guides: Guide[] = [];
  const taken = new Set<string>();
  // Each reader's libraries take a while to load, so they wait until they are needed.
  for (const path of prose) {
    const { readProse } = await import("./prose/read-prose.ts");
    for (const guide of await readProse(path, { progress, isWanted, taken })) guides.push(guide);
  }
  for (const path of dumps) {
    const { readDump } = await import("./guide/read-dump.ts");
    const guide = await readDump(path, progress, isWanted);
    if (guide.articles.length === 0 && !(isWanted && guide.source.name === "Wikipedia"))
      throw new GodwitError(`${path} holds no articles; use a dump of pages.`);
    guides.push(guide);
  }
  const texts = guides.flatMap(({ articles }) => articles.filter(({ clues }) => clues));
  if (texts.length > 0) {
    const { placeProse } = await import("./prose/place/place-prose.ts");
    const named = map && shortlist(map.places, () => [mayBeNamedIn(texts)], progress);
    placeProse(texts, world, map && { ...map, places: [...(named?.values() ?? [])] }, progress);
  }
  return makeAtlas(guides, world, progress);
}
