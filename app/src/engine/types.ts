import type { AgentEvent } from "../../../src/agent/events.ts";
import type { Answer, AskOptions } from "../../../src/answer/answer.ts";
import type { PackSummary, PlaceCard, Suggestion } from "../../../src/answer/app/shapes.ts";
import type { RouteEnd, RouteRequest, RouteResult } from "../../../src/answer/journeys/route-between.ts";
import type { FoundPlace, SearchOptions } from "../../../src/answer/search.ts";
import type { Point } from "../../../src/geo/point.ts";

export interface InstalledPack extends PackSummary {
  id: string;
  bytes: number;
}

/** A pack that the site offers. */
export interface OfferedPack extends Omit<InstalledPack, "coverage"> {
  /** `update`: an older one of the same id is installed. */
  status: "available" | "installed" | "update";
}

/** A pack that was installed and cannot be used. `remove` forgets it. */
export interface LostPack {
  id: string;
  name: string;
  /** Says what happened and what to do. */
  message: string;
  /** Whether the site has it, so that `install` restores it. */
  offered: boolean;
}

/** A download or a copy that has not finished. `install` resumes it and `cancel` discards it. */
export interface Transfer {
  id: string;
  name: string;
  /** The engine fetches the `gazetteer` and the `encoder` by itself. */
  kind: "pack" | "gazetteer" | "encoder" | "model";
  /** `elsewhere`: another tab is fetching it. `stopped`: `message` says why. */
  stage: "waiting" | "downloading" | "copying" | "checking" | "elsewhere" | "stopped";
  /** Bytes, within the stage. */
  done: number;
  total: number;
  message?: string;
}

export interface ModelState {
  /** The model that answers, if any. */
  chosen?: { type: "device" | "endpoint"; name: string };
  /** The GGUF file that is on the device. */
  stored?: { name: string; bytes: number };
  /** The GGUF file that the site offers; `install("model")` fetches it. */
  offered?: { name: string; bytes: number };
  /** The address last given to `useModel`. */
  endpoint?: string;
  /** The model is being read into memory. */
  loading: boolean;
  /** Why the model has been turned off. */
  notice?: string;
}

export interface ModelCheck {
  /** `slow`: it fits, but would run without WebGPU, and is installed only with `anyway`. */
  verdict: "fits" | "slow" | "too-big";
  message: string;
}

export type ModelChoice = "none" | "device" | { endpoint: string; apiKey?: string };

/** A new object after every change. */
export interface EngineState {
  /** `ready` may come with no packs. `failed` comes with `problem`. */
  phase: "starting" | "ready" | "failed";
  problem?: string;
  /** The same array until the packs change. Then draw the map again. */
  packs: InstalledPack[];
  /** Undefined until the site's list has been read, or has failed to come. */
  catalogue?: OfferedPack[];
  transfers: Transfer[];
  lost: LostPack[];
  /** In bytes, as the browser estimates. Storage that is not `persistent` may be cleared by the browser. */
  storage: { used?: number; quota?: number; persistent: boolean };
  /** `message` is "Ready offline", or says what is still missing. */
  offline: { ready: boolean; message: string };
  /** On iOS in a browser tab. Nothing large is fetched until `install` is called or the advice is dismissed. */
  homeScreenAdvice?: string;
  /** A newer app has been fetched whole; `applyUpdate` reloads into it. */
  updateReady: boolean;
  /** The app is also open in another tab. Both work, and share their packs. */
  otherTab: boolean;
  /** Whether answers are refined by the encoder. */
  refines: boolean;
  model: ModelState;
}

export interface Asking extends AskOptions {
  /** Hears the quick answer when a better one is on its way, from the encoder or the model. */
  onQuick?: (answer: Answer) => void;
  /** Hears the model's work. Only the final answer has been verified. */
  onEvent?: (event: AgentEvent) => void;
  /** Aborting rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface InstallOptions {
  /** Takes a model whose verdict is `slow`. */
  anyway?: boolean;
}

/** Calls wait for the start, and reject with an `Error` whose message is a sentence fit to show. */
export interface Engine {
  readonly state: EngineState;
  /** Returns a function that stops listening. */
  subscribe(listener: (state: EngineState) => void): () => void;

  /** Resolves with the best answer. With `quick`, neither the encoder nor the model is used. */
  ask(question: string, options?: Asking): Promise<Answer>;
  search(query: string, options?: SearchOptions): Promise<FoundPlace[]>;
  route(from: RouteEnd, to: RouteEnd, options?: RouteRequest): Promise<RouteResult>;
  /** `near` is the user or the middle of the map. A call overtaken by a later one resolves with nothing. */
  suggest(text: string, near?: Point): Promise<Suggestion[]>;
  /** Undefined when no installed pack has the place. */
  place(ref: string, options?: Pick<AskOptions, "at" | "now">): Promise<PlaceCard | undefined>;
  /** The place under a finger. `meters` is how far the tap may be off; `name` is a label that was hit. */
  placeAt(
    point: Point,
    options?: Pick<AskOptions, "at" | "now"> & { meters?: number; name?: string },
  ): Promise<PlaceCard | undefined>;
  /** Questions that the installed packs do answer, with no position needed. */
  examples(near?: Point): Promise<string[]>;
  /** An uncompressed vector tile from all the packs, or undefined where none has one. */
  tile(z: number, x: number, y: number): Promise<Uint8Array | undefined>;

  /** Installs, resumes, restores or updates what the site offers. The old pack answers until it is done. */
  install(id: string, options?: InstallOptions): Promise<void>;
  /** Copies in a `.godwit` pack or a `.gguf` model from the device. */
  installFile(file: File, options?: InstallOptions): Promise<void>;
  /** Ends a transfer and deletes what it has fetched. Its `install` then resolves. */
  cancel(id: string): Promise<void>;
  /** Deletes a pack, or with "model" the stored model. */
  remove(id: string): Promise<void>;
  dismissHomeScreenAdvice(): void;
  applyUpdate(): void;

  /** Whether this device can run a GGUF file of this size. */
  checkModel(bytes: number): Promise<ModelCheck>;
  /** An endpoint is tried before it is chosen. The choice is remembered. */
  useModel(choice: ModelChoice): Promise<void>;
}
