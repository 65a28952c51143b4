import { createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { GodwitError } from "../base/errors.ts";
import { Lexicon } from "../model/lexicon.ts";
import { LEXICON } from "../node/paths.ts";
import { checkClaims } from "../verify/claims/check.ts";
import { MAX_EVIDENCE_LENGTH } from "../verify/claims/limits.ts";
import { runBatch } from "./batch.ts";
import { printable } from "./terminal.ts";

const SOURCES = '"sources" must be a list of strings; serialise a JSON source first';
const ROW = z.object(
  { text: z.string('"text" must be a string'), sources: z.array(z.string(SOURCES), SOURCES) },
  'a row must be an object with "text" and "sources"',
);

export async function checkBatch(path: string): Promise<void> {
  const lexicon = new Lexicon(await readFile(LEXICON));
  await runBatch(path, (row) => {
    const { data, error } = ROW.safeParse(row);
    if (!data) throw new GodwitError(`${error.issues[0]?.message}.`);
    return checkClaims(data.text, data.sources, lexicon);
  });
}

/** Reads a file, or standard input for "-", stopping as soon as it is too long to be checked. */
async function readText(path: string): Promise<string> {
  if (path !== "-" && !statSync(path, { throwIfNoEntry: false }))
    throw new GodwitError(`There is no file at ${path}.`);
  if (path !== "-" && statSync(path).isDirectory())
    throw new GodwitError(`${path} is a folder, not a text file.`);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  try {
    for await (const bytes of path === "-" ? process.stdin : createReadStream(path)) {
      text += decoder.decode(bytes, { stream: true });
      if (text.length > MAX_EVIDENCE_LENGTH) return text;
    }
    return text + decoder.decode();
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new GodwitError(`${path === "-" ? "Standard input" : path} is not UTF-8 text; save it as UTF-8.`, {
      cause,
    });
  }
}

/** Prints the verdict on one text, and returns whether it is supported. */
export async function checkText(argument: string, paths: string[], json = false): Promise<boolean> {
  if ([argument, ...paths].filter((each) => each === "-").length > 1)
    throw new GodwitError("Only one of the text and its sources can come from standard input.");
  const text = argument === "-" ? await readText("-") : argument;
  if (!text.trim()) throw new GodwitError("The text is empty, so there is nothing to check.");
  const sources = await Promise.all(paths.map(readText));
  const verdict = checkClaims(text, sources, new Lexicon(await readFile(LEXICON)));
  if (json) console.log(JSON.stringify(verdict));
  else if (verdict.supported) console.log("Supported: every specific that was found stands in the sources.");
  else
    console.log(
      ["Not supported by the sources:", ...verdict.unsupported.map((part) => `  ${printable(part)}`)].join(
        "\n",
      ),
    );
  return verdict.supported;
}
