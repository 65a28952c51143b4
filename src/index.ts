// The entry point for Node.

import type { BuildOptions, BuildSummary } from "./import/build.ts";

export { type ModelOptions, openModel } from "./node/models/open-model.ts";
export { type OpenOptions, openGodwit } from "./node/open.ts";
export * from "./public.ts";
export type { BuildOptions, BuildSummary };

/** Makes a pack from OpenStreetMap extracts, MediaWiki dumps and elevation tiles. */
export async function buildPack(
  inputs: string[],
  output: string,
  options?: BuildOptions,
): Promise<BuildSummary> {
  // The importers are large, and most programs only ask.
  return (await import("./import/build.ts")).buildPack(inputs, output, options);
}
