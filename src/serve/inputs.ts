import { z } from "zod";
import { MODES } from "../route/route.ts";

// What the HTTP API and the MCP tools accept. These both validate requests and describe them to clients.

// The limits are the API's own promise. They are not imported, so that only workers load the answering code.
export const LONGEST_QUESTION = 1_000;
export const LONGEST_HISTORY = 100;
const LONGEST_NEED = 100;
const MOST_NEEDS = 10;
const WIDEST_RADIUS = 50_000;
const MOST_RESULTS = 50;
const MOST_REFS = 20;

export const latitude = z.number().min(-90).max(90);
export const longitude = z.number().min(-180).max(180);
export const position = z.strictObject({ lat: latitude, lng: longitude });
export const limit = z.int().min(1).max(MOST_RESULTS);

const words = (most = LONGEST_QUESTION) => z.string().trim().min(1, "must not be empty").max(most);
const where = z.union([words(), position], "must be a name or {lat, lng}");

const TIMES = z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })]);
const isTime = (text: string) => TIMES.safeParse(text).success;

export const situation = {
  at: position.optional().describe("Where the traveller is. Never guess it."),
  now: z
    .string()
    .refine(isTime, "must be an ISO 8601 time with an offset, as 2026-06-01T18:30:00+03:00")
    .optional()
    .describe("The time, for opening hours, as 2026-06-01T18:30:00+03:00. The present by default."),
};

export const AskInput = z.strictObject({
  question: words().describe("In plain English. Name the town unless `at` is given."),
  ...situation,
  history: z
    .array(words())
    .max(LONGEST_HISTORY)
    .optional()
    .describe("The conversation's earlier questions, oldest first, for a follow-up."),
  quick: z.boolean().optional().describe("Skips the reader."),
});

export const SearchInput = z.strictObject({
  query: words().describe('A name, a kind or a description: "Ateneum", "pharmacy", "church cut into rock".'),
  near: where.optional().describe("Where to look: a town, landmark or address by name, or a position."),
  radiusMeters: z
    .number()
    .positive()
    .max(WIDEST_RADIUS)
    .optional()
    .describe("How far from `near`, or else from `at`, in a straight line."),
  needs: z
    .array(words(LONGEST_NEED))
    .max(MOST_NEEDS)
    .optional()
    .describe('One condition each: "open now", "open on Sunday at 9:00", "vegan", "wheelchair accessible".'),
  ...situation,
  limit: limit.optional().describe("The most places to return; 10 by default."),
});

export const DetailsInput = z.strictObject({
  refs: z
    .array(z.string().regex(/^[NWRG]-?\d{1,16}$/, "must be a ref from an earlier result, as N123456"))
    .min(1)
    .max(MOST_REFS)
    .describe("The `ref` of each place, from an earlier result."),
  now: situation.now,
});

export const GuidesInput = z.strictObject({
  query: words().describe("What to read about. Name the town here or in `near`."),
  near: where.optional().describe("A town or landmark by name, or a position."),
  limit: limit.optional().describe("The most passages to return; 5 by default."),
});

export const RouteInput = z.strictObject({
  from: where.describe('A name, an address, a plus code, a position, or "here" for `at`.'),
  to: where.describe("As `from`."),
  mode: z.enum(MODES).optional().describe("`walk` by default."),
  stepFree: z.boolean().optional().describe("Avoids steps, stiles and raised kerbs."),
  maxGrade: z
    .literal([1, 2, 3, 4, 5, 6])
    .optional()
    .describe("The hardest SAC hiking grade to allow; by default 3 for a hike and otherwise 1."),
  at: situation.at,
});

export type AskInput = z.infer<typeof AskInput>;
export type SearchInput = z.infer<typeof SearchInput>;
export type DetailsInput = z.infer<typeof DetailsInput>;
export type GuidesInput = z.infer<typeof GuidesInput>;
export type RouteInput = z.infer<typeof RouteInput>;
