import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type * as Runtime from "onnxruntime-node";
import { shippedFile } from "./paths.ts";

// ONNX Runtime's two packages come to 440 MB, so tools/package/onnx.ts copies the parts that Godwit runs.

export const ONNX_FILES = {
  /** Holds a build for the platform on which Godwit was built, and no other. */
  native: shippedFile("dist/onnx/js/native.cjs"),
  wasm: shippedFile("dist/onnx/js/wasm.cjs"),
  wasmLoader: shippedFile("dist/onnx/js/wasm-loader.mjs"),
  wasmBinary: shippedFile("dist/onnx/bin/runtime.wasm.gz"),
};

const load = createRequire(import.meta.url);

/** `onnxruntime-node` where it is installed, else Godwit's copy. Undefined when neither runs here. */
export function nativeRuntime(): typeof Runtime | undefined {
  // Otherwise the native library stores an id for this device, and queues reports for Microsoft.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  for (const name of ["onnxruntime-node", ONNX_FILES.native]) {
    try {
      return load(name);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "MODULE_NOT_FOUND" && code !== "ERR_DLOPEN_FAILED") throw error;
    }
  }
  return undefined;
}

export function wasmRuntime(): typeof Runtime {
  const runtime: typeof Runtime = load(ONNX_FILES.wasm);
  const { wasm } = runtime.env;
  wasm.wasmPaths = { mjs: pathToFileURL(ONNX_FILES.wasmLoader).href };
  wasm.wasmBinary ??= gunzipSync(readFileSync(ONNX_FILES.wasmBinary));
  wasm.numThreads = 1;
  return runtime;
}
