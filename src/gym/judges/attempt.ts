import { placeByRef } from "../../agent/services/details.ts";
import { ownRef, shownRef } from "../../agent/services/refs.ts";
import type { Pin } from "../../answer/answer.ts";
import { pinOf } from "../../answer/direct.ts";
import { unique } from "../../base/collections.ts";
import type { Context } from "../../search/context.ts";
import { understand } from "../../search/question/request.ts";
import { unsupportedFigures } from "../../text/figures.ts";
import { visibleText } from "../../text/markup.ts";
import { checkClaims } from "../../verify/claims/check.ts";
import { MAX_EVIDENCE_LENGTH, MAX_TEXT_LENGTH } from "../../verify/claims/limits.ts";
import { type Draft, readDraft } from "../../verify/draft.ts";
import { parseMapObject, pinnedRefs, splitAnswer } from "../../verify/map-object.ts";
import { Retrieval } from "../../verify/retrieval.ts";
import { asksBack, statusOf } from "../../verify/stance.ts";
import { type Failure, failing } from "../../verify/verdict.ts";
import type { Prompt } from "../bank.ts";
import { digestOf } from "../digest.ts";
import type { Attempt } from "../judge.ts";
import type { Rollout } from "../rollout.ts";
import { type Exchange, exchangesOf, foundIn, isSearch, placesIn, routeIn } from "../transcript.ts";
import type { QuoteCheck } from "./quotes.ts";

// Reads what was said and retrieved out of any rollout. A model is held to its own words, verified or not.

const ENDINGS: Record<string, string> = {
  truncated: "was cut off by a length limit",
  over_budget: "never came: the model went over its budget of calls",
  loop_cap: "never came: the model ran out of turns",
};
const UNFINISHED = { text: "", pins: [], legs: [], badRefs: [], untrueQuotes: [] };

function endingFault({ protocol }: Rollout): Failure[] {
  return failing("protocol", ENDINGS[protocol] ?? "never came");
}

function askedIn({ history = [], question }: Prompt): string[] {
  return [...history, question];
}

/** An answer that Godwit composed, by itself or from a model's pick, rests on its quotes. */
function composedAttempt(row: Prompt, rollout: Rollout, context: Context, isTrue: QuoteCheck): Attempt {
  const { answer, offered = answer?.considered ?? [], trace, verifier } = rollout;
  const found = trace.flatMap(({ refs }) => refs).flatMap((ref) => placeByRef(context, ref) ?? []);
  const retrieved = {
    considered: [...offered, ...found.map(pinOf)],
    firstSearch: { pins: offered, text: "" },
  };
  if (!answer) {
    const faults = verifier?.failures.length ? verifier.failures : endingFault(rollout);
    return { ...UNFINISHED, ...retrieved, evidence: [], faults };
  }
  const { status, text, pins, sources, route, legs = route ? [route] : [] } = answer;
  const names = pins.map(({ name }) => name);
  const quotes = sources.map(({ quote }) => quote);
  const untrue = sources.filter((source) => !isTrue(source));
  const faults = unsupportedFigures(visibleText(text), [...quotes, ...names, ...askedIn(row)]).map(
    (figure): Failure => ({ gate: "claim", reason: "gives a figure that no quote has", text: figure }),
  );
  return {
    status,
    text,
    pins,
    legs,
    ...retrieved,
    evidence: [
      ...sources.map(({ handle, title, quote }) => `[${handle}] ${title}\n${quote}`),
      ...pins.map(({ ref, name }) => `${ref} | ${name}`),
    ],
    faults: [
      ...faults,
      ...failing("credit", untrue.length > 0 && "quotes words that its source does not hold"),
    ],
    badRefs: [],
    untrueQuotes: untrue.map(({ handle }) => handle),
  };
}

