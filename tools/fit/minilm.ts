import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { addScaled, normalized } from "../../src/model/vectors.ts";
import { download } from "../../src/node/download.ts";
import { hubFile } from "../../src/node/models/hub.ts";
import { openOnnx } from "../../src/node/onnx.ts";
import { userFolder } from "../../src/node/paths.ts";

const REPOSITORY = "Xenova/all-MiniLM-L6-v2";
const TOKENIZER = {
  path: "tokenizer.json",
  bytes: 711_661,
  sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};
const NETWORK = {
  path: "onnx/model_quantized.onnx",
  bytes: 22_972_370,
  sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

async function fetched({ path, ...pinned }: typeof NETWORK): Promise<string> {
  const file = join(userFolder("models"), REPOSITORY, path);
  if (!existsSync(file)) await download({ ...hubFile(REPOSITORY, path), ...pinned }, file, () => {});
  return file;
}

/** The model that the lexicon's vectors come from, which is downloaded the first time. */
export async function loadMiniLm() {
  const settings = JSON.parse(readFileSync(await fetched(TOKENIZER), "utf8"));
  const tokenizer = new Tokenizer({ ...settings, truncation: null, padding: null }, {});
  const { Tensor, session } = await openOnnx(await fetched(NETWORK));
  return {
    pieces: Object.keys(settings.model.vocab),
    async vectorOf(word: string): Promise<Float32Array> {
      const { ids } = tokenizer.encode(word);
      const tensor = (values: number[]) =>
        new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
      const outputs = await session.run({
        input_ids: tensor(ids),
        attention_mask: tensor(ids.map(() => 1)),
        token_type_ids: tensor(ids.map(() => 0)),
      });
      const states = outputs.last_hidden_state?.data as Float32Array;
      const sum = new Float32Array(states.length / ids.length);
      for (let at = 0; at < states.length; at += sum.length)
        addScaled(sum, states.subarray(at, at + sum.length), 1);
      return normalized(sum);
    },
  };
}
