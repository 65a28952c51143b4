import { Command } from "commander";
import { maxBy } from "../src/base/collections.ts";
import { distance, type Point } from "../src/geo/point.ts";
import { scanMap } from "../src/import/osm/scan.ts";
import { Router } from "../src/route/router.ts";
import { cpuMs, quantile, withGraphs } from "./routes-common.ts";

const REPEATS = 15;
const TARGETS = 30;
const MOST_MS = 100;

async function pointsIn(map: string): Promise<{ roads: Point[]; shops: Point[] }> {
  const [roads, shops]: [Point[], Point[]] = [[], []];
  await scanMap(
    [map],
    [
      {
        node: ({ tags, lat, lng }) =>
          void (tags.name && (tags.shop || tags.amenity) && shops.push({ lat, lng })),
        way({ tags, lats: [lat = Number.NaN], lngs: [lng = Number.NaN] }) {
          if (/^(?:primary|secondary)$/.test(tags.highway ?? "") && !Number.isNaN(lat))
            roads.push({ lat, lng });
        },
      },
    ],
  );
  return { roads, shops };
}

function timed(work: () => unknown): number {
  const started = cpuMs();
  work();
  return Math.round((cpuMs() - started) * 10) / 10;
}

await new Command("routes-speed")
  .description(
    "Times the drive between a map's furthest main roads, and walking times to 30 places within 1 km.",
  )
  .argument("<map>")
  .option("--floors", `exit non-zero if the drive takes ${MOST_MS} ms with no tiles cached`)
  .action(async (map: string, { floors }: { floors?: true }) => {
    const { roads, shops } = await pointsIn(map);
    const furthestFrom = (point: Point) => maxBy(roads, (road) => distance(point, road)) as Point;
    let from = furthestFrom(roads[0] as Point);
    let to = furthestFrom(from);
    withGraphs([map], [], (built) => {
      const packs = built.map(({ pack }) => pack);
      const router = new Router(packs);
      const drive = (by: Router) => by.route(from, to, { mode: "car" });
      const median = (work: () => unknown) =>
        quantile(
          Array.from({ length: REPEATS }, () => timed(work)),
          0.5,
        );
      const first = timed(() => drive(router));
      let route = drive(router);
      // At the edge of a small extract, a one-way road may lead only out of it.
      const isFirstTimed = route.found;
      while (!route.found && roads.length > 3) {
        for (const end of [from, to]) roads.splice(roads.indexOf(end), 1);
        from = furthestFrom(roads[0] as Point);
        to = furthestFrom(from);
        route = drive(router);
      }
      if (!route.found) throw new Error(route.message);
      const nearby = shops
        .filter((_, index) => index % Math.ceil(shops.length / 100) === 0)
        .map((center) => ({
          center,
          targets: shops.filter((shop) => distance(center, shop) < 1000).slice(0, TARGETS),
        }))
        .filter(({ targets }) => targets.length === TARGETS)
        .map(({ center, targets }) => timed(() => router.travelTimes(center, targets, { mode: "walk" })));
      const uncached = median(() => drive(new Router(packs)));
      if (floors && uncached >= MOST_MS) process.exitCode = 1;
      console.table({
        "drive, metres": route.meters,
        ...(isFirstTimed && { "drive, first in the process, CPU ms": first }),
        "drive, no tiles cached, CPU ms": uncached,
        "drive, tiles cached, CPU ms": median(() => drive(router)),
        "walking times, median CPU ms": quantile(nearby, 0.5),
      });
    });
  })
  .parseAsync();
