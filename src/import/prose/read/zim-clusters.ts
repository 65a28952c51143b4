import { createRequire } from "node:module";
import { Decompress } from "fzstd";
import { GodwitError } from "../../../base/errors.ts";
import { MAX_ZIM_CLUSTER_BYTES, overLimit } from "../limits.ts";
import type { Allowance } from "./bytes.ts";

// A cluster is a byte of flags, then a table of offsets and the blobs that they point to, compressed together.

const [XZ, ZSTD] = [4, 5];
/** So little input cannot unpack to much before its size is checked. */
const ZSTD_STEP = 512;
/** A frame's window descriptor for 128 MiB, the most that zstd itself accepts by default. */
const MAX_ZSTD_WINDOW = 17 << 3;

function* fromZstd(packed: Buffer): Generator<Uint8Array> {
  const flags = packed[4] ?? 0;
  // A frame states its window, or else its whole size, and that much is allocated at once.
  const isHuge =
    flags & 0x20
      ? flags >> 6 >= 2 && (flags >> 6 === 3 || packed.readUInt32LE(5) > MAX_ZIM_CLUSTER_BYTES)
      : (packed[5] ?? 0) > MAX_ZSTD_WINDOW;
  if (isHuge) throw new RangeError("The zstd window is too large.");
  const chunks: Uint8Array[] = [];
  const stream = new Decompress((chunk) => chunks.push(chunk.slice()));
  for (let at = 0; at < packed.length; at += ZSTD_STEP) {
    try {
      stream.push(packed.subarray(at, at + ZSTD_STEP));
    } finally {
      // Whatever follows the frame in the file is an error only if the caller asks for more.
      yield* chunks.splice(0);
    }
  }
}

async function fromXz(packed: Buffer, name: string): Promise<Uint8Array[]> {
  // Loaders disagree on where a bundle like this one keeps its exports, and `require` does not.
  const { XzReadableStream }: typeof import("xz-decompress") = createRequire(import.meta.url)(
    "xz-decompress",
  );
  const chunks: Uint8Array[] = [];
  let length = 0;
  // Read to its end: the library frees its memory twice if a finished stream is cancelled.
  for await (const chunk of new XzReadableStream(new Blob([new Uint8Array(packed)]).stream())) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_ZIM_CLUSTER_BYTES) throw tooLarge(name);
  }
  return chunks;
}

function tooLarge(name: string): GodwitError {
  return overLimit(name, "has a cluster of more than", MAX_ZIM_CLUSTER_BYTES / 1e6, "MB");
}

/** Reads the table of offsets at the start of a cluster's content. */
export function offsetAt(content: Buffer, index: number, width: number): number {
  return width === 8 ? Number(content.readBigUInt64LE(index * 8)) : content.readUInt32LE(index * 4);
}

/** A compressed cluster's content. `packed` may run past its end, which only its last offset tells. */
export async function unpackCluster(
  packed: Buffer,
  { compression, width }: { compression: number; width: number },
  name: string,
  allowance: Allowance,
): Promise<Buffer> {
  if (compression !== XZ && compression !== ZSTD)
    throw new GodwitError(`${name} is compressed with neither zstd nor xz; download a newer copy.`);
  const chunks: Buffer[] = [];
  let [length, needed] = [0, width];
  for (const chunk of compression === XZ ? await fromXz(packed, name) : fromZstd(packed)) {
    allowance.spend(chunk.length);
    chunks.push(Buffer.from(chunk));
    length += chunk.length;
    if (length < needed) continue;
    const content = Buffer.concat(chunks);
    const table = offsetAt(content, 0, width);
    needed = length < table ? table : offsetAt(content, table / width - 1, width);
    if (needed > MAX_ZIM_CLUSTER_BYTES) throw tooLarge(name);
    if (length >= needed) return content;
  }
  throw new RangeError("The cluster ends early.");
}
