import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Encoding } from "../model/encoder.ts";
import { miniLm } from "../model/minilm.ts";
import { ENCODER_FILES } from "./encoder-files.ts";
import { openOnnx } from "./onnx.ts";

/** Loads MiniLM from a folder that holds the encoder's files. */
export async function loadMiniLm(folder: string): Promise<(text: string) => Promise<Encoding>> {
  const tokenizerJson = await readFile(join(folder, ENCODER_FILES.tokenizer.path), "utf8");
  return miniLm(tokenizerJson, await openOnnx(join(folder, ENCODER_FILES.network.path)));
}
