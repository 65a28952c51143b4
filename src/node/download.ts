import { createHash } from "node:crypto";
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { GodwitError } from "../base/errors.ts";

/** A file on a server, with whatever is known of its contents. */
export interface RemoteFile {
  url: string;
  headers?: Record<string, string>;
  bytes?: number;
  sha256?: string;
  /** The name that Git gives to these contents. */
  gitSha1?: string;
  /** Tells versions apart when there is no digest. */
  etag?: string;
}

/** A connection that is silent for this long has stalled. */
const SILENCE_MS = 60_000;

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function digestOf(path: string, algorithm: string, prefix = ""): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

async function agreesWith({ bytes, sha256, gitSha1 }: RemoteFile, path: string): Promise<boolean> {
  const size = sizeOf(path);
  if (bytes !== undefined && size !== bytes) return false;
  if (sha256) return sha256 === (await digestOf(path, "sha256"));
  return !gitSha1 || gitSha1 === (await digestOf(path, "sha1", `blob ${size}\0`));
}

/** Whether the path holds this very file, which only a digest can show. */
export async function isDownloaded(file: RemoteFile, path: string): Promise<boolean> {
  return Boolean(file.sha256 ?? file.gitSha1) && existsSync(path) && agreesWith(file, path);
}

async function fetchRest(
  file: RemoteFile,
  partial: string,
  onBytes: (done: number) => void,
  silenceMs: number,
): Promise<void> {
  let done = sizeOf(partial);
  if (done > 0 && file.bytes !== undefined && done >= file.bytes) return;
  const stall = new AbortController();
  const watchdog = setTimeout(() => stall.abort(new Error("the connection stalled")), silenceMs);
  const get = (range?: Record<string, string>) =>
    fetch(file.url, {
      headers: { ...file.headers, ...range, "accept-encoding": "identity" },
      signal: stall.signal,
    });
  try {
    const range = { range: `bytes=${done}-`, ...(file.etag && { "if-range": file.etag }) };
    let response = await get(done ? range : undefined);
    if (response.status === 416) response = await get();
    const { body, status } = response;
    if (!response.ok || !body) throw new Error(`the server answered ${status}`);
    if (status !== 206) done = 0;
    await pipeline(
      async function* () {
        for await (const chunk of body) {
          watchdog.refresh();
          done += chunk.length;
          onBytes(done);
          yield chunk;
        }
      },
      createWriteStream(partial, { flags: done ? "a" : "w" }),
    );
    if (done < (file.bytes ?? 0)) throw new Error("it ended early");
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new GodwitError(`Could not download ${file.url} (${message}); run the command again to resume.`);
  } finally {
    clearTimeout(watchdog);
  }
}

/** Downloads a file, resuming an earlier try at the same contents. The path appears only when it is whole. */
export async function download(
  file: RemoteFile,
  path: string,
  onBytes: (done: number) => void,
  silenceMs = SILENCE_MS,
): Promise<void> {
  const [partial, versionNote] = [`${path}.partial`, `${path}.version.partial`];
  const version = file.sha256 ?? file.gitSha1 ?? file.etag ?? "";
  mkdirSync(dirname(path), { recursive: true });
  const resumable = version && existsSync(versionNote) && readFileSync(versionNote, "utf8") === version;
  if (!resumable) rmSync(partial, { force: true });
  writeFileSync(versionNote, version);
  await fetchRest(file, partial, onBytes, silenceMs);
  const isRight = await agreesWith(file, partial);
  rmSync(versionNote, { force: true });
  if (!isRight) {
    rmSync(partial);
    throw new GodwitError(`${file.url} did not have the expected contents; run the command again.`);
  }
  renameSync(partial, path);
}
