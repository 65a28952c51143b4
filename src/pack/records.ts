import type { Point } from "../geo/point.ts";
import type { Shape } from "../geo/shape.ts";

// What a pack stores. docs/pack-format.md specifies the same; fields may be added but never changed.

export type Tags = Record<string, string>;

/** One real place, from the map, from a guide, or from both. */
export interface Place extends Point {
  /** `N`, `W` or `R` and an OSM id; `G` and a stable number for a listing that is not on the map. */
  ref: string;
  /** Refs of the objects and listings merged into this place. */
  aliases?: string[];
  /** The local name. Other names are in `tags` and `listings`. */
  name?: string;
  /** iD preset ids such as `amenity/cafe`, the most telling first. */
  kinds: string[];
  /** The useful OSM tags, unchanged. Empty for a place known only from a guide. */
  tags: Tags;
  /** When the OSM object was last edited, as `YYYY-MM-DD`. */
  edited?: string;
  /** From 0 to 1. */
  fame: number;
  /** Roughly how far an outline or line reaches from the pin, in metres. */
  extent?: number;
  /** The pin is its article's position, not the place's own. */
  approximate?: true;
  /** Disused, abandoned or demolished. */
  closed?: true;
  district?: string;
  town?: string;
  /** ISO 3166-1 alpha-2, upper case. */
  country?: string;
  /** IANA time zone. */
  zone?: string;
  /** The measured length of a trail, in metres. */
  length?: number;
  /** Public transport lines that call at a stop. */
  lines?: TransitLine[];
  listings?: Listing[];
  mentions?: Excerpt[];
}

export interface TransitLine {
  /** The route relation. Each direction is usually its own. */
  ref: string;
  /** The relation's `route` tag: `bus`, `tram`, `subway`… */
  mode: string;
  /** The number or name that riders know. */
  label: string;
  /** This stop's position along the line. */
  order: number;
}

/** Plain text from a page, fit to be quoted. */
export interface Excerpt {
  /** The page's URL. */
  page: string;
  /** Headings from the outermost in; empty in the lead. */
  section: string[];
  text: string;
}

/** A guide's entry for a place. `text` is its description and may be empty. */
export interface Listing extends Excerpt {
  /** `see`, `do`, `buy`, `eat`, `drink`, `sleep`, `go` or `other`. */
  type: string;
  name: string;
  alt?: string;
  address?: string;
  directions?: string;
  hours?: string;
  price?: string;
  phone?: string;
  email?: string;
  website?: string;
  checkin?: string;
  checkout?: string;
  wikidata?: string;
  /** When it was last checked, as `YYYY-MM-DD`. */
  edited?: string;
}

/** Prose, at its page's position. A page's passages are stored in reading order. */
export interface Passage extends Excerpt, Point {
  /** Refs of the places that it names. */
  places?: string[];
  /** In a post or an encyclopedia, the ref of the place in its heading, or else its article's subject or its town. */
  about?: string;
}

/** An article. One without a position (a travel topic, a phrasebook) has `unlocated` and lies at 0, 0. */
export interface Page extends Point {
  url: string;
  title: string;
  site: string;
  license: string;
  author?: string;
  unlocated?: true;
  /** The revision's date, as `YYYY-MM-DD`. */
  edited?: string;
  /** The URL of the article above this one. */
  parent?: string;
  redirects?: string[];
  /** Its opening sentences, which say where and what it is. */
  lead?: string;
}

export type AreaKind = "country" | "region" | "island" | "town" | "district";

/** An entry of the gazetteer. */
export interface Area extends Point {
  name: string;
  /** Other languages, redirects and abbreviations. */
  names?: string[];
  kind: AreaKind;
  shape: Shape;
  /** From 0 to 1: how likely a traveller is to mean this one. */
  fame: number;
  population?: number;
  country?: string;
  /** IANA time zone, for a town or district. */
  zone?: string;
  /** Names of the areas around it, from the smallest to the country. */
  within?: string[];
  /** The URL of its article. */
  page?: string;
  /** The URLs of other writing that is set in it, such as posts. Empty when that is only about places in it. */
  texts?: string[];
  /** Its OSM ref, or else a stable `G` ref. */
  ref: string;
}

/** The house numbers along one street of one town. */
export interface StreetNumbers extends Point {
  street: string;
  town?: string;
  numbers: [number: string, ref: string, lat: number, lng: number][];
}

/** Where a pack's data came from. */
export interface PackSource {
  kind: "map" | "guide" | "gazetteer" | "elevation";
  name: string;
  credit: string;
  license: string;
  /** How recent the data is, as `YYYY-MM-DD`, when the source says. */
  date?: string;
}

export interface PackMeta {
  name: string;
  /** ISO time. */
  built: string;
  sources: PackSource[];
  /** Where the map data is complete. Absent from a pack of guides alone. */
  coverage?: Shape;
}

/** The layers that are shelves of records. */
export interface Shelved {
  places: Place;
  addresses: StreetNumbers;
  pages: Page;
  passages: Passage;
  gazetteer: Area;
}
