import { GodwitError } from "../base/errors.ts";
import type { Point } from "./point.ts";

// Open Location Codes, in whole steps of the finest grid so that no rounding moves a point to another cell.

const DIGITS = "23456789CFGHJMPQRVWX";
const FULL_PREFIX = 8;
const PAIRED_DIGITS = 10;
const MAX_DIGITS = 15;
const LAT_STEPS = 25_000_000;
const LNG_STEPS = 8_192_000;

const DIGIT = `[${DIGITS}]`;
const PADDED = `${DIGIT}{2}0{6}|${DIGIT}{4}0{4}|${DIGIT}{6}00`;
const CODE = `(?:${PADDED})\\+|(?:${DIGIT}{2}){0,4}\\+${DIGIT}{2,}|(?:${DIGIT}{2}){1,4}\\+`;
const WHOLE_CODE = new RegExp(`^(?:${CODE})$`, "i");
const CODE_IN_TEXT = new RegExp(`(?<![\\p{L}\\p{N}+])(?:${CODE})(?![\\p{L}\\p{N}+])`, "giu");

/** The height and width, in steps, of the cell that a code of so many digits names. */
function cellSize(digits: number): [height: number, width: number] {
  if (digits > PAIRED_DIGITS) return [5 ** (MAX_DIGITS - digits), 4 ** (MAX_DIGITS - digits)];
  const cells = 20 ** ((PAIRED_DIGITS - digits) / 2);
  return [cells * 5 ** 5, cells * 4 ** 5];
}

/** A decimal on a cell's edge, such as 35.6, can multiply out to a hair short of it. */
const wholeSteps = (steps: number) => Math.floor(steps + 1e-6);

const isShort = (code: string) => code.indexOf("+") < FULL_PREFIX;

function isValid(code: string): boolean {
  // The first two digits of a full code must not pass the pole or the antimeridian.
  return WHOLE_CODE.test(code) && (isShort(code) || /^[2-9C][^WX]/i.test(code));
}

/** The first plus code in a text, in upper case. A short one needs a place nearby to complete it. */
export function findPlusCode(
  text: string,
): { code: string; start: number; end: number; short: boolean } | undefined {
  for (const { 0: code, index } of text.matchAll(CODE_IN_TEXT)) {
    const short = isShort(code);
    // "+49", "25+" and "2345+67" are valid short codes, but nobody means them so.
    const plausible = !short || (/^\w{4,}\+\w{2,3}$/.test(code) && /[a-z]/i.test(code));
    if (plausible && isValid(code))
      return { code: code.toUpperCase(), start: index, end: index + code.length, short };
  }
  return undefined;
}

/** The code of the cell that holds a point. Ten digits make a cell about 14 m wide. */
export function encodePlusCode({ lat, lng }: Point, length = PAIRED_DIGITS): string {
  const north = Math.min(180 * LAT_STEPS - 1, Math.max(0, wholeSteps(lat * LAT_STEPS) + 90 * LAT_STEPS));
  const around = 360 * LNG_STEPS;
  const east = (((wholeSteps(lng * LNG_STEPS) + around / 2) % around) + around) % around;
  let code = "";
  while (code.length < Math.min(length, MAX_DIGITS)) {
    const paired = code.length < PAIRED_DIGITS;
    const [height, width] = cellSize(code.length + (paired ? 2 : 1));
    const [row, column] = [Math.floor(north / height), Math.floor(east / width)];
    code += paired
      ? DIGITS.charAt(row % 20) + DIGITS.charAt(column % 20)
      : DIGITS.charAt((row % 5) * 4 + (column % 4));
  }
  return `${code.slice(0, FULL_PREFIX).padEnd(FULL_PREFIX, "0")}+${code.slice(FULL_PREFIX)}`;
}

function centerOf(code: string): Point {
  const values = Array.from(code.replace(/[0+]/g, "").slice(0, MAX_DIGITS), (digit) => DIGITS.indexOf(digit));
  let [north, east] = [0, 0];
  values.forEach((value, index) => {
    if (index >= PAIRED_DIGITS) {
      const [height, width] = cellSize(index + 1);
      north += Math.floor(value / 4) * height;
      east += (value % 4) * width;
    } else if (index % 2 === 0) north += value * cellSize(index + 2)[0];
    else east += value * cellSize(index + 1)[1];
  });
  const [height, width] = cellSize(values.length);
  return { lat: (north + height / 2) / LAT_STEPS - 90, lng: (east + width / 2) / LNG_STEPS - 180 };
}

/** The middle of a code's cell. A short code means the matching cell that is closest to `near`. */
export function decodePlusCode(code: string, near?: Point): Point {
  if (!isValid(code)) throw new GodwitError(`"${code}" is not a plus code, which looks like 8FVC9G8F+6W.`);
  if (!isShort(code)) return centerOf(code.toUpperCase());
  if (!near) throw new GodwitError(`${code} is a short plus code; add the name of its town.`);
  const missing = FULL_PREFIX - code.indexOf("+");
  const { lat, lng } = centerOf(encodePlusCode(near).slice(0, missing) + code.toUpperCase());
  const repeat = cellSize(missing)[0] / LAT_STEPS;
  const closest = (value: number, target: number) => value + Math.round((target - value) / repeat) * repeat;
  const closestLat = closest(lat, near.lat);
  const closestLng = closest(lng, near.lng);
  return {
    lat: Math.abs(closestLat) > 90 ? lat : closestLat,
    lng: closestLng - Math.round(closestLng / 360) * 360,
  };
}
