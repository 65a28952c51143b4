import type { Answer } from "../answer/answer.ts";
import { sumBy } from "../base/collections.ts";
import type { Point } from "../geo/point.ts";
import type { AskInput } from "./inputs.ts";
import type { JobResult, Setup } from "./jobs.ts";
import { laneFor, tellingOnce } from "./lanes.ts";
import { type JobOptions, LONG_TIMEOUT_MS, Pool } from "./pool.ts";

export interface WorkforceOptions extends Setup {
  workers: number;
  queue: number;
  /** Where the traveller is, for a request that does not say. */
  at?: Point | undefined;
  /** Skips the reader, for a request that does not say. */
  quick?: boolean | undefined;
}

/** The server's pools. A model has workers of its own, so that its slow answers hold up nothing else. */
export class Workforce {
  readonly direct: Pool;
  readonly defaults: Pick<AskInput, "at" | "quick">;
  packs: JobResult<"packs"> = [];
  /** A worker remembers what its model said, so each conversation keeps to one lane. */
  readonly #lanes: Pool[];

  constructor({ packs, model, workers, queue, at, quick }: WorkforceOptions) {
    const onNotice = tellingOnce();
    this.defaults = { at, quick };
    this.direct = new Pool({ module: "worker", setup: { packs }, workers, queue, onNotice });
    // A model on this machine is loaded once, and takes every core anyway.
    const length = model ? (/^\s*https?:/i.test(model.spec) ? workers : 1) : 0;
    const lane = { module: "worker", setup: { packs, model }, workers: 1, queue, onNotice };
    this.#lanes = Array.from({ length }, () => new Pool(lane));
  }

  get hasModel(): boolean {
    return this.#lanes.length > 0;
  }

  get waiting(): number {
    return sumBy([this.direct, ...this.#lanes], (pool) => pool.waiting);
  }

  async open(): Promise<void> {
    [this.packs] = await Promise.all([this.direct.open(), ...this.#lanes.map((lane) => lane.open())]);
  }

  ask(
    { direct, ...input }: AskInput & { direct?: boolean | undefined },
    options: JobOptions,
  ): Promise<Answer> {
    const opening = input.history?.[0] ?? input.question;
    const lane = direct ? undefined : laneFor(opening, this.#lanes);
    const { at = this.defaults.at, quick = this.defaults.quick } = input;
    if (lane) return lane.run("ask", { ...input, at, quick }, { ...options, timeoutMs: LONG_TIMEOUT_MS });
    return this.direct.run("ask", { ...input, at, quick }, options);
  }

  async close(): Promise<void> {
    await Promise.all([this.direct, ...this.#lanes].map((pool) => pool.close()));
  }
}
