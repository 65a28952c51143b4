import { createReadStream, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pipeline, Readable } from "node:stream";
import { GodwitError } from "../../../base/errors.ts";
import type { Progress } from "../../../base/progress.ts";
import { formatOf } from "../formats.ts";
import { damaged, MAX_FILES, MAX_FOLDER_DEPTH, overLimit } from "../limits.ts";
import { Allowance, type Bytes, unpacked } from "./bytes.ts";

/** A file on disk or in an archive. Its bytes must be read, if at all, before the next file is asked for. */
export interface SourceFile {
  /** From the name of the input down, with forward slashes. It only ever labels the file. */
  path: string;
  /** What to call it in a message. */
  name: string;
  onDisk: boolean;
  bytes: Bytes;
}

const IGNORED = /(?:^|\/)(?:\.[^./][^/]*|node_modules|__MACOSX)(?:\/|$)/;

function listFolder(folder: string, found: string[] = [], below: string[] = []): string[] {
  if (below.length > MAX_FOLDER_DEPTH)
    throw overLimit(folder, "nests folders more than", MAX_FOLDER_DEPTH, "deep");
  for (const entry of readdirSync(join(folder, ...below), { withFileTypes: true })) {
    if (IGNORED.test(entry.name)) continue;
    // Links are not followed: they could loop, or bring private files into a pack.
    if (entry.isDirectory()) listFolder(folder, found, [...below, entry.name]);
    else if (entry.isFile() && found.push([...below, entry.name].join("/")) > MAX_FILES)
      throw overLimit(folder, "holds more than", MAX_FILES, "files");
  }
  return found;
}

async function* membersOf(archive: SourceFile, allowance: Allowance): AsyncGenerator<SourceFile> {
  const members = (await import("tar-stream")).extract();
  pipeline(Readable.from(archive.bytes), members as unknown as NodeJS.WritableStream, () => {});
  let count = 0;
  try {
    for await (const member of members) {
      if (++count > MAX_FILES) throw overLimit(archive.name, "holds more than", MAX_FILES, "files");
      const inner = member.header.name.replace(/^(?:\.?\/)+/, "");
      const name = `${archive.name}/${inner.replace(/\p{Cc}/gu, " ")}`;
      const chunks = (member as Bytes)[Symbol.asyncIterator]();
      if (member.header.type === "file" && !IGNORED.test(inner)) {
        if (formatOf(inner) === "tar")
          throw new GodwitError(`${name} is an archive inside an archive; unpack the outer one first.`);
        // A reader that stops early must not close the archive.
        const content = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
        const bytes = unpacked(content, name, allowance);
        yield { path: `${archive.path}/${inner}`, name, onDisk: false, bytes };
      }
      while (!(await chunks.next()).done);
    }
  } catch (error) {
    throw damaged(archive.name, error);
  }
}

/** The files of an input, which is a file, a folder or a tar archive. Nothing is ever written to disk. */
export async function* filesOf(input: string, progress?: Progress): AsyncGenerator<SourceFile> {
  const top = basename(resolve(input));
  let files: { name: string; path: string; size: number }[];
  try {
    const inside = statSync(input).isDirectory() ? listFolder(input).sort() : [""];
    files = inside.map((each) => {
      const name = join(input, each);
      return { name, path: each ? `${top}/${each}` : top, size: statSync(name).size };
    });
  } catch (error) {
    throw damaged(input, error);
  }
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let before = 0;
  for (const { name, path, size } of files) {
    let read = before;
    async function* fromDisk(): Bytes {
      for await (const chunk of createReadStream(name)) {
        read += chunk.length;
        progress?.(`Reading ${top}`, read, total);
        yield chunk;
      }
    }
    const allowance = new Allowance(name, size);
    const file = { path, name, onDisk: true, bytes: unpacked(fromDisk(), name, allowance) };
    if (formatOf(name) === "tar") yield* membersOf(file, allowance);
    else yield file;
    before += size;
  }
}
