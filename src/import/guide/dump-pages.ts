import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { PassThrough, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { SaxesParser } from "saxes";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { createBunzip } from "../bzip2.ts";
import { MAX_MARKUP_DEPTH, MAX_TEXT_BYTES, tooDeep, tooLong } from "../prose/limits.ts";

/** The children of a dump's `siteinfo`. `license` is our own addition: MediaWiki exports none. */
export interface SiteInfo {
  sitename?: string;
  base?: string;
  license?: string;
}

/** The latest revision of a page in the main namespace. */
export interface DumpPage {
  title: string;
  /** ISO time; empty when the dump gives none. */
  timestamp: string;
  wikitext: string;
}

function dumpParser(
  path: string,
  site: SiteInfo,
  onPage: (page: DumpPage) => void,
  onClose: () => void,
): SaxesParser {
  const parser = new SaxesParser({ position: false });
  let text = "";
  let started = false;
  let fields: Record<string, string> = {};
  let latest: DumpPage | undefined;
  let depth = 0;
  parser.on("error", (cause) => {
    throw started ? damaged(path, cause) : notADump(path);
  });
  parser.on("opentag", ({ name }) => {
    if (!started && name !== "mediawiki") throw notADump(path);
    if (++depth > MAX_MARKUP_DEPTH) throw tooDeep(path);
    started = true;
    text = "";
    if (name === "page") [fields, latest] = [{}, undefined];
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (more) => {
      text += more;
    });
  }
  parser.on("closetag", ({ name }) => {
    depth--;
    onClose();
    if (name === "sitename" || name === "base" || name === "license") site[name] = text.trim();
    else if (name === "revision") {
      const { title = "", timestamp = "", text: wikitext = "" } = fields;
      if (!latest || timestamp >= latest.timestamp) latest = { title: title.trim(), timestamp, wikitext };
    } else if (name !== "page") fields[name] = text;
    else if (latest?.title && Number(fields.ns ?? 0) === 0) onPage(latest);
    text = "";
  });
  return parser;
}

function notADump(path: string): GodwitError {
  return new GodwitError(`${path} is not a MediaWiki XML dump; use one from dumps.wikimedia.org.`);
}

function damaged(path: string, cause: unknown): GodwitError {
  return new GodwitError(`${path} is cut short or damaged; download it again.`, { cause });
}

function decompressor(path: string): NodeJS.ReadWriteStream {
  if (/\.bz2$/i.test(path)) return createBunzip(path);
  return /\.gz$/i.test(path) ? createGunzip() : new PassThrough();
}

/** Streams a dump's pages to `onPage`, and returns what the dump says about its site. */
export async function readDumpPages(
  path: string,
  onPage: (page: DumpPage, site: SiteInfo) => void,
  progress?: Progress,
): Promise<SiteInfo> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new GodwitError(`There is no file at ${path}.`);
  const site: SiteInfo = {};
  let sinceElement = 0;
  const parser = dumpParser(
    path,
    site,
    (page) => onPage(page, site),
    () => {
      sinceElement = 0;
    },
  );
  const decoder = new TextDecoder();
  const file = createReadStream(path);
  let parserFault: unknown;
  const sink = new Writable({
    write(chunk: Buffer, _encoding, done) {
      try {
        sinceElement += chunk.length;
        parser.write(decoder.decode(chunk, { stream: true }));
        if (sinceElement > MAX_TEXT_BYTES) throw tooLong(path);
        progress?.("Reading the guide", file.bytesRead, stats.size);
        done();
      } catch (error) {
        parserFault = error;
        done(error as Error);
      }
    },
  });
  try {
    await pipeline(file, decompressor(path), sink);
  } catch (error) {
    if (parserFault) throw parserFault;
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new GodwitError(`${path} cannot be read (${code}).`) : damaged(path, error);
  }
  parser.close();
  return site;
}
