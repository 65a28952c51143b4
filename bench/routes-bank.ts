import { basename } from "node:path";
import { Command } from "commander";
import fc from "fast-check";
import { distance, type Point } from "../src/geo/point.ts";
import { scanMap } from "../src/import/osm/scan.ts";
import { askValhalla, type Question } from "./routes-common.ts";

/** How far apart the ends of a journey may be, in metres. */
const SPANS = { walk: [300, 2500], bike: [500, 6000], car: [700, 30_000] } as const;

/** Enough draws to fill every mode on a map whose places are far apart. */
const DRAWS_PER_ROW = 400;

async function namedPlaces(map: string): Promise<Point[]> {
  const places: Point[] = [];
  await scanMap(
    [map],
    [
      {
        node({ tags, lat, lng }) {
          if (tags.name && (tags.amenity || tags.shop || tags.tourism)) places.push({ lat, lng });
        },
      },
    ],
  );
  return places;
}

await new Command("routes-bank")
  .description("Writes a route bank: Valhalla's figures between seeded pairs of named places.")
  .argument("<maps...>", "files named REGION.osm.pbf")
  .requiredOption("--valhalla <python>", "a Python with pyvalhalla")
  .option("--rows <count>", "for each map and mode", Number, 25)
  .option("--seed <number>", "chooses the pairs", Number, 1)
  .action(
    async (maps: string[], { valhalla, rows, seed }: { valhalla: string; rows: number; seed: number }) => {
      for (const map of maps) {
        const places = await namedPlaces(map);
        const index = fc.noBias(fc.nat(places.length - 1));
        const region = basename(map, ".osm.pbf");
        const questions = (["walk", "bike", "car"] as const).flatMap((mode, offset) =>
          fc
            .sample(fc.tuple(index, index), { seed: seed * 3 + offset, numRuns: rows * DRAWS_PER_ROW })
            .map((pair) => pair.map((place) => places[place]) as [Point, Point])
            .filter((pair) => distance(...pair) >= SPANS[mode][0] && distance(...pair) <= SPANS[mode][1])
            .slice(0, rows)
            .map(
              ([from, to]): Question => ({ region, mode, from: [from.lat, from.lng], to: [to.lat, to.lng] }),
            ),
        );
        for (const [i, { meters, seconds }] of askValhalla(valhalla, map, questions).answers.entries()) {
          if (meters) console.log(JSON.stringify({ ...questions[i], meters, seconds }));
        }
      }
    },
  )
  .parseAsync();
