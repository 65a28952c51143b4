import { availableParallelism } from "node:os";
import type { Onnx } from "../model/cross-encoder.ts";
import { nativeRuntime, wasmRuntime } from "./onnx-runtimes.ts";

/** Loads an ONNX network on a native build of ONNX Runtime, or else on its much slower WebAssembly build. */
export async function openOnnx(path: string): Promise<Onnx<unknown>> {
  const runtime = nativeRuntime() ?? wasmRuntime();
  const session = await runtime.InferenceSession.create(path, {
    intraOpNumThreads: Math.min(2, availableParallelism()),
    // Spinning threads would burn a battery, and slow down badly on a busy machine.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
    logSeverityLevel: 3,
  });
  return { Tensor: runtime.Tensor, session };
}
