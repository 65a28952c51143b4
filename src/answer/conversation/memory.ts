import type { Area, Place } from "../../pack/records.ts";
import type { Context } from "../../search/context.ts";
import { refsOf } from "../../search/merge.ts";
import type { Request } from "../../search/question/request.ts";
import { Ledger } from "../ledger.ts";
import type { Reply, Turn } from "../reply.ts";

/** A question made to stand alone: its words, and whereabouts that the conversation has settled. */
export interface Query {
  text: string;
  area?: Area | undefined;
  landmark?: Place | undefined;
}

/** A question that waits for the reply to a clarifying one. */
export interface Pending {
  query: Query;
  /** Where to look, which place is meant, or what to measure from. */
  lacks: "whereabouts" | "place" | "origin";
  choices?: Area[] | undefined;
}

/** What a conversation has established. Never changed in place, since it is cached. */
export interface Memory {
  /** The latest search. `named` when it gave its place's name. */
  search?: (Query & { named: boolean }) | undefined;
  /** Every place pinned for that search, in order. */
  seen: Place[];
  /** Those of them that the latest list pinned. */
  shown: Place[];
  /** Every place pinned for any search. */
  offered: Place[];
  /** What "it" stands for. */
  focus?: Place | undefined;
  /** Places that have been in focus, the latest first. */
  recent: Place[];
  /** The last question, when it asked something about the focus. */
  asked?: string | undefined;
  /** The words quoted since the focus last moved. */
  quoted: string[];
  /** The town last named. */
  area?: Area | undefined;
  /** Where the asker said that they are. */
  standpoint?: Place | undefined;
  /** Where they said that they are staying, and else the last lodging shown. */
  home?: Place | undefined;
  lodging?: Place | undefined;
  pending?: Pending | undefined;
}

export const BLANK: Memory = { seen: [], shown: [], offered: [], recent: [], quoted: [] };

/** A question, in its conversation. */
export interface Talk {
  request: Request;
  context: Context;
  memory: Memory;
}

export interface Outcome {
  reply: Reply;
  ledger: Ledger;
}

/** An answer, and what the conversation knows after it. */
export interface Step extends Outcome {
  memory: Memory;
}

const MOST_RECENT = 6;
const LODGING = /^tourism\/(?:hotel|hostel|guest_house|motel|apartment|chalet|camp_site|alpine_hut)/;

/** Each attempt has a ledger of its own, so that one that is dropped leaves no sources behind. */
export function turnOf({ request, context }: Talk, own = request): Turn {
  return { request: own, context, ledger: new Ledger(context.library, request.now) };
}

export function isAmong(place: Place, others: Place[]): boolean {
  const refs = refsOf(place);
  return others.some((other) => refsOf(other).some((ref) => refs.includes(ref)));
}

export function isLodging({ kinds, listings }: Place): boolean {
  return LODGING.test(kinds[0] ?? "") || listings?.[0]?.type === "sleep";
}

export function isTown({ kinds }: Place): boolean {
  return /^place\/(?:town|city|village|district|region|country|island)$/.test(kinds[0] ?? "");
}

/** The step after which "it" is this place. */
export function focusedOn(place: Place, outcome: Outcome, memory: Memory): Step {
  const hasMoved = memory.focus?.ref !== place.ref;
  return {
    ...outcome,
    memory: {
      ...memory,
      focus: place,
      offered: [...memory.offered, ...outcome.reply.places.filter((each) => !isAmong(each, memory.offered))],
      recent: [place, ...memory.recent.filter(({ ref }) => ref !== place.ref)].slice(0, MOST_RECENT),
      quoted: [...(hasMoved ? [] : memory.quoted), ...outcome.ledger.sources.map(({ quote }) => quote)],
      lodging: isLodging(place) ? place : memory.lodging,
      pending: undefined,
    },
  };
}

/** Asks back, and keeps the question for when the reply comes. */
export function askBack(text: string, lacks: Pending["lacks"], talk: Talk): Step {
  return {
    reply: { status: "clarify", text, places: [] },
    ledger: turnOf(talk).ledger,
    memory: { ...talk.memory, pending: { query: { text: talk.request.text }, lacks } },
  };
}
