import { createRequire } from "node:module";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import pLimit, { type LimitFunction } from "p-limit";
import Tinypool, { type TinypoolChannel } from "tinypool";
import { Fault } from "./faults.ts";
import {
  CANCEL,
  type Job,
  type JobInput,
  type JobReply,
  type JobResult,
  type Jobs,
  type Progress,
  type WorkerMessage,
} from "./jobs.ts";
import type { Operations } from "./operations.ts";

export interface PoolOptions {
  /** The workers' module, from this folder and without its extension. */
  module: string;
  /** Goes with every job. */
  setup: object;
  workers: number;
  /** How many jobs may wait. */
  queue: number;
  onNotice: (notice: string) => void;
}

export interface JobOptions {
  /** Drops a job that waits, and stops a model at work. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** A job that runs longer loses its worker. */
  timeoutMs?: number;
}

const TIMEOUT_MS = 60_000;
/** For opening packs, and for whatever a model does. */
export const LONG_TIMEOUT_MS = 900_000;

const EXTENSION = extname(import.meta.url);
/** Run from source, a worker needs the TypeScript loader of its own. */
const LOADER =
  EXTENSION === ".ts" ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href] : [];

/** Workers behind a bounded queue. They are processes, so that a crash in SQLite, ONNX or llama.cpp ends only one. */
export class Pool<Of extends Jobs = Operations> {
  readonly #options: PoolOptions;
  readonly #turns: LimitFunction;
  readonly #workers: Tinypool;
  #closed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#turns = pLimit(options.workers);
    this.#workers = new Tinypool({
      filename: new URL(`./${options.module}${EXTENSION}`, import.meta.url).href,
      runtime: "child_process",
      minThreads: options.workers,
      maxThreads: options.workers,
      execArgv: LOADER,
      env: process.env as Record<string, string>,
    });
    this.#workers.on("error", () => console.error("godwit: An idle worker ended, and is being replaced."));
  }

  get waiting(): number {
    return this.#turns.pendingCount;
  }

  get processIds(): number[] {
    return this.#workers.threads.map(({ threadId }) => threadId);
  }

  /** Has every worker open its packs and model, and rejects with the reason when one cannot. */
  async open(this: Pool): Promise<JobResult<"packs">> {
    const opening = Array.from({ length: this.#options.workers }, () =>
      this.run("packs", undefined, { timeoutMs: LONG_TIMEOUT_MS }),
    );
    return (await Promise.all(opening))[0] ?? [];
  }

  /** Throws at once when the queue is full, so that a stream can be refused before it starts. */
  run<Name extends keyof Of>(
    name: Name,
    input: JobInput<Name, Of>,
    options: JobOptions = {},
  ): Promise<JobResult<Name, Of>> {
    const { setup, workers, queue } = this.#options;
    if (this.#turns.activeCount + this.#turns.pendingCount >= workers + queue)
      throw new Fault("unavailable", "The server has too many requests waiting; try again in a moment.");
    const job = { setup, name, input };
    return this.#turns(async () => {
      // Jobs change nothing, so one whose worker died is simply run again.
      const reply = (await this.#attempt(job, options)) ?? (await this.#attempt(job, options));
      if (!reply) throw new Fault("unavailable", "The worker for this request ended twice; try again.");
      if ("fault" in reply) throw new Fault(reply.fault.code, reply.fault.message);
      return reply.result as JobResult<Name, Of>;
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#workers.destroy();
  }

  /** Undefined when the worker died. */
  async #attempt(job: Job<Of, object>, options: JobOptions): Promise<JobReply | undefined> {
    const { signal, onProgress, timeoutMs = TIMEOUT_MS } = options;
    if (this.#closed) throw new Fault("unavailable", "The server is stopping.");
    if (signal?.aborted) throw new Fault("unavailable", "The request was cancelled.");
    const { onNotice } = this.#options;
    let send: (message: string) => void = () => {};
    const channel: TinypoolChannel = {
      onMessage: (sender) => {
        send = sender;
      },
      postMessage: (message: WorkerMessage) =>
        "notice" in message ? onNotice(message.notice) : onProgress?.(message.progress),
    };
    const cancel = () => send(CANCEL);
    signal?.addEventListener("abort", cancel);
    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(), timeoutMs);
    try {
      return await this.#workers.run(job, { channel, signal: overdue.signal });
    } catch (error) {
      if (overdue.signal.aborted)
        throw new Fault("timeout", `No result came in ${timeoutMs / 1000} seconds.`);
      if (!this.#closed)
        console.error(`godwit: A worker failed (${(error as Error).message}), and is being replaced.`);
      return undefined;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
  }
}
