import type { Point } from "../geo/point.ts";
import type { Route } from "../route/route.ts";

/**
 * - `answered`: the place and the fact can be relied on.
 * - `partial`: a wish is unmet or unverified, or the match is doubtful; the text says which.
 * - `unknown`: the right place, but the fact is not in the data.
 * - `absent`: no such place here, or no pack covers it; there are no pins.
 * - `clarify`: the question fits several places, and the text asks which.
 */
export type Status = "answered" | "partial" | "unknown" | "absent" | "clarify";

export interface Pin extends Point {
  ref: string;
  /** The local name, or the kind of a place that has none. */
  name: string;
  /** An English or romanised name, when the local one is in another script. */
  latinName?: string;
  /** The pin marks the town that the place is in, not the place itself. */
  approximate?: true;
}

/** Evidence for a claim: a guide passage (`w1`), an OSM object (`o1`) or a computed fact (`c1`). */
export interface Source {
  handle: string;
  title: string;
  url: string | null;
  /** Exact words, or tags as `key=value` joined by "; ". */
  quote: string;
  /** When the source was last edited, as `YYYY-MM-DD`. */
  date?: string;
  /** The credit and licence to show with the quote. */
  attribution?: string;
}

export interface AgentReport {
  model: string;
  protocol: "finch" | "compact";
  /** The answer is the model's own, and passed every check. */
  verified: boolean;
  /** The verifier's gates that the model's answer failed. */
  failedGates: string[];
  calls: number;
  /** Summed over the model's turns. A count is absent when the backend does not give it. */
  tokens: { prompt?: number; completion?: number; reused?: number };
}

export interface Answer {
  id?: string | number;
  status: Status;
  /** Plain text, except that `[label](handle)` cites a source and a backslash escapes a bracket. */
  text: string;
  pins: Pin[];
  sources: Source[];
  /** The ten best candidates, in order. */
  considered: Pin[];
  /** The way to the first pin, when the answer is a journey. */
  route?: Route;
  /** For a journey with stops, the way to each in turn. */
  legs?: Route[];
  /** Present when a model was asked. */
  agent?: AgentReport;
  /** Why the model's answer was replaced by the direct one. Show it with the text. */
  notice?: string;
  ms: number;
}

export interface AskOptions {
  /** Where the asker is. */
  at?: Point;
  /** The asker's clock; the present by default. */
  now?: Date;
  /** The conversation's earlier questions, oldest first. */
  history?: string[];
  /** Skips the reader. */
  quick?: boolean;
}
