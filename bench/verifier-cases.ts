// Runs the tools for a bank's question as a competent model would, so that answers can be written from what they show.
import { Toolbox } from "../src/agent/finch/toolbox.ts";
import { type DetailsRow, detailsRow } from "../src/agent/services/details.ts";
import { startEpisode } from "../src/agent/start.ts";
import { pinOf } from "../src/answer/direct.ts";
import { readableName } from "../src/answer/wording/places.ts";
import { sortedBy } from "../src/base/collections.ts";
import { distance } from "../src/geo/point.ts";
import type { BankRow } from "../src/gym/bank.ts";
import { isGold } from "../src/gym/judge.ts";
import { kindLabel } from "../src/kinds/catalog.ts";
import type { Place } from "../src/pack/records.ts";
import { isSamePlace } from "../src/pack/same-place.ts";
import type { Context } from "../src/search/context.ts";
import { asRetrieved } from "../src/verify/draft.ts";
import type { Retrieval } from "../src/verify/retrieval.ts";
import type { Verdict } from "../src/verify/verdict.ts";
import { verify } from "../src/verify/verify.ts";

/** A place as the tools showed it. */
export interface Shown {
  place: Place;
  ref: string;
  name: string;
  details: DetailsRow;
  /** The page that lists it, and what that says. */
  listing?: { handle: string; text: string };
}

export interface Case {
  row: BankRow;
  retrieval: Retrieval;
  right: Shown;
  /** The other places retrieved, those of the same kind first. */
  others: Shown[];
  verdictOn(answer: Written): Promise<Verdict>;
}

export interface Written {
  prose: string;
  ref: string;
}

function shown(ref: string, place: Place, retrieval: Retrieval): Shown {
  const fact = retrieval.facts.find(
    ({ handle, about }) => handle && about && asRetrieved(about, retrieval) === place,
  );
  return {
    place,
    ref,
    name: readableName(place) ?? `the ${kindLabel(place.kinds[0] ?? "")}`,
    details: detailsRow(place),
    ...(fact?.handle && { listing: { handle: fact.handle, text: fact.text } }),
  };
}

/** Undefined when the searches do not return the right place. */
export async function caseOf(row: BankRow, context: Context): Promise<Case | undefined> {
  const [name, point] = [row.gold?.names[0], row.gold?.points[0]];
  if (!name || !point) return undefined;
  const { briefing } = await startEpisode(
    row.question,
    { protocol: "finch", assist: false, at: row.anchor, now: row.now },
    context,
  );
  const tools = new Toolbox(briefing);
  const { retrieval } = tools;
  // A model that is not told where the asker is guesses the position, to within a kilometre at best.
  const anchor = row.anchor ?? { lat: point.lat + 0.005, lng: point.lng };
  await tools.run({ name: "search_places", query: name.replace(/^unnamed /, ""), ...anchor });
  const found = [...retrieval.places].filter(([, place]) => isGold(pinOf(place), row));
  const [ref, place] = sortedBy(found, ([, each]) => distance(each, anchor))[0] ?? [];
  if (!ref || !place) return undefined;

  const kind = kindLabel(place.kinds[0] ?? "");
  await tools.run({ name: "search_places", query: kind, ...anchor });
  await tools.run({ name: "web_search", query: `${name} ${place.town ?? ""}` });
  // Without the town, this brings like places on other pages: the likeliest wrong citations.
  await tools.run({ name: "web_search", query: place.listings?.[0]?.text.split(" ", 6).join(" ") || kind });
  const rivals = [...retrieval.places].filter(
    ([, other]) => other !== place && !isGold(pinOf(other), row) && !isSamePlace(other, place),
  );
  const others = sortedBy(rivals, ([, other]) => Number(other.kinds[0] !== place.kinds[0])).slice(0, 4);
  await tools.run({ name: "place_details", refs: [ref, ...others.map(([each]) => each)] });
  return {
    row,
    retrieval,
    right: shown(ref, place, retrieval),
    others: others.map(([each, other]) => shown(each, other, retrieval)),
    async verdictOn({ prose, ref }) {
      const final = `${prose}\n${JSON.stringify({ map: [{ ref }] })}`;
      return (await verify({ request: briefing.request, final, preamble: "", retrieval }, context)).verdict;
    },
  };
}
