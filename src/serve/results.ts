import { z } from "zod";
import { MODES } from "../route/route.ts";

// What the HTTP API and the MCP tools return. Every object is open, since later releases may add fields.

const point = { lat: z.number(), lng: z.number() };

const Pin = z
  .looseObject({
    ref: z
      .string()
      .describe("N, W or R and an OpenStreetMap id; G for a guide's place; empty for a position."),
    name: z.string(),
    latinName: z.string().optional().describe("An English or romanised name."),
    ...point,
    approximate: z.literal(true).optional().describe("The pin marks the place's town, not the place."),
  })
  .meta({ id: "Pin" });

const Source = z
  .looseObject({
    handle: z.string().describe("w1 is a guide, o1 the map, c1 a computed fact."),
    title: z.string(),
    url: z.string().nullable(),
    quote: z.string().describe("Exact words, or tags as key=value."),
    date: z.string().optional().describe("When it was last edited."),
    attribution: z.string().optional().describe("The credit and licence to show with the quote."),
  })
  .meta({ id: "Source" });

const travel = {
  mode: z.enum(MODES),
  meters: z.number().describe("Along mapped ways, without the two gaps."),
  seconds: z.number(),
  startGap: z.number().describe("Metres in a straight line from the start to the first way."),
  endGap: z.number().describe("Metres in a straight line from the last way to the end."),
  steps: z.array(
    z.looseObject({
      maneuver: z.string(),
      text: z.string(),
      name: z.string().optional(),
      ...point,
      meters: z.number(),
      seconds: z.number(),
    }),
  ),
  climb: z
    .looseObject({
      ascent: z.number(),
      descent: z.number(),
      lowest: z.number(),
      highest: z.number(),
      profile: z.array(z.array(z.number())).optional().describe("[metres along, height] pairs. HTTP only."),
    })
    .optional(),
  geometry: z
    .array(z.looseObject({ ...point, height: z.number().optional() }))
    .optional()
    .describe("The line to draw. HTTP only."),
  hardestGrade: z.int().optional().describe("The hardest SAC grade on the way."),
  trailShare: z.number().describe("The share of the length on marked trails."),
  usesFerry: z.boolean(),
  usesSteps: z.boolean(),
  usesPrivate: z.boolean(),
  privateMeters: z.number().describe("Metres on or behind private ways and gates."),
};

const Route = z.looseObject({ found: z.literal(true), ...travel }).meta({ id: "Route" });

export const RouteResult = z
  .looseObject(travel)
  .partial()
  .extend({
    found: z
      .boolean()
      .describe("When true the route's fields are present, and otherwise `reason` and `message`."),
    from: Pin.describe("What the start was taken to be."),
    to: Pin.describe("What the destination was taken to be."),
    reason: z.string().optional().describe("no-graph, outside, off-network, not-connected or too-long."),
    end: z.enum(["from", "to"]).optional().describe("The end at fault."),
    message: z.string().optional(),
    attribution: z.string(),
  });

const count = z.int().optional();

export const AnswerResult = z.looseObject({
  status: z
    .enum(["answered", "partial", "unknown", "absent", "clarify"])
    .describe(
      "partial: a wish is unmet or unverified, or the match is doubtful. unknown: the right place, but the fact is not in the data. absent: no such place in the packs. clarify: the text asks which is meant.",
    ),
  text: z.string().describe("Plain text, in which [label](handle) cites one of the sources."),
  pins: z.array(Pin).describe("The main place first."),
  sources: z.array(Source),
  considered: z.array(Pin).optional().describe("The ten best candidates. HTTP only."),
  route: Route.optional(),
  legs: z.array(Route).optional().describe("For a journey with stops, the way to each."),
  agent: z
    .looseObject({
      model: z.string(),
      protocol: z.string(),
      verified: z.boolean().describe("The answer is the model's own, and passed every check."),
      failedGates: z.array(z.string()),
      calls: z.int(),
      tokens: z.looseObject({ prompt: count, completion: count, reused: count }),
    })
    .optional()
    .describe("Present when a language model was asked."),
  notice: z.string().optional().describe("Why the model's answer was replaced. Show it with the text."),
  ms: z.number(),
});

const place = {
  ...Pin.shape,
  kind: z.string(),
  town: z.string().optional(),
  tags: z.record(z.string(), z.string()).describe("Its OpenStreetMap tags."),
};

const Check = z.looseObject({
  need: z.string(),
  verdict: z.enum(["met", "unmet", "unknown"]).describe("unknown: the data does not say."),
  says: z.string().optional(),
});

export const SearchResult = z.looseObject({
  places: z
    .array(
      z.looseObject({
        ...place,
        meters: z
          .number()
          .optional()
          .describe("In a straight line from `near`, or from `at` for a whole town."),
        checks: z.array(Check).optional(),
      }),
    )
    .describe("Best first. After a name or a description, the later ones may be poor matches."),
  near: Pin.optional().describe("What `near` was taken to be."),
  note: z.string().optional().describe("Why nothing was found, or why the first place is doubtful."),
  attribution: z.string(),
});

const optionalText = z.string().optional();

export const DetailsResult = z.looseObject({
  places: z.array(
    z.looseObject({
      ...place,
      address: optionalText,
      phone: optionalText,
      website: optionalText,
      hours: optionalText.describe("As the source writes them."),
      fee: optionalText,
      wheelchair: optionalText,
      wikipedia: optionalText,
      wikidata: optionalText,
      open: z
        .looseObject({ state: z.enum(["open", "closed", "unknown"]), says: optionalText })
        .describe("At `now`, by the place's own clock."),
      sources: z.array(Source).describe("Where the fields come from, and what guides say of the place."),
    }),
  ),
  missing: z.array(z.string()).describe("The refs that no pack has details for."),
});

export const GuidesResult = z.looseObject({
  passages: z.array(
    z.looseObject({
      ...Source.omit({ handle: true }).shape,
      section: z.array(z.string()).describe("Its headings, from the outermost in."),
      place: Pin.optional().describe("The place that a listing describes."),
    }),
  ),
});

export type DetailsResult = z.infer<typeof DetailsResult>;
export type GuidesResult = z.infer<typeof GuidesResult>;
