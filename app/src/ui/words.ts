import type { Pin } from "../../../src/answer/answer.ts";
import { capitalised, lengthInWords } from "../../../src/answer/wording/phrases.ts";
import { bearing, compassPoint, distance, type Point } from "../../../src/geo/point.ts";

/** Beyond this, the bearing to set out on is not the direction that a map shows. */
const FAR_METERS = 500_000;

export function nameOf({ name, latinName }: Pick<Pin, "name" | "latinName">): string {
  return latinName ?? name;
}

export function coordinates({ lat, lng }: Point): string {
  return `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
}

/** "410 m north-east", in a straight line. Nothing for a pin that marks only a town. */
export function offsetOf(pin: Pin, from: Point | undefined): string | undefined {
  if (!from || pin.approximate) return undefined;
  const meters = distance(from, pin);
  return `${lengthInWords(meters)} ${meters > FAR_METERS ? "away" : compassPoint(bearing(from, pin))}`;
}

export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** "1 May 2022". A bare date is the same day everywhere. */
export function dayOf(iso: string): string {
  const timeZone = iso.includes("T") ? undefined : "UTC";
  return new Date(iso).toLocaleDateString("en-GB", { dateStyle: "long", timeZone });
}

export function sizeOf(bytes: number): string {
  if (bytes < 999_500) return `${Math.ceil(bytes / 1e3)} kB`;
  if (bytes < 999_500_000) return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
  return `${(bytes / 1e9).toFixed(1)} GB`;
}

/** A pack is named after its file: "las-palmas" reads as "Las Palmas". */
export function packTitle(name: string): string {
  return /\p{Lu}/u.test(name)
    ? name
    : name
        .split(/[-_ ]+/)
        .map(capitalised)
        .join(" ");
}
