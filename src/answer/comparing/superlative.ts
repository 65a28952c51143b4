import { addTo, maxBy, sortedBy } from "../../base/collections.ts";
import type { Place } from "../../pack/records.ts";
import { findInStraightLines, type Surroundings } from "../../search/nearby/find-nearby.ts";
import type { KindSearch } from "../../search/nearby/kind-search.ts";
import type { Degree } from "../../search/question/degrees.ts";
import { escapeMarkup } from "../../text/markup.ts";
import type { Reply, Turn } from "../reply.ts";
import { capitalised, paragraph } from "../wording/phrases.ts";
import { fullNameOf, hasName, offsetFromAsker, townPhrase, withCommas } from "../wording/places.ts";
import { type Measure, measuresOf } from "./measures.ts";

/** With fewer of the places measured, the winner may well be among the rest. */
const SURE_SHARE = 0.8;
const LEAST_SHARE = 1 / 3;

/** "The highest peak in Andorra", among the places whose figure is known. Undefined when too few have one. */
export async function answerSuperlative(
  search: KindSearch,
  degree: Degree,
  around: Surroundings,
  { request, context, ledger }: Turn,
): Promise<Reply | undefined> {
  const matches = await findInStraightLines(
    { ...search, wants: "count", modifiers: [] },
    around,
    request,
    context,
  );
  const places = matches
    .filter(({ shortfall, place }) => shortfall === 0 && hasName(place))
    .map(({ place }) => place);
  const byScale = new Map<string, { place: Place; measure: Measure }[]>();
  for (const place of places) {
    for (const measure of measuresOf(place, degree.quality, request))
      addTo(byScale, measure.scale, { place, measure });
  }
  const measured = maxBy(byScale.values(), (some) => some.length / (some[0]?.measure.rough ? 4 : 1)) ?? [];
  const order = sortedBy(measured, ({ measure }) => (degree.more ? -measure.value : measure.value));
  const [best, next] = order;
  if (
    !best ||
    order.length < Math.max(2, LEAST_SHARE * places.length) ||
    best.measure.value === next?.measure.value
  )
    return undefined;

  const { place, measure } = best;
  const word = request.text.slice(degree.start, degree.end).toLowerCase();
  const scope = around.area ? `in ${around.area.name}` : "around there";
  const tally = `${order.length} of ${places.length} named ${search.plural} ${scope}`;
  const handle = ledger.computed("Compared among mapped places", `${tally} have a figure to compare`);
  const isSure = !measure.rough && order.length >= SURE_SHARE * places.length;
  const where = withCommas(
    fullNameOf(place),
    townPhrase(place, ledger),
    offsetFromAsker(place, request.anchor, ledger),
  );
  const text = paragraph(
    `${capitalised(where)}, ${isSure ? "is" : "may be"} the ${degree.quality === "stars" ? "one with the " : ""}${word}: it ${measure.says(ledger)}.`,
    `I could compare [${escapeMarkup(tally)}](${handle}).`,
  );
  return {
    status: isSure ? "answered" : "partial",
    text,
    places: [place],
    considered: order.map((each) => each.place),
  };
}
