import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Progress } from "../../base/progress.ts";
import type { Shape } from "../../geo/shape.ts";
import type { Area, PackSource, Place, StreetNumbers } from "../../pack/records.ts";
import { findAreas } from "./areas.ts";
import { withinBoxes } from "./clip.ts";
import { Collector } from "./collector.ts";
import { CoverageFinder } from "./coverage.ts";
import type { Cut } from "./cut.ts";
import { dayOf } from "./day.ts";
import type { MapVisitor } from "./elements.ts";
import { demoteNamesakeStops, fameOf } from "./fame.ts";
import type { Feature } from "./feature.ts";
import { Localities } from "./localities.ts";
import { diagonalOf, rounded } from "./measure.ts";
import { mergeFeatures } from "./merge.ts";
import { scanMap } from "./scan.ts";
import { isStop } from "./stop-parts.ts";

/** What a map holds. Places have no town, district, country or time zone yet: those come from `areas`. */
export interface MapData {
  places: Place[];
  addresses: StreetNumbers[];
  areas: Area[];
  /** Where the data is complete. Undefined for a map with nothing in it. */
  coverage: Shape | undefined;
  source: PackSource;
  /** How often each flaw was met, by a phrase such as "ways with missing nodes". */
  problems: Record<string, number>;
}

const STEPS_AFTER_SCAN = 6;
/** Anything smaller is as good as a point. */
const SMALLEST_EXTENT = 10;

/** Reads OSM files as one map. `visitors` hear the same scan. */
export async function readMap(
  paths: string[],
  { progress, visitors = [], cut }: { progress?: Progress; visitors?: MapVisitor[]; cut?: Cut } = {},
): Promise<MapData> {
  const collector = new Collector();
  const coverageFinder = new CoverageFinder();
  const hearers = [collector, coverageFinder, ...visitors];
  const { boxes, date, cutWays } = await scanMap(paths, hearers, progress, cut?.boxes);

  let done = 0;
  const step = async <T>(work: () => T): Promise<T> => {
    const result = work();
    progress?.("Finding places", ++done, STEPS_AFTER_SCAN);
    await setImmediate();
    return result;
  };
  await step(() => collector.finish(boxes));
  // One variable, so that each step's features are let go when the next is done with them.
  let { areas, features } = await step(() =>
    findAreas(collector.features.splice(0), collector.boundaries, collector.coasts),
  );
  const coverage = await step(() => {
    const found = coverageFinder.shape(cut || boxes.length >= paths.length ? boxes : [], areas);
    return found && cut ? (cut.coverage ?? withinBoxes(found, cut.boxes)) : found;
  });
  const localities = new Localities(areas);
  features = await step(() => [
    ...features.filter((feature) => !isStop(feature)),
    ...collector.transit.joinStops(features.filter(isStop)),
    ...collector.streets.join(localities),
  ]);
  features = await step(() => mergeFeatures(features));
  const places: Place[] = [];
  for (let feature = features.pop(); feature; feature = features.pop()) places.push(placeOf(feature));
  demoteNamesakeStops(places.reverse());
  const addresses = await step(() => collector.houseNumbers.list(localities, places));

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
  return { places, addresses, areas, coverage, source, problems };
}

function placeOf(feature: Feature): Place {
  const { ref, aliases, name, kinds, tags, lat, lng, box, timestamp, closed, length, lines } = feature;
  const place: Place = { ref, lat: rounded(lat, 6), lng: rounded(lng, 6), kinds, tags, fame: 0 };
  const extent = box ? Number((diagonalOf(box) / 2).toPrecision(2)) : 0;
  const edited = dayOf(timestamp);
  if (name) place.name = name;
  if (edited) place.edited = edited;
  if (extent >= SMALLEST_EXTENT) place.extent = extent;
  if (aliases) place.aliases = aliases;
  if (closed) place.closed = true;
  if (length) place.length = length;
  if (lines) place.lines = lines;
  place.fame = fameOf(place);
  return place;
}
