import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parsePosition, parseTime } from "../../src/cli/options.ts";
import { shippedFile } from "../../src/node/paths.ts";
import { scratchFolder } from "../import/scratch.ts";

const FIXTURE = shippedFile("test/fixtures/packs/format-1.godwit");
const file = scratchFolder();

function godwit(...args: string[]) {
  const env = { ...process.env, GODWIT_HOME: file("home") };
  return spawnSync(process.execPath, ["--import", "tsx", shippedFile("src/cli/main.ts"), ...args], {
    env,
    encoding: "utf8",
  });
}

test("build reports progress on standard error and a summary on standard output", () => {
  const inputs = ["map.osm", "guide.xml"].map((name) => shippedFile(`test/fixtures/tiny/${name}`));
  const { status, stdout, stderr } = godwit("build", ...inputs, "-o", file("vaduz.godwit"));
  expect(status).toBe(0);
  expect(stderr).toContain("Writing places");
  expect(stdout).toMatch(
    /^Built .*vaduz\.godwit: \d+ kB in .*\nIt holds .*2 articles.*\nLinked 50% of 2 listings/,
  );
});

test("bad input ends with one line and a failing status", () => {
  const { status, stdout, stderr } = godwit("build", file("notes.txt", "hello"), "-o", file("notes.godwit"));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^godwit: .*notes\.txt is not an OpenStreetMap extract.*\n$/);
});

test("info describes the installed packs in words", () => {
  mkdirSync(file("home/packs"), { recursive: true });
  copyFileSync(FIXTURE, file("home/packs/tiny.godwit"));
  file("home/packs/notes.txt", "not a pack");
  const { stdout } = godwit("info");
  expect(stdout).toMatch(/Coverage: .* km around Vaduz in Liechtenstein/);
  expect(stdout).toMatch(/pages +v1 +\d+ kB +2 articles/);
  expect(stdout).toContain("2025-03-04: © OpenStreetMap contributors (ODbL 1.0)");
});

test("info --json lists every pack named, either way", () => {
  const facts = JSON.parse(godwit("info", "--json", "--pack", FIXTURE, "--pack", FIXTURE, FIXTURE).stdout);
  expect(facts).toHaveLength(3);
  expect(facts[0]).toMatchObject({
    format: 1,
    layers: expect.arrayContaining([expect.objectContaining({ name: "graph" })]),
  });
});

test("--at takes a latitude and a longitude on Earth", () => {
  expect(parsePosition("-33.86, 151.2")).toEqual({ lat: -33.86, lng: 151.2 });
  for (const text of ["", "60.17", "151.2,-33.86", "60,17,24,94", "Helsinki"]) {
    expect(() => parsePosition(text)).toThrow(/latitude/);
  }
});

test("--now takes only real ISO times", () => {
  expect(parseTime("2026-06-01T18:30+03:00").toISOString()).toBe("2026-06-01T15:30:00.000Z");
  for (const text of ["tomorrow", "01/02/2026", "2026-02-30T10:00Z", "2026-06-01T25:00Z"]) {
    expect(() => parseTime(text)).toThrow(/ISO 8601/);
  }
});
