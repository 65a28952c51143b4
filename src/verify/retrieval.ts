import type { Point } from "../geo/point.ts";
import type { Excerpt, Listing, Place } from "../pack/records.ts";
import type { Route } from "../route/route.ts";

/** Where exact words can be found again, so that an answer can quote them. */
export type Origin =
  | { excerpt: Excerpt | Listing; quote: string }
  | { place: Place; keys: string[] }
  | { computed: string; quote: string };

/** Something that a tool showed the model, cut where the tool cut it. */
export interface Fact {
  /** Prose or JSON. */
  text: string;
  /** The page that it stands on. */
  handle?: string;
  /** The one place that it describes. */
  about?: Place;
  /** Refs of the places that prose names. */
  names?: string[];
  /** Worked out rather than read. An `offset` is a straight line from where a search was anchored. */
  computed?: "offset" | "measured";
  /** The handle of the route that it measures. */
  route?: string;
  origins: Origin[];
}

export interface RetrievedPage {
  url: string;
  title: string;
  site: string;
  fetched: boolean;
}

export interface RetrievedRoute {
  from: Point;
  to: Point;
  mode: string;
  route: Route;
}

/**
 * What the tools returned in one episode, recorded from their data and never read back from their text:
 * a ref that a header or an error echoes is not in here.
 */
export class Retrieval {
  /** By the ref that the model saw, in order of appearance. */
  readonly places = new Map<string, Place>();
  readonly pages = new Map<string, RetrievedPage>();
  readonly routes = new Map<string, RetrievedRoute>();
  readonly facts: Fact[] = [];
  /** The places whose details were looked up. */
  readonly detailed = new Set<Place>();
  /** A search ran, whether or not it found anything. */
  searched = false;
}
