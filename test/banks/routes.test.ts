import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";

// The bank's figures are for level ground, so the benchmark builds its own graphs, without heights.

test.skipIf(!process.env.GODWIT_TEST_PACKS)(
  "routes agree with Valhalla's as often as the benchmark's floors demand",
  async () => {
    const [bank, maps] = [shippedFile("../shared/banks/routes-dev.jsonl"), shippedFile("../shared/data/osm")];
    const command = ["--import", "tsx", shippedFile("bench/routes.ts"), bank, "--maps", maps, "--floors"];
    await expect(promisify(execFile)(process.execPath, command)).resolves.toMatchObject({
      stdout: expect.stringMatching(/all +│ 300 /),
    });
  },
  300_000,
);
