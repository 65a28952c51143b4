import { z } from "zod";
import { TRAVEL_MODES } from "../services/route.ts";
import type { Call } from "./syntax.ts";

/** Values arrive as JSON where they parse as it, so "1914" may be a number and 47.37 a string. */
const text = (name: string) =>
  z.preprocess(
    (value) => (typeof value === "number" || typeof value === "boolean" ? String(value) : value),
    z.string(`${name} must be text`).max(1_000, `${name} is too long`),
  );

function degrees(name: string, most: number) {
  const error = `${name} must be a number within ±${most}`;
  return z.preprocess(
    (value) => (typeof value === "string" && value.trim() ? Number(value) : value),
    z.number(error).min(-most, error).max(most, error),
  );
}

/** A list that was written as text: `N1, N2` or `['N1']`. */
const listed = (value: unknown) =>
  typeof value === "string" ? (value.match(/[^\s,'"[\]()]+/g) ?? []) : value;

const point = { lat: degrees("lat", 90), lng: degrees("lng", 180) };
const position = (name: string) =>
  z
    .preprocess(listed, z.tuple([point.lng, point.lat], `${name} must be [lng, lat]`))
    .transform(([lng, lat]) => ({ lat, lng }));
const REFS = "refs must be a list of 1 to 50 refs";

const CALL = z.discriminatedUnion("name", [
  z.object({ name: z.literal("search_places"), query: text("query"), ...point }),
  z.object({ name: z.literal("nearest_places"), ...point }),
  z.object({
    name: z.literal("place_details"),
    refs: z.preprocess(listed, z.array(text("each ref"), REFS).min(1, REFS).max(50, REFS)),
  }),
  z.object({ name: z.literal("web_search"), query: text("query") }),
  z.object({ name: z.literal("web_fetch"), url: text("url") }),
  z.object({
    name: z.literal("calculate_route"),
    from_location: position("from_location"),
    to_location: position("to_location"),
    mode: z.enum(TRAVEL_MODES, `mode must be one of ${TRAVEL_MODES.join(", ")}`),
  }),
]);

export type ValidCall = z.infer<typeof CALL>;

/** The call with its arguments checked, or what is wrong with them. */
export function validated(call: Call): ValidCall | string {
  if (typeof call.arguments === "string") return "the arguments must be a JSON object";
  const { data, error } = CALL.safeParse({ ...call.arguments, name: call.name });
  return data ?? error.issues.map(({ message }) => message).join("; ");
}
