import { BY_MODE, heightInWords, routeNotes, timeInWords } from "../answer/journeys/figures.ts";
import type { RouteResult } from "../answer/journeys/route-between.ts";
import { lengthInWords } from "../answer/wording/phrases.ts";
import type { Climb, Route } from "../route/route.ts";
import { printable, stepLines } from "./terminal.ts";

const BARS = "▁▂▃▄▅▆▇█";
const PROFILE_WIDTH = 40;
/** A smaller range of heights is not stretched to fill the profile, so that level ground looks level. */
const LEAST_RANGE = 40;

function profileLine({ profile, lowest, highest }: Climb): string {
  const range = Math.max(LEAST_RANGE, highest - lowest);
  const bars = Array.from({ length: PROFILE_WIDTH }, (_, column) => {
    const height = profile[Math.round((column * (profile.length - 1)) / (PROFILE_WIDTH - 1))]?.[1] ?? lowest;
    const share = Math.min(1, Math.max(0, (height - lowest) / range));
    return BARS[Math.round(share * (BARS.length - 1))];
  });
  return `${bars.join("")}  ${heightInWords(lowest)} to ${heightInWords(highest)} above sea level`;
}

/** A route for people: its figures, a profile of its heights and numbered steps. */
export function routeForTerminal(route: RouteResult & Route): string {
  const { from, to, meters, seconds, mode, climb } = route;
  const heights = climb ? `, ${heightInWords(climb.ascent)} up and ${heightInWords(climb.descent)} down` : "";
  return [
    printable(`${from.latinName ?? from.name} to ${to.latinName ?? to.name}`),
    `${lengthInWords(meters)}, ${timeInWords(seconds)} ${BY_MODE[mode]}${heights}`,
    ...(climb ? [profileLine(climb)] : []),
    ...routeNotes(route),
    "",
    ...stepLines(route.steps),
    "",
    "© OpenStreetMap contributors, ODbL",
  ].join("\n");
}
