import QuickLRU from "quick-lru";
import type { Library } from "../../pack/library.ts";
import type { Context } from "../../search/context.ts";
import { understand } from "../../search/question/request.ts";
import type { AskOptions } from "../answer.ts";
import { BLANK, type Memory, type Step } from "./memory.ts";
import { followRegionsFirst } from "./regions-first.ts";

// Callers keep only the questions, so what was shown is worked out by answering them again.

/** A history longer than this loses its oldest questions. */
const LONGEST_RECALL = 20;
/** They go this many at a time, so that a long conversation is seldom answered again. */
const FORGOTTEN_AT_ONCE = 10;
const CACHE = { maxSize: 100, maxAge: 3_600_000 };

const caches = new WeakMap<Library, QuickLRU<string, Memory>>();

function recalled(history: string[]): string[] {
  const excess = Math.max(0, history.length - LONGEST_RECALL);
  return history.slice(Math.ceil(excess / FORGOTTEN_AT_ONCE) * FORGOTTEN_AT_ONCE);
}

/** Answers a question after those in `options.history`. */
export async function converse(question: string, options: AskOptions, context: Context): Promise<Step> {
  const cache = caches.get(context.library) ?? new QuickLRU<string, Memory>(CACHE);
  caches.set(context.library, cache);
  const situation = { anchor: options.at, now: options.now ?? new Date() };
  const history = recalled(options.history ?? []);
  // With no clock given, what was shown a moment ago is what the asker remembers, even if a shop has since shut.
  const setting = [!!context.encoder, options.at?.lat, options.at?.lng, options.now?.getTime()];
  const keyAfter = (questions: string[]) => JSON.stringify([setting, questions]);

  let known = history.length;
  while (known > 0 && !cache.has(keyAfter(history.slice(0, known)))) known--;
  const questions = history.slice(0, known);
  let memory = cache.get(keyAfter(questions)) ?? BLANK;
  const answer = async (text: string) => {
    const step = await followRegionsFirst({ request: understand(text, situation, context), context, memory });
    memory = step.memory;
    questions.push(text);
    cache.set(keyAfter(questions), memory);
    return step;
  };
  for (const text of history.slice(known)) await answer(text);
  return answer(question);
}
