import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { MAP_PATH, startServices } from "../import/get/services.ts";

/** The server is in this process, so the command must not block it. */
function godwit(...args: string[]) {
  const command = ["--import", "tsx", shippedFile("src/cli/main.ts"), ...args];
  return promisify(execFile)(process.execPath, command).catch((failure) => failure);
}

test("get takes a region from the server to an answered question, and remove takes it away", async () => {
  const { home } = await startServices();
  const { stdout, stderr } = await godwit("get", "liechtenstein", "--elevation");
  expect(stderr).toMatch(
    /^liechtenstein: Liechtenstein .*; a pack likely \d+ kB to \d+ kB\nTo download: \d+ kB\n/,
  );
  expect(stdout).toMatch(/^Installed liechtenstein: \d+ kB, \d+ places and 2 articles/);

  const answer = JSON.parse(
    (await godwit("ask", "--json", "where can I get cardamom buns in Vaduz?")).stdout,
  );
  // Only the guide knows of the buns, and only the map of the ref.
  expect(answer).toMatchObject({ status: "answered", pins: [{ ref: "N10" }] });

  expect((await godwit("get", "--update")).stdout).toBe("liechtenstein: up to date\n");
  writeFileSync(join(home, "packs/broken.godwit"), "not a pack");
  const listing = (await godwit("list")).stdout;
  expect(listing).toMatch(
    /^broken .* is not a Godwit pack.*\nliechtenstein +\d+ kB .*map 2025-03-04, .*elevation\n$/,
  );

  const refusal = await godwit("remove", "broken", "../packs/liechtenstein");
  expect([refusal.code, existsSync(join(home, "packs/broken.godwit"))]).toEqual([1, true]);
  await godwit("remove", "broken", "Liechtenstein", "--downloads");
  expect([(await godwit("list", "--json")).stdout, existsSync(join(home, "downloads/maps"))]).toEqual([
    "[]\n",
    false,
  ]);
}, 180_000);

test("--dry-run shows the plan for a box in the west, and writes nothing", async () => {
  const { home, fetchesOf } = await startServices();
  const { stdout } = await godwit("get", "38.7,-9.2,38.8,-9.1", "liechtenstein", "--dry-run", "--no-guide");
  expect(stdout).toMatch(/^around-lisbon: .*, 8\.7 by 11 km; a pack .*\n.*\nTo download.*\n {2}Portugal map/);
  expect([existsSync(home), fetchesOf(MAP_PATH)]).toEqual([false, []]);
});
