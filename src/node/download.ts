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
  md5?: string;
  /** The name that Git gives to these contents. */
  gitSha1?: string;
  /** Tells versions apart when there is no digest. */
  etag?: string;
}

/** A connection that is silent for this long has stalled. */
export const SILENCE_MS = 60_000;

/** A request that failed. With no `response`, the connection is at fault. */
export class RequestError extends GodwitError {
  readonly response: Pick<Response, "status" | "headers"> | undefined;

  constructor(message: string, response?: Response) {
    super(message);
    this.response = response;
  }
}

/** A whole file came, but not the one described. */
export class WrongContents extends GodwitError {}

/** What went wrong, from under the "fetch failed" that hides it. */
export function reasonOf(error: unknown): string {
  const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return message || String(code);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function digestOf(path: string, algorithm: string, prefix = ""): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

async function agreesWith({ bytes, sha256, md5, gitSha1 }: RemoteFile, path: string): Promise<boolean> {
  const size = sizeOf(path);
  if (bytes !== undefined && size !== bytes) return false;
  if (sha256) return sha256 === (await digestOf(path, "sha256"));
  if (md5) return md5 === (await digestOf(path, "md5"));
  return !gitSha1 || gitSha1 === (await digestOf(path, "sha1", `blob ${size}\0`));
}

export function digestIn({ sha256, md5, gitSha1 }: RemoteFile): string | undefined {
  return sha256 ?? md5 ?? gitSha1;
}

/** Whether the path holds this very file, which only a digest can show. */
export async function isDownloaded(file: RemoteFile, path: string): Promise<boolean> {
  return Boolean(digestIn(file)) && existsSync(path) && agreesWith(file, path);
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
  let refusal: Response | undefined;
  try {
    const range = { range: `bytes=${done}-`, ...(file.etag && { "if-range": file.etag }) };
    let response = await get(done ? range : undefined);
    if (response.status === 416) response = await get();
    const { body, status } = response;
    if (!response.ok) refusal = response;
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
    // A reply that kept to its stated length is whole, though it may be of another file.
    const isWhole = status === 200 && response.headers.has("content-length");
    if (!isWhole && done < (file.bytes ?? 0)) throw new Error("it ended early");
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "ENOSPC" || code === "EDQUOT")
      throw new GodwitError(
        `The disk that holds ${dirname(partial)} is full; free some space and run the command again to resume.`,
      );
    // Faults of the network come wrapped, so this is one of the disk.
    if (syscall) throw new GodwitError(`Could not write ${partial} (${reasonOf(error)}).`);
    throw new RequestError(
      `Could not download ${file.url} (${reasonOf(error)}); run the command again to resume.`,
      refusal,
    );
  } finally {
    clearTimeout(watchdog);
    stall.abort();
  }
}

function partsOf(file: RemoteFile, path: string) {
  const [partial, versionNote] = [`${path}.partial`, `${path}.version.partial`];
  const version = digestIn(file) ?? file.etag ?? "";
  const resumable = version && existsSync(versionNote) && readFileSync(versionNote, "utf8") === version;
  return { partial, versionNote, version, resumable };
}

/** How much of this very file an earlier try has left. */
export function bytesToResume(file: RemoteFile, path: string): number {
  const { partial, resumable } = partsOf(file, path);
  return resumable ? sizeOf(partial) : 0;
}

/** Downloads a file, resuming an earlier try at the same contents. The path appears only when it is whole. */
export async function download(
  file: RemoteFile,
  path: string,
  onBytes: (done: number) => void,
  silenceMs = SILENCE_MS,
): Promise<void> {
  const { partial, versionNote, version, resumable } = partsOf(file, path);
  mkdirSync(dirname(path), { recursive: true });
  if (!resumable) {
    rmSync(partial, { force: true });
    writeFileSync(versionNote, version);
  }
  await fetchRest(file, partial, onBytes, silenceMs);
  const isRight = await agreesWith(file, partial);
  rmSync(versionNote, { force: true });
  if (!isRight) {
    rmSync(partial);
    throw new WrongContents(`${file.url} did not have the expected contents; run the command again.`);
  }
  renameSync(partial, path);
}
