import { GodwitError } from "../base/errors.ts";
import type { Place } from "../pack/records.ts";
import type { Context } from "../search/context.ts";
import { describeHours } from "../search/hours/status.ts";
import type { When } from "../search/hours/when.ts";
import { type Request, understand } from "../search/question/request.ts";
import { wordsOutside } from "../search/question/words.ts";

// The conditions of a search, and how one place stands with each.

const MOST_NEEDS = 10;
const LONGEST_NEED = 100;

export interface NeedCheck {
  /** The condition, in the words given. */
  need: string;
  /** `unknown`: the data does not say, or the words are no condition that Godwit can check. */
  verdict: "met" | "unmet" | "unknown";
  /** What the data says, as a sentence. */
  says?: string;
}

interface Need {
  words: string;
  /** What was understood, when it is not part of the query. */
  apart?: Pick<Request, "wishes" | "when">;
  check(place: Place, now: Date): Promise<Omit<NeedCheck, "need">>;
}

const FILLER = /^(?:must|needs?|should|options?|available|friendly|food|serves?|serving|offers?|good)$/;
const VERDICTS = { open: "met", closed: "unmet", unknown: "unknown" } as const;

function asksState(when: When | undefined): when is When {
  return !!when?.namesTime && when.ask === "state";
}

function hoursNeed(when: When, { text }: Request): Need {
  const start = Math.min(...when.spans.map((span) => span.start));
  return {
    words: text.slice(start, Math.max(...when.spans.map((span) => span.end))),
    async check(place, now) {
      const hours = await describeHours(place, when, now);
      if (!hours) return { verdict: "unknown" };
      return { verdict: VERDICTS[hours.state], says: `It ${hours.says}. ${hours.uncertain ?? ""}`.trim() };
    },
  };
}

function statedIn(request: Request): Need[] {
  const { text, wishes, when } = request;
  const needs = wishes.map(
    (wish): Need => ({
      words: text.slice(wish.start, wish.end),
      async check(place) {
        const { verdict, says } = wish.check(place);
        return { verdict, ...(says && { says: `It ${says}.` }) };
      },
    }),
  );
  return asksState(when) ? [...needs, hoursNeed(when, request)] : needs;
}

/** A need is met only when all of it was understood, and every part is met. */
function readNeed(words: string, context: Context): Need {
  const request = understand(words, { anchor: undefined, now: new Date() }, context);
  const parts = statedIn(request);
  const rest = wordsOutside(request.words, [...request.wishes, ...(request.when?.spans ?? [])]);
  const isWhole = parts.length > 0 && rest.every(({ stop, plain }) => stop || FILLER.test(plain));
  return {
    words,
    apart: { wishes: request.wishes, when: asksState(request.when) ? request.when : undefined },
    async check(place, now) {
      const checks = await Promise.all(parts.map((part) => part.check(place, now)));
      const verdicts = checks.map(({ verdict }) => verdict);
      const says = checks.flatMap((check) => check.says ?? []).join(" ");
      const unrefuted = isWhole && !verdicts.includes("unknown") ? "met" : "unknown";
      return { verdict: verdicts.includes("unmet") ? "unmet" : unrefuted, ...(says && { says }) };
    },
  };
}

/** The conditions in a query, followed by those listed apart. */
export function readNeeds(listed: string[], query: Request | undefined, context: Context): Need[] {
  const isUsable = (need: string) => typeof need === "string" && need.trim() && need.length <= LONGEST_NEED;
  if (!Array.isArray(listed) || listed.length > MOST_NEEDS || !listed.every(isUsable))
    throw new GodwitError(`Give at most ${MOST_NEEDS} needs, each of 1 to ${LONGEST_NEED} characters.`);
  return [...(query ? statedIn(query) : []), ...listed.map((words) => readNeed(words, context))];
}

/** A query's request with the needs added, at no place in its text, so that a search looks on for what fits. */
export function withNeeds(request: Request, needs: Need[]): Request {
  const wishes = needs
    .flatMap(({ apart }) => apart?.wishes ?? [])
    .map((wish) => ({ ...wish, start: 0, end: 0 }));
  const when = needs.find(({ apart }) => apart?.when)?.apart?.when;
  return {
    ...request,
    wishes: [...request.wishes, ...wishes],
    when: request.when ?? (when && { ...when, spans: [] }),
  };
}

export function checksFor(place: Place, needs: Need[], now: Date): Promise<NeedCheck[]> {
  return Promise.all(needs.map(async ({ words, check }) => ({ need: words, ...(await check(place, now)) })));
}
