import { signal } from "@preact/signals";

interface Toast {
  text: string;
  /** A failure stays until it is dismissed. */
  failed?: boolean;
  undo?: () => void;
}

const SHOWN_MS = 6_000;

export const toast = signal<Toast>();

export function tell(text: string, undo?: () => void): void {
  const shown = { text, undo };
  toast.value = shown;
  setTimeout(() => {
    if (toast.value === shown) toast.value = undefined;
  }, SHOWN_MS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs what the user asked for, and says why if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  if (toast.peek()?.failed) toast.value = undefined;
  try {
    await work();
  } catch (error) {
    toast.value = { text: messageOf(error), failed: true };
  }
}
