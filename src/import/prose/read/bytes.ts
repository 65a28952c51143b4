import { PassThrough, pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { GodwitError } from "../../../base/errors.ts";
import { createBunzip } from "../../bzip2.ts";
import { damaged, MAX_EXPANSION, MAX_TEXT_BYTES, overLimit, tooLong } from "../limits.ts";

export type Bytes = AsyncIterable<Uint8Array>;

/** Counts what one file on disk unpacks to, through every layer of compression. */
export class Allowance {
  #left: number;
  readonly #name: string;

  constructor(name: string, size: number) {
    this.#name = name;
    this.#left = MAX_TEXT_BYTES + MAX_EXPANSION * size;
  }

  spend(bytes: number): void {
    this.#left -= bytes;
    if (this.#left < 0) throw overLimit(this.#name, "unpacks to more than", MAX_EXPANSION, "times its size");
  }
}

/** A file's content, unpacked if its name says that it is compressed. */
export async function* unpacked(bytes: Bytes, name: string, allowance: Allowance): Bytes {
  const unpacker = /\.t?gz$/i.test(name)
    ? createGunzip()
    : /\.t?bz2?$/i.test(name)
      ? createBunzip(name)
      : undefined;
  try {
    if (!unpacker) return yield* bytes;
    // A failure in any stage destroys the last, and so reaches this loop.
    for await (const chunk of pipeline(Readable.from(bytes), unpacker, new PassThrough(), () => {})) {
      allowance.spend(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw damaged(name, error);
  }
}

export async function* decoded(bytes: Bytes, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (chunk?: Uint8Array) => {
    try {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      if (!text.includes("\0")) return text;
    } catch {}
    throw new GodwitError(`${name} is not UTF-8 text; save it as UTF-8.`);
  };
  for await (const chunk of bytes) yield decode(chunk);
  yield decode();
}

/** A whole file as text, with Unix line ends. */
export async function wholeText(bytes: Bytes, name: string): Promise<string> {
  let text = "";
  for await (const more of decoded(bytes, name)) {
    text += more;
    if (text.length > MAX_TEXT_BYTES) throw tooLong(name);
  }
  return text.replace(/\r\n?/g, "\n");
}
