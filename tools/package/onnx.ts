// Copies the parts of ONNX Runtime that src/node/onnx-runtimes.ts loads.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { ONNX_FILES } from "../../src/node/onnx-runtimes.ts";
import { shippedFile } from "../../src/node/paths.ts";

const NATIVE_BUILD = `bin/napi-v6/${process.platform}/${process.arch}`;
/** Code for graphics cards that an install script may have fetched, and macOS's second copy of the library. */
const UNUSED = /providers|\.\d+\.\d+\.\d+\.dylib$/;

const pathOf = (name: string) => fileURLToPath(import.meta.resolve(name));

rmSync(shippedFile("dist/onnx"), { recursive: true, force: true });
for (const [name, file] of [
  ["onnxruntime-node", ONNX_FILES.native],
  ["onnxruntime-web", ONNX_FILES.wasm],
] as const) {
  await build({ input: pathOf(name), platform: "node", output: { format: "cjs", exports: "named", file } });
}

const native = `${dirname(pathOf("onnxruntime-node"))}/../${NATIVE_BUILD}`;
if (existsSync(native)) {
  cpSync(native, shippedFile(`dist/onnx/${NATIVE_BUILD}`), {
    recursive: true,
    filter: (path) => !UNUSED.test(basename(path)),
  });
}
cpSync(pathOf("onnxruntime-web/ort-wasm-simd-threaded.mjs"), ONNX_FILES.wasmLoader);
mkdirSync(dirname(ONNX_FILES.wasmBinary), { recursive: true });
writeFileSync(
  ONNX_FILES.wasmBinary,
  gzipSync(readFileSync(pathOf("onnxruntime-web/ort-wasm-simd-threaded.wasm"))),
);
