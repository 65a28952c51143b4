import { statSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { GodwitError } from "../base/errors.ts";
import type { Database, SqlValue } from "../pack/database.ts";
import { Pack } from "../pack/pack.ts";

function explain(path: string, error: unknown): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  const reason = {
    SQLITE_NOTADB: 'is not a Godwit pack; make one with "godwit build"',
    SQLITE_CORRUPT: "is cut short or damaged; build or copy it again",
  }[error.code];
  return new GodwitError(`${path} ${reason ?? `cannot be read: ${error.message}`}.`, { cause: error });
}

function openDatabase(path: string): Database {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new GodwitError(`There is no pack at ${path}; make one with "godwit get" or "godwit build".`);
  if (stats.isDirectory()) throw new GodwitError(`${path} is a folder, not a pack file.`);
  const sqlite = new Sqlite(path, { readonly: true });
  // Holds the shared lock for good, which saves several system calls a query. Other readers are not shut out.
  sqlite.pragma("locking_mode = EXCLUSIVE");
  const statements = new Map<string, Sqlite.Statement>();
  return {
    label: path,
    rows<Row extends SqlValue[]>(sql: string, ...parameters: SqlValue[]): Row[] {
      try {
        if (!statements.has(sql)) statements.set(sql, sqlite.prepare(sql).raw());
        return statements.get(sql)?.all(...parameters) as Row[];
      } catch (error) {
        throw explain(path, error);
      }
    },
    inflate: (bytes) => inflateRawSync(bytes, { chunkSize: 32_768 }),
    close: () => sqlite.close(),
  };
}

export function openPackFile(path: string): Pack {
  let database: Database | undefined;
  try {
    database = openDatabase(path);
    return new Pack(database);
  } catch (error) {
    database?.close();
    throw explain(path, error);
  }
}
