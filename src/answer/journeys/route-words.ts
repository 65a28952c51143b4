import type { Place } from "../../pack/records.ts";
import { needsLeave, type Route } from "../../route/route.ts";
import type { End } from "../../search/journey/ends.ts";
import { isSteep } from "../../search/journey/hikes.ts";
import type { Ledger } from "../ledger.ts";
import { lengthInWords } from "../wording/phrases.ts";
import { citePlace, nameOf } from "../wording/places.ts";
import { BY_MODE, gradeInWords, heightInWords, timeInWords } from "./figures.ts";

export const FROM_THE_MAP = "Computed from OpenStreetMap's ways";
const NOTABLE_GAP = 150;
const NOTABLE_CLIMB = 40;

/** Records computed words, with what they are about, and returns them as the link that cites them. */
export function figure(words: string, about: string, ledger: Ledger, title = FROM_THE_MAP): string {
  return `[${words}](${ledger.computed(title, `${about}: ${words}`)})`;
}

export function endName({ place, isAsker }: End): string {
  if (isAsker) return "here";
  // A town's station often bears the town's name and no more.
  const isStation = place.kinds[0] === "railway/station" && place.name === place.town;
  return isStation ? `${nameOf(place)} station` : nameOf(place);
}

/** Records where a place comes from. A bare position comes from the question. */
export function citeEnd(place: Place, ledger: Ledger): void {
  if (place.kinds[0] === "address")
    ledger.tags({ ...place, name: undefined }, ["addr:street", "addr:housenumber"]);
  else if (place.ref) citePlace(place, ledger);
}

export function between(from: End, to: End): string {
  return `From ${from.isAsker ? "your position" : endName(from)} to ${to.isAsker ? "your position" : endName(to)}`;
}

/** "12 min on foot (950 m)", or with the length first. */
export function timeAndLength(
  { seconds, meters, mode }: Pick<Route, "seconds" | "meters" | "mode">,
  lengthFirst = false,
): string {
  const [time, length] = [timeInWords(seconds), lengthInWords(meters)];
  return lengthFirst ? `${length} ${BY_MODE[mode]} (about ${time})` : `${time} ${BY_MODE[mode]} (${length})`;
}

/** "320 m up and 40 m down", when there is enough of either to feel. */
export function climbInWords({ climb, mode }: Route): string | undefined {
  if (!climb || mode === "car" || Math.max(climb.ascent, climb.descent) < NOTABLE_CLIMB) return undefined;
  const parts = [
    climb.ascent >= NOTABLE_CLIMB / 2 && `${heightInWords(climb.ascent)} up`,
    climb.descent >= NOTABLE_CLIMB / 2 && `${heightInWords(climb.descent)} down`,
  ];
  return parts.filter(Boolean).join(" and ");
}

/** How hard the going is. The map grades ways one by one, and leaves many out. */
export function hardnessSentence({ hardestGrade, climb }: Route, about: string, ledger: Ledger): string {
  const steep = climb && isSteep(climb) ? ", and it is steep in places" : "";
  return hardestGrade
    ? `Its hardest graded part is ${figure(gradeInWords(hardestGrade), `${about}, the hardest sac_scale`, ledger)}${steep}.`
    : `The map does not grade its difficulty${steep}.`;
}

/** Mountain times without heights are too short, often by half. */
export function levelGroundSentence({ climb, mode }: Route, goal: Place, ledger: Ledger): string | undefined {
  if (climb || mode !== "hike") return undefined;
  const height = /^\d+(?:\.\d+)?$/.test(goal.tags.ele ?? "")
    ? ` to its ${goal.tags.ele} m (${ledger.tags(goal, ["ele"])})`
    : "";
  return `That time is for level ground, as my data lacks the climb${height}; allow much longer.`;
}

/** Metres that the route leaves uncovered at one end. A park's or a town's pin is only its middle; an islet has a shore. */
export function shortBy(gap: number, { place, area }: End): number {
  return (area && place.kinds[0] !== "place/islet") || gap - (place.extent ?? 0) <= NOTABLE_GAP ? 0 : gap;
}

/** What a traveller must know before trusting a route. */
export function cautions(route: Route, from: End, to: End, ledger: Ledger): (string | false)[] {
  const gap = (meters: number, where: string) =>
    figure(lengthInWords(meters), `${between(from, to)}, the straight gap at the ${where}`, ledger);
  const ways = route.mode === "car" ? "road" : "mapped way";
  return [
    route.usesFerry && "It takes a ferry, whose timetable is not in my data.",
    shortBy(route.endGap, to) > 0 && `The ${ways} stops ${gap(route.endGap, "end")} short of it.`,
    shortBy(route.startGap, from) > 0 && `The ${ways} begins ${gap(route.startGap, "start")} from the start.`,
    needsLeave(route) &&
      `The map shows ${figure(lengthInWords(route.privateMeters), `${between(from, to)}, on or behind private ways`, ledger)} of it as private.`,
  ];
}
