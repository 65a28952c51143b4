import { addTo } from "../base/collections.ts";
import PHRASES from "./generated/phrases.json" with { type: "json" };

/** A `faint` word is so common that it counts only when bought or sought: "buy a ring", but not "ring up". */
export const STRENGTH = { name: 1, need: 0.7, loose: 0.4, faint: 0 };

/** What a phrase means. No kinds: it only looks like a kind. */
export interface Sense {
  kinds: string[];
  label?: string;
  strength: number;
}

/** A need that is a verb and its object: "wash my clothes". */
export interface Errand extends Sense {
  /** Stems. */
  verbs: string[];
  /** The "verbs" are signs of trouble, and may stand anywhere near: "my bike has a flat". */
  anywhere: boolean;
}

/** The generated file. Phrase keys are joined by commas. */
export interface StoredPhrases {
  /** For each set of kinds, with any label after a colon: the keys at each strength, the strongest first. */
  senses: Record<string, string[]>;
  errands: (Errand & { objects: string })[];
}

function build({ senses: stored, errands }: StoredPhrases) {
  const senses = new Map<string, Sense>();
  const strengths = Object.values(STRENGTH);
  for (const [heading, tiers] of Object.entries(stored)) {
    const [ids, label] = heading.split(":");
    const kinds = ids ? ids.split(" ") : [];
    tiers.forEach((keys, tier) => {
      const sense = { kinds, label, strength: strengths[tier] as number };
      if (keys) for (const key of keys.split(",")) senses.set(key, sense);
    });
  }
  const errandsByObject = new Map<string, Errand[]>();
  for (const { objects, ...errand } of errands) {
    for (const key of objects.split(",")) addTo(errandsByObject, key, errand);
  }
  return { senses, errandsByObject };
}

let built: ReturnType<typeof build> | undefined;

/** Indexed on first use, so that importing costs little. */
export function vocabulary(): ReturnType<typeof build> {
  built ??= build(PHRASES);
  return built;
}
