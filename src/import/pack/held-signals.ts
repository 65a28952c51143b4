import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Puts off the signals that would end the process, from its making until `release`. */
export class HeldSignals {
  #heard: NodeJS.Signals | undefined;
  readonly #listener = (signal: NodeJS.Signals) => {
    // A program that listens for a signal decides for itself what it means.
    if (process.listenerCount(signal) === 1) this.#heard = signal;
  };

  constructor() {
    for (const signal of SIGNALS) process.on(signal, this.#listener);
  }

  async wasInterrupted(): Promise<boolean> {
    // Signals are delivered when the event loop polls, which it surely does between two immediates.
    await setImmediate();
    await setImmediate();
    return this.#heard !== undefined;
  }

  /** Lets a signal that was put off take its course. */
  release(): void {
    for (const signal of SIGNALS) process.off(signal, this.#listener);
    if (this.#heard) process.kill(process.pid, this.#heard);
  }
}
