import type { Answer, Status } from "../../answer/answer.ts";
import { pinOf } from "../../answer/direct.ts";
import { Ledger } from "../../answer/ledger.ts";
import { paragraph } from "../../answer/wording/phrases.ts";
import {
  citePlace,
  fullNameOf,
  identityOf,
  offsetFromAsker,
  warningFor,
  withCommas,
} from "../../answer/wording/places.ts";
import { isProse, quotation, statement } from "../../answer/wording/quotes.ts";
import { unique } from "../../base/collections.ts";
import type { Briefing } from "../episode.ts";
import { isWorkedOut, type Option } from "./candidates.ts";

// The model only points. The words come from the ledger, and the status from how far the direct answerer agrees.

const QUOTE_ROOM = 170;
const CAVEATS = {
  absent: "I could not find what you asked for in my data; this is only the closest match.",
  place: "I am not sure that this is the place you mean.",
  fit: "I am not sure that this is what you asked for.",
  unknown: "My data does not say what you asked.",
};

function asksFact({ direct, request }: Briefing): boolean {
  const isFact = !!request.fact && request.fact.kind !== "address";
  return isFact || !!request.when || !!direct.route || direct.status === "unknown";
}

function standingOf({ place, evidence, isNamed }: Option, briefing: Briefing): [Status, string?] {
  const { direct, request } = briefing;
  if (direct.status === "absent") return ["partial", CAVEATS.absent];
  if (direct.pins[0]?.ref !== place.ref) return ["partial", CAVEATS.place];
  if (!evidence && asksFact(briefing)) return ["unknown", CAVEATS.unknown];
  const isAgreed =
    typeof evidence === "object" && direct.sources.some(({ quote }) => quote.includes(evidence.text));
  const needsAgreement = asksFact(briefing) || (isNamed && request.cues.locate.length === 0);
  return direct.status === "answered" && (isAgreed || !needsAgreement)
    ? ["answered"]
    : ["partial", CAVEATS.fit];
}

/** Whether the direct answer says what the pick means, with a ranking, a missing fact or a question that no line holds. */
function isDirectAnswer({ place, evidence }: Option, briefing: Briefing): boolean {
  const { direct } = briefing;
  // A model cannot tell which namesake the asker means, any more than the direct answerer could.
  if (direct.status === "clarify") return true;
  if (evidence || direct.pins[0]?.ref !== place.ref) return false;
  return direct.status === "unknown" || (isWorkedOut(briefing) && !asksFact(briefing));
}

function consideredOf(offered: Option[]): Answer["considered"] {
  return unique(offered.map(({ place }) => place))
    .slice(0, 10)
    .map(pinOf);
}

export function composePick(option: Option, offered: Option[], briefing: Briefing): Omit<Answer, "ms"> {
  const { place, evidence } = option;
  const { request, context, direct } = briefing;
  if (evidence === "worked-out" || isDirectAnswer(option, briefing)) return direct;
  const ledger = new Ledger(context.library, request.now);
  const [status, caveat] = standingOf(option, briefing);
  const said = (snippet: NonNullable<typeof evidence>) => {
    if (!isProse(snippet)) return statement(place, snippet, ledger);
    const quote = quotation([{ snippet, chance: 1 }], QUOTE_ROOM, "whole", ledger);
    return `${quote?.link} says ${quote?.words}`;
  };
  const lead = withCommas(
    fullNameOf(place),
    identityOf(place, ledger),
    offsetFromAsker(place, request.anchor, ledger),
  );
  const link = citePlace(place, ledger);
  const body = evidence ? `${lead}. ${said(evidence)}` : `${lead} (${link}).`;
  // The doubt is never what gets left out for length.
  const text = [paragraph(body, warningFor(place, ledger)), caveat].filter(Boolean).join(" ");
  return {
    status,
    text: text.replace(/^the /, "The "),
    pins: [pinOf(place)],
    sources: ledger.sources,
    considered: consideredOf([option, ...offered]),
  };
}

export function composeDecline(offered: Option[], { direct }: Briefing): Omit<Answer, "ms"> {
  if (direct.status === "absent") return direct;
  const text = "I could not find anything like that in my data.";
  return { status: "absent", text, pins: [], sources: [], considered: consideredOf(offered) };
}
