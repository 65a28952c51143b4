import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { writePack } from "../../../src/import/pack/writer.ts";
import { scratchFolder } from "../scratch.ts";

const output = scratchFolder()("earlier.godwit", "the earlier pack");

function expectUntouched() {
  expect(readdirSync(dirname(output))).toEqual(["earlier.godwit"]);
  expect(readFileSync(output, "utf8")).toBe("the earlier pack");
}

/** Writes a pack in a process that sends itself a signal at a chosen moment. */
function writeAndSignal(signal: string, moment: "filling" | "sealed") {
  const script = `
    import { writePack } from ${JSON.stringify(new URL("../../../src/import/pack/writer.ts", import.meta.url).href)};
    const [output, signal, moment] = process.argv.slice(1);
    await writePack(output, async (writer) => {
      if (moment === "filling") process.kill(process.pid, signal);
      const seal = writer.seal.bind(writer);
      writer.seal = (meta) => { seal(meta); process.kill(process.pid, signal); };
      return { name: "new", built: "", sources: [] };
    });`;
  return spawnSync(process.execPath, [
    "--import",
    "tsx",
    "--input-type=module",
    "-e",
    script,
    output,
    signal,
    moment,
  ]);
}

test.skipIf(process.platform === "win32").each([
  ["SIGKILL", "filling"],
  ["SIGINT", "sealed"],
  ["SIGTERM", "sealed"],
] as const)("%s when %s ends the process and leaves only the earlier pack", (signal, moment) => {
  expect(writeAndSignal(signal, moment).signal).toBe(signal);
  expectUntouched();
});

test("a full disk is told in a sentence", async () => {
  const filling = writePack(output, async ({ sqlite }) => {
    sqlite.exec("PRAGMA max_page_count = 20; CREATE TABLE big AS SELECT zeroblob(100000)");
    return { name: "new", built: "", sources: [] };
  });
  await expect(filling).rejects.toThrow(/cannot be written .*check for free space/);
  expectUntouched();
});
