import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { type ConvertOptions, convertModel } from "../../../src/node/models/convert.ts";
import { scratchFolder } from "../../import/scratch.ts";

const file = scratchFolder();

beforeAll(() => {
  for (const folder of ["home/models/.tools/converter", "Tuned", "out"])
    mkdirSync(file(folder), { recursive: true });
  file("Tuned/config.json", '{"model_type": "qwen3_5_text"}');
  file("Tuned/model.safetensors", "");
  vi.stubEnv("GODWIT_HOME", file("home"));
  vi.stubEnv("PATH", file("out"));
});
afterAll(() => vi.unstubAllEnvs());

/** Node stands in for Python, and the script for llama.cpp's converter. `.ci/models.sh` runs the real ones. */
function convertWith(script: string, options: Partial<ConvertOptions> = {}) {
  const writesItsArguments = 'require("fs").writeFileSync(process.argv[4], process.argv.slice(5).join(" "));';
  file("home/models/.tools/converter/convert_hf_to_gguf.py", writesItsArguments + script);
  return convertModel(file("Tuned"), { precision: "f16", python: process.execPath, ...options });
}

test("stores the result under the folder's name, leaving out Qwen's draft head", async () => {
  const progress = vi.fn();
  const path = await convertWith('console.error("Writing:  40%|");', { progress });
  expect([path, readFileSync(path, "utf8")]).toEqual([
    file("home/models/tuned-f16.gguf"),
    "--outtype f16 --no-mtp",
  ]);
  expect(progress).toHaveBeenCalledWith("Converting", 40, 100);
});

test("a failure gives the converter's reason and keeps the earlier file", async () => {
  const output = file("out/model.gguf", "earlier");
  const failsWith = (line: string) =>
    convertWith(`console.error("Traceback\\n${line}"); process.exit(1);`, { output });
  await expect(failsWith("Model Odd is not supported")).rejects.toThrow("(Model Odd is not supported)");
  await expect(failsWith("No module named 'torch'")).rejects.toThrow(/give --python a Python with torch/);
  expect([readdirSync(file("out")), readFileSync(output, "utf8")]).toEqual([["model.gguf"], "earlier"]);
});

test("what cannot work is refused with its remedy", async () => {
  await expect(convertWith("", { precision: "q4_k_m" })).rejects.toThrow(/needs llama.cpp's llama-quantize/);
  await expect(convertWith("", { output: file("Tuned/model.safetensors") })).rejects.toThrow(
    /ending in \.gguf/,
  );
  await expect(convertWith("", { python: file("no-python") })).rejects.toThrow(/could not be started/);
  await expect(convertWith("", { python: undefined })).rejects.toThrow(
    /install micromamba, or give --python/,
  );
  await expect(convertModel(file("out"), { precision: "f16" })).rejects.toThrow(/no config.json/);
  await expect(convertModel(file("none"), { precision: "f16" })).rejects.toThrow(/neither a folder nor/);
});
