import { minBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import type { Place } from "../../pack/records.ts";
import { readKindSearch } from "../../search/nearby/kind-search.ts";
import type { Request } from "../../search/question/request.ts";
import { cheaperBy, type Level, levelsOf } from "../comparing/prices.ts";
import type { Ledger } from "../ledger.ts";
import { absent, type Reply } from "../reply.ts";
import { capitalised, paragraph } from "../wording/phrases.ts";
import { citePlace, mainKind, nameOf, offsetOf, townPhrase } from "../wording/places.ts";
import {
  askBack,
  focusedOn,
  isAmong,
  type Outcome,
  type Query,
  type Step,
  type Talk,
  turnOf,
} from "./memory.ts";
import { attempt, requestOf } from "./query.ts";

// Finds another result for the same request: a different one, a closer one, a cheaper or a dearer one.

export type Wanted = "other" | "closer" | "cheaper" | "dearer";

type Origin = { point: Point; name: string };

/** A place that was asked for by name has no runners-up, so its like is sought around it. */
export function placesLike(place: Place, { request, memory }: Talk, wanted: Wanted): Query {
  const text = kindLabel(mainKind(place));
  if (wanted === "closer" && request.anchor) return { text: `${text} near me` };
  return place.approximate ? { text, area: memory.area } : { text, landmark: place };
}

function originOf({ landmark }: Query, { request: { anchor }, memory }: Talk): Origin | undefined {
  const place = landmark ?? (anchor ? undefined : (memory.standpoint ?? memory.home));
  return place ? { point: place, name: nameOf(place) } : anchor && { point: anchor, name: "you" };
}

/** Ranking by description always has a next best, which may be another sort of thing altogether. */
export function likenessTo(query: Query, talk: Talk): (place: Place) => boolean {
  const { focus } = talk.memory;
  const kinds = readKindSearch(requestOf(query, talk))?.kinds ?? [];
  const type = focus?.listings?.[0]?.type;
  return (place) =>
    !!servesAs(place, [...kinds, ...(focus ? [mainKind(focus)] : [])]) ||
    (kinds.length === 0 && !!type && place.listings?.[0]?.type === type);
}

/** Runs the query over the places not yet shown that pass a test. */
async function findAmong(query: Query, talk: Talk, test: (place: Place) => boolean) {
  const { seen } = talk.memory;
  const isAlike = likenessTo(query, talk);
  const outcome = await attempt(query, talk, (request: Request) => ({
    ...request,
    // A count of the rest would mislead.
    ...(request.fact?.kind === "count" && { fact: undefined }),
    cues: { ...request.cues, count: [], list: [...request.cues.list, ...request.cues.count] },
    admits: (place) => !isAmong(place, seen) && !place.closed && isAlike(place) && test(place),
  }));
  const [place] = outcome.reply.places;
  const isFound = place && outcome.reply.status !== "clarify" && !isAmong(place, seen) && isAlike(place);
  return isFound ? { ...outcome, place } : undefined;
}

/** Opens an answer with the words that make its "nearest" or "best" true. */
function qualified(opening: string, { reply, ledger }: Outcome): Outcome {
  const text = reply.text.replace(/^(?:The|Try|That|My)\b/, (word) => word.toLowerCase());
  return { reply: { ...reply, text: `${opening}, ${text}` }, ledger };
}

function said(talk: Talk, word: (ledger: Ledger) => Reply): Outcome {
  const { ledger } = turnOf(talk);
  return { reply: word(ledger), ledger };
}

async function other(query: Query, talk: Talk): Promise<Outcome> {
  const found = await findAmong(query, talk, (place) => !isAmong(place, talk.memory.offered));
  const those = talk.memory.seen.length > 1 ? "those" : "that one";
  if (found) return qualified(`Apart from ${those}`, found);
  return said(talk, () =>
    absent(`Apart from ${those}, my data has nothing that fits. There may be more that are not mapped.`),
  );
}

async function closer(query: Query, than: Place, { point, name }: Origin, talk: Talk): Promise<Outcome> {
  const around = name === "you" || query.landmark ? query : { ...query, landmark: point as Place };
  const isCloser = (place: Place) => !place.approximate && distance(point, place) < distance(point, than);
  const found = await findAmong(around, talk, isCloser);
  if (found) return qualified(`Closer to ${name}`, found);
  const nearest = minBy([than, ...talk.memory.seen], (place) => distance(point, place)) ?? than;
  return said(talk, (ledger) => {
    const where = `${nameOf(nearest)}, ${offsetOf(nearest, point, name, ledger)} (${citePlace(nearest, ledger)})`;
    return nearest === than
      ? absent(`My data has nothing closer that fits than ${where}.`)
      : {
          status: "partial",
          text: `Nothing new is closer; the nearest is still ${where}.`,
          places: [nearest],
        };
  });
}

async function byPrice(
  query: Query,
  than: Place,
  wanted: "cheaper" | "dearer",
  talk: Talk,
): Promise<Outcome> {
  const compare = (place: Place) =>
    wanted === "cheaper"
      ? cheaperBy(place, than)
      : (cheaperBy(than, place)?.toReversed() as [Level, Level] | undefined);
  const origin = originOf(query, talk);
  const offer = (found: Outcome & { place: Place }, sure: boolean, word: (ledger: Ledger) => string) =>
    said(talk, (ledger) => {
      const { place, reply } = found;
      const fits = reply.status === "answered";
      const claim = word(ledger);
      citePlace(place, ledger);
      const offset =
        origin && !place.approximate
          ? offsetOf(place, origin.point, origin.name, ledger)
          : townPhrase(place, ledger);
      const text = paragraph(
        claim,
        !fits && "It may not fit all that you asked for.",
        offset && `It is ${offset}.`,
      );
      return { status: sure && fits ? "answered" : "partial", text, places: [place] };
    });

  const [known] = levelsOf(than);
  if (wanted === "cheaper" && known?.usual === 0 && known.scale === "free")
    return said(talk, (ledger) => absent(`Nothing is cheaper: ${nameOf(than)} ${known.says(ledger)}.`));
  const priced =
    known &&
    ((await findAmong(query, talk, (place) => (compare(place)?.[0].scale ?? "stars") !== "stars")) ??
      (await findAmong(query, talk, (place) => !!compare(place))));
  const [own, theirs] = (priced && compare(priced.place)) || [];
  if (priced && own && theirs) {
    const sure = own.scale !== "stars";
    const verdict = sure ? `is ${wanted}` : `may be ${wanted}, though I have no prices to compare`;
    return offer(
      priced,
      sure,
      (ledger) =>
        `${capitalised(nameOf(priced.place))} ${verdict}: it ${own.says(ledger)}, while ${nameOf(than)} ${theirs.says(ledger)}.`,
    );
  }

  const doubt = known
    ? `My data has no prices that show another to be ${wanted} than ${nameOf(than)}.`
    : `My data has no prices for ${nameOf(than)}, so I cannot say what is ${wanted}.`;
  const hint = (place: Place) =>
    levelsOf(place).find(({ scale, usual }) =>
      wanted === "cheaper"
        ? /^(?:free|section)$/.test(scale) && usual === 0
        : scale === "section" && usual === 2,
    );
  // One whose price can be compared has just been found to be no better.
  const isUntold = (place: Place) =>
    !levelsOf(place).some((a) => levelsOf(than).some((b) => a.scale === b.scale));
  const found =
    (await findAmong(query, talk, (place) => isUntold(place) && !!hint(place))) ??
    (await findAmong(query, talk, isUntold));
  if (!found) return said(talk, () => absent(doubt));
  const level = hint(found.place) ?? levelsOf(found.place)[0];
  return offer(
    found,
    false,
    (ledger) =>
      `${doubt} Another is ${nameOf(found.place)}${level ? `, which ${level.says(ledger)}` : ` (${citePlace(found.place, ledger)}), whose prices I do not know`}.`,
  );
}

export async function findAnother(wanted: Wanted, query: Query, than: Place, talk: Talk): Promise<Step> {
  const { memory } = talk;
  const origin = originOf(query, talk);
  if (wanted === "closer" && !origin)
    return askBack("Closer to what? Name a place, or give your position.", "origin", talk);
  const outcome =
    wanted === "other"
      ? await other(query, talk)
      : wanted === "closer"
        ? await closer(query, than, origin as Origin, talk)
        : await byPrice(query, than, wanted, talk);
  const { places } = outcome.reply;
  const next = { ...memory, search: { ...query, named: false }, asked: undefined, pending: undefined };
  if (places[0])
    return focusedOn(places[0], outcome, {
      ...next,
      shown: places,
      seen: [...memory.seen, ...places.filter((place) => !isAmong(place, memory.seen))],
    });
  // With nothing better to offer, "it" is still the place that was to be bettered.
  return { ...outcome, memory: next };
}
