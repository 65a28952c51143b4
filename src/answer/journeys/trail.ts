import type { Place } from "../../pack/records.ts";
import { type TrailFigures, trailFigures } from "../../search/journey/trails.ts";
import type { Ask } from "../../search/journey/trip.ts";
import type { Ledger } from "../ledger.ts";
import type { Reply, Turn } from "../reply.ts";
import { capitalised, lengthInWords, paragraph } from "../wording/phrases.ts";
import { citePlace, nameOf } from "../wording/places.ts";
import { gradeInWords, timeInWords } from "./figures.ts";
import { figure } from "./route-words.ts";

// Describes a marked route from its tags and its measured length.

const BY_RULE = "Computed at 4 km, 300 m up and 500 m down an hour";

/** "36 km long as a loop, with 900 m of ascent (source)". */
export function trailLength(
  place: Place,
  { meters, isTagged, ascent, isLoop }: TrailFigures,
  ledger: Ledger,
): string {
  const { distance = "", roundtrip } = place.tags;
  const length = isTagged
    ? `${distance}${/\d$/.test(distance) ? " km" : ""}`
    : figure(lengthInWords(meters), `The length of ${nameOf(place)}`, ledger);
  const shape = isLoop ? " as a loop" : roundtrip === "no" || place.tags.to ? " one way" : "";
  const climb = ascent === undefined ? "" : `, with ${place.tags.ascent?.replace(/ ?m$/, "")} m of ascent`;
  return `${length} long${shape}${climb} (${citePlace(place, ledger, ["distance", "roundtrip", "ascent"])})`;
}

export function trailTime(place: Place, { seconds, ascent }: TrailFigures, ledger: Ledger): string {
  const time = figure(timeInWords(seconds), `Walking ${nameOf(place)}`, ledger, BY_RULE);
  return ascent === undefined
    ? `at least ${time}, and more for its climb, which is not mapped`
    : `about ${time}`;
}

export function trailGrade(place: Place, { grade }: Pick<TrailFigures, "grade">, ledger: Ledger): string {
  return grade
    ? `its hardest graded part is ${figure(gradeInWords(grade), `The hardest sac_scale on ${nameOf(place)}`, ledger)}`
    : "the map does not grade its difficulty";
}

/** Undefined when the length is not known, and a guide may give it. */
export function answerTrail(place: Place, asks: Ask, { request, ledger }: Turn): Reply | undefined {
  const trail = trailFigures(place);
  if (!trail && (place.listings || place.mentions)) return undefined;
  if (!trail) {
    const text = `I found ${nameOf(place)} (${citePlace(place, ledger)}), but my data does not give its length or its climb.`;
    return { status: "unknown", text, places: [place] };
  }
  const [name, length] = [nameOf(place), trailLength(place, trail, ledger)];
  const [time, grade] = [trailTime(place, trail, ledger), trailGrade(place, trail, ledger)];
  // "How long is it" asks for a length, and "how long does it take" for a time.
  const asksTime = asks === "time" && /\b(?:takes?|hours|hrs|min\w*|time|need)\b/i.test(request.text);
  const asksClimb = /\b(?:ascent|climb\w*|gain|uphill|steep|hilly)\b/i.test(request.text);
  const sentences = asksTime
    ? [`${name} takes ${time}.`, `It is ${length}, and ${grade}.`]
    : asks === "difficulty" && !asksClimb
      ? [`For ${name}, ${grade}.`, `It is ${length} and takes ${time}.`]
      : [`${name} is ${length}.`, `It takes ${time}.`, `${capitalised(grade)}.`];
  const isMissing = asks === "difficulty" && (asksClimb ? trail.ascent : trail.grade) === undefined;
  const status = isMissing ? "unknown" : asksTime && trail.ascent === undefined ? "partial" : "answered";
  return { status, text: capitalised(paragraph(...sentences)), places: [place] };
}
