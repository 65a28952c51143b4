import type { Status } from "../answer/answer.ts";
import type { Draft } from "./draft.ts";

const NOT = `(?:could|can|did|do|does|was|is|are|were)(?:n['’]t| not)|can['’]t|cannot|unable to|not able to`;
const NOT_FOUND = new RegExp(
  String.raw`\b(?:(?:${NOT}) (?:\w+ ){0,2}(?:find|locate|identify|found|exist|appear)|found no(?:thing)?|no (?:such|match|record of|sign of)|nothing (?:called|named|like|match))`,
  "i",
);
const NOT_KNOWN = new RegExp(
  String.raw`\b(?:(?:${NOT}) (?:\w+ ){0,2}(?:confirm|verify|say|know|tell|list|mention|give|state|record|specif|have (?:any |the |its )?(?:information|details|data))|no (?:\w+ ){0,3}(?:information|details|listed|given|recorded|on file)|unverified|unconfirmed|unknown)`,
  "i",
);
const HEDGE =
  /\b(?:not sure|might be|may be|probably|perhaps|possibly|closest match|instead|similarly named)\b/i;

export function declines({ own }: Draft): boolean {
  return NOT_FOUND.test(own) || NOT_KNOWN.test(own);
}

export function asksBack({ own, pins }: Draft): boolean {
  return pins.length === 0 && own.trimEnd().endsWith("?") && !NOT_FOUND.test(own);
}

/** The status that a model's own words amount to. */
export function statusOf(draft: Draft): Status {
  const { own, pins, request } = draft;
  if (asksBack(draft)) return "clarify";
  if (pins.length === 0) return declines(draft) ? "absent" : "answered";
  if (declines(draft)) return (request.fact || request.when) && !HEDGE.test(own) ? "unknown" : "partial";
  return HEDGE.test(own) || pins[0]?.closed ? "partial" : "answered";
}
