import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { userFolder } from "../paths.ts";
import { setUpPython, unpackConverter } from "./converter-setup.ts";
import { needsQuantizer, type Precision } from "./precisions.ts";
import { isInstalled, runProgram } from "./programs.ts";
import { isRepositoryName, pullModel } from "./pull.ts";

export interface ConvertOptions {
  precision: Precision;
  /** By default the file goes among the stored models. */
  output?: string;
  /** A Python that has torch and transformers; by default Godwit installs its own. */
  python?: string;
  progress?: Progress;
}

const QUANTIZER = "llama-quantize";

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function checkWeights(folder: string, source: string): void {
  const files = isFolder(folder) ? readdirSync(folder) : [];
  if (files.includes("config.json") && files.some((file) => file.endsWith(".safetensors"))) return;
  throw new GodwitError(`${source} has no config.json with safetensors weights, so it cannot be converted.`);
}

export function checkRequest(source: string, { precision, output }: ConvertOptions): void {
  if (isFolder(source)) checkWeights(source, source);
  else if (!isRepositoryName(source)) {
    throw new GodwitError(`${source} is neither a folder nor a repository named as OWNER/NAME.`);
  }
  if (output && (!/\.gguf$/i.test(output) || isFolder(output))) {
    throw new GodwitError(`The output must be a file ending in .gguf, which ${output} is not.`);
  }
  if (needsQuantizer(precision) && !isInstalled(QUANTIZER)) {
    throw new GodwitError(
      `${precision} needs llama.cpp's ${QUANTIZER} on the PATH; install it, or use q8_0.`,
    );
  }
}

/** Qwen's configuration declares a draft head that fine-tuned weights often lack, and Godwit never uses it. */
function draftHeadFlags(folder: string): string[] {
  const config = readFileSync(join(folder, "config.json"), "utf8");
  return /"model_type":\s*"qwen3_(?:5|next)/.test(config) ? ["--no-mtp"] : [];
}

function explainConverter(reason: string): string {
  return /No module named|could not be started/.test(reason)
    ? `The converter could not run (${reason}); give --python a Python with torch, transformers and sentencepiece, or leave it out.`
    : `llama.cpp could not convert this model (${reason}).`;
}

/** Turns safetensors, in a folder or on the hub, into a GGUF file, and returns its path. */
export async function convertModel(source: string, options: ConvertOptions): Promise<string> {
  const { precision, progress } = options;
  checkRequest(source, options);
  const converter = await unpackConverter(progress);
  const isLocal = isFolder(source);
  const weights = isLocal ? resolve(source) : await pullModel(source, progress);
  checkWeights(weights, source);
  const python = options.python ?? (await setUpPython(converter, progress));
  const name = basename(weights);
  const output = resolve(
    options.output ??
      join(isLocal ? userFolder("models") : weights, `${name.toLowerCase()}-${precision}.gguf`),
  );
  const [converted, quantized] = [`${output}.partial`, `${output}.quantized.partial`];
  mkdirSync(dirname(output), { recursive: true });
  try {
    progress?.("Converting", 0, 100);
    const type = needsQuantizer(precision) ? "auto" : precision;
    const script = join(converter, "convert_hf_to_gguf.py");
    await runProgram(
      [python, script, weights, "--outfile", converted, "--outtype", type, ...draftHeadFlags(weights)],
      explainConverter,
      (text) => {
        const percent = /Writing:\s*(\d+)%/.exec(text)?.[1];
        if (percent) progress?.("Converting", Number(percent), 100);
      },
    );
    if (needsQuantizer(precision)) await quantize(converted, quantized, options);
    renameSync(needsQuantizer(precision) ? quantized : converted, output);
    return output;
  } finally {
    for (const path of [converted, quantized]) rmSync(path, { force: true });
  }
}

function quantize(from: string, to: string, { precision, progress }: ConvertOptions): Promise<void> {
  return runProgram(
    [QUANTIZER, from, to, precision],
    (reason) => `${QUANTIZER} failed (${reason}); a newer llama.cpp may know this model, or use q8_0.`,
    (text) => {
      const [, done, total] = /\[\s*(\d+)\/\s*(\d+)\]/.exec(text) ?? [];
      if (done) progress?.("Quantising", Number(done), Number(total));
    },
  );
}
