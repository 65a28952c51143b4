import { GodwitError } from "../base/errors.ts";
import type { Database } from "./database.ts";
import { APPLICATION_ID, FORMAT_VERSION, LAYER_VERSIONS, type LayerName } from "./format.ts";
import type { PackMeta, Shelved } from "./records.ts";
import { Shelf } from "./shelf.ts";

export interface LayerInfo {
  name: string;
  version: number;
  records: number;
}

/** One open pack file. Layers that this code has never heard of are left alone. */
export class Pack {
  readonly database: Database;
  readonly format: number;
  readonly meta: PackMeta;
  readonly layers: LayerInfo[];
  readonly #shelves = new Map<string, unknown>();

  constructor(database: Database) {
    this.database = database;
    const pragma = (name: string) => database.rows<[number]>(`PRAGMA ${name}`)[0]?.[0] ?? 0;
    if (pragma("application_id") !== APPLICATION_ID) {
      throw new GodwitError(`${database.label} is not a Godwit pack; make one with "godwit build".`);
    }
    this.format = pragma("user_version");
    this.#requireKnown("format", this.format, FORMAT_VERSION);
    const entries = database.rows<[string, string]>("SELECT key, value FROM meta");
    try {
      this.meta = Object.fromEntries(entries.map(([key, value]) => [key, JSON.parse(value)])) as PackMeta;
    } catch (cause) {
      throw new GodwitError(`${database.label} is damaged; build or copy it again.`, { cause });
    }
    this.layers = database
      .rows<[string, number, number]>("SELECT name, version, records FROM layers ORDER BY rowid")
      .map(([name, version, records]) => ({ name, version, records }));
    for (const { name, version } of this.layers) {
      this.#requireKnown(`${name} layer`, version, LAYER_VERSIONS[name as LayerName] ?? version);
    }
  }

  layer(name: LayerName): LayerInfo | undefined {
    return this.layers.find((layer) => layer.name === name);
  }

  shelf<Name extends keyof Shelved>(name: Name): Shelf<Shelved[Name]> | undefined {
    const layer = this.layer(name);
    if (layer && !this.#shelves.has(name))
      this.#shelves.set(name, new Shelf(this.database, name, layer.records));
    return this.#shelves.get(name) as Shelf<Shelved[Name]> | undefined;
  }

  close(): void {
    this.database.close();
  }

  #requireKnown(part: string, version: number, newest: number): void {
    if (version <= newest) return;
    throw new GodwitError(
      `${this.database.label} has ${part} version ${version} and this Godwit reads up to ${newest}; update Godwit.`,
    );
  }
}
