import { type Grade, type Mode, needsLeave, type Route } from "../../route/route.ts";
import { lengthInWords } from "../wording/phrases.ts";

const NOTABLE_GAP = 100;

export const BY_MODE: Record<Mode, string> = {
  walk: "on foot",
  hike: "on foot",
  bike: "by bike",
  car: "by car",
};

const GRADES: Record<Grade, string> = {
  1: "easy walking",
  2: "mountain hiking",
  3: "demanding mountain hiking",
  4: "alpine hiking",
  5: "demanding alpine hiking",
  6: "difficult alpine hiking",
};

/** "T2 (mountain hiking)". */
export function gradeInWords(grade: Grade): string {
  return `T${grade} (${GRADES[grade]})`;
}

/** "12 min", "2 h 5 min". Long times are rounded to five minutes, which is all that they can claim. */
export function timeInWords(seconds: number): string {
  const minutes = seconds < 5_400 ? Math.max(1, Math.round(seconds / 60)) : 5 * Math.round(seconds / 300);
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours} h`, rest > 0 && `${rest} min`].filter(Boolean).join(" ");
}

/** Heights come from a coarse grid, so they are given to ten metres. */
export function heightInWords(meters: number): string {
  return `${Math.round(meters / 10) * 10} m`;
}

/** What a traveller should know before setting out, a sentence each. */
export function routeNotes(route: Route): string[] {
  const { mode, hardestGrade, startGap, endGap, usesFerry, privateMeters } = route;
  return [
    hardestGrade && `Hardest grade: ${gradeInWords(hardestGrade)}.`,
    !hardestGrade && mode === "hike" && "The map grades none of the way.",
    usesFerry && "It takes a ferry, whose timetable is not in the data.",
    needsLeave(route) && `The map shows ${lengthInWords(privateMeters)} of it as private.`,
    startGap > NOTABLE_GAP && `It begins ${lengthInWords(startGap)} from the start.`,
    endGap > NOTABLE_GAP && `It ends ${lengthInWords(endGap)} short of the destination.`,
  ].filter((note) => typeof note === "string");
}
