import { createReadStream, statSync } from "node:fs";
import { GodwitError } from "../base/errors.ts";

/** The most characters that one line may hold. */
export const MAX_LINE_LENGTH = 1_000_000;

/** Blank lines, comments, and the fences around what was copied from a chat or a document. */
const NOT_A_ROW = /^\s*(?:$|\/\/|```\w*\s*$)/;

/** One line that is not blank, numbered from 1. `error` is a sentence that names the line. */
export type JsonLine = { line: number; value: unknown } | { line: number; error: string };

function openBytes(path: string): AsyncIterable<Uint8Array> {
  if (path === "-") return process.stdin;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new GodwitError(`There is no file at ${path}.`);
  if (stats.isDirectory()) throw new GodwitError(`${path} is a folder, not a JSON Lines file.`);
  return createReadStream(path);
}

/** Lines, as many at a time as have arrived. One that is too long is cut just past the limit, so that it never fills memory. */
async function* linesOf(source: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new GodwitError(`${name} is not UTF-8 text; save it as UTF-8.`, { cause });
    }
  };
  let pending = "";
  for await (const bytes of source) {
    const lines = (pending + decode(bytes)).split(/\r\n|\n|\r(?!$)/);
    pending = (lines.pop() as string).slice(0, MAX_LINE_LENGTH + 2);
    yield lines;
  }
  yield [(pending + decode()).replace(/\r$/, "")];
}

function parseLine(text: string, line: number): JsonLine {
  if (text.length > MAX_LINE_LENGTH) {
    return { line, error: `Line ${line} is longer than ${MAX_LINE_LENGTH.toLocaleString("en")} characters.` };
  }
  try {
    // Trimming also drops the byte order marks inside files that were joined together.
    return { line, value: JSON.parse(text.trim().replace(/},$/, "}")) };
  } catch {
    return { line, error: `Line ${line} is not JSON; write one whole JSON object on each line.` };
  }
}

/** Reads a UTF-8 file, or standard input for "-". A bad line is reported and reading goes on. */
export async function* readJsonLines(path: string): AsyncGenerator<JsonLine> {
  yield* parseJsonLines(openBytes(path), path === "-" ? "Standard input" : path);
}

/** The same for bytes from anywhere, which messages call by `name`. */
export async function* parseJsonLines(
  bytes: AsyncIterable<Uint8Array>,
  name: string,
): AsyncGenerator<JsonLine> {
  let [line, rows] = [0, 0];
  for await (const texts of linesOf(bytes, name)) {
    for (const text of texts) {
      line++;
      if (text.length <= MAX_LINE_LENGTH && NOT_A_ROW.test(text)) continue;
      if (rows++ === 0 && text.trim() === "[")
        throw new GodwitError(`${name} is one JSON array; put a row on each line, as "jq -c '.[]'" does.`);
      yield parseLine(text, line);
    }
  }
}
