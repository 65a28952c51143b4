import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { at, valley } from "../answer/journeys/valley.ts";

const opened = valley();
const SLOW = { timeout: 60_000 };
const pair = (east: number, north: number) => [at(east, north).lat, at(east, north).lng];

function route(args: string[], input?: string) {
  const command = [
    "--import",
    "tsx",
    shippedFile("src/cli/main.ts"),
    "route",
    ...args,
    "--pack",
    opened.pack,
  ];
  return spawnSync(process.execPath, command, { encoding: "utf8", input });
}

test("shows a hike from negative coordinates, and writes it to files", SLOW, () => {
  const [gpx, geojson] = [opened.file("hike.gpx"), opened.file("hike.geojson")];
  const { status, stdout } = route([
    pair(0, 100).join(),
    "Falcon Peak",
    "--mode",
    "hike",
    "--gpx",
    gpx,
    "--geojson",
    geojson,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/3\.4 km, .* on foot, 4\d0 m up.*\n▁.*█.*\nHardest grade: T3.*\n\n +1\. /);
  expect(readFileSync(gpx, "utf8")).toContain("<trkpt");
  expect(JSON.parse(readFileSync(geojson, "utf8")).geometry.type).toBe("LineString");
});

test.each([
  ["Velmora Pavilion", /^godwit: The packs cannot place "Velmora Pavilion"[^\n]*\n$/],
  ["Osprey Castle", /^godwit: No walking route[^\n]*\n$/],
])("fails in one sentence for %s", SLOW, (to, message) => {
  const { status, stdout, stderr } = route([pair(0, 0).join(), to]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});

test("a batch has a line for each row, in order", SLOW, () => {
  const rows = [
    { from: pair(0, 0), to: pair(0, 100), mode: "bike" },
    { from: pair(0, 0), to: pair(1800, -1500) },
    { from: pair(0, 0), to: pair(0, 100), mode: "boat" },
    { from: pair(0, 0), to: pair(500, 0) },
  ];
  const { stdout } = route(["--batch", "-"], rows.map((row) => JSON.stringify(row)).join("\r\n"));
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { meters: expect.closeTo(2_100, -1), seconds: expect.any(Number), ms: expect.any(Number) },
    { error: expect.stringContaining("No walking route") },
    { error: expect.stringContaining('"mode"') },
    { meters: expect.closeTo(500, -1) },
  ]);
});
