// One file, so that the engine is built once.

import { beforeAll, describe } from "vitest";
import { CHROMIUM } from "../../browser.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { answering } from "./answering.ts";
import { installing } from "./installing.ts";
import { keeping } from "./keeping.ts";
import { models } from "./models.ts";
import { buildEngine } from "./rig.ts";

describe.skipIf(!CHROMIUM)("the engine in a browser", { timeout: 120_000 }, () => {
  const file = scratchFolder();
  beforeAll(async () => void (await buildEngine(file("app"))));
  for (const suite of [answering, installing, keeping, models]) describe(suite.name, () => suite(file));
});
