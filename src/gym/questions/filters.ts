import { mainKind } from "../../answer/wording/places.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Lexicon } from "../../model/lexicon.ts";
import { namesOf } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { parseName, tellingWords } from "../../pack/same-name.ts";
import { contentStems, nameKey, words } from "../../text/words.ts";
import type { HeldOut } from "../held-out.ts";
import type { Fault } from "./category.ts";
import type { Draft } from "./draft.ts";

/** Questions on one place that share this much of their words are one question. */
const ALIKE = 0.6;
/** A word that is capitalised this often is a name, and gives the place away by itself. */
const PROPER = 0.6;

/** Whether a text has one of a place's names, or the part of one that singles it out. */
export function leaksName(text: string, place: Place, lexicon: Lexicon): boolean {
  const said = words(text);
  const harmless = words([place.town, place.district, kindLabel(mainKind(place))].join(" "));
  return namesOf(place).some((name) => {
    const telling = tellingWords(parseName(name), harmless);
    const given = telling.filter((word) => said.includes(word));
    if (given.length === 0) return false;
    return given.length === telling.length || given.some((word) => lexicon.properness(word) >= PROPER);
  });
}

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((stem) => b.has(stem)).length;
  return shared / (a.size + b.size - shared);
}

/** Lets each question into a bank once, and only if it is fair. */
export class Filters {
  readonly #heldOut: HeldOut;
  readonly #wordings = new Set<string>();
  readonly #byGold = new Map<string, { stems: Set<string>; notes: string; category: string }[]>();

  constructor(heldOut: HeldOut) {
    this.#heldOut = heldOut;
  }

  /** Why a question may not enter. One that may is remembered. */
  admit(draft: Draft, category: string, lexicon: Lexicon): Fault | undefined {
    const { question, history = [], anchor, gold, hidesName, notes, writer } = draft;
    const text = [...history, question].join(" ");
    if (hidesName && gold.some((place) => leaksName(text, place, lexicon))) return "leaked name";
    // Any answer that repeats the question or names the place would have the words.
    const given = [text, ...gold.flatMap(namesOf)].map((part) => ` ${words(part).join(" ")} `);
    const isGiven = (fact: string) => given.some((part) => part.includes(` ${words(fact).join(" ")} `));
    if (draft.contains?.some(isGiven)) return "leaked answer";
    const refs = gold.map(({ ref }) => ref).sort();
    if (this.#heldOut.bankWith({ ...draft, gold: { refs, names: [], points: gold } })) return "held out";
    const [wording, stems] = [JSON.stringify([nameKey(text), anchor]), new Set(contentStems(text))];
    const key = refs.join() || draft.origin.ref;
    const earlier = this.#byGold.get(key) ?? [];
    // A computed question is the same one, however it is worded, when its gold was found in the same way.
    const isRepeat = earlier.some(
      (other) =>
        overlap(other.stems, stems) >= ALIKE ||
        (other.category === category && !writer && other.notes === notes),
    );
    if (isRepeat || this.#wordings.has(wording)) return "duplicate";
    this.#wordings.add(wording);
    this.#byGold.set(key, [...earlier, { stems, notes, category }]);
    return undefined;
  }
}
