import { GodwitError } from "../../../../src/base/errors.ts";
import type { Report } from "../messages.ts";
import type { Transfer } from "../types.ts";
import { noRoom, type Watch } from "./download.ts";
import type { Store } from "./store.ts";

const PROGRESS_EVERY_MS = 150;

type Subject = Pick<Transfer, "id" | "name" | "kind" | "total">;

function explained(error: unknown, { name, total }: Subject): GodwitError {
  if (error instanceof GodwitError) return error;
  if ((error as Error).name === "QuotaExceededError") return noRoom(name, total);
  return new GodwitError(`${name} could not be stored (${(error as Error).message}); try again.`);
}

/** Runs downloads and copies, one for each id across all tabs, and reports how they stand. */
export class Transfers {
  readonly #store: Store;
  readonly #report: Report;
  readonly #shown = new Map<string, Transfer>();
  readonly #running = new Map<string, { stop: AbortController; end: Promise<void> }>();

  constructor(store: Store, report: Report) {
    this.#store = store;
    this.#report = report;
  }

  /** Joins the transfer of the same id if there is one. It starts once `after` has settled. */
  run(subject: Subject, work: (watch: Watch) => Promise<void>, after?: Promise<unknown>): Promise<void> {
    const { id } = subject;
    const joined = this.#running.get(id);
    if (joined) return joined.end;
    const stop = new AbortController();
    const end = this.#follow(subject, work, stop.signal, after).finally(() => this.#running.delete(id));
    this.#running.set(id, { stop, end });
    return end;
  }

  /** Lists a download that an earlier visit left unfinished. */
  showStopped(subject: Subject, done: number): void {
    const message = `${subject.name} will go on from where it stopped when you are online.`;
    if (!this.#shown.has(subject.id)) this.#show(subject.id, { ...subject, stage: "stopped", done, message });
  }

  /** Drops what is listed as stopped and has since been finished or discarded in another tab. */
  dropStopped(isGone: (id: string) => boolean): void {
    for (const { id, stage } of this.#shown.values()) if (stage === "stopped" && isGone(id)) this.#show(id);
  }

  async stop(id: string): Promise<void> {
    const running = this.#running.get(id);
    running?.stop.abort();
    await running?.end.catch(() => {});
    this.#show(id);
  }

  async #follow(
    subject: Subject,
    work: (watch: Watch) => Promise<void>,
    signal: AbortSignal,
    after: Promise<unknown> | undefined,
  ): Promise<void> {
    let latest: Transfer = { ...subject, stage: "stopped", done: 0 };
    let toldAt = 0;
    const tell: Watch["tell"] = (stage, done) => {
      const isNews = stage !== latest.stage || performance.now() - toldAt > PROGRESS_EVERY_MS;
      latest = { ...subject, stage, done };
      if (!isNews) return;
      toldAt = performance.now();
      this.#show(subject.id, latest);
    };
    try {
      tell("waiting", 0);
      const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
      await Promise.race([after?.catch(() => {}), stopped]);
      if (await this.#store.isWorkedOn(subject.id)) tell("elsewhere", 0);
      await this.#store.working(subject.id, signal, () => work({ signal, tell }));
      this.#show(subject.id);
    } catch (error) {
      if (signal.aborted) return;
      const failure = explained(error, subject);
      this.#show(subject.id, {
        ...latest,
        stage: "stopped",
        message: failure.message,
      });
      throw failure;
    }
  }

  #show(id: string, transfer?: Transfer): void {
    if (transfer) this.#shown.set(id, transfer);
    else this.#shown.delete(id);
    this.#report({ transfers: [...this.#shown.values()] });
  }
}
