import type { Span } from "../../text/words.ts";

export interface When {
  spans: Span[];
  ask: "state" | "opens" | "closes" | "hours";
  namesTime: boolean;
}
export declare function findWhen(question: string): When | undefined;
