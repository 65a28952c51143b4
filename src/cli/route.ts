import { writeFile } from "node:fs/promises";
import { InvalidArgumentError, Option } from "commander";
import type { RouteRequest } from "../answer/journeys/route-between.ts";
import { GodwitError } from "../base/errors.ts";
import type { Godwit } from "../godwit.ts";
import { toGeoJson, toGpx } from "../route/export.ts";
import { type Grade, MODES } from "../route/route.ts";
import { PositionsCommand, packOption, parsePosition } from "./options.ts";

interface Flags extends RouteRequest {
  pack?: string[];
  json?: boolean;
  gpx?: string;
  geojson?: string;
  batch?: string;
}

function parseGrade(text: string): Grade {
  const grade = /^t?([1-6])$/i.exec(text)?.[1];
  if (!grade) throw new InvalidArgumentError("Give a grade from 1 to 6.");
  return Number(grade) as Grade;
}

async function showRoute(godwit: Godwit, from: string, to: string, flags: Flags): Promise<void> {
  const { json, gpx, geojson } = flags;
  const [result, { routeForTerminal }] = await Promise.all([
    godwit.route(from, to, flags),
    import("./route-terminal.ts"),
  ]);
  const toOutput = gpx === "-" || geojson === "-";
  if (json) console.log(JSON.stringify(result));
  if (!result.found) throw new GodwitError(result.message);
  const write = (path: string, text: string) =>
    path === "-" ? process.stdout.write(text) : writeFile(path, text);
  if (gpx) await write(gpx, toGpx(result, `${result.from.name} to ${result.to.name}`));
  if (geojson) await write(geojson, `${JSON.stringify(toGeoJson(result))}\n`);
  if (!json && !toOutput) console.log(routeForTerminal(result));
}

async function route(from: string | undefined, to: string | undefined, flags: Flags): Promise<void> {
  const { pack, batch, json, gpx, geojson } = flags;
  if (batch && (from !== undefined || gpx || geojson))
    throw new GodwitError("--batch takes its ends from the file, and writes neither GPX nor GeoJSON.");
  if (!batch && to === undefined)
    throw new GodwitError('Give a start and a destination, as in: godwit route "Town Hall" 47.14,9.52');
  if ([json, gpx === "-", geojson === "-"].filter(Boolean).length > 1)
    throw new GodwitError("Only one of --json, --gpx - and --geojson - can use standard output.");
  const { openGodwit } = await import("../node/open.ts");
  const godwit = await openGodwit({ packs: pack, onNotice: console.error });
  try {
    if (batch) {
      const [{ runBatch }, { routeRow }] = await Promise.all([
        import("./batch.ts"),
        import("./route-row.ts"),
      ]);
      await runBatch(batch, (row) => routeRow(godwit, row, flags));
    } else await showRoute(godwit, from as string, to as string, flags);
  } finally {
    godwit.close();
  }
}

export const routeCommand = new PositionsCommand("route")
  .description("find a way on foot, by bicycle or by car")
  .argument("[from]", 'a name, an address, LAT,LNG or "here"')
  .argument("[to]", "the same")
  .addOption(new Option("--mode <mode>", "how to travel").choices(MODES).default("walk"))
  .option("--step-free", "avoid steps, stiles and raised kerbs")
  .option("--max-grade <n>", "the hardest SAC grade, 1 to 6 (default: 3 for a hike, else 1)", parseGrade)
  .option("--at <lat,lng>", "where you are", parsePosition)
  .addOption(packOption())
  .option("--json", "print the route as one line of JSON")
  .option("--gpx <file>", "also write GPX; - is standard output")
  .option("--geojson <file>", "also write GeoJSON; - is standard output")
  .option("--batch <file>", "measure JSON Lines of {from, to, mode}; - is standard input")
  .action(route);
