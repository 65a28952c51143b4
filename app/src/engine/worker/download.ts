// Gets bytes into a stored file, from the site or from the device, and checks them.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { GodwitError } from "../../../../src/base/errors.ts";
import type { Offer } from "../../../../src/serve/site/catalogue.ts";
import type { Transfer } from "../types.ts";
import { sizeInWords } from "../wording.ts";
import { type SyncFile, writeAll } from "./store.ts";

export interface Watch {
  signal: AbortSignal;
  tell(stage: Transfer["stage"], done: number): void;
}

const SILENCE_MS = 30_000;
const PIECE = 1 << 20;

/** The connection failed, so trying again may work. */
class Cut extends GodwitError {}

export function noRoom(name: string, bytes: number): GodwitError {
  return new GodwitError(
    `There is no room for ${name} (${sizeInWords(bytes)}); remove a pack or free some space on this device, then try again.`,
  );
}

export async function checkRoom(name: string, bytes: number, held = 0): Promise<void> {
  const { quota = Number.POSITIVE_INFINITY, usage = 0 } = await navigator.storage.estimate();
  if (bytes - held > quota - usage) throw noRoom(name, bytes);
}

/** The file's SHA-256, from what is really stored. */
export async function checksumOf(file: SyncFile, { signal, tell }: Watch): Promise<string> {
  const [hash, piece, size] = [sha256.create(), new Uint8Array(PIECE), file.getSize()];
  file.flush();
  for (let at = 0; at < size; at += PIECE) {
    tell("checking", at);
    hash.update(piece.subarray(0, file.read(piece, { at })));
    // Questions are answered in between.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  return bytesToHex(hash.digest());
}

async function fetchRest(url: URL, { name, bytes }: Offer, file: SyncFile, watch: Watch): Promise<void> {
  const silence = new AbortController();
  const patience = () => setTimeout(() => silence.abort(), SILENCE_MS);
  const cut = (): never => {
    watch.signal.throwIfAborted();
    throw new Cut(`The connection was lost; ${name} will go on from where it stopped when you are online.`);
  };
  let [at, watchdog] = [file.getSize(), patience()];
  try {
    const response = await fetch(url, {
      headers: at > 0 ? { range: `bytes=${at}-` } : {},
      cache: "no-store",
      signal: AbortSignal.any([watch.signal, silence.signal]),
    }).catch(cut);
    if (response.status === 404) throw new GodwitError(`The site no longer has ${name}; try again later.`);
    if (!response.ok || !response.body)
      throw new Cut(`The site answered with error ${response.status} for ${name}; try again later.`);
    // A host without ranges sends it all again.
    if (response.status !== 206) at = 0;
    const reader = response.body.getReader();
    while (at < bytes) {
      const { value } = await reader.read().catch(cut);
      if (!value) return at < file.getSize() ? cut() : undefined;
      clearTimeout(watchdog);
      watchdog = patience();
      writeAll(file, value.subarray(0, bytes - at), at);
      at += value.length;
      watch.tell("downloading", Math.min(at, bytes));
    }
  } finally {
    clearTimeout(watchdog);
    silence.abort();
  }
}

/** Completes a file and says whether it is the one offered. It goes on after a cut as long as it gains. */
export async function download(offer: Offer, site: string, file: SyncFile, watch: Watch): Promise<boolean> {
  await checkRoom(offer.name, offer.bytes, file.getSize());
  for (let held = file.getSize(); held < offer.bytes; held = file.getSize()) {
    watch.tell("downloading", held);
    await fetchRest(new URL(offer.path, site), offer, file, watch).catch((error) => {
      if (!(error instanceof Cut) || file.getSize() === held) throw error;
    });
    if (file.getSize() === held) return false;
  }
  return (await checksumOf(file, watch)) === offer.sha256;
}

export async function copy(source: File, file: SyncFile, { signal, tell }: Watch): Promise<void> {
  await checkRoom(source.name, source.size);
  for (let at = 0; at < source.size; at += PIECE) {
    tell("copying", at);
    const piece = await source
      .slice(at, at + PIECE)
      .arrayBuffer()
      .catch((cause) => {
        throw new GodwitError(`${source.name} cannot be read; save it on this device first.`, { cause });
      });
    signal.throwIfAborted();
    writeAll(file, new Uint8Array(piece), at);
  }
}
