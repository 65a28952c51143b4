import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Encoder } from "../model/encoder.ts";
import { shippedFile } from "./paths.ts";

/** The reader's files. `GODWIT_READER` names a folder with another, as `godwit-reader` exports it. */
export function readerFiles() {
  const folder = process.env.GODWIT_READER || shippedFile("models/reader");
  return { folder, network: join(folder, "reader.onnx"), tokenizer: join(folder, "tokenizer.json") };
}

/** The reader as a row in the list of models. */
export function readerOnDisk() {
  const { folder, network, tokenizer } = readerFiles();
  const bytes = statSync(network).size + statSync(tokenizer).size;
  return { name: "encoder", format: "onnx", path: folder, bytes };
}

export async function loadReader(): Promise<Encoder> {
  const { network, tokenizer } = readerFiles();
  const [{ CrossEncoder }, { openOnnx }] = await Promise.all([
    import("../model/cross-encoder.ts"),
    import("./onnx.ts"),
  ]);
  return new CrossEncoder(await readFile(tokenizer, "utf8"), await openOnnx(network));
}
