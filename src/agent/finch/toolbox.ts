import { pinName } from "../../answer/wording/places.ts";
import { unique } from "../../base/collections.ts";
import { findCoordinates } from "../../geo/coordinates.ts";
import { distance, type Point } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { Retrieval } from "../../verify/retrieval.ts";
import { cached } from "../call-cache.ts";
import type { Briefing } from "../episode.ts";
import type { ToolResult } from "../events.ts";
import { inertLine } from "../inert.ts";
import { detailsRow, MOST_DETAILS, placeByRef } from "../services/details.ts";
import { webPage } from "../services/pages.ts";
import { nearestPlaces, type PlaceHit, placeHit, searchPlaces } from "../services/places.ts";
import { shownRef } from "../services/refs.ts";
import { findRoute, type TravelMode } from "../services/route.ts";
import { searchWeb } from "../services/web.ts";
import type { ValidCall } from "./arguments.ts";
import { assistedAnchor, withQuestionPages, withQuestionPlaces } from "./assist.ts";
import { blockFact, detailsFact, offsetFact, routeFact, rowFact } from "./facts.ts";
import { type Json, pyJson } from "./python.ts";
import * as results from "./results.ts";

type Output = Pick<ToolResult, "text"> & Partial<Pick<ToolResult, "refs" | "handles">>;

const PLACE_ROWS = 6;
const WEB_HITS = 5;
const RADIUS_KM = 300;
/** An anchor this close to a known point is that point, rounded. */
const SAME_POINT = 30;

/** Runs the tools for one episode, and records what they retrieve. */
export class Toolbox {
  readonly retrieval = new Retrieval();
  readonly #briefing: Briefing;
  /** The question itself is searched once beside each kind of search. */
  readonly #assisted = new Set<"places" | "web">();
  #routes = 0;

  constructor(briefing: Briefing) {
    this.#briefing = briefing;
    // What earlier answers pinned was retrieved then, and a follow-up may ask for its details.
    for (const { ref } of briefing.earlier.flatMap(({ answer }) => answer.pins)) {
      const place = placeByRef(briefing.context, ref);
      if (place) this.#keep(placeHit(place, place));
    }
  }

  async run(call: ValidCall): Promise<Output> {
    switch (call.name) {
      case "search_places":
        return call.query.trim() ? this.#search(call.query, call) : this.#nearest(call);
      case "nearest_places":
        return this.#nearest(call);
      case "place_details":
        return this.#details(call.refs);
      case "web_search":
        return this.#searchWeb(call.query);
      case "web_fetch":
        return this.#fetch(call.url);
      case "calculate_route":
        return this.#route(call.from_location, call.to_location, call.mode);
    }
  }

  #anchor(given: Point): Point {
    if (!this.#briefing.assist) return given;
    return assistedAnchor(given, [...this.retrieval.places.values()], this.#briefing);
  }

  #assists(kind: "places" | "web"): boolean {
    return this.#briefing.assist && !this.#assisted.has(kind) && !!this.#assisted.add(kind);
  }

  async #search(query: string, given: Point): Promise<Output> {
    const { context, wording, request } = this.#briefing;
    const at = this.#anchor(given);
    const wanted = { query, at, limit: PLACE_ROWS, radiusKm: RADIUS_KM, now: request.now };
    const own = await cached(searchPlaces, context, wanted);
    const hits = this.#assists("places") ? withQuestionPlaces(own, at, PLACE_ROWS, this.#briefing) : own;
    const rows = hits.map(({ row }) => row);
    return { text: results.searchText(query, at, rows, wording.hoursColumn), refs: this.#found(hits, at) };
  }

  async #nearest(given: Point): Promise<Output> {
    const at = this.#anchor(given);
    const hits = await cached(nearestPlaces, this.#briefing.context, at);
    const rows = hits.map(({ row }) => row);
    return { text: results.nearestText(at, rows), refs: this.#found(hits, at) };
  }

  /** What an anchor is, when it is more than the model's guess. Only then do distances from it mean anything. */
  #nameOfAnchor(at: Point): string | undefined {
    const { anchor, text } = this.#briefing.request;
    const isAt = (point: Point | undefined) => !!point && distance(point, at) <= SAME_POINT;
    if (isAt(anchor)) return "you";
    if (isAt(findCoordinates(text)?.point)) return "that position";
    const place = [...this.retrieval.places.values()].find(isAt);
    return place && pinName(place);
  }

