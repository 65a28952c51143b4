import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchFolder } from "../import/scratch.ts";

const SCRIPT = scratchFolder()(
  "work.mjs",
  `import { getHeapStatistics } from "node:v8";
  import { ranWithLargerHeap } from "${new URL("../../src/cli/larger-heap.ts", import.meta.url)}";
  if (!(await ranWithLargerHeap(2e10))) {
    console.log(process.argv[2], getHeapStatistics().heap_size_limit >= 2e10);
    process.exitCode = 3;
  }`,
);

test.each([
  ["once, with the heap that it needs", "", "porto true\n"],
  ["within a limit that the user set", "--max_old_space_size=500", "porto false\n"],
])("a command runs %s", (_, NODE_OPTIONS, expected) => {
  const options = { env: { ...process.env, NODE_OPTIONS }, encoding: "utf8" } as const;
  const { stdout, status } = spawnSync(process.execPath, ["--import", "tsx", SCRIPT, "porto"], options);
  expect([stdout, status]).toEqual([expected, 3]);
});
