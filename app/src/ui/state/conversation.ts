import { type Signal, signal } from "@preact/signals";
import type { Answer } from "../../../../src/answer/answer.ts";
import { distance, type Point } from "../../../../src/geo/point.ts";
import type { AgentEvent } from "../../engine/index.ts";
import { addSaved } from "../../saved/store.ts";
import { engine, engineState, firstPack } from "./engine.ts";
import { open, sheet, stack } from "./navigation.ts";
import { position } from "./position.ts";
import { messageOf } from "./toast.ts";

/** A position that has drifted less than this is the same one, so that a conversation is not answered afresh. */
const DRIFT_METERS = 50;
const MOST_EARLIER = 20;

/** One question and what has come of it. */
export class Turn {
  /** What the user sees. Once set, only the user changes its words or pins. */
  readonly shown = signal<Answer>();
  /** The best answer, which may be waiting for `accept`. */
  readonly final = signal<Answer>();
  readonly error = signal<string>();
  readonly isWorking = signal(true);
  readonly events: Signal<AgentEvent[]> = signal([]);
  readonly at: Point | undefined;
  readonly model: string | undefined;
  readonly #abort = new AbortController();
  /** The answerer that this conversation keeps to, once the two have disagreed about a place. */
  #keepsTo: "quick" | "refined" | undefined;

  constructor(
    readonly question: string,
    readonly earlier: string[],
    before?: Turn,
  ) {
    const here = position.value;
    this.at = here && before?.at && distance(here, before.at) < DRIFT_METERS ? before.at : here;
    this.#keepsTo = before ? before.#answererSeen() : undefined;
    this.model = this.#keepsTo === "quick" ? undefined : engineState.value.model.chosen?.name;
    this.#answer();
  }

  get hasBetter(): boolean {
    const gist = (answer?: Answer) => JSON.stringify([answer?.status, answer?.text, answer?.pins]);
    return !!this.final.value && gist(this.final.value) !== gist(this.shown.value);
  }

  accept(): void {
    if (this.#pinsDiffer()) this.#keepsTo = "refined";
    this.shown.value = this.final.value;
  }

  stop(): void {
    this.#abort.abort();
  }

  #pinsDiffer(): boolean {
    const refs = (answer?: Answer) => answer?.pins.map(({ ref }) => ref).join();
    return refs(this.final.value) !== refs(this.shown.value);
  }

  /** "Is it open?" must mean the place on the screen, and each answerer remembers only its own places. */
  #answererSeen(): "quick" | "refined" | undefined {
    const isUnsettled = !this.final.value && this.model;
    return this.shown.value && !isUnsettled && this.#pinsDiffer() ? "quick" : this.#keepsTo;
  }

  async #answer(): Promise<void> {
    const { signal } = this.#abort;
    try {
      await firstPack();
      this.final.value = await engine.ask(this.question, {
        at: this.at,
        history: this.earlier,
        quick: this.#keepsTo === "quick",
        signal,
        onQuick: (answer) => {
          if (this.#keepsTo !== "refined") this.shown.value = answer;
        },
        onEvent: (event) => {
          if (event.type !== "draft") this.events.value = [...this.events.value, event];
        },
      });
      this.shown.value ??= this.final.value;
    } catch (error) {
      this.error.value = signal.aborted ? "Stopped." : messageOf(error);
    }
    this.isWorking.value = false;
  }
}

/** The answer that a new question follows: the last one, unless the user has turned to some other place. */
export function turnInView(): Turn | undefined {
  const turn = stack.value.findLast((screen) => screen.type === "answer")?.turn;
  const place = stack.value.findLast((screen) => screen.type === "place" || screen.type === "answer");
  const isElsewhere = place?.type === "place" && place.card.value.ref !== turn?.shown.value?.pins[0]?.ref;
  return isElsewhere ? undefined : turn;
}

let latest: Turn | undefined;

function start(question: string, earlier: string[], before?: Turn, replacing?: "answer"): void {
  if (latest?.model) latest.stop();
  latest = new Turn(question, earlier, before);
  open({ type: "answer", turn: latest }, replacing);
  try {
    addSaved({ history: [{ question, earlier, asked: new Date().toISOString() }] });
  } catch {
    // Full storage must not stand between a traveller and an answer.
  }
}

export function ask(question: string): void {
  const before = turnInView();
  const wasRefused = before?.error.value && !before.shown.value;
  const earlier = before ? [...before.earlier, ...(wasRefused ? [] : [before.question])] : [];
  start(question, earlier.slice(-MOST_EARLIER), before);
}

/** Asks as it was once asked, from the present position. It takes the place of an open answer. */
export function askAgain({ question, earlier }: Pick<Turn, "question" | "earlier">): void {
  start(question, earlier, undefined, sheet.value.type === "answer" ? "answer" : undefined);
}
