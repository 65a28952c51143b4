import { PassingFailure } from "./failures.ts";

export interface Patience {
  /** For the reply to begin: a slow machine reads a long prompt for minutes. */
  firstTokenMs: number;
  /** Between one token and the next. */
  silenceMs: number;
  retries: number;
  /** The wait before the first retry, which then doubles. */
  backoffMs: number;
}

export const DEFAULT_PATIENCE: Patience = {
  firstTokenMs: 280_000,
  silenceMs: 60_000,
  retries: 4,
  backoffMs: 500,
};

/** A server that asks for a longer wait than this is treated as down. */
const LONGEST_WAIT_MS = 60_000;

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

export async function withRetries<T>(
  attempt: () => Promise<T>,
  { retries, backoffMs }: Patience,
  signal?: AbortSignal,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof PassingFailure) || failures >= retries) throw error;
      const waitMs = error.waitMs ?? backoffMs * 2 ** failures * (1 + Math.random() / 2);
      if (waitMs > LONGEST_WAIT_MS) throw error;
      await pause(waitMs, signal);
    }
  }
}
