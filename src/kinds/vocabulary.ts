import { addTo } from "../base/collections.ts";
import { stem } from "../text/words.ts";
import { EVERYDAY } from "./everyday.ts";
import PHRASES from "./generated/phrases.json" with { type: "json" };
import { expandChoices, wordKey } from "./phrase-key.ts";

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
  verbs: Set<string>;
  /** The "verbs" are signs of trouble, and may stand anywhere near: "my bike has a flat". */
  anywhere: boolean;
}

export interface Vocabulary {
  senses: Map<string, Sense>;
  errandsByObject: Map<string, Errand[]>;
}

const BUYING = "buy bought purchase sell sold shop get pick grab find need want forgot ran run";
const MARKS: Record<string, number> = { "=": STRENGTH.name, ">": STRENGTH.need, "?": STRENGTH.loose };

/** Each phrase pattern of the everyday table, with its meaning. */
export function* everydayPatterns(): Generator<[pattern: string, sense: Sense]> {
  let row: Omit<Sense, "strength"> = { kinds: [] };
  for (const line of EVERYDAY.trim().split("\n")) {
    if (line.startsWith(" ")) {
      const sense = { ...row, strength: MARKS[line.charAt(2)] as number };
      for (const pattern of line.slice(4).split(", ")) yield [pattern, sense];
      continue;
    }
    const [ids = "", label] = line.split(" : ");
    const rooted =
      /^(?:[a-z_]+\/(?<!(?:place_of_worship|pub|recycling|vending_machine)\/)|(?:shop|historic|climbing|mountain_pass)$)/;
    const kinds = ids === "-" ? [] : ids.split(" ").map((id) => (rooted.test(id) ? id : `amenity/${id}`));
    row = { kinds, label };
  }
}

function build(): Vocabulary {
  const senses = new Map<string, Sense>();
  for (const [ids, tiers] of Object.entries(PHRASES)) {
    const kinds = ids.split(" ");
    tiers.forEach((keys, tier) => {
      const sense = { kinds, strength: Object.values(STRENGTH)[tier] as number };
      if (keys) for (const key of keys.split(",")) senses.set(key, sense);
    });
  }
  const errandsByObject = new Map<string, Errand[]>();
  const keysOf = (pattern: string) =>
    expandChoices(pattern).map((each) => each.split(" ").map(wordKey).join(""));
  for (const [pattern, sense] of everydayPatterns()) {
    const [first = "", object] = pattern.split(/ [+&] /);
    if (object) {
      const verbs = new Set(first.replace("BUY", BUYING).split(/[/ ]/).map(stem));
      for (const key of keysOf(object))
        addTo(errandsByObject, key, { ...sense, verbs, anywhere: pattern.includes("&") });
    } else {
      for (const key of keysOf(first)) senses.set(key, sense);
    }
  }
  return { senses, errandsByObject };
}

let built: Vocabulary | undefined;

/** Built on first use, so that importing costs nothing. */
export function vocabulary(): Vocabulary {
  built ??= build();
  return built;
}
