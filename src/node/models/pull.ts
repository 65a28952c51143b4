import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { download, isDownloaded } from "../download.ts";
import { userFolder } from "../paths.ts";
import { describeHubFile, listHubFiles } from "./hub.ts";
import { GGUF_PART, isFirstGguf } from "./store.ts";

const SHARD_INDEX = "model.safetensors.index.json";

/** What the converter reads besides the configuration and weights. No repository has them all. */
const SIDE_FILES = [
  "added_tokens.json",
  "chat_template.jinja",
  "chat_template.json",
  "generation_config.json",
  "merges.txt",
  "special_tokens_map.json",
  "tokenizer.json",
  "tokenizer.model",
  "tokenizer_config.json",
  "vocab.json",
];

const ShardIndex = z.object({ weight_map: z.record(z.string(), z.string()) });

/** Whether a path stays inside its folder on every platform. */
function isPlainPath(path: string): boolean {
  return path.split("/").every((step) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(step));
}

export function isRepositoryName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

/** Copies a repository's files to the same paths under its folder in the store. */
class Mirror {
  readonly repository: string;
  readonly folder: string;
  readonly #progress: Progress | undefined;

  constructor(repository: string, progress?: Progress) {
    this.repository = repository;
    this.folder = join(userFolder("models"), repository);
    this.#progress = progress;
  }

  async copyIfThere(path: string): Promise<boolean> {
    if (!isPlainPath(path)) throw new GodwitError(`${JSON.stringify(path)} is not a file in a repository.`);
    const file = await describeHubFile(this.repository, path);
    if (!file) return false;
    const target = join(this.folder, path);
    if (await isDownloaded(file, target)) return true;
    await download(file, target, (done) => this.#progress?.(path, done, file.bytes ?? 0));
    return true;
  }

  async copy(path: string): Promise<void> {
    if (await this.copyIfThere(path)) return;
    throw new GodwitError(`The hub has no ${path} in ${this.repository}; check both names.`);
  }
}

function shardsIn(indexFile: string): string[] {
  try {
    return unique(Object.values(ShardIndex.parse(JSON.parse(readFileSync(indexFile, "utf8"))).weight_map));
  } catch {
    throw new GodwitError(`${indexFile} does not list the model's weights, so the repository is damaged.`);
  }
}

async function copySafetensors(mirror: Mirror): Promise<boolean> {
  if (!(await mirror.copyIfThere("config.json"))) return false;
  if (await mirror.copyIfThere(SHARD_INDEX)) {
    for (const shard of shardsIn(join(mirror.folder, SHARD_INDEX))) await mirror.copy(shard);
  } else if (!(await mirror.copyIfThere("model.safetensors"))) return false;
  for (const path of SIDE_FILES) await mirror.copyIfThere(path);
  return true;
}

async function onlyGguf(repository: string): Promise<string> {
  const [first, ...others] = (await listHubFiles(repository)).filter(isPlainPath).filter(isFirstGguf);
  if (first && others.length === 0) return first;
  throw new GodwitError(
    first
      ? `${repository} holds several models; pull ${repository}/FILE, with one of ${[first, ...others].join(", ")}.`
      : `The hub shows no weights in ${repository}; check the name, or name a file, as ${repository}/model.gguf.`,
  );
}

/** Every part of a GGUF that is split over several files; otherwise the file alone. */
function partsOf(path: string): [string, ...string[]] {
  const count = GGUF_PART.exec(path)?.[2];
  if (!count) return [path];
  const part = (n: number) => path.replace(GGUF_PART, `-${String(n).padStart(5, "0")}-of-${count}.gguf`);
  return [part(1), ...Array.from({ length: Number(count) - 1 }, (_, i) => part(i + 2))];
}

/** Fetches `OWNER/NAME/FILE`, or the weights of `OWNER/NAME`, and returns the file or folder. */
export async function pullModel(name: string, progress?: Progress): Promise<string> {
  const steps = name.replace(/\/$/, "").split("/");
  const [repository, file] = [steps.slice(0, 2).join("/"), steps.slice(2).join("/")];
  if (!isRepositoryName(repository)) {
    throw new GodwitError("Name the model to pull as OWNER/NAME or OWNER/NAME/FILE.");
  }
  const mirror = new Mirror(repository, progress);
  if (!file && (await copySafetensors(mirror))) return mirror.folder;
  const parts = partsOf(file || (await onlyGguf(repository)));
  for (const part of parts) await mirror.copy(part);
  return join(mirror.folder, parts[0]);
}
