import { type Remote, wrap } from "comlink";
import type { Holdings, News } from "../messages.ts";
import type { EngineState, ModelChoice } from "../types.ts";
import type { WorkerCalls } from "../worker/main.ts";
import { homeScreenAdvice, missingFeature } from "./device.ts";
import { Notes } from "./notes.ts";
import { Shell } from "./shell.ts";
import { lostPacks, modelState, offlineState } from "./status.ts";
import { watchTabs } from "./tabs.ts";

/** Set while a model loads. It outlives the tab only if that crashes. */
const LOADING_MARK = "godwit-loading-model";

/** One page's run of the engine: its worker, and the state that the screens draw. */
export class Session {
  state: EngineState;
  readonly notes: Notes;
  readonly shell: Shell;
  readonly listeners = new Set<(state: EngineState) => void>();
  /** Hears what the worker says about questions under way. */
  onNews: (news: News) => void = () => {};
  readonly #started: Promise<{ calls: Remote<WorkerCalls> }>;
  #holdings: Holdings = { packs: [], transfers: [], broken: [], refines: false, loadingModel: false };
  #own: Pick<EngineState, "phase" | "problem" | "storage" | "otherTab"> = {
    phase: "starting",
    storage: { persistent: false },
    otherTab: false,
  };
  #modelNotice: string | undefined;

  constructor(site: string) {
    this.notes = new Notes(site);
    this.shell = new Shell(site, () => this.publish());
    this.state = this.#compose();
    this.#started = this.#start(site);
    this.#started.then(
      () => this.#begin(site),
      (error: Error) => this.#change({ phase: "failed", problem: error.message }),
    );
  }

  async call<T>(work: (worker: Remote<WorkerCalls>) => Promise<T>): Promise<T> {
    return work((await this.#started).calls);
  }

  get modelChoice(): ModelChoice {
    const choice = this.notes.get("model")?.choice ?? "none";
    return choice === "device" && !this.#holdings.storedModel ? "none" : choice;
  }

  chooseModel(choice: ModelChoice, name?: string): void {
    this.notes.set("model", { choice, name });
    this.#modelNotice = undefined;
    this.publish();
  }

  publish(): void {
    this.state = this.#compose();
    for (const listener of this.listeners) listener(this.state);
  }

  /** Reads the site's list, goes on with downloads, and installs a lone pack on a first visit. */
  async sync(): Promise<void> {
    const isOnline = await this.call((worker) => worker.readCatalogue());
    const { catalogue = [], packs, lost, transfers, homeScreenAdvice } = this.state;
    const isFirstVisit = packs.length + lost.length + transfers.length === 0;
    if (!isOnline || (homeScreenAdvice && isFirstVisit)) return;
    const [only, ...others] = catalogue;
    if (isFirstVisit && only && others.length === 0 && !this.notes.get("chooses")) {
      this.askToPersist();
      // A failure shows as a stopped transfer.
      this.call((worker) => worker.install(only.id)).catch(() => {});
    } else await this.call((worker) => worker.catchUp());
  }

  /** Firefox asks the user, so nothing waits for this. */
  askToPersist(): void {
    void navigator.storage.persist().then(() => this.#measure());
  }

  async #start(site: string) {
    const missing = missingFeature();
    if (missing) throw new Error(missing);
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module", name: site });
    worker.addEventListener("message", ({ data }: MessageEvent<News>) => {
      if (data.news === "holdings") this.#hear(data.changed);
      else if (data.news) this.onNews(data);
    });
    const calls = wrap<WorkerCalls>(worker);
    const crashed = new Promise((_, reject) => worker.addEventListener("error", reject));
    await Promise.race([calls.start(), crashed]).catch((cause: Error) => {
      const message = /^(?:Security|Unknown|NotAllowed)Error$/.test(cause.name)
        ? "This browser window may not store files; leave private browsing, or allow this site to keep data."
        : "The app did not load completely; check the connection and reload.";
      throw new Error(message, { cause });
    });
    return { calls };
  }

  #begin(site: string): void {
    if (sessionStorage.getItem(LOADING_MARK)) {
      sessionStorage.removeItem(LOADING_MARK);
      this.chooseModel("none");
      this.#modelNotice =
        "The app closed while loading the model, most likely for lack of memory, so it is turned off.";
    }
    this.#change({ phase: "ready" });
    const wake = () => Promise.all([this.shell.keep(), this.sync(), this.#measure()]);
    void wake();
    void watchTabs(site, (otherTab) => this.#change({ otherTab }));
    if (this.state.packs.length > 0) this.askToPersist();
    addEventListener("online", wake);
    addEventListener("storage", () => this.publish());
    addEventListener("pagehide", () => sessionStorage.removeItem(LOADING_MARK));
    document.addEventListener("visibilitychange", () => {
      // A phone stops downloads in the background, and may clear storage meanwhile.
      if (!document.hidden) void this.call((worker) => worker.refresh()).then(wake);
    });
  }

  #hear(changed: Partial<Holdings>): void {
    const hasEnded = changed.transfers && changed.transfers.length < this.#holdings.transfers.length;
    const earlier = new Set(this.#holdings.packs.map(({ id }) => id));
    const added = changed.packs?.filter(({ id }) => !earlier.has(id)).map(({ id, name }) => [id, name]) ?? [];
    if (added.length > 0)
      this.notes.set("packs", { ...this.notes.get("packs"), ...Object.fromEntries(added) });
    if (changed.loadingModel) sessionStorage.setItem(LOADING_MARK, "yes");
    if (changed.loadingModel === false) sessionStorage.removeItem(LOADING_MARK);
    this.#holdings = { ...this.#holdings, ...changed };
    this.publish();
    if (hasEnded || changed.broken) void this.#measure();
  }

  async #measure(): Promise<void> {
    const { storage } = navigator;
    const [{ usage, quota }, persistent] = await Promise.all([storage.estimate(), storage.persisted()]);
    this.#change({ storage: { used: usage, quota, persistent } });
  }

  #change(own: Partial<EngineState>): void {
    this.#own = { ...this.#own, ...own };
    this.publish();
  }

  #compose(): EngineState {
    const { notes, shell } = this;
    const { packs, catalogue, transfers, refines } = this.#holdings;
    const model = modelState(this.#holdings, this.modelChoice, notes.get("model")?.name);
    return {
      ...this.#own,
      packs,
      catalogue,
      transfers,
      refines,
      lost: this.#own.phase === "ready" ? lostPacks(this.#holdings, notes.get("packs") ?? {}) : [],
      offline: offlineState(this.#holdings, shell.status),
      homeScreenAdvice: notes.get("adviceDismissed") ? undefined : homeScreenAdvice(),
      updateReady: shell.updateReady,
      model: { ...model, endpoint: notes.get("endpoint"), notice: this.#modelNotice },
    };
  }
}
