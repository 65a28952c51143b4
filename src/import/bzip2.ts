import unbzip2 from "unbzip2-stream";
import { GodwitError } from "../base/errors.ts";

/** XML packs to a twentieth at best, so a file that grows this many times over holds something else. */
const MOST_GROWTH = 200;
const GRACE_BYTES = 5e6;

export function requireLikelyGrowth(name: string, packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes > GRACE_BYTES + MOST_GROWTH * packedBytes)
    throw new GodwitError(`${name} unpacks to more than ${MOST_GROWTH} times its size, which is the limit.`);
}

/**
 * A bzip2 unpacker that stops at the limit. The library unpacks all that it holds without a pause, and a
 * few kilobytes can hold terabytes, so counting what it has put out would come too late.
 */
export function createBunzip(name: string): NodeJS.ReadWriteStream {
  const stream = unbzip2();
  const [write, queue] = [stream.write, Reflect.get(stream, "queue")];
  let [packed, unpacked] = [0, 0];
  return Object.assign(stream, {
    write(bytes: Uint8Array) {
      packed += bytes.length;
      return Reflect.apply(write, stream, [bytes]);
    },
    queue(bytes: Uint8Array | null) {
      unpacked += bytes?.length ?? 0;
      requireLikelyGrowth(name, packed, unpacked);
      return Reflect.apply(queue, stream, [bytes]);
    },
  });
}
