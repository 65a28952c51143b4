import { existsSync } from "node:fs";
import { join } from "node:path";
import { sumBy } from "../base/collections.ts";
import type { Progress } from "../base/progress.ts";
import { download } from "./download.ts";
import { hubFile } from "./models/hub.ts";
import { userFolder } from "./paths.ts";

export const ENCODER_REPOSITORY = "Xenova/all-MiniLM-L6-v2";

// The ranker's weights were fitted on exactly these files.
export const ENCODER_FILES = {
  tokenizer: {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
  network: {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
};

/** Holds the repository's files under their own paths. `GODWIT_ENCODER` names a folder of the user's. */
export function encoderFolder(): string {
  return process.env.GODWIT_ENCODER || join(userFolder("models"), ENCODER_REPOSITORY);
}

function missingFiles(folder: string) {
  return Object.values(ENCODER_FILES).filter(({ path }) => !existsSync(join(folder, path)));
}

export function hasEncoder(folder = encoderFolder()): boolean {
  return missingFiles(folder).length === 0;
}

/** The encoder as a row in the list of models, or no row. */
export function encoderOnDisk() {
  const bytes = sumBy(Object.values(ENCODER_FILES), (file) => file.bytes);
  return hasEncoder() ? [{ name: "encoder", format: "onnx", path: encoderFolder(), bytes }] : [];
}

/** Fetches whichever of the encoder's files are missing. */
export async function pullEncoder(progress?: Progress, folder = encoderFolder()): Promise<void> {
  for (const { path, bytes, sha256 } of missingFiles(folder)) {
    const file = { ...hubFile(ENCODER_REPOSITORY, path), bytes, sha256 };
    await download(file, join(folder, path), (done) => progress?.(path, done, bytes));
  }
}
