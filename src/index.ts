// The entry point for Node.

import type { BuildOptions, BuildSummary } from "./import/build.ts";
import type { LanguageModel } from "./model/language/language-model.ts";
import type { ModelOptions } from "./node/models/open-model.ts";

export { type OpenOptions, openGodwit } from "./node/open.ts";
export * from "./public.ts";
export type { BuildOptions, BuildSummary, ModelOptions };

/** Opens a GGUF file, a pulled model or an endpoint's address, for the `model` option of `ask`. */
export async function openModel(spec: string, options?: ModelOptions): Promise<LanguageModel> {
  return (await import("./node/models/open-model.ts")).openModel(spec, options);
}

/** Makes a pack from OpenStreetMap extracts, MediaWiki dumps, other travel writing and elevation tiles. */
export async function buildPack(
  inputs: string[],
  output: string,
  options?: BuildOptions,
): Promise<BuildSummary> {
  // The importers are large, and most programs only ask.
  return (await import("./import/build.ts")).buildPack(inputs, output, options);
}
