import { unique } from "../../base/collections.ts";
import type { Point } from "../../geo/point.ts";
import { namesOf } from "../../pack/names.ts";
import type { Excerpt, Place } from "../../pack/records.ts";

export const BANK_FORMAT = 1;

/** A question with its gold, before the filters have seen it. */
export interface Draft {
  question: string;
  history?: string[];
  anchor?: Point;
  /** The asker's clock; midday on an ordinary Wednesday when it does not matter. */
  now?: string;
  expect?: "unknown" | "absent";
  /** The place that the question was made around, whose area is the row's. */
  origin: Place;
  /** Every place that a right answer may pin first. */
  gold: Place[];
  /** The gold's name is the answer, so the question must not give it away. */
  hidesName?: boolean;
  contains?: string[];
  meters?: number;
  seconds?: number;
  /** The wish that no place is known to meet, and how the gold falls short. */
  partial?: { constraint: string; mismatch: string };
  /** How the gold was found, for whoever checks it. */
  notes: string;
  passage?: Excerpt;
  /** The model that wrote it, and in whose voice. */
  writer?: { model: string; voice: string };
}

export interface Labels {
  id: string;
  category: string;
  region: string;
  area: string;
  split: string;
  now: string;
  /** The credits and licences of the data that the row comes from. */
  credit: string;
}

const pair = ({ lat, lng }: Point) => [lat, lng];

/** A row of a bank, as `godwit eval` reads it. */
export function rowOf(draft: Draft, { now, credit, ...labels }: Labels) {
  const { gold, passage } = draft;
  return {
    ...labels,
    history: draft.history,
    question: draft.question,
    anchor: draft.anchor ? pair(draft.anchor) : null,
    now: draft.now ?? now,
    expect: draft.expect ?? "place",
    partial: draft.partial,
    expected_places: unique(gold.flatMap((place) => namesOf(place).slice(0, 1))),
    gold_refs: unique(gold.flatMap(({ ref, aliases = [] }) => [ref, ...aliases])),
    gold_coords: Object.fromEntries(gold.map((place) => [place.ref, pair(place)])),
    answer_contains: unique(draft.contains ?? []),
    expected_meters: draft.meters,
    expected_seconds: draft.seconds,
    answer_notes: draft.notes,
    meta: { format: BANK_FORMAT, ...draft.writer, src_url: passage?.page, chunk: passage?.text, credit },
  };
}

export type Row = ReturnType<typeof rowOf>;
