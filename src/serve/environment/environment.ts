import QuickLRU from "quick-lru";
import type { Protocol } from "../../agent/episode.ts";
import { checkInput } from "../../answer/direct.ts";
import { GodwitError } from "../../base/errors.ts";
import type { BankRow } from "../../gym/bank.ts";
import { digestOf } from "../../gym/digest.ts";
import type { Position } from "../../gym/environment/arena.ts";
import { Referee } from "../../gym/environment/referee.ts";
import { dropped } from "../../gym/environment/reward.ts";
import { RULES } from "../../gym/judge.ts";
import { RUBRICS_VERSION } from "../../gym/judges/rubrics.ts";
import type { ModelSource } from "../../gym/run/entrants.ts";
import { byPacks, packsFor } from "../../gym/run/packs.ts";
import { messageOf, optionsOf } from "../../gym/run/play.ts";
import { describeGodwit, describePack, type PackChoice } from "../../gym/run/record.ts";
import { Fault } from "../faults.ts";
import { laneFor, tellingOnce } from "../lanes.ts";
import { LONG_TIMEOUT_MS, Pool } from "../pool.ts";
import type { EnvironmentJobs, EnvironmentSetup } from "./jobs.ts";
import type { EpisodeState } from "./token.ts";

export interface EnvironmentOptions extends EnvironmentSetup, PackChoice {
  rows: BankRow[];
  workers: number;
  judge?: ModelSource | undefined;
  /** How many cases the judge is given at once. */
  concurrency?: number | undefined;
}

type Lane = Pool<EnvironmentJobs>;

/** A trainer may send a whole batch at once. */
const QUEUE = 100_000;
const KEPT_POSITIONS = 2_000;

function lost(reason: string): Position {
  return { request: { messages: [] }, calls: 0, capped: false, graded: { score: dropped(reason) } };
}

function checkRow(row: BankRow): void {
  try {
    checkInput(row.question, optionsOf(row));
  } catch (error) {
    throw new GodwitError(`Row ${JSON.stringify(row.id)} cannot be asked. ${messageOf(error)}`);
  }
}

/** A bank as episodes. Each row keeps to one worker, whose caches then serve its whole group. */
export class Environment {
  /** The rows that can be won, by id. */
  readonly rows = new Map<string, BankRow>();
  harness = "";
  readonly lanes: Lane[];
  readonly #options: EnvironmentOptions;
  readonly #notice = tellingOnce();
  /** The time of a row that states none. */
  readonly #started = Date.now();
  readonly #positions = new QuickLRU<string, Promise<Position>>({ maxSize: KEPT_POSITIONS });
  #referee: Referee | undefined;

  constructor(options: EnvironmentOptions) {
    const { workers: length, prompt, assist = true, quick } = options;
    const setup: EnvironmentSetup = { prompt, assist, quick };
    const lane = { module: "environment/worker", setup, workers: 1, queue: QUEUE, onNotice: this.#notice };
    this.#options = options;
    this.lanes = Array.from({ length }, () => new Pool(lane));
  }

  async open(): Promise<void> {
    const { rows, judge, concurrency, prompt, assist = true } = this.#options;
    rows.forEach(checkRow);
    const groups = byPacks(rows, this.#options);
    const packs: string[] = [];
    for (const path of new Set(groups.flatMap(([paths]) => paths)))
      packs.push((await describePack(path)).sha256);
    const [encoder] = await Promise.all(
      this.lanes.map((lane) => lane.run("hasEncoder", undefined, { timeoutMs: LONG_TIMEOUT_MS })),
    );
    await this.#admit(groups);
    this.#referee = judge && new Referee(await judge.open(), concurrency ?? judge.concurrency);
    const judging = [RULES, judge && [judge.identity, RUBRICS_VERSION]];
    this.harness = digestOf([(await describeGodwit()).code, packs.sort(), prompt, assist, encoder, judging]);
  }

  start(id: string, protocol: Protocol): EpisodeState {
    const now = this.#row(id).now?.getTime() ?? this.#started;
    return { harness: this.harness, id, protocol, now, moves: [], done: false };
  }

  /** Requests for the same position share one job, and a failure is never kept. */
  async positionOf(state: EpisodeState, stop = false): Promise<Position> {
    const { harness, id, protocol, now, moves } = state;
    if (state.dropped !== undefined) return lost(state.dropped);
    if (harness !== this.harness) return lost("The harness changed during this episode.");
    const row = this.#row(id);
    const key = digestOf([id, protocol, now, moves, stop]);
    const input = { packs: packsFor(row, this.#options), row, now, protocol, moves, stop };
    const playing = this.#positions.get(key) ?? this.#laneFor(id).run("play", input);
    this.#positions.set(key, playing);
    const position = await playing.catch((error) => {
      this.#positions.delete(key);
      throw error;
    });
    if (position.graded?.score.reward === null) this.#positions.delete(key);
    return position;
  }

  async resultOf(state: EpisodeState) {
    const { id, protocol, harness, done } = state;
    const row = this.#row(id);
    const { graded, calls, capped } = await this.positionOf(state, !done).catch((error) =>
      lost(messageOf(error)),
    );
    const score = graded
      ? ((await this.#referee?.review(row, graded)) ?? graded.score)
      : dropped("The episode did not end when it was replayed.");
    return { id, protocol, category: row.category, ...score, calls, capped, harness };
  }

  async close(): Promise<void> {
    await Promise.all([this.#referee?.close(), ...this.lanes.map((lane) => lane.close())]);
  }

  #laneFor(key: string): Lane {
    return laneFor(key, this.lanes) as Lane;
  }

  #row(id: string): BankRow {
    const row = this.rows.get(id);
    if (row) return row;
    throw new Fault("not_found", "No task has that id; /env/tasks lists them.");
  }

  /** Leaves out rows that would punish an honest decline, or pay for any words at all. */
  async #admit(groups: [string[], BankRow[]][]): Promise<void> {
    const held = new Set<BankRow>();
    for (const [packs, rows] of groups) {
      const job = this.#laneFor(packs.join()).run(
        "holdsGold",
        { packs, rows },
        { timeoutMs: LONG_TIMEOUT_MS },
      );
      for (const [index, isHeld] of (await job).entries()) if (isHeld) held.add(rows[index] as BankRow);
    }
    const { rows, judge } = this.#options;
    const isFree = (row: BankRow) => !judge && row.expect === "text" && row.answerContains.length === 0;
    for (const row of rows) if (held.has(row) && !isFree(row)) this.rows.set(String(row.id), row);
    const leftOut = [
      [rows.length - held.size, "whose gold place is in no pack"],
      [rows.filter(isFree).length, 'with no gold and no "answer_contains", which only --judge could check'],
    ].flatMap(([count, why]) => (count ? `${count} ${why}` : []));
    if (this.rows.size === 0)
      throw new GodwitError(`No row of the bank can be played: it has ${leftOut.join(", and ")}.`);
    if (leftOut.length > 0) this.#notice(`Rows left out: ${leftOut.join("; ")}.`);
  }
}
