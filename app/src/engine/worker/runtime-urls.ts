import modelRuntime from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import compatibleRuntime from "@wllama/wllama-compat/wasm/wllama.wasm?url";
import encoderRuntime from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";

function hasMemory64(): boolean {
  // A module that declares one 64-bit memory.
  return WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 0));
}

/** Safari lacks what wllama's main build needs. */
export const NEEDS_COMPATIBLE_BUILD = !("Suspending" in WebAssembly && hasMemory64());
export const MODEL_RUNTIME = NEEDS_COMPATIBLE_BUILD ? compatibleRuntime : modelRuntime;
export const ENCODER_RUNTIME = encoderRuntime;
