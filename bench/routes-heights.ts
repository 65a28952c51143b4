import { Command } from "commander";
import { minBy } from "../src/base/collections.ts";
import { distance, type Point } from "../src/geo/point.ts";
import { scanMap } from "../src/import/osm/scan.ts";
import { Router } from "../src/route/router.ts";
import { quantile, withGraphs } from "./routes-common.ts";

interface Landmark extends Point {
  kind: "hut" | "peak";
  height: number;
}

/** A landmark further than this from the route's end is not at the route's height. */
const MAX_GAP = 30;

async function landmarksIn(map: string): Promise<Landmark[]> {
  const landmarks: Landmark[] = [];
  const note = (
    { natural, tourism = "", ele }: Record<string, string>,
    lat = Number.NaN,
    lng = Number.NaN,
  ) => {
    const kind = natural === "peak" ? "peak" : tourism.endsWith("_hut") ? "hut" : undefined;
    const height = Number.parseFloat(ele ?? "");
    if (kind && !Number.isNaN(height + lat)) landmarks.push({ kind, height, lat, lng });
  };
  await scanMap(
    [map],
    [
      {
        node: ({ tags, lat, lng }) => note(tags, lat, lng),
        way: ({ tags, lats, lngs }) => note(tags, lats[0], lngs[0]),
      },
    ],
  );
  return landmarks;
}

function summarise(errors: number[]) {
  const sizes = errors.map(Math.abs);
  const [bias, median, ninetieth] = [quantile(errors, 0.5), quantile(sizes, 0.5), quantile(sizes, 0.9)].map(
    Math.round,
  );
  return { count: errors.length, bias, median, ninetieth };
}

await new Command("routes-heights")
  .description("Compares routes' heights with the ele tags of huts and peaks, in metres.")
  .argument("<map>")
  .argument("<elevation...>")
  .action(async (map: string, elevation: string[]) => {
    const landmarks = await landmarksIn(map);
    withGraphs([map], elevation, (built) => {
      const router = new Router(built.map(({ pack }) => pack));
      const climb = (from: Point, to: Point) => {
        const route = router.route(from, to, { mode: "hike", maxGrade: 6 });
        return route.found && Math.max(route.startGap, route.endGap) <= MAX_GAP ? route.climb : undefined;
      };
      const onPaths = landmarks.filter((landmark) => climb(landmark, landmark));
      const [huts, peaks] = ["hut", "peak"].map((kind) => onPaths.filter((each) => each.kind === kind)) as [
        Landmark[],
        Landmark[],
      ];
      const heightError = (landmark: Landmark) =>
        (climb(landmark, landmark)?.highest as number) - landmark.height;
      const hikes = peaks.flatMap((peak) => {
        const hut = minBy(huts, (each) => distance(each, peak));
        const heights = hut && climb(hut, peak);
        return heights ? [{ ...heights, tagged: peak.height - hut.height }] : [];
      });
      // Tags give only the net rise, which is the ascent too where the way hardly dips.
      const steady = hikes.filter(({ ascent, descent }) => descent < ascent / 10);
      console.table({
        "height of huts": summarise(huts.map(heightError)),
        "height of peaks": summarise(peaks.map(heightError)),
        "net rise, nearest hut to peak": summarise(
          hikes.map(({ ascent, descent, tagged }) => ascent - descent - tagged),
        ),
        "ascent, on steady climbs": summarise(steady.map(({ ascent, tagged }) => ascent - tagged)),
      });
    });
  })
  .parseAsync();
