import { unique } from "../../base/collections.ts";
import { bearing, type Point } from "../../geo/point.ts";
import { inertCell, inertLine, inertText } from "../inert.ts";
import type { DetailsRow } from "../services/details.ts";
import type { PlaceRow } from "../services/places.ts";
import type { RouteRow } from "../services/route.ts";
import type { WebRow } from "../services/web.ts";
import { dict, Float, type Json, pyFloat, pyJson, pyRound, pySlice } from "./python.ts";

// The text of each tool's result. Finch was trained on exactly this, and loses points for any addition.

export const TOOL_BUDGET_SPENT = "Tool budget exhausted — answer now from what you have.";
export const FETCH_BUDGET_SPENT = "Fetch budget exhausted — answer now from what you have.";
export const PAGE_NOT_FOUND = "(page not found in corpus)";
export const NO_DETAILS = "(no details on file)";
export const UNKNOWN_REF = "ERROR: unknown ref — not in any of your search results";
export const TOO_MANY_REFS =
  "(not looked up: place_details takes at most 5 refs per call — call again for this one)";

const LONGEST = { title: 100, summary: 200, passage: 2_600, page: 12_000 };
const BEARINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const TITLE_TAIL = /^.* (?:—|–|-|\||»|\/\/) (.{3,59})$/u;
const GENERIC_TAIL = /\d|^(?:home|blog|travel|travel (?:blog|guide)|guide|review|photos|part \w+|updated)$/i;

export function pointText({ lat, lng }: Point): string {
  return `${pyFloat(lat)}, ${pyFloat(lng)}`;
}

export function refOf({ osm_type, osm_id }: PlaceRow): string {
  return `${osm_type.charAt(0).toUpperCase()}${osm_id}`;
}

export function localityOf({ neighbourhood, street, locality }: PlaceRow): string {
  return unique([neighbourhood || street, locality].filter(Boolean)).join(", ");
}

function cellsOf(row: PlaceRow): string[] {
  return [refOf(row), ...[row.name_en || row.name, row.category, localityOf(row) || "—"].map(inertCell)];
}

export function searchText(query: string, anchor: Point, rows: PlaceRow[], hoursColumn = false): string {
  const lines = rows.map((row) => {
    const position = `(${pointText({ lat: pyRound(row.lat, 5), lng: pyRound(row.lng, 5) })})`;
    const hours = hoursColumn ? ["hours unknown"] : [];
    return [...cellsOf(row), `${row.distance_meters}m`, ...hours, position].join(" | ");
  });
  const header = `SEARCH RESULTS (query: "${inertLine(query)}", anchor: ${pointText(anchor)}):`;
  return `${header}\n${lines.join("\n") || "(no results)"}`;
}

export function nearestText(anchor: Point, rows: PlaceRow[]): string {
  const lines = rows.map((row) => {
    const offset = `${row.distance_meters}m ${BEARINGS[Math.round(bearing(anchor, row) / 45) % 8]}`;
    return [...cellsOf(row), offset, `fame ${row.fame.toFixed(2)}`].join(" | ");
  });
  return `NEAREST PLACES (around ${pointText(anchor)}):\n${lines.join("\n") || "(no places found)"}`;
}

export function detailsJson(row: DetailsRow): Json {
  const { name, formatted_address: address, website, phone, opening_hours, fee } = row;
  const { wheelchair, wikipedia, wikidata, blog_references } = row;
  const texts = { name, address, website, phone, opening_hours, fee, wheelchair, wikipedia, wikidata };
  return dict({
    ...Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, text && inertLine(text)])),
    travel_blog_mentions: blog_references?.blog_count,
  });
}

export function siteOf(title: string, url: string): string {
  const tail = TITLE_TAIL.exec(title)?.[1]?.trim();
  if (tail && !GENERIC_TAIL.test(tail)) return tail;
  return URL.canParse(url) ? new URL(url).hostname.replace(/^www\./, "") : url;
}

/** The part of a passage that a web search shows. */
export function shownPassage(content: string): string {
  const whole = content.replace(/\s+/g, " ").trim();
  const start = pySlice(whole, LONGEST.passage);
  if (start === whole) return whole;
  return `${start.includes(" ") ? start.slice(0, start.lastIndexOf(" ")) : start} …`;
}

export function webText(hits: { handle: string; row: Omit<WebRow, "score"> }[]): string {
  if (hits.length === 0) return "(no web results)";
  const entries = hits.flatMap(({ handle, row }) => {
    const [title, site] = [pySlice(row.page_title, LONGEST.title), siteOf(row.page_title, row.page_url)];
    const heading = title.toLowerCase().includes(site.toLowerCase()) ? title : `${title} — ${site}`;
    const below = unique([pySlice(row.context, LONGEST.summary), shownPassage(row.content)]).filter(Boolean);
    return [`[${handle}] ${inertLine(heading)}`, ...below.map((line) => `  ${inertLine(line)}`)];
  });
  const table = unique(hits.map(({ handle, row }) => `${handle}: ${inertLine(row.page_url)}`));
  table.sort((a, b) => Number.parseInt(a.slice(1), 10) - Number.parseInt(b.slice(1), 10));
  return ["WEB RESULTS:", ...entries, "HANDLES:", ...table].join("\n");
}

/** The part of a page that a fetch shows. */
export function shownPage(content: string): string {
  return pySlice(content, LONGEST.page);
}

export function pageText(handle: string, title: string, content: string): string {
  return `[${handle}] ${inertLine(title)}\n${inertText(shownPage(content))}`;
}

export function durationText(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return minutes === 0 ? `${Math.floor(seconds)} sec` : `${minutes} min`;
  return `${Math.floor(minutes / 60)}h${minutes % 60 > 0 ? ` ${minutes % 60}m` : ""}`;
}

export function routeText(handle: string, from: Point, to: Point, row: RouteRow | undefined): string {
  if (!row) return `[${handle}] {"error": "No route found"}`;
  const float = (value: number | undefined) => (value === undefined ? undefined : new Float(value));
  const summary = dict({
    duration_seconds: float(row.duration_seconds),
    distance_meters: float(row.distance_meters),
    duration_formatted: durationText(row.duration_seconds),
    mode: row.mode,
    route_id: ["route", ...[from.lng, from.lat, to.lng, to.lat].map(pyFloat), row.mode].join("_"),
    elevation_gain_m: float(row.elevation_gain_m),
    elevation_loss_m: float(row.elevation_loss_m),
  });
  return `[${handle}] ${pyJson(summary)}`;
}
