// The encoder has a thread of its own, so that the map and quick answers never wait for it.

import { expose } from "comlink";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import pLimit from "p-limit";
import { CrossEncoder } from "../../../../src/model/cross-encoder.ts";
import type { Encoder } from "../../../../src/model/encoder.ts";

const oneAtATime = pLimit(1);
let encoder: Encoder;

const calls = {
  async load(runtime: Blob, network: Blob, tokenizer: Blob): Promise<void> {
    env.wasm.wasmBinary = await runtime.arrayBuffer();
    env.wasm.numThreads = 1;
    const session = await InferenceSession.create(await network.arrayBuffer(), { logSeverityLevel: 3 });
    env.wasm.wasmBinary = undefined;
    encoder = new CrossEncoder<Tensor>(await tokenizer.text(), { Tensor, session });
    // A device may still hold the network of an earlier app, which takes other inputs.
    await encoder.peruse("", "", []);
  },
  peruse: (...input: Parameters<Encoder["peruse"]>) => oneAtATime(() => encoder.peruse(...input)),
};

export type EncoderCalls = typeof calls;
expose(calls);
