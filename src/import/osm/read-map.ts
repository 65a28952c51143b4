import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Progress } from "../../base/progress.ts";
import type { Shape } from "../../geo/shape.ts";
import type { Area, PackSource, Place, StreetNumbers } from "../../pack/records.ts";
import { type RecordList, recordsIn } from "../scratch/record-list.ts";
import { Scratch } from "../scratch/scratch.ts";
import { findAreas } from "./areas.ts";
import { Collector } from "./collector.ts";
import { CoverageFinder } from "./coverage.ts";
import type { Cut } from "./cut.ts";
import type { MapVisitor } from "./elements.ts";
import { FeatureStore } from "./feature-store.ts";
import { Localities } from "./localities.ts";
import { mergeFeatures } from "./merge-batches.ts";
import { Places } from "./places.ts";
import { scanMap } from "./scan.ts";
import { isStop } from "./stop-parts.ts";

/** What a map holds. Places have no town, district, country or time zone yet: those come from `areas`. */
export interface MapData {
  places: RecordList<Place>;
  addresses: RecordList<StreetNumbers>;
  areas: Area[];
  /** The `name:en` of each area that has one, by its ref. */
  englishNames: Map<string, string>;
  /** Where the data is complete. Undefined for a map with nothing in it. */
  coverage: Shape | undefined;
  source: PackSource;
  /** How often each flaw was met, by a phrase such as "ways with missing nodes". */
  problems: Record<string, number>;
}

interface ReadOptions {
  progress?: Progress;
  /** These hear the same scan. */
  visitors?: MapVisitor[];
  cut?: Cut;
}

const STEPS_AFTER_SCAN = 7;

/** `openMap`, for a map whose places and addresses fit in memory. */
export async function readMap(paths: string[], options: ReadOptions = {}) {
  const map = await openMap(paths, new Scratch(Number.POSITIVE_INFINITY), options);
  return { ...map, places: [...recordsIn(map.places)], addresses: [...recordsIn(map.addresses)] };
}

/** Reads OSM files as one map, whose places and addresses can be read until `scratch` is closed. */
export async function openMap(
  paths: string[],
  scratch: Scratch,
  { progress, visitors = [], cut }: ReadOptions = {},
): Promise<MapData> {
  const store = new FeatureStore(scratch);
  const collector = new Collector(store, scratch);
  const coverageFinder = new CoverageFinder();
  const hearers = [collector, coverageFinder, ...visitors];
  const { boxes, date, cutWays } = await scanMap(paths, hearers, progress, cut?.boxes);

  let done = 0;
  const step = async <T>(work: () => T | Promise<T>): Promise<T> => {
    const result = await work();
    progress?.("Finding places", ++done, STEPS_AFTER_SCAN);
    await setImmediate();
    return result;
  };
  await step(() => collector.finish(boxes));
  const { areas, englishNames } = await step(() => takeAreas(collector, store));
  const coverage = await step(async () => {
    const found = coverageFinder.shape(cut || boxes.length >= paths.length ? boxes : [], areas);
    if (!found || !cut) return found;
    // Only a cut needs the clipping library, which is slow to load.
    return cut.coverage ?? (await import("./clip.ts")).withinBoxes(found, cut.boxes);
  });
  const localities = new Localities(areas);
  await step(() => {
    for (const stop of collector.transit.joinStops(collector.stops.splice(0))) store.add(stop);
  });
  await step(() => {
    for (const street of collector.streets.join(localities)) store.add(street);
  });
  await step(() => mergeFeatures(store));
  const places = new Places(store);
  const addresses = await step(() => collector.houseNumbers.list(localities, places, scratch));

  const counts = {
    "ways with missing nodes": cutWays,
    ...collector.problems,
    "house numbers without a street": collector.houseNumbers.withoutStreet,
  };
  const source: PackSource = {
    kind: "map",
    name: `OpenStreetMap (${paths.map((path) => basename(path)).join(", ")})`,
    credit: "© OpenStreetMap contributors",
    license: "ODbL 1.0",
    ...(date && { date }),
  };
  const problems = Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
  return { places: places.list(), addresses, areas, englishNames, coverage, source, problems };
}

/** Finds the areas, and leaves one feature in the store for each. */
function takeAreas({ areaIndexes, boundaries, coasts, stops }: Collector, store: FeatureStore) {
  const indexOf = new Map(areaIndexes.map((index) => [store.at(index), index]));
  const { absorbed, ...found } = findAreas([...indexOf.keys()], boundaries, coasts);
  for (const [feature, index] of indexOf) {
    if (absorbed.has(feature) || isStop(feature)) store.remove(index);
    else store.set(index, feature);
    if (!absorbed.has(feature) && isStop(feature)) stops.push(feature);
  }
  for (const { feature } of boundaries.splice(0)) if (!absorbed.has(feature)) store.add(feature);
  return found;
}
