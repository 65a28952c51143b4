import QuickLRU from "quick-lru";
import type { Store, SyncFile } from "./store.ts";

/** Reads a stored file in place, without waiting, as SQLite must. */
export type Reader = Pick<SyncFile, "read" | "getSize" | "close">;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Every read leaves the worker's sandbox, and a pack's pages are small, so neighbours are read together. */
const BLOCK = 16_384;
const BLOCKS_KEPT = 32;

function inBlocks(source: Reader): Reader {
  const blocks = new QuickLRU<number, Uint8Array>({ maxSize: BLOCKS_KEPT });
  const size = source.getSize();
  const blockAt = (start: number) => {
    let block = blocks.get(start);
    if (!block) {
      block = new Uint8Array(BLOCK);
      block = block.subarray(0, source.read(block, { at: start }));
      blocks.set(start, block);
    }
    return block;
  };
  return {
    read(into, { at }) {
      const offset = at % BLOCK;
      if (offset + into.length > BLOCK) return source.read(into, { at });
      const part = blockAt(at - offset).subarray(offset, offset + into.length);
      into.set(part);
      return part.length;
    },
    getSize: () => size,
    close: () => source.close(),
  };
}

/** Slower than an access handle, but it takes no lock. */
function snapshotReader(file: File): Reader {
  const reader = new FileReaderSync();
  return {
    read(into, { at }) {
      const bytes = new Uint8Array(reader.readAsArrayBuffer(file.slice(at, at + into.length)));
      into.set(bytes);
      return bytes.length;
    },
    getSize: () => file.size,
    close() {},
  };
}

export async function openReader(store: Store, key: string): Promise<Reader> {
  // Only Chromium lets two tabs hold one file; elsewhere the second is refused.
  return inBlocks(
    await store.open(key, "read-only").catch(async () => snapshotReader(await store.file(key))),
  );
}
