import type { Excerpt, Place } from "../pack/records.ts";
import { sentences } from "../text/sentences.ts";
import type { Run } from "./wording.ts";

export interface WishCheck {
  verdict: "met" | "unmet" | "unknown";
  /** What is true of the place, to follow "It": "is only partly wheelchair accessible". */
  says?: string;
  /** The keys relied on. */
  tags?: string[];
  /** The sentence relied on, when the evidence is a guide's. */
  quote?: { excerpt: Excerpt; text: string };
}

/** Something that a place may or may not do. A wish is for one, or against it. */
export interface Condition {
  /** "has wifi" */
  yes: string;
  /** "has no wifi" */
  no: string;
  /** Conditions of one family, joined by "or", make one wish. */
  family?: string;
  hard?: boolean;
  impliedKinds?: string[];
  terms?: string[];
  /** Met when the place does it. */
  check(place: Place): WishCheck;
}

/** Words of a question that raise a condition. `opposite`: they ask for its absence, as "smoke-free" does. */
export interface Mention extends Run {
  condition: Condition;
  opposite?: boolean;
}

export const UNKNOWN: WishCheck = { verdict: "unknown" };

export function byTag(met: boolean, says: string, ...tags: string[]): WishCheck {
  return { verdict: met ? "met" : "unmet", says, tags };
}

const DENIED_BEFORE =
  /(?:\b(?:no|not|non|nor|never|without|lacks?|lacking|except|cannot|nothing)|n['’]t)\b(?!-\w+ |\s+only)(?:(?!\b(?:but|and|only|just|with)\b)[^,;:.()]){0,28}$/i;
const DENIED_AFTER =
  /^[^,;:.()]{0,14}?(?:\b(?:not(?! always| very| too| only| the| great| cheap)|unavailable|prohibited|forbidden|banned|no longer)\b|n['’]t)|^\s*:\s*no/i;

/** The sentence wonders, or speaks of somewhere else. */
const UNSURE_BEFORE =
  /\b(?:unknown|unclear|whether|if|check|ask|nearby|used to|formerly|ATMs?)\b[^,;:.]*$|^Nearby\b/i;
const UNSURE_AFTER = /^[^,;:.]{0,20}\b(?:nearby|next door|across the|planned)\b/i;

/** The first sentence of a place's listings that speaks of something, and whether it denies it. */
export function written(
  place: Place,
  pattern: RegExp,
): { denied: boolean; quote: NonNullable<WishCheck["quote"]> } | undefined {
  for (const excerpt of place.listings ?? []) {
    if (!pattern.test(excerpt.text)) continue;
    for (const text of sentences(excerpt.text)) {
      const match = pattern.exec(text);
      if (!match) continue;
      const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
      if (UNSURE_BEFORE.test(before) || UNSURE_AFTER.test(after)) continue;
      return { denied: DENIED_BEFORE.test(before) || DENIED_AFTER.test(after), quote: { excerpt, text } };
    }
  }
  return undefined;
}

/** A guide's word on a condition, when it has one. */
export function byGuide(place: Place, pattern: RegExp, yes: string, no: string): WishCheck | undefined {
  const found = written(place, pattern);
  return (
    found && { verdict: found.denied ? "unmet" : "met", says: found.denied ? no : yes, quote: found.quote }
  );
}

export function listOf(items: string[], conjunction: string): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}` : items.join();
}

/** A condition with the words that ask for it, and those that ask for its absence. */
export interface Askable {
  asked: string;
  opposite?: string;
  condition: Condition;
}
