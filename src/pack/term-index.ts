import QuickLRU from "quick-lru";
import type { Database } from "./database.ts";
import { decodePostings } from "./postings.ts";

const NO_IDS = new Uint32Array(0);
/** A shelf of up to this many records may have all its terms in memory. */
const SMALL_SHELF = 2_000;
/** Listing a record's terms costs about as much as seeking this many. */
const LOOKUPS_PER_RECORD = 8;

/** The index of one shelf. */
export class TermIndex {
  readonly #database: Database;
  readonly #table: string;
  readonly #records: number;
  readonly #postings = new QuickLRU<string, Uint32Array>({ maxSize: 192 });
  #sought = 0;
  /** Every term's count, once a small shelf has been sought in often: each misspelling tries hundreds. */
  #counts: Map<string, number> | undefined;

  constructor(database: Database, layer: string, records: number) {
    this.#database = database;
    this.#table = `${layer}_terms`;
    this.#records = records;
  }

  ids(term: string): Uint32Array {
    if (this.#counts?.has(term) === false) return NO_IDS;
    let ids = this.#postings.get(term);
    if (!ids) {
      const sql = `SELECT postings, count FROM ${this.#table} WHERE term = ?`;
      const [row] = this.#database.rows<[Uint8Array, number]>(sql, term);
      ids = row ? decodePostings(...row) : NO_IDS;
      this.#postings.set(term, ids);
    }
    return ids;
  }

  /** The ids of each term, fetched together: most are not there, and a query costs more than a miss. */
  idsOfEach(terms: string[]): Map<string, Uint32Array> {
    const found = new Map(terms.map((term) => [term, this.#postings.get(term)]));
    const unread = [...found.keys()].filter((term) => !found.get(term));
    if (unread.length > 0) {
      const sql = `SELECT term, postings, count FROM ${this.#table} WHERE term IN (SELECT value FROM json_each(?))`;
      const rows = this.#database.rows<[string, Uint8Array, number]>(sql, JSON.stringify(unread));
      for (const term of unread) found.set(term, NO_IDS);
      for (const [term, postings, count] of rows) found.set(term, decodePostings(postings, count));
      for (const term of unread) this.#postings.set(term, found.get(term) as Uint32Array);
    }
    return found as Map<string, Uint32Array>;
  }

  /** In ascending order, each once. */
  known(terms: string[]): [term: string, count: number][] {
    if (terms.length === 0) return [];
    this.#sought += terms.length;
    if (this.#records <= SMALL_SHELF && this.#sought > LOOKUPS_PER_RECORD * this.#records) {
      this.#counts ??= this.#readCounts();
      const counts = this.#counts;
      const found = new Set(terms.filter((term) => counts.has(term)).sort());
      return Array.from(found, (term) => [term, counts.get(term) as number]);
    }
    const sql = `SELECT term, count FROM ${this.#table} WHERE term IN (SELECT value FROM json_each(?))`;
    return this.#database.rows(sql, JSON.stringify(terms));
  }

  startingWith(prefix: string, shortest: number, longest: number): string[] {
    // One row of JSON crosses from SQLite much faster than thousands of rows.
    const sql = `SELECT json_group_array(term) FROM ${this.#table}
      WHERE term >= ? AND term < ? AND length(term) BETWEEN ? AND ?`;
    const [row] = this.#database.rows<[string]>(sql, prefix, `${prefix}\u{10FFFF}`, shortest, longest);
    return JSON.parse(row?.[0] ?? "[]");
  }

  #readCounts(): Map<string, number> {
    const sql = `SELECT json_group_array(json_array(term, count)) FROM ${this.#table}`;
    return new Map(JSON.parse(this.#database.rows<[string]>(sql)[0]?.[0] ?? "[]"));
  }
}
