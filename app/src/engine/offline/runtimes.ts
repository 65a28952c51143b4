// The WebAssembly behind the encoder and the model is large, so it is kept only on devices that use it.

import { GodwitError } from "../../../../src/base/errors.ts";

export function runtimeCache(site: string): Promise<Cache> {
  return caches.open(`godwit-runtimes ${site}`);
}

/** Reads one of the app's large files, which is fetched and kept the first time. */
export async function runtime(site: string, url: string, signal?: AbortSignal): Promise<Blob> {
  const cache = await runtimeCache(site);
  const kept = await cache.match(url, { ignoreVary: true });
  if (kept) return kept.blob();
  const response = await fetch(url, { signal })
    .then((reply) => (reply.ok ? reply.blob() : undefined))
    .catch(() => signal?.throwIfAborted());
  // A host may answer for a missing file with a page of its own.
  if (!response || (await response.slice(0, 4).text()) !== "\0asm")
    throw new GodwitError("A part of the app has not been downloaded yet; go online and try again.");
  const module = new Blob([response], { type: "application/wasm" });
  await cache.put(url, new Response(module));
  return module;
}
