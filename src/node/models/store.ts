import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { sumBy, unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { userFolder } from "../paths.ts";

export interface StoredModel {
  /** What `--model` takes for a GGUF, and `model convert` for safetensors. */
  name: string;
  format: "gguf" | "safetensors";
  path: string;
  bytes: number;
}

export const GGUF_PART = /-(\d{5})-of-(\d{5})\.gguf$/;

/** llama.cpp opens a split model by its first part. */
export function isFirstGguf(path: string): boolean {
  return /\.gguf$/i.test(path) && Number(GGUF_PART.exec(path)?.[1] ?? 1) === 1;
}

/** Where Godwit keeps a program that running or converting models needs. */
export function toolFolder(name: "node-llama-cpp" | "converter" | "python"): string {
  return join(userFolder("models"), ".tools", name);
}

function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
    )
    .filter(existsSync)
    .sort();
}

function nameInStore(path: string): string {
  return relative(userFolder("models"), path).replaceAll(sep, "/");
}

export function withoutGgufEnding(path: string): string {
  return path.replace(GGUF_PART, "").replace(/\.gguf$/i, "");
}

/** The language models that were pulled or converted. */
export function storedModels(): StoredModel[] {
  const files = filesUnder(userFolder("models"));
  const sizeOf = (paths: string[]) => sumBy(paths, (path) => statSync(path).size);
  const shortName = (path: string) => withoutGgufEnding(basename(path));
  const ggufs = files.filter(isFirstGguf);
  const weights = files.filter((path) => path.endsWith(".safetensors"));
  return [
    ...ggufs.map((path): StoredModel => {
      const isShared = ggufs.some((other) => other !== path && shortName(other) === shortName(path));
      const name = isShared ? withoutGgufEnding(nameInStore(path)) : shortName(path);
      const parts = files.filter((other) => withoutGgufEnding(other) === withoutGgufEnding(path));
      return { name, format: "gguf", path, bytes: sizeOf(parts) };
    }),
    ...unique(weights.map(dirname)).map((path): StoredModel => {
      const shards = weights.filter((file) => dirname(file) === path);
      return { name: nameInStore(path), format: "safetensors", path, bytes: sizeOf(shards) };
    }),
  ];
}

/** Finds a stored GGUF by its path in the store, its file's name or its repository, in any case. */
export function findStoredModel(name: string): string {
  const wanted = withoutGgufEnding(name).toLowerCase();
  const models = storedModels();
  const matching = (nameOf: (path: string) => string, format = "gguf") =>
    models.filter(
      (model) => model.format === format && withoutGgufEnding(nameOf(model.path)).toLowerCase() === wanted,
    );
  const repositoryOf = (path: string) => nameInStore(path).split("/").slice(0, 2).join("/");
  const found = [nameInStore, basename, repositoryOf].map((nameOf) => matching(nameOf)).find((m) => m.length);
  if (found?.length === 1 && found[0]) return found[0].path;
  if (found) throw new GodwitError(`${name} could be ${found.map((m) => m.name).join(" or ")}; name one.`);
  if (matching(nameInStore, "safetensors").length > 0) {
    throw new GodwitError(`${name} is not a GGUF yet; run "godwit model convert ${name}".`);
  }
  throw new GodwitError(
    `There is no model ${name}; give a GGUF file, an http(s) address or a name from "godwit model list".`,
  );
}
