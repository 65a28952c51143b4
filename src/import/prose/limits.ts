import { GodwitError } from "../../base/errors.ts";

// docs/sources.md states these.

/** One page, post or item of a feed. */
export const MAX_TEXT_BYTES = 8_000_000;
export const MAX_FRONT_MATTER = 64_000;
export const MAX_MARKUP_DEPTH = 200;
export const MAX_ELEMENTS = 200_000;
export const MAX_FOLDER_DEPTH = 32;
export const MAX_FILES = 1_000_000;
/** Prose packs to a quarter of its size, and the most repetitive HTML to a fiftieth. */
export const MAX_EXPANSION = 200;
/** Kept in memory at once. All of Wikipedia has millions. */
export const MAX_ENCYCLOPEDIA_ARTICLES = 50_000;
export const MAX_ZIM_ENTRIES = 5_000_000;
export const MAX_ZIM_CLUSTER_BYTES = 64_000_000;

export function overLimit(name: string, has: string, limit: number, unit: string): GodwitError {
  return new GodwitError(`${name} ${has} ${limit.toLocaleString("en")} ${unit}, which is the limit.`);
}

export function tooLong(name: string): GodwitError {
  return overLimit(name, "holds a text of more than", MAX_TEXT_BYTES / 1e6, "MB");
}

export function tooDeep(name: string): GodwitError {
  return overLimit(name, "nests its markup more than", MAX_MARKUP_DEPTH, "deep");
}

export function tooManyArticles(name: string): GodwitError {
  const limit = MAX_ENCYCLOPEDIA_ARTICLES.toLocaleString("en");
  return new GodwitError(
    `${name} has more than ${limit} encyclopedia articles to keep, which is the limit; build it with a map, or a smaller one.`,
  );
}

export function damaged(name: string, cause?: unknown): GodwitError {
  if (cause instanceof GodwitError) return cause;
  const { syscall, code } = (cause ?? {}) as NodeJS.ErrnoException;
  const fault = syscall ? `cannot be read (${code})` : "is cut short or damaged; download it again";
  return new GodwitError(`${name} ${fault}.`, { cause });
}
