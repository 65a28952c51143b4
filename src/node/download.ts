import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { GodwitError } from "../base/errors.ts";

export interface RemoteFile {
  url: string;
  bytes: number;
  sha256: string;
}

/** A connection that is silent for this long has stalled. */
const SILENCE_MS = 60_000;

async function fetchRest({ url, bytes }: RemoteFile, partial: string, onBytes: (done: number) => void) {
  let done = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  if (done >= bytes) return;
  const stall = new AbortController();
  const watchdog = setTimeout(() => stall.abort(new Error("the connection stalled")), SILENCE_MS);
  try {
    const response = await fetch(url, {
      headers: done ? { range: `bytes=${done}-` } : {},
      signal: stall.signal,
    });
    const { body, status } = response;
    if (!response.ok || !body) throw new Error(`the server answered ${status}`);
    if (status !== 206) done = 0;
    const file = createWriteStream(partial, { flags: done ? "a" : "w" });
    await pipeline(async function* () {
      for await (const chunk of body) {
        watchdog.refresh();
        done += chunk.length;
        onBytes(done);
        yield chunk;
      }
    }, file);
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new GodwitError(`Could not download ${url} (${message}); run the command again to resume.`);
  } finally {
    clearTimeout(watchdog);
  }
}

/** Downloads a file of known contents, resuming an earlier try. The path appears only when it is whole. */
export async function download(
  file: RemoteFile,
  path: string,
  onBytes: (done: number) => void,
): Promise<void> {
  const partial = `${path}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  await fetchRest(file, partial, onBytes);
  const hash = createHash("sha256");
  await pipeline(createReadStream(partial), hash);
  if (hash.digest("hex") !== file.sha256) {
    rmSync(partial);
    throw new GodwitError(`${file.url} did not have the expected contents; run the command again.`);
  }
  renameSync(partial, path);
}
