import type { Span } from "../text/words.ts";

export interface Reach {
  spans: Span[];
  meters: number;
  travel?: { mode: "walk" | "bike" | "car"; seconds: number };
  words: string;
}
export declare function findReach(question: string): Reach | undefined;
