// Stores V8's bytecode for the bundled commands. V8 compiles a function when it first runs, so questions come first.
// This is plain JavaScript because V8 refuses bytecode that was made under other flags, such as a loader's.
import { readFileSync, rmSync, writeFileSync } from "node:fs";

/** @type {typeof import("../../src/cli/bundle/load.ts")} */
const { BYTECODE, loadBundle } = await import(new URL("../../dist/cli/bundle/load.js", import.meta.url).href);

rmSync(BYTECODE, { force: true });
const { entry, script } = loadBundle();
const godwit = await entry.openGodwit({ packs: ["dist/sample.godwit"] });
for (const line of readFileSync("banks/sample.jsonl", "utf8").trim().split("\n")) {
  const { question, anchor, now } = JSON.parse(line);
  const at = anchor ? { lat: anchor[0], lng: anchor[1] } : undefined;
  await godwit.ask(question, { at, now: now ? new Date(now) : undefined, quick: true });
}
godwit.close();
writeFileSync(BYTECODE, script.createCachedData());
