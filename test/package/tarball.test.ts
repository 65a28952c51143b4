import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { shippedFile } from "../../src/node/paths.ts";
import { negatingNetwork } from "./negating-network.ts";

// An empty project with what `npm pack` would pack and the declared dependencies, laid out with no network.

const project = mkdtempSync(join(tmpdir(), "godwit-tarball-"));
const installed = join(project, "node_modules/godwit");
const home = join(project, "home");
const manifest = JSON.parse(readFileSync(shippedFile("package.json"), "utf8"));
const QUESTION = "phone number of the Ateneum";
const PHONE = "+3580294500401";

beforeAll(() => {
  mkdirSync(home);
  const listing = execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], {
    cwd: shippedFile("."),
    encoding: "utf8",
    shell: process.platform === "win32",
  });
  const [{ files }] = Object.values<{ files: { path: string }[] }>(JSON.parse(listing));
  for (const { path } of files) cpSync(shippedFile(path), join(installed, path));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(shippedFile(`node_modules/${name}`), link, "junction");
  }
});
afterAll(() => rmSync(project, { recursive: true }));

function node(...args: string[]): string {
  const env = { ...process.env, HOME: home, XDG_CACHE_HOME: home, GODWIT_HOME: home, NODE_PATH: "" };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: project,
    env,
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const godwit = (...args: string[]) => node(join(installed, manifest.bin.godwit), ...args);
const evaluate = (code: string) => node("--input-type=module", "--eval", code).trim();

test("the command answers from the sample", () => {
  expect(godwit("ask", QUESTION)).toContain(PHONE);
  expect(godwit("route", "Ateneum", "Kiasma")).toContain("Kiasma");
  expect(godwit("info")).toContain("OpenStreetMap");
});

test.each([QUESTION, "when does Kiasma close on Sunday", "my tooth hurts", "walk from Ateneum to Kiasma"])(
  "the bundle and the modules give one answer to: %s",
  (question) => {
    const flags = ["--quick", "--json", "--at", "60.17,24.94", "--now", "2026-06-10T12:00:00+03:00"];
    writeFileSync(join(project, "batch.jsonl"), JSON.stringify({ question }));
    const [bundled, plain] = [[question], ["--batch", "batch.jsonl"]].map((asked) => ({
      ...JSON.parse(godwit("ask", ...flags, ...asked)),
      ms: 0,
    }));
    expect(bundled).toEqual(plain);
  },
);

test("V8 takes the stored bytecode", () => {
  const code = `import { loadBundle } from "./node_modules/godwit/dist/cli/bundle/load.js";
    console.log(loadBundle().script.cachedDataRejected);`;
  expect(evaluate(code)).toBe("false");
});

test("the library imports, with types", () => {
  const code = `import { openGodwit } from "godwit";
    import * as core from "godwit/core";
    const godwit = await openGodwit();
    console.log((await godwit.ask("${QUESTION}", { quick: true })).text, core.openGodwit.name);`;
  expect(evaluate(code)).toContain(PHONE);
  writeFileSync(join(project, "use.mts"), `${code}\n// @ts-expect-error\ngodwit.ask(1);`);
  node(
    shippedFile("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "use.mts",
  );
});

test("an ONNX network runs natively, and on a platform with no native build", () => {
  writeFileSync(join(project, "negate.onnx"), negatingNetwork());
  const code = `import { nativeRuntime } from "./node_modules/godwit/dist/node/onnx-runtimes.js";
    import { openOnnx } from "./node_modules/godwit/dist/node/onnx.js";
    const { Tensor, session } = await openOnnx("negate.onnx");
    const { y } = await session.run({ x: new Tensor("int64", BigInt64Array.of(7n), [1]) });
    console.log(nativeRuntime() ? "native" : "wasm", Number(y.data[0]));`;
  expect(evaluate(code)).toBe("native -7");
  // Where ONNX Runtime's telemetry would leave its files.
  expect(readdirSync(home)).toEqual([]);
  rmSync(join(installed, "dist/onnx/bin/napi-v6"), { recursive: true });
  expect(evaluate(code)).toBe("wasm -7");
});
