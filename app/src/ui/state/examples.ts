import { effect, signal } from "@preact/signals";
import { engine, packs } from "./engine.ts";
import { mapCenter, position } from "./position.ts";

/** Questions that the installed packs answer. */
export const examples = signal<string[]>([]);

effect(() => {
  const installed = packs.value;
  examples.value = [];
  if (installed.length === 0) return;
  const found = engine.examples(position.peek() ?? mapCenter.peek()).catch(() => []);
  found.then((questions) => {
    if (packs.peek() === installed) examples.value = questions;
  });
});
