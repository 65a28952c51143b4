import { Tokenizer } from "@huggingface/tokenizers";
import type { Encoding } from "./encoder.ts";

const MAX_PIECES = 128;

/** What MiniLM needs of ONNX Runtime, whose native and WebAssembly builds are alike. */
export interface Onnx<Tensor> {
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => Tensor;
  session: { run(inputs: Record<string, Tensor>): Promise<Record<string, { data: unknown }>> };
}

/** Encodes texts one at a time, since int8 results would depend on the rest of a batch. */
export function miniLm<Tensor>(
  tokenizerJson: string,
  { Tensor, session }: Onnx<Tensor>,
): (text: string) => Promise<Encoding> {
  const tokenizer = new Tokenizer({ ...JSON.parse(tokenizerJson), truncation: null, padding: null }, {});
  return async (text) => {
    const { ids, tokens } = tokenizer.encode(text) as { ids: number[]; tokens: string[] };
    for (const list of [ids, tokens]) list.splice(MAX_PIECES - 1, Math.max(0, list.length - MAX_PIECES));
    const tensor = (values: number[]) =>
      new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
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
