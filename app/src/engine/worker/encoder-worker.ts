// The encoder has a thread of its own, so that the map and quick answers never wait for it.

import { expose } from "comlink";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import pLimit from "p-limit";
import { BiEncoder } from "../../../../src/model/bi-encoder.ts";
import { miniLm } from "../../../../src/model/minilm.ts";

const oneAtATime = pLimit(1);
let encoder: BiEncoder;

const calls = {
  async load(runtime: Blob, network: Blob, tokenizer: Blob): Promise<void> {
    env.wasm.wasmBinary = await runtime.arrayBuffer();
    env.wasm.numThreads = 1;
    const session = await InferenceSession.create(await network.arrayBuffer(), { logSeverityLevel: 3 });
    env.wasm.wasmBinary = undefined;
    encoder = new BiEncoder(miniLm<Tensor>(await tokenizer.text(), { Tensor, session }));
  },
  compare: (question: string, text: string) => oneAtATime(() => encoder.compare(question, text)),
};

export type EncoderCalls = typeof calls;
expose(calls);
