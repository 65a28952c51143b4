import { signal } from "@preact/signals";
import { GodwitError } from "../../../src/base/errors.ts";
import { LARGEST_FILE, merged, NewerFormat, NOTHING_SAVED, parseSaved, type Saved } from "./format.ts";

const KEY = "godwit.saved";

export const saved = signal(NOTHING_SAVED);
/** Why what is on the device cannot be read, if it cannot. */
export const savedProblem = signal<string>();

function read(): Saved {
  const source = localStorage.getItem(KEY);
  return source === null ? NOTHING_SAVED : parseSaved(source);
}

function load(): void {
  try {
    saved.value = read();
    savedProblem.value = undefined;
  } catch (error) {
    savedProblem.value =
      error instanceof NewerFormat ? error.message : "The saved places on this device cannot be read.";
  }
}

/** Damaged data is set aside, and data from a newer release is never written over. */
function readForChange(): Saved {
  try {
    return read();
  } catch (error) {
    if (error instanceof NewerFormat) throw error;
    localStorage.setItem(`${KEY}.damaged`, localStorage.getItem(KEY) ?? "");
    return NOTHING_SAVED;
  }
}

/** Reads before it writes, since another tab may have saved something. */
export function changeSaved(change: (kept: Saved) => Saved): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(change(readForChange())));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new GodwitError("That could not be saved: this browser's storage is full or switched off.");
  }
  load();
}

export function addSaved(more: Partial<Saved>): void {
  changeSaved((kept) => merged(kept, more));
}

/** Adds an exported file to what is kept, and returns how many places were new. */
export async function importSaved(file: File): Promise<number> {
  if (file.size > LARGEST_FILE)
    throw new GodwitError(
      `A file of saved places may have ${LARGEST_FILE / 1e6} MB, and this one is larger.`,
    );
  const incoming = parseSaved(await file.text());
  const before = saved.value.places.length;
  addSaved(incoming);
  return saved.value.places.length - before;
}

load();
addEventListener("storage", ({ key }) => (key === KEY || key === null) && load());
