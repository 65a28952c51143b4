import type { Place } from "../../pack/records.ts";
import { describeHours } from "../../search/hours/status.ts";
import type { When } from "../../search/hours/when.ts";
import type { Degree, Quality } from "../../search/question/degrees.ts";
import type { FactKind } from "../../search/question/facts.ts";
import { findSides } from "../../search/question/sides.ts";
import { wordsInside } from "../../search/question/words.ts";
import { holdsFact } from "../../search/read/fact-shapes.ts";
import { snippetsOf } from "../../search/read/snippets.ts";
import { type Resolved, resolvePhrase } from "../../search/resolve.ts";
import type { Span } from "../../text/words.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { hoursClause } from "../wording/checks.ts";
import { capitalised, clipped, paragraph, quoted } from "../wording/phrases.ts";
import { citePlace, identityOf, nameOf } from "../wording/places.ts";
import { isProse, quotation } from "../wording/quotes.ts";
import { measuresOf } from "./measures.ts";

// Compares two places that a question names.

type Pair = [Place, Place];

const WRITTEN_AS: Partial<Record<Quality, FactKind>> = {
  height: "height",
  age: "date",
  size: "size",
  price: "price",
};
const QUOTE_ROOM = 100;

const sentence = (place: Place, clause: string) => `${capitalised(nameOf(place))} ${clause}.`;

/** A place's measure, or else a guide's words that look like one. */
function whatIsKnown(place: Place, quality: Quality, { request, ledger }: Turn): string | undefined {
  const measure = measuresOf(place, quality, request).find(({ rough }) => !rough);
  if (measure) return sentence(place, measure.says(ledger));
  const snippet = snippetsOf(place).find(
    (each) => isProse(each) && holdsFact(each.text, WRITTEN_AS[quality]),
  );
  const quote = snippet && quotation([{ snippet, chance: 1 }], QUOTE_ROOM, QUOTE_ROOM, ledger);
  return quote && `${capitalised(nameOf(place))}: ${quote.words} (${quote.link}).`;
}

function byMeasure([a, b]: Pair, degree: Degree, turn: Turn): Reply {
  const { request, ledger } = turn;
  const word = request.text.slice(degree.start, degree.end).toLowerCase();
  const claim = degree.quality === "stars" ? `has ${word}` : `is ${degree.superlative ? "the " : ""}${word}`;
  const theirs = measuresOf(b, degree.quality, request);
  for (const own of measuresOf(a, degree.quality, request)) {
    const other = theirs.find(({ scale }) => scale === own.scale);
    if (!other || other.value === own.value) continue;
    const isFirst = own.value > other.value === degree.more;
    const [[winner, won], [loser, lost]] = isFirst
      ? ([
          [a, own],
          [b, other],
        ] as const)
      : ([
          [b, other],
          [a, own],
        ] as const);
    const text = paragraph(
      sentence(winner, `${own.rough ? "probably " : ""}${claim}: it ${won.says(ledger)}`),
      sentence(loser, lost.says(ledger)),
    );
    return { status: own.rough ? "partial" : "answered", text, places: [winner, loser] };
  }
  const known = [a, b].map((place) => whatIsKnown(place, degree.quality, turn));
  for (const place of [a, b]) citePlace(place, ledger);
  const opening = `My data does not settle whether ${nameOf(a)} or ${nameOf(b)} ${claim}.`;
  return {
    status: known.every(Boolean) ? "partial" : "unknown",
    text: paragraph(opening, ...known),
    places: [a, b],
  };
}

async function byHours(places: Pair, { start, end }: Degree, { request, ledger }: Turn): Promise<Reply> {
  const ask = /opens? (?:earli|soon|first)/i.test(request.text.slice(start, end)) ? "opens" : "closes";
  const when: When = { spans: [], namesTime: false, ...request.when, ask };
  const hours = await Promise.all(places.map((place) => describeHours(place, when, request.now)));
  const told = places.map((place, i) =>
    hours[i]
      ? `${capitalised(nameOf(place))} ${hoursClause(place, hours[i], ledger)}`
      : `My data has no hours for ${nameOf(place)} (${citePlace(place, ledger)}).`,
  );
  return { status: hours.every(Boolean) ? "answered" : "unknown", text: paragraph(...told), places };
}

/** With no quality named, what each is and costs. */
function sideBySide(places: Pair, { request, ledger }: Turn): Reply {
  const told = places.map((place) => {
    const [cost] = measuresOf(place, "price", request);
    const what = `is ${identityOf(place, ledger) || "at the pin"}`;
    return sentence(
      place,
      cost ? `${what}, and ${cost.says(ledger)}` : `${what} (${citePlace(place, ledger)})`,
    );
  });
  return { status: "partial", text: paragraph(...told, "My data does not say which is better."), places };
}

export async function answerComparison(turn: Turn): Promise<Reply | undefined> {
  const { request, context } = turn;
  const { degree } = request;
  const sides = findSides(request);
  if (!sides) return undefined;
  const resolve = (side: Span, other?: Resolved) =>
    resolvePhrase(side, { ...request, anchor: request.anchor ?? other?.place }, context);
  // "The cathedral" is the one near the other place.
  const first = await resolve(sides[0]);
  const b = await resolve(sides[1], first);
  const a = first ?? (b && (await resolve(sides[0], b)));
  if (!a || !b) {
    const lost: Span = a ? sides[1] : sides[0];
    const isName = wordsInside(request.words, lost).some((word) => word.capital);
    const words = quoted(clipped(request.text.slice(lost.start, lost.end), 80));
    return (a || b) && isName
      ? absent(`I could not find ${words} in my data, so I cannot compare the two.`)
      : undefined;
  }
  if (a.place.ref === b.place.ref) return undefined;
  const pair: Pair = [a.place, b.place];
  if (!degree) return sideBySide(pair, turn);
  if (degree.quality === "distance" && !request.anchor)
    return { status: "clarify", text: "From where? Give your position.", places: [] };
  return degree.quality === "hours" ? byHours(pair, degree, turn) : byMeasure(pair, degree, turn);
}
