import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Protocol } from "../../agent/episode.ts";
import { GodwitError } from "../../base/errors.ts";
import type { ToolSchema } from "../../model/language/language-model.ts";
import { LEXICON, shippedFile, WORLD_GAZETTEER } from "../../node/paths.ts";
import { openPackFile } from "../../node/sqlite.ts";
import { digestOf, sha256Of } from "../digest.ts";
import type { Price } from "../prices.ts";
import { FILES } from "./folder.ts";

export const RUN_FORMAT = 1;

/** Who answered, and every setting that can change an answer. */
export interface Answerer {
  protocol: Protocol | "direct";
  /** Only a file has a size and a digest. An address is never kept, since it may hold a key. */
  model?: { name: string; bytes?: number; sha256?: string };
  prompt?: { system: string; tools?: ToolSchema[] | undefined; hoursColumn?: boolean | undefined };
  assist?: boolean;
  temperature?: number;
  maxTokens?: number | undefined;
  /** The size of a local model's context, where it was set. */
  context?: string | undefined;
  /** Whether the encoder reranked. */
  encoder?: boolean;
}

export interface PackChoice {
  packs?: string[] | undefined;
  /** Holds `<region>.godwit` for each row's region. */
  packDir?: string | undefined;
}

/** What `run.json` holds. */
export interface RunRecord {
  format: number;
  name: string;
  bank: { name: string; rows: number; digest: string };
  answerer: Answerer;
  /** The digest of rollouts that another harness made. */
  imported?: string;
  settings: PackChoice & {
    region?: string | undefined;
    limit?: number | undefined;
    quick?: boolean | undefined;
    concurrency?: number;
  };
  packs: Awaited<ReturnType<typeof describePack>>[];
  godwit: { version: string; code: string; node: string };
  price?: Price | undefined;
  ladder?: { checkpoint: string; precision: string } | undefined;
  started: string;
  /** Null until every row has an answer. */
  finished: string | null;
}

export async function describePack(path: string) {
  const pack = openPackFile(path);
  pack.close();
  const { name, built, sources } = pack.meta;
  const file = { path: resolve(path), bytes: statSync(path).size, sha256: await sha256Of(path) };
  return { name, built, ...file, format: pack.format, layers: pack.layers, sources };
}

/** The code and tables that answers come from, which in a checkout change without a new version. */
export async function describeGodwit(): Promise<RunRecord["godwit"]> {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const layers = "base geo text pack kinds model route search answer verify agent".split(" ");
  const sources = layers.flatMap((layer) =>
    readdirSync(join(root, layer), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(?:ts|js|json)$/.test(file))
      .sort()
      .map((file) => readFileSync(join(root, layer, file), "utf8")),
  );
  const { version } = JSON.parse(readFileSync(shippedFile("package.json"), "utf8"));
  const tables = await Promise.all([LEXICON, WORLD_GAZETTEER].map(sha256Of));
  return { version, code: digestOf([sources, tables]), node: process.version };
}

/** What would make one run's answers differ from the other's, in words. */
export function differences(a: RunRecord, b: RunRecord): string[] {
  const partsOf = ({
    bank,
    packs,
    godwit,
    answerer: { model, protocol, prompt, ...settings },
  }: RunRecord) => ({
    "other questions": bank.digest,
    "other packs": packs.map(({ sha256 }) => sha256),
    "another model": model ?? null,
    "another protocol or prompt": [protocol, prompt],
    "other settings": settings,
    "another build of Godwit": godwit.code,
  });
  const others = Object.values(partsOf(b));
  return Object.entries(partsOf(a)).flatMap(([words, part], index) =>
    digestOf(part) === digestOf(others[index]) ? [] : words,
  );
}

/** The record of the run in a folder; undefined when there is none that Godwit wrote. */
export function readRecord(folder: string): RunRecord | undefined {
  const path = join(folder, FILES.record);
  if (!existsSync(path)) return undefined;
  let record: Partial<RunRecord> | null;
  try {
    record = JSON.parse(readFileSync(path, "utf8").trim());
  } catch (cause) {
    throw new GodwitError(`${path} is not JSON; restore it, or delete it to start afresh.`, { cause });
  }
  if (typeof record?.format !== "number" || !record.answerer) return undefined;
  if (record.format > RUN_FORMAT)
    throw new GodwitError(
      `${folder} holds a run of format ${record.format}, which is newer than this Godwit; update it.`,
    );
  return record as RunRecord;
}
