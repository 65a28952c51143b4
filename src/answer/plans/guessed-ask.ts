import { findWhen } from "../../search/hours/when.ts";
import type { FactKind } from "../../search/question/facts.ts";
import { guessAsk } from "../../search/question/intent.ts";
import type { Request } from "../../search/question/request.ts";
import type { Subject } from "../../search/read/evidence.ts";

/** A question put again in a way that patterns read. With neither a fact nor a time, it asks only where. */
export interface Restated extends Pick<Request, "fact" | "when"> {
  /** The tag that it asks for, when its sort of fact has several. */
  key?: string | undefined;
  isSure: boolean;
}

const WORTH_TRYING = 0.6;
const SURE = 0.9;

const FACTS: Record<string, [FactKind, key?: string]> = {
  phone: ["phone"],
  website: ["website"],
  email: ["email"],
  cuisine: ["cuisine"],
  height: ["height"],
  built: ["date"],
  architect: ["person", "architect"],
  operator: ["person", "operator"],
};
const HOURS: Record<string, string> = {
  hours: "opening hours",
  closes: "closing time",
  opens: "opening time",
  open: "is it open",
};

/** What "what do I dial for the Ateneum" asks, if it is one of the things that people usually ask. */
export function restate({ name }: Subject, { words, text }: Request): Restated | undefined {
  const guess = guessAsk(words, name.words);
  if (!guess || guess.chance < WORTH_TRYING || name.words.length === 0) return undefined;
  const isSure = guess.chance > SURE;
  const [kind, key] = FACTS[guess.label] ?? [];
  if (kind) return { fact: { kind, start: 0, end: 0 }, when: undefined, key, isSure };
  const cue = HOURS[guess.label];
  const when = cue ? findWhen(`${cue}: ${text}`) : undefined;
  if (when) return { fact: undefined, when: { ...when, spans: [] }, isSure };
  return /^(?:where|address)$/.test(guess.label) ? { fact: undefined, when: undefined, isSure } : undefined;
}
