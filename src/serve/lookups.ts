import { detailsOf, placeByRef } from "../agent/services/details.ts";
import { searchWeb } from "../agent/services/web.ts";
import type { Source } from "../answer/answer.ts";
import { pinOf } from "../answer/direct.ts";
import { Ledger } from "../answer/ledger.ts";
import { foundPlace, locate } from "../answer/search.ts";
import { citePlace } from "../answer/wording/places.ts";
import type { Place } from "../pack/records.ts";
import type { Context } from "../search/context.ts";
import { describeHours } from "../search/hours/status.ts";
import { findWhen } from "../search/hours/when.ts";
import type { DetailsInput, GuidesInput } from "./inputs.ts";
import type { DetailsResult, GuidesResult } from "./results.ts";

// Places and guides looked up directly, with the same credits that an answer's sources carry.

const RENAMED: Record<string, string> = { formatted_address: "address", opening_hours: "hours" };
const MOST_MENTIONS = 3;

async function describe(place: Place, now: Date, { library }: Context) {
  const ledger = new Ledger(library, now);
  const details = detailsOf(place);
  citePlace(
    place,
    ledger,
    details.flatMap(({ from }) => ("keys" in from ? from.keys : [])),
  );
  for (const { from } of details) if ("listing" in from) ledger.excerpt(from.listing, from.quote);
  for (const excerpt of [...(place.listings ?? []), ...(place.mentions ?? []).slice(0, MOST_MENTIONS)])
    if (excerpt.text) ledger.excerpt(excerpt, excerpt.text);
  const hours = await describeHours(place, findWhen("Is it open now?"), now);
  return {
    ...foundPlace(place),
    ...Object.fromEntries(details.map(({ field, value }) => [RENAMED[field] ?? field, value])),
    open: hours
      ? { state: hours.state, says: `${hours.computed}. ${hours.uncertain ?? ""}`.trim() }
      : { state: "unknown" as const },
    sources: ledger.sources.map((source) => ({ ...source })),
  };
}

export async function lookUpPlaces({ refs, now }: DetailsInput, context: Context): Promise<DetailsResult> {
  const result: DetailsResult = { places: [], missing: [] };
  for (const ref of new Set(refs)) {
    const place = placeByRef(context, ref);
    if (place) result.places.push(await describe(place, new Date(now ?? Date.now()), context));
    else result.missing.push(ref);
  }
  return result;
}

export async function searchGuides(
  { query, near, limit }: GuidesInput,
  context: Context,
): Promise<GuidesResult> {
  const around = near === undefined ? undefined : await locate(near, undefined, context);
  const hits = searchWeb(context, { query, limit, near: around?.place });
  const passages = hits.map(({ excerpt, text, place }) => {
    const ledger = new Ledger(context.library, new Date());
    ledger.excerpt(excerpt, text);
    const { handle: _handle, ...source } = ledger.sources[0] as Source;
    return { ...source, section: excerpt.section, ...(place && { place: { ...pinOf(place) } }) };
  });
  return { passages };
}
