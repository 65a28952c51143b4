import type { Answer } from "../answer/answer.ts";
import type { ChatRequest, ChatResult, Message } from "../model/language/language-model.ts";
import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import { failing, type Verdict, verdictOf } from "../verify/verdict.ts";
import type { Emit } from "./events.ts";
import type { Wording } from "./wording.ts";

export const PROTOCOLS = ["finch", "compact"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** What an episode starts from. Nothing changes it, so any number of episodes can share one. */
export interface Briefing {
  request: Request;
  context: Context;
  /** The direct answerer's answer: the source of assistance and of doubt, and the fallback. */
  direct: Answer;
  /** The conversation's last turns, oldest first. */
  earlier: { question: string; answer: Answer }[];
  wording: Wording;
  assist: boolean;
  /** Whether to ask once more for a missing answer, map object or travel node. */
  repairs: boolean;
}

/** A model's turn. Only `text` is needed when an episode is stepped from outside. */
export type Move = Pick<ChatResult, "text"> & Partial<Pick<ChatResult, "toolCalls" | "finish">>;

const UNFINISHED = {
  truncated: "was cut off by a length limit",
  over_budget: "never came: the model kept calling tools after they were withdrawn",
  no_answer: "never came",
};

export type Outcome =
  | {
      ending: "ok" | keyof typeof UNFINISHED;
      /** The model's own last words, unverified. */
      final: string;
      verdict: Verdict;
      /** Present only when the verdict is a pass. */
      answer?: Omit<Answer, "ms">;
    }
  /** Says nothing about the model, so it has no verdict: drop it or run it again. */
  | { ending: "backend_error"; error: string };

export function unfinished(ending: keyof typeof UNFINISHED, final: string): Outcome {
  return { ending, final, verdict: verdictOf(failing("protocol", UNFINISHED[ending])) };
}

/** One attempt at one question. The loop steps it with a model's turns, and so can a trainer. */
export interface Episode {
  readonly protocol: Protocol;
  readonly briefing: Briefing;
  /** The whole conversation so far. */
  readonly messages: Message[];
  /** Tool calls made, refused ones included. */
  readonly calls: number;
  /** A call was refused for want of budget. The answer still counts, and a reward may charge for this. */
  readonly capped: boolean;
  /** Set once the episode is over. */
  readonly outcome: Outcome | undefined;
  /** What to send the model next. */
  prompt(): ChatRequest;
  /** Takes the model's turn, and runs any tools that it calls. */
  step(move: Move, emit?: Emit): Promise<void>;
  /** A fresh episode on the same question, which repeats none of the preparation. */
  reset(): Episode;
}
