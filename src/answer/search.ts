import { GodwitError } from "../base/errors.ts";
import { distance } from "../geo/point.ts";
import { kindLabel } from "../kinds/catalog.ts";
import type { Context } from "../search/context.ts";
import type { AskOptions, Pin } from "./answer.ts";
import { converse } from "./conversation/recall.ts";
import { checkInput, pinOf } from "./direct.ts";
import { mainKind } from "./wording/places.ts";

export interface SearchOptions extends Pick<AskOptions, "at" | "now"> {
  /** The most places to return: 10 unless given. */
  limit?: number;
}

export interface FoundPlace extends Pin {
  /** What it is, in English: "café". */
  kind: string;
  town?: string;
  /** From `at`, in a straight line. */
  meters?: number;
  /** Its OpenStreetMap tags; none for a place known only from a guide. */
  tags: Record<string, string>;
}

/** The candidates behind a quick answer, without the answer. */
export async function searchPlaces(
  query: string,
  { at, now, limit = 10 }: SearchOptions,
  context: Context,
): Promise<FoundPlace[]> {
  checkInput(query, { at, now });
  if (!Number.isInteger(limit) || limit < 1)
    throw new GodwitError("The limit must be a whole number from 1 up.");
  const { status, places, considered = places } = (await converse(query, { at, now }, context)).reply;
  return (status === "absent" ? [] : considered.slice(0, limit)).map((place) => ({
    ...pinOf(place),
    kind: kindLabel(mainKind(place)),
    ...(place.town && { town: place.town }),
    ...(at && { meters: Math.round(distance(at, place)) }),
    tags: { ...place.tags },
  }));
}
