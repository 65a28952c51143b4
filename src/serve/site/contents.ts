import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, parse, relative, resolve, sep } from "node:path";
import { summaryOf } from "../../answer/app/summary.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { checkIsGguf } from "../../node/models/gguf-model.ts";
import { shippedFile, WORLD_GAZETTEER } from "../../node/paths.ts";
import { readerFiles } from "../../node/reader.ts";
import { openPackFile } from "../../node/sqlite.ts";
import { CATALOGUE_VERSION, type Offer } from "./catalogue.ts";
import { ENCODER, GAZETTEER, MODEL, packId, TOKENIZER } from "./ids.ts";

export interface SiteOptions {
  packs: string[];
  /** Whether to offer the reader. It is offered by default. */
  encoder?: boolean;
  /** A GGUF file to offer. */
  model?: string | undefined;
  /** The built app. By default the one that ships. */
  app?: string | undefined;
}

export interface SiteContents {
  offers: Offer[];
  /** The text of the catalogue. */
  catalogue: string;
  /** Where each of the site's other paths is on disk. */
  files: Map<string, string>;
}

const SHIPPED_APP = shippedFile("dist/app");

type Source = Pick<Offer, "id" | "kind" | "name" | "pack"> & { file: string };

export function isAppBuilt(app = SHIPPED_APP): boolean {
  return existsSync(join(app, "sw.js"));
}

export async function appFiles(app = SHIPPED_APP): Promise<Map<string, string>> {
  if (!isAppBuilt(app)) throw new GodwitError('The app has not been built; run "npm run build".');
  const entries = await readdir(app, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return new Map(files.map((file) => [relative(app, file).replaceAll(sep, "/"), file]));
}

function packSources(paths: string[]): Source[] {
  const sources = new Map<string, Source>();
  for (const file of new Map(paths.map((path) => [resolve(path), path])).values()) {
    const opened = openPackFile(file);
    try {
      const { coverage: _coverage, ...pack } = summaryOf(opened);
      // The file's name is the one that its owner sees and can change.
      const { name } = parse(file);
      const twin = sources.get(name);
      if (twin)
        throw new GodwitError(`${twin.file} and ${file} would both be offered as "${name}"; rename one.`);
      sources.set(name, { id: packId(name), kind: "pack", name, pack: { ...pack, name }, file });
    } finally {
      opened.close();
    }
  }
  return [...sources.values()];
}

function encoderSources(): Source[] {
  const { tokenizer, network } = readerFiles();
  return [
    { id: TOKENIZER, kind: "encoder", name: "Vocabulary", file: tokenizer },
    { id: ENCODER, kind: "encoder", name: "Sharper answers", file: network },
  ];
}

async function offerOf({ file, ...source }: Source, progress?: Progress): Promise<Offer> {
  const [hash, { size }] = [createHash("sha256"), await stat(file)];
  let bytes = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) {
    hash.update(chunk);
    bytes += chunk.length;
    progress?.(`Reading ${basename(file)}`, bytes, size);
  }
  const sha256 = hash.digest("hex");
  const stem = source.id.replace(/^pack\//, "").replace(/[^\w-]+/g, "_");
  // Hosts serve an ending that they know, and neither compress nor rewrite this one.
  return { ...source, path: `data/${stem.slice(0, 60)}-${sha256.slice(0, 12)}.bin`, bytes, sha256 };
}

/** All that a site holds. Nothing is copied. */
export async function siteContents(
  { packs, encoder = true, model, app }: SiteOptions,
  progress?: Progress,
): Promise<SiteContents> {
  const files = await appFiles(app);
  const sources: Source[] = [
    ...packSources(packs),
    { id: GAZETTEER, kind: "gazetteer", name: "Towns of the world", file: WORLD_GAZETTEER },
    ...(encoder ? encoderSources() : []),
  ];
  if (model) {
    await checkIsGguf(model);
    sources.push({ id: MODEL, kind: "model", name: parse(model).name, file: model });
  }
  const offers: Offer[] = [];
  for (const source of sources) {
    const offer = await offerOf(source, progress);
    offers.push(offer);
    files.set(offer.path, source.file);
  }
  return { offers, catalogue: `${JSON.stringify({ version: CATALOGUE_VERSION, offers })}\n`, files };
}
