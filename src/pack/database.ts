export type SqlValue = string | number | Uint8Array | null;

/** All that the core needs from SQLite, so that Node and the browser can each supply their own. */
export interface Database {
  /** Names the file in error messages. */
  readonly label: string;
  /** Runs a read-only statement and returns each row's columns in order. */
  rows<Row extends SqlValue[]>(sql: string, ...parameters: SqlValue[]): Row[];
  /** Undoes raw DEFLATE, where the platform does it faster than JavaScript can. */
  inflate?(bytes: Uint8Array): Uint8Array;
  close(): void;
}