  #found(hits: PlaceHit[], at: Point): string[] {
    const from = this.#nameOfAnchor(at);
    this.retrieval.searched = true;
    for (const hit of hits) {
      this.#keep(hit);
      if (from && !hit.place.approximate) this.retrieval.facts.push(offsetFact(hit, at, from));
    }
    return hits.map(({ place }) => shownRef(place.ref));
  }

  #keep(hit: PlaceHit): void {
    const ref = shownRef(hit.place.ref);
    if (this.retrieval.places.has(ref)) return;
    this.retrieval.places.set(ref, hit.place);
    this.retrieval.facts.push(rowFact(hit));
  }

  #details(refs: string[]): Output {
    const { retrieval } = this;
    const describe = (place: Place | undefined): Json => {
      if (!place) return results.UNKNOWN_REF;
      // Looking up a place from an earlier answer is all the search that a follow-up needs.
      retrieval.searched = true;
      retrieval.detailed.add(place);
      const row = detailsRow(place);
      if (Object.keys(row).length === 1) return results.NO_DETAILS;
      retrieval.facts.push(detailsFact(place));
      return results.detailsJson(row);
    };
    const asked = unique(refs);
    const entries = asked.map((ref, index): [string, Json] => [
      inertLine(ref),
      index < MOST_DETAILS ? describe(retrieval.places.get(ref)) : results.TOO_MANY_REFS,
    ]);
    const known = asked.slice(0, MOST_DETAILS).filter((ref) => retrieval.places.has(ref));
    return { text: pyJson(new Map(entries)), refs: known };
  }

  #handleOf(url: string, title: string, fetched: boolean): string {
    const { pages } = this.retrieval;
    const [handle = `w${pages.size + 1}`, page] = [...pages].find(([, each]) => each.url === url) ?? [];
    pages.set(handle, { url, title, site: results.siteOf(title, url), fetched: fetched || !!page?.fetched });
    return handle;
  }

  async #searchWeb(query: string): Promise<Output> {
    const { context, request, assist } = this.#briefing;
    const near = assist ? request.anchor : undefined;
    const own = await cached(searchWeb, context, { query, limit: WEB_HITS, near });
    const hits = this.#assists("web") ? await withQuestionPages(own, WEB_HITS, this.#briefing) : own;
    this.retrieval.searched = true;
    const handled = hits.map((hit) => {
      const { row } = hit;
      const handle = this.#handleOf(row.page_url, row.page_title, false);
      this.retrieval.facts.push(blockFact(hit, results.shownPassage(row.content), handle, row.page_title));
      return { handle, row };
    });
    return { text: results.webText(handled), handles: unique(handled.map(({ handle }) => handle)) };
  }

  async #fetch(urlOrHandle: string): Promise<Output> {
    const wanted = this.retrieval.pages.get(urlOrHandle)?.url ?? urlOrHandle;
    const page = await cached(webPage, this.#briefing.context, wanted);
    if (!page) return { text: results.PAGE_NOT_FOUND };
    const { url, title, content } = page.row;
    const handle = this.#handleOf(url, title, true);
    const { length } = results.shownPage(content);
    for (const block of page.blocks.filter(({ start }) => start < length))
      this.retrieval.facts.push(blockFact(block, block.text.slice(0, length - block.start), handle, title));
    return { text: results.pageText(handle, title, content), handles: [handle] };
  }

  async #route(from: Point, to: Point, mode: TravelMode): Promise<Output> {
    const hit = await cached(findRoute, this.#briefing.context, from, to, mode);
    const handle = `r${++this.#routes}`;
    if (!hit.found) return { text: results.routeText(handle, from, to, undefined) };
    this.retrieval.routes.set(handle, { from, to, mode, route: hit.route });
    this.retrieval.facts.push({ ...routeFact(hit.row), route: handle });
    return { text: results.routeText(handle, from, to, hit.row), handles: [handle] };
  }
}
