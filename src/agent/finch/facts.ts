import type { Point } from "../../geo/point.ts";
import { bearing, compassPoint } from "../../geo/point.ts";
import type { Listing, Place } from "../../pack/records.ts";
import { sentences } from "../../text/sentences.ts";
import type { Fact, Origin } from "../../verify/retrieval.ts";
import { detailsOf, detailsRow } from "../services/details.ts";
import { type Block, LISTING_FIELDS } from "../services/pages.ts";
import type { PlaceHit } from "../services/places.ts";
import type { RouteRow } from "../services/route.ts";
import { pyJson } from "./python.ts";
import { detailsJson, durationText, localityOf } from "./results.ts";

// What each result gives the verifier: the same content as its text, without headers, refs or coordinates.

export function rowFact({ row, place }: PlaceHit): Fact {
  const locality = localityOf(row);
  return {
    text: JSON.stringify({ name: row.name_en ?? row.name, category: row.category, locality }),
    about: place,
    origins: /\d/.test(locality) ? [{ computed: "Computed from boundaries", quote: locality }] : [],
  };
}

export function offsetFact({ row, place }: PlaceHit, from: Point, fromName: string): Fact {
  const offset = `${row.distance_meters} m ${compassPoint(bearing(from, place))}`;
  const quote = `${offset} of ${fromName} in a straight line`;
  const computed = fromName === "you" ? "Computed from your position" : "Computed from the map";
  return { text: quote, about: place, computed: "offset", origins: [{ computed, quote }] };
}

export function detailsFact(place: Place): Fact {
  const origins = detailsOf(place).map(
    ({ from }): Origin =>
      "keys" in from ? { place, keys: from.keys } : { excerpt: from.listing, quote: from.quote },
  );
  // A count of mentions or a Wikidata id would lend its digits to any claim.
  const shown = { ...detailsRow(place), blog_references: undefined, wikidata: undefined };
  return { text: pyJson(detailsJson(shown)), about: place, origins };
}

/** `shown` is as much of the block as the model saw. */
export function blockFact({ excerpt, place }: Block, shown: string, handle: string, title: string): Fact {
  const listing = place && (excerpt as Listing);
  const fields = listing ? [listing.name, ...LISTING_FIELDS.flatMap(([key]) => listing[key] ?? [])] : [];
  const quotes = [...sentences(excerpt.text), ...fields];
  return {
    text: `${title}\n\n${shown}`,
    handle,
    about: place,
    names: "places" in excerpt ? (excerpt.places as string[]) : [],
    origins: quotes.map((quote) => ({ excerpt, quote })),
  };
}

export function routeFact(row: RouteRow): Fact {
  const { distance_meters: meters, duration_seconds: seconds, mode } = row;
  const climb =
    row.elevation_gain_m === undefined
      ? ""
      : `, ${row.elevation_gain_m} m up and ${row.elevation_loss_m} m down`;
  const time = durationText(seconds).replace(/h (\d+)m$/, " h $1 min");
  const quote = `The ${mode} route is ${meters} m (${(meters / 1_000).toFixed(1)} km) and takes ${time}${climb}`;
  const text = `${quote} (${(seconds / 60).toFixed(1)} minutes)`;
  return {
    text,
    computed: "measured",
    origins: [{ computed: "Computed from the map's streets and paths", quote }],
  };
}
