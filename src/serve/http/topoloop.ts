import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { Fault } from "../faults.ts";
import { LONGEST_QUESTION, latitude, limit, longitude } from "../inputs.ts";
import type { Pool } from "../pool.ts";
import { addEndpoint } from "./endpoint.ts";

// The paths and fields are topoloop's, so unknown fields are ignored and null counts as missing.

const MOST_DETAILS = 5;
const tags = ["topoloop"];
const query = z.string().max(LONGEST_QUESTION);
const around = { lat: latitude, lng: longitude, limit: limit.nullish() };
const text = z.string().optional();

const Places = z
  .looseObject({
    results: z.array(
      z.looseObject({
        osm_id: z.int().describe("From 80000000000000 up, a guide's place that is not on the map."),
        osm_type: z.enum(["node", "way", "relation"]),
        name: z.string(),
        name_en: z.string().nullable(),
        category: z.string(),
        distance_meters: z.number(),
        lat: z.number(),
        lng: z.number(),
        locality: z.string().nullable(),
        neighbourhood: z.string().nullable(),
        street: z.string().nullable(),
        fame: z.number(),
      }),
    ),
  })
  .meta({ id: "TopoloopPlaces" });

const Details = z.record(
  z.string(),
  z.looseObject({
    name: z.string(),
    formatted_address: text,
    website: text,
    phone: text,
    opening_hours: text,
    fee: text,
    wheelchair: text,
    wikipedia: text,
    wikidata: text,
    blog_references: z.looseObject({ blog_count: z.int() }).optional(),
  }),
);

const Passages = z.looseObject({
  results: z.array(
    z.looseObject({
      page_url: z.string(),
      page_title: z.string(),
      context: z.string(),
      content: z.string(),
      score: z.number(),
    }),
  ),
});

/** The five paths that Finch's harness calls. */
export function addTopoloop(app: OpenAPIHono, pool: Pool): void {
  addEndpoint(
    app,
    {
      path: "/places/search",
      operationId: "placesSearch",
      summary: "Places by name or category around a position",
      tags,
      input: z.object({
        query,
        ...around,
        radius: z.number().positive().nullish().describe("In kilometres."),
      }),
      result: Places,
    },
    async ({ query, lat, lng, limit, radius }, c) => {
      const wanted = { query, at: { lat, lng }, limit: limit ?? undefined, radiusKm: radius ?? undefined };
      return { results: await pool.run("placesSearch", wanted, { signal: c.req.raw.signal }) };
    },
  );
  addEndpoint(
    app,
    {
      path: "/places/nearest",
      operationId: "placesNearest",
      summary: "The named places closest to a position",
      tags,
      input: z.object(around),
      result: Places,
    },
    async ({ lat, lng, limit }, c) => {
      const wanted = { at: { lat, lng }, limit: limit ?? undefined };
      return { results: await pool.run("placesNearest", wanted, { signal: c.req.raw.signal }) };
    },
  );
  addEndpoint(
    app,
    {
      path: "/places/details",
      operationId: "placesDetails",
      summary: "Details under each ref that a pack has",
      tags,
      input: z.object({ osm_ids: z.array(z.string().max(100)).max(MOST_DETAILS) }),
      result: Details,
    },
    ({ osm_ids }, c) => pool.run("placesDetails", osm_ids, { signal: c.req.raw.signal }),
  );
  addEndpoint(
    app,
    {
      path: "/web/search",
      operationId: "webSearch",
      summary: "Passages of the packs' guides",
      tags,
      input: z.object({ query, limit: limit.nullish() }),
      result: Passages,
    },
    async ({ query, limit }, c) => ({
      results: await pool.run(
        "webSearch",
        { query, limit: limit ?? undefined },
        { signal: c.req.raw.signal },
      ),
    }),
  );
  addEndpoint(
    app,
    {
      path: "/web/page",
      operationId: "webPage",
      summary: "A page of the packs' guides",
      description: "Reads the packs and never the network. Any other URL gets 404.",
      tags,
      input: z.object({ url: z.string().max(4_000) }),
      result: z.looseObject({ url: z.string(), title: z.string(), content: z.string() }),
    },
    async ({ url }, c) => {
      const page = await pool.run("webPage", url, { signal: c.req.raw.signal });
      if (!page) throw new Fault("not_found", "No pack has that page.");
      return page;
    },
  );
}
