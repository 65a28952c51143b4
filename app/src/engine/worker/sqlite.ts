// SQLite's own drivers for the private file system need special headers, or shut out a second tab and cannot
// take a file in pieces. Packs never change, so a driver that only reads is enough.

import loadSqlite, { type PreparedStatement, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { GodwitError } from "../../../../src/base/errors.ts";
import type { Database, SqlValue } from "../../../../src/pack/database.ts";
import type { Reader } from "./reader.ts";

const DRIVER = "godwit";

/** Takes over the reader, and closes it with the database. */
export type OpenDatabase = (reader: Reader, label: string) => Database;

function installDriver({ capi, wasm, vfs }: Sqlite3Static, opening: () => Reader): void {
  const readers = new Map<number, Reader>();
  const [io, driver] = [new capi.sqlite3_io_methods(), new capi.sqlite3_vfs()];
  const system = new capi.sqlite3_vfs(capi.sqlite3_vfs_find(null as never));
  Object.assign(io, { $iVersion: 1 });
  driver.$iVersion = 1;
  driver.$szOsFile = system.$szOsFile;
  driver.$mxPathname = system.$mxPathname;
  const fine = () => capi.SQLITE_OK;
  vfs.installVfs({
    io: {
      struct: io,
      methods: {
        xRead(file, to, length, at) {
          const into = wasm.heap8u().subarray(to, to + length);
          try {
            const read = (readers.get(file) as Reader).read(into, { at: Number(at) });
            return into.fill(0, read).length === read ? capi.SQLITE_OK : capi.SQLITE_IOERR_SHORT_READ;
          } catch {
            return capi.SQLITE_IOERR_READ;
          }
        },
        xFileSize(file, to) {
          wasm.poke64(to, BigInt((readers.get(file) as Reader).getSize()));
          return capi.SQLITE_OK;
        },
        xClose(file) {
          readers.delete(file);
          return capi.SQLITE_OK;
        },
        xLock: fine,
        xUnlock: fine,
        xFileControl: () => capi.SQLITE_NOTFOUND,
        xDeviceCharacteristics: () => capi.SQLITE_IOCAP_IMMUTABLE as never,
      },
    },
    vfs: {
      struct: driver,
      name: DRIVER,
      methods: {
        xOpen(_driver, _name, file, flags) {
          if (!(flags & capi.SQLITE_OPEN_MAIN_DB)) return capi.SQLITE_CANTOPEN;
          readers.set(file, opening());
          // An sqlite3_file begins with its methods.
          wasm.pokePtr(file, io.pointer);
          return capi.SQLITE_OK;
        },
        xAccess(_driver, _name, _flags, to) {
          wasm.poke32(to, 0);
          return capi.SQLITE_OK;
        },
        xFullPathname(_driver, name, room, to) {
          wasm.cstrncpy(to, name, room);
          return capi.SQLITE_OK;
        },
      },
    },
  });
}

export async function startSqlite(): Promise<OpenDatabase> {
  const unused = { opfs: true, "opfs-sahpool": true, "opfs-wl": true, kvvfs: true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs: unused } } });
  const sqlite = await loadSqlite();
  let opening: Reader;
  installDriver(sqlite, () => opening);

  return (reader, label) => {
    opening = reader;
    const connection = new sqlite.oo1.DB({ filename: "pack", flags: "r", vfs: DRIVER });
    const statements = new Map<string, PreparedStatement>();
    const explain = (cause: unknown) => {
      if (!(cause instanceof sqlite.SQLite3Error)) return cause;
      const reason = {
        [sqlite.capi.SQLITE_NOTADB as number]: 'is not a Godwit pack; make one with "godwit build"',
        [sqlite.capi.SQLITE_IOERR as number]: "can no longer be read; close the app and open it again",
      }[cause.resultCode & 0xff];
      return new GodwitError(`${label} ${reason ?? "is cut short or damaged; get it again"}.`, { cause });
    };
    return {
      label,
      rows<Row extends SqlValue[]>(sql: string, ...parameters: SqlValue[]): Row[] {
        try {
          const statement = statements.get(sql) ?? connection.prepare(sql);
          statements.set(sql, statement);
          if (parameters.length > 0) statement.bind(parameters);
          const rows: Row[] = [];
          while (statement.step()) rows.push(statement.get([]) as Row);
          statement.reset();
          return rows;
        } catch (error) {
          statements.get(sql)?.finalize();
          statements.delete(sql);
          throw explain(error);
        }
      },
      close() {
        connection.close();
        reader.close();
      },
    };
  };
}
