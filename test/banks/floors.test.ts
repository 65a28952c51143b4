import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { scratchFolder } from "../import/scratch.ts";

// GODWIT_TEST_PACKS names a folder filled by tools/build-bank-packs.ts. Raise a floor when its score rises.

const packs = process.env.GODWIT_TEST_PACKS ?? "";
const shared = (name: string) => shippedFile(`../shared/banks/${name}.jsonl`);
const own = (name: string) => shippedFile(`banks/${name}.jsonl`);
const pack = (name: string) => ["--pack", join(packs, `${name}.godwit`)];
const regions = ["--pack-dir", packs];

const RUNS = {
  "world-dev": [
    [shared("world-dev"), ...pack("world")],
    { right: 0.86, firstPin: 0.9, reach: 0.95, trust: 0.93, confident: 0.77, unknownAndAbsent: 0.8 },
  ],
  "a held-out voice": [[own("reader-held-out-voice"), ...pack("world")], { right: 0.66 }],
  "world-dev, quick": [[shared("world-dev"), ...pack("world"), "--quick"], { right: 0.76, firstPin: 0.83 }],
  "map-dev": [
    [shared("map-dev"), ...regions],
    { right: 0.93, trust: 0.95, confident: 0.9, unknownAndAbsent: 0.9 },
  ],
  "map-dev with the world pack": [[shared("map-dev"), ...regions, ...pack("world")], { right: 0.92 }],
  "phrasing-dev": [[shared("phrasing-dev"), ...pack("phrasing")], { right: 0.97 }],
  "follow-ups": [[own("follow-ups"), ...regions], { right: 0.94 }],
  voices: [[own("voices"), ...regions], { right: 0.91, trust: 0.94 }],
  journeys: [[own("journeys"), ...regions], { right: 0.85 }],
};

async function evaluate(args: string[], output: string) {
  const command = [shippedFile("dist/cli/main.js"), "eval", ...args, "-o", output, "--json"];
  return JSON.parse((await promisify(execFile)(process.execPath, command)).stdout);
}

describe.skipIf(!packs)("real banks keep their scores", () => {
  const file = scratchFolder();

  test.each(Object.entries(RUNS))(
    "%s",
    async (name, [args, floors]) => {
      const { overall } = await evaluate(args, file(name));
      expect(overall.failed).toBe(0);
      for (const [measure, floor] of Object.entries({ grounded: 0.99, ...floors }))
        expect.soft(overall[measure].share, measure).toBeGreaterThanOrEqual(floor);
    },
    900_000,
  );

  // A place that was never found in the text is in no pack, and here that is a miss like any other.
  test.each([
    ["prose", 0.8],
    ["prose-fresh", 0.66],
  ])(
    "%s",
    async (name, floor) => {
      const { overall, outside } = await evaluate([own(name), ...pack("prose")], file(name));
      const rows = overall.firstPin.of + (outside?.firstPin.of ?? 0);
      expect(overall.firstPin.count / rows).toBeGreaterThanOrEqual(floor);
      expect(overall.grounded.share).toBe(1);
    },
    300_000,
  );
});
