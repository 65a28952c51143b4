import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import onnx from "onnxruntime-node";
import type { Encoding } from "../model/encoder.ts";
import { miniLm } from "../model/minilm.ts";
import { ENCODER_FILES } from "./encoder-files.ts";

/** Loads MiniLM on the native build of ONNX Runtime. */
export async function loadMiniLm(folder: string): Promise<(text: string) => Promise<Encoding>> {
  const tokenizerJson = await readFile(join(folder, ENCODER_FILES.tokenizer.path), "utf8");
  const session = await onnx.InferenceSession.create(join(folder, ENCODER_FILES.network.path), {
    intraOpNumThreads: Math.min(2, availableParallelism()),
    // Spinning threads would burn a battery, and slow down badly on a busy machine.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
    logSeverityLevel: 3,
  });
  return miniLm(tokenizerJson, { Tensor: onnx.Tensor, session });
}
