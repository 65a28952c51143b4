import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import onnx from "onnxruntime-node";
import type { Encoding } from "../model/encoder.ts";
import { ENCODER_FILES } from "./encoder-files.ts";

const MAX_PIECES = 128;

/** Loads MiniLM. Texts run one at a time, since int8 results would depend on the rest of a batch. */
export async function loadMiniLm(folder: string): Promise<(text: string) => Promise<Encoding>> {
  const vocabulary = JSON.parse(await readFile(join(folder, ENCODER_FILES.tokenizer.path), "utf8"));
  const tokenizer = new Tokenizer({ ...vocabulary, truncation: null, padding: null }, {});
  const session = await onnx.InferenceSession.create(join(folder, ENCODER_FILES.network.path), {
    intraOpNumThreads: Math.min(2, availableParallelism()),
    // Spinning threads would burn a battery, and slow down badly on a busy machine.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
    logSeverityLevel: 3,
  });
  return async (text) => {
    const { ids, tokens } = tokenizer.encode(text) as { ids: number[]; tokens: string[] };
    for (const list of [ids, tokens]) list.splice(MAX_PIECES - 1, Math.max(0, list.length - MAX_PIECES));
    const tensor = (values: number[]) =>
      new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const outputs = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      token_type_ids: tensor(ids.map(() => 0)),
    });
    const states = outputs.last_hidden_state?.data as Float32Array;
    const width = states.length / ids.length;
    return { pieces: tokens, vectors: ids.map((_, i) => states.subarray(i * width, (i + 1) * width)) };
  };
}
