import { GodwitError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import type { Point } from "../geo/point.ts";
import { distanceToShape, type Shape } from "../geo/shape.ts";
import { type Atlas, makeAtlas } from "./gazetteer/atlas.ts";
import type { WorldGazetteer } from "./gazetteer/world-gazetteer.ts";
import type { Guide } from "./guide/article.ts";
import { readDump } from "./guide/read-dump.ts";
import type { Inputs } from "./inputs.ts";

/** The middle of the town that a map is of may lie this far outside it. */
const AROUND_MAP = 25_000;

/** Reads every piece of writing and works out where each is set. `coverage` is the map's, if there is one. */
export async function readAtlas(
  { guides: dumps, prose }: Pick<Inputs, "guides" | "prose">,
  world: WorldGazetteer,
  progress?: Progress,
  coverage?: Shape,
): Promise<Atlas> {
  const isWanted = coverage && ((position: Point) => distanceToShape(position, coverage) <= AROUND_MAP);
  const guides: Guide[] = [];
  // Each reader's libraries take a while to load, so they wait until they are needed.
  for (const path of prose) {
    const { readProse } = await import("./prose/read-prose.ts");
    for (const guide of await readProse(path, progress)) guides.push(guide);
  }
  for (const path of dumps) {
    const guide = await readDump(path, progress, isWanted);
    if (guide.articles.length === 0 && !(isWanted && guide.source.name === "Wikipedia"))
      throw new GodwitError(`${path} holds no articles; use a dump of pages.`);
    guides.push(guide);
  }
  const texts = guides.flatMap(({ articles }) => articles.filter(({ clues }) => clues));
  if (texts.length > 0) (await import("./prose/place/place-prose.ts")).placeProse(texts, world, progress);
  return makeAtlas(guides, world, progress);
}
