import { airportNear, type End, findEnd } from "../../search/journey/ends.ts";
import { textOf } from "../../search/journey/grammar.ts";
import type { EndPhrase, Trip } from "../../search/journey/trip.ts";
import { findInProse } from "../../search/read/prose.ts";
import { AIRPORT_TRANSFER } from "../../search/read/topics.ts";
import { placeOfArea } from "../../search/resolve.ts";
import { pagesOver, townAt } from "../../search/where/surrounding.ts";
import { overlaps } from "../../text/words.ts";
import { soleMapCenter } from "../plans/whereabouts.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { paragraph } from "../wording/phrases.ts";
import { answerByGuide, guideSays } from "./by-guide.ts";
import { between, citeEnd, figure, timeAndLength } from "./route-words.ts";
import { settingOf } from "./trip-ends.ts";

// Answers about getting between a town and its airport, which guides know better than a map, and which a town's
// map often leaves out.

const IN_TOWN = /^(?:the )?(?:town|city|downtown|(?:(?:town|city) )?cent(?:re|er))$/i;
const OFF_THE_MAP = "The airport is not on my maps, so I cannot work out the way.";

/** "The airport", "Alder airport". */
function isTownsAirport({ words }: EndPhrase, { request }: Turn): boolean {
  const towns = request.mentions.filter(({ senses }) => senses[0]?.covered);
  return (
    words.at(-1)?.plain === "airport" &&
    words.slice(0, -1).every((word) => word.word === "the" || towns.some((town) => overlaps(town, word)))
  );
}

/** Undefined when the map can answer as well, or the trip has no airport in it. */
export async function answerTransfer(trip: Trip, turn: Turn): Promise<Reply | undefined> {
  const { request, context, ledger } = turn;
  const { library, router } = context;
  const named = [trip.to, trip.from].find((phrase) => phrase && isTownsAirport(phrase, turn));
  if (!named || trip.enRoute) return undefined;
  const isLeaving = named === trip.to;
  const other = isLeaving ? trip.from : trip.to;
  const setting = settingOf(other ? [other] : [], turn) ?? soleMapCenter(turn);
  const isPlace = other?.means === "name" && !IN_TOWN.test(textOf(other, request));
  const isFocus = other?.means === "focus" && other.words.length > 0 && turn.focus;
  const spot = isPlace
    ? await findEnd(textOf(other, request), setting, request.now, context)
    : isFocus
      ? { place: isFocus }
      : undefined;
  const where = spot?.place ?? setting;
  const town = where && library.mapAt(where) && townAt(where, library, ({ page }) => !!page);
  if (!town || (isPlace && !spot)) return undefined;

  const inTown: End = spot ?? { place: placeOfArea(town), area: town };
  const airport = airportNear(where, context);
  const isMapped = !!airport && router.covers(airport.place);
  const asksHow = !trip.asks || trip.asks === "way";
  const isVague = !spot && (!isLeaving || !!other) && other?.means !== "asker";
  if (isMapped && !(asksHow && (trip.mode ? isVague && trip.mode === "transit" : isVague || spot?.area)))
    return undefined;

  const match = findInProse(pagesOver(town, library).slice(0, 2), [], AIRPORT_TRANSFER, context);
  const way = match && !AIRPORT_TRANSFER.strays?.(match.passage, match.page) ? match : undefined;
  if (!way && isMapped) return undefined;
  if (!way) {
    const listed = airport && answerByGuide(trip, inTown, airport, turn, OFF_THE_MAP);
    return listed ?? { ...absent(`${OFF_THE_MAP} My guides do not tell it either.`), uncovered: true };
  }
  if (airport) citeEnd(airport.place, ledger);
  const ends = (isLeaving ? [inTown, airport] : [airport, inTown]) as [End, End];
  const drive = isMapped ? router.route(ends[0].place, ends[1].place, { mode: "car" }) : undefined;
  const isSettled = asksHow && (!spot || !!spot.area) && (!trip.mode || trip.mode === "transit");
  const text = paragraph(
    !isSettled && OFF_THE_MAP,
    guideSays(way.passage, way.sentence, turn),
    drive?.found && `It is about ${figure(timeAndLength(drive), between(...ends), ledger)}, without traffic.`,
  );
  return {
    status: isSettled ? "answered" : "partial",
    text,
    places: ends.toReversed().flatMap((end) => end?.place ?? []),
    ...(drive?.found && { route: drive }),
  };
}
