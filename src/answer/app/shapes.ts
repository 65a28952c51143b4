// What the phone app shows besides answers. Every string is plain text from a source or the user.

import type { Box } from "../../geo/point.ts";
import type { Shape } from "../../geo/shape.ts";
import type { PackSource } from "../../pack/records.ts";
import type { OpenState } from "../../search/hours/timeline.ts";
import type { Pin, Source } from "../answer.ts";

/** A row under the search box. */
export interface Suggestion {
  /** A `place` has a card, an `area` is a town or region, and a `kind` is a search such as "pharmacy". */
  type: "place" | "area" | "kind";
  label: string;
  /** "café · Kluuvi, Helsinki". */
  detail: string;
  /** The whole text for the box when it is chosen: a question begun there is kept, and the name completed. */
  question: string;
  /** Whether `question` is the label alone, so that a place's card may open with no answer. */
  alone: boolean;
  /** Absent for a kind. */
  pin?: Pin;
  /** From the position given, in a straight line. */
  meters?: number;
}

export interface PlaceCard extends Pin {
  /** In English: "café". */
  kind: string;
  /** "Kluuvi, Helsinki". */
  locality?: string;
  meters?: number;
  address?: string;
  /** To show a driver: the name and address as they are written there. `lang` is a BCP 47 tag. */
  local: { name: string; address?: string; lang?: string };
  hours?: {
    state: OpenState;
    /** "Closed now, and opens Tuesday 10:00". */
    now: string;
    /** "Open Monday to Friday 09:00–17:00". */
    week?: string;
    /** Why the hours may not hold. */
    caveat?: string;
  };
  /** `href` is a `tel:` link, absent when the text holds no number to dial. */
  phone?: { text: string; href?: string };
  /** `href` is always `http:` or `https:`. */
  website?: { text: string; href: string };
  /** Fee, wheelchair access, cuisine and the like. */
  facts: { label: string; value: string }[];
  /** What a guide says of it; the handle is in `sources`. */
  description?: { text: string; handle: string };
  /** That it has closed for good, or that the pin marks only its town. */
  warning?: string;
  sources: Source[];
}

export interface PackSummary {
  name: string;
  /** ISO time. */
  built: string;
  sources: PackSource[];
  /** Such as `places`, `passages`, `graph` and `map`. */
  layers: string[];
  places: number;
  /** Where the map data is complete. Absent from a pack of guides alone. */
  coverage?: Shape;
  /** Holds the coverage, or else the guide's articles. */
  bounds?: Box;
}
