import { BY_MODE, gradeInWords, heightInWords, timeInWords } from "../answer/journeys/figures.ts";
import type { RouteResult } from "../answer/journeys/route-between.ts";
import { lengthInWords } from "../answer/wording/phrases.ts";
import type { Climb, Route } from "../route/route.ts";
import { printable, stepLines } from "./terminal.ts";

const BARS = "▁▂▃▄▅▆▇█";
const PROFILE_WIDTH = 40;
/** A smaller range of heights is not stretched to fill the profile, so that level ground looks level. */
const LEAST_RANGE = 40;
const NOTABLE_GAP = 100;

function profileLine({ profile, lowest, highest }: Climb): string {
  const range = Math.max(LEAST_RANGE, highest - lowest);
  const bars = Array.from({ length: PROFILE_WIDTH }, (_, column) => {
    const height = profile[Math.round((column * (profile.length - 1)) / (PROFILE_WIDTH - 1))]?.[1] ?? lowest;
    const share = Math.min(1, Math.max(0, (height - lowest) / range));
    return BARS[Math.round(share * (BARS.length - 1))];
  });
  return `${bars.join("")}  ${heightInWords(lowest)} to ${heightInWords(highest)} above sea level`;
}

function notes({ mode, hardestGrade, startGap, endGap, usesFerry, usesPrivate }: Route): string[] {
  return [
    hardestGrade && `Hardest grade: ${gradeInWords(hardestGrade)}.`,
    !hardestGrade && mode === "hike" && "The map grades none of the way.",
    usesFerry && "It takes a ferry, whose timetable is not in the data.",
    usesPrivate && "Part of it is private or restricted.",
    startGap > NOTABLE_GAP && `It begins ${lengthInWords(startGap)} from the start.`,
    endGap > NOTABLE_GAP && `It ends ${lengthInWords(endGap)} short of the destination.`,
  ].filter((note) => typeof note === "string");
}

/** A route for people: its figures, a profile of its heights and numbered steps. */
export function routeForTerminal(route: RouteResult & Route): string {
  const { from, to, meters, seconds, mode, climb } = route;
  const heights = climb ? `, ${heightInWords(climb.ascent)} up and ${heightInWords(climb.descent)} down` : "";
  return [
    printable(`${from.latinName ?? from.name} to ${to.latinName ?? to.name}`),
    `${lengthInWords(meters)}, ${timeInWords(seconds)} ${BY_MODE[mode]}${heights}`,
    ...(climb ? [profileLine(climb)] : []),
    ...notes(route),
    "",
    ...stepLines(route.steps),
    "",
    "© OpenStreetMap contributors, ODbL",
  ].join("\n");
}
