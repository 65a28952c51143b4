import type { Draft } from "./draft.ts";
import type { Survey } from "./survey.ts";

/** Why a question was left out. */
export type Fault =
  | "duplicate"
  | "leaked name"
  | "leaked answer"
  | "ambiguous gold"
  | "unsupported"
  | "crosses the split"
  | "held out";

/** Tries once to write a question. Nothing comes back when the place that it drew does not suit. */
export type Writer = (survey: Survey) => Draft | undefined | Promise<Draft | Fault | undefined>;

export interface Category {
  name: string;
  /** Its part of a bank, where the packs allow. */
  weight: number;
  writers: Writer[];
  /** A pack of guides alone is not asked for it. */
  needsMap?: true;
  /** It can be written without end, so it never makes up for the categories that run out. */
  isCapped?: true;
}