/** The checks that need only a transcript, for an answer that Godwit's verifier never saw. */
function transcriptFaults(draft: Draft, exchanges: Exchange[], asked: string[]): Failure[] {
  const found = exchanges.map(foundIn).filter(Boolean);
  if (draft.prose.length > MAX_TEXT_LENGTH || [...found, ...asked].join("").length > MAX_EVIDENCE_LENGTH)
    return failing("protocol", "is too long to check");
  const phantoms = draft.links.filter(({ handle }) => !found.some((text) => text.includes(`[${handle}] `)));
  const check = (sources: string[]) =>
    checkClaims(visibleText(draft.prose), [...sources, ...asked], draft.context.lexicon).unsupported;
  const unsupported = check(found);
  const fromMap = exchanges.filter(({ tool }) => !tool.startsWith("web_")).map(foundIn);
  const isUncredited = draft.links.length === 0 && check(fromMap).length > unsupported.length;
  return [
    ...failing("search", !exchanges.some(isSearch) && !asksBack(draft) && "was given without a search"),
    ...phantoms.map(
      ({ label }): Failure => ({
        gate: "credit",
        reason: "cites a page that it never retrieved",
        text: label,
      }),
    ),
    ...failing("credit", isUncredited && "takes a specific from a page and credits none"),
    ...unsupported.map(
      (text): Failure => ({ gate: "claim", reason: "states something that nothing retrieved says", text }),
    ),
  ];
}

/** An answer under Finch's protocol is prose and a map object, and rests on what the tools returned. */
function writtenAttempt(row: Prompt, rollout: Rollout, context: Context): Attempt {
  const { final, offered = [], verifier } = rollout;
  const exchanges = exchangesOf(rollout);
  const retrieval = new Retrieval();
  const keep = (pin: Pin) => {
    const unpacked = { ...pin, ref: ownRef(pin.ref), kinds: [], tags: {}, fame: 0 };
    const place = { ...(placeByRef(context, pin.ref) ?? unpacked), ref: unpacked.ref };
    retrieval.places.set(shownRef(pin.ref), place);
    return pinOf(place);
  };
  const shown = [...offered, ...exchanges.flatMap(placesIn)].map(keep);
  const first = exchanges.find(isSearch);
  const retrieved = {
    considered: [...new Map(shown.map((pin) => [pin.ref, pin])).values()],
    firstSearch: { pins: first ? placesIn(first).map(keep) : [], text: first ? foundIn(first) : "" },
    evidence: exchanges.map(foundIn).filter(Boolean),
  };
  const parts = splitAnswer(final);
  if (rollout.protocol !== "ok" || !parts.prose)
    return { ...UNFINISHED, ...retrieved, text: parts.prose, faults: endingFault(rollout) };

  const read = parseMapObject(parts.object);
  const object = typeof read === "string" ? { map: [] } : read;
  const request = understand(row.question, { anchor: row.anchor, now: row.now ?? new Date() }, context);
  const draft = readDraft(parts.prose, object, { request, retrieval, context });
  const refs = [...pinnedRefs(object), ...(object.mentions ?? []).map(({ ref }) => ref)];
  const badRefs = unique(refs).filter((ref) => !retrieval.places.has(ref));
  const faults =
    verifier?.digest === digestOf(final)
      ? verifier.failures
      : [
          ...failing("object", typeof read === "string" && read),
          ...failing("object", badRefs.length > 0 && "pins a ref that no tool returned"),
          ...transcriptFaults(draft, exchanges, askedIn(row)),
        ];
  return {
    status: statusOf(draft),
    text: parts.prose,
    pins: draft.pins.map(pinOf),
    legs: object.map.flatMap((node) => ("route" in node && node.route ? routeIn(exchanges, node.route) : [])),
    ...retrieved,
    faults,
    badRefs,
    untrueQuotes: [],
  };
}

export function attemptOf(row: Prompt, rollout: Rollout, context: Context, isTrue: QuoteCheck): Attempt {
  const isComposed = rollout.answerer === "direct" || rollout.answerer === "compact";
  return isComposed ? composedAttempt(row, rollout, context, isTrue) : writtenAttempt(row, rollout, context);
}
