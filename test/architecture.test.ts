import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "../src");
/** Runs unchanged in a browser. */
const CORE =
  "base geo text pack kinds model route search answer verify agent godwit.ts public.ts core.ts".split(" ");
const LAYERS = [...CORE, ..."node import gym serve index.ts cli".split(" ")];
const NODE_ONLY = /^(?:node:|better-sqlite3|onnxruntime-node|node-llama-cpp|commander|env-paths)/;

const layerOf = (path: string) => relative(SOURCE, path).split(sep)[0];
const imports = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) => {
    const path = join(SOURCE, file);
    const found = readFileSync(path, "utf8").matchAll(/(?:\bfrom |\bimport\()"([^"]+)"/g);
    return Array.from(found, ([, target]) => ({ file, layer: layerOf(path), target, path }));
  });

test("every folder has its place in the order", () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(readdirSync(SOURCE).filter((name) => !LAYERS.includes(name))).toEqual([]);
});

test("imports run one way", () => {
  const upward = imports.filter(
    ({ layer, target, path }) =>
      target.startsWith(".") && LAYERS.indexOf(layerOf(join(dirname(path), target))) > LAYERS.indexOf(layer),
  );
  expect(upward.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
});

test("the core imports nothing that only Node has", () => {
  const bound = imports.filter(({ layer, target }) => CORE.includes(layer) && NODE_ONLY.test(target));
  expect(bound.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
});
