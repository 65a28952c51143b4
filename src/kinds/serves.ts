import { unique } from "../base/collections.ts";
import type { Place } from "../pack/records.ts";
import { tagValues, term } from "../pack/terms.ts";
import { isKindOf } from "./tagging.ts";

type Tag = [key: string, value: string];

/** Tags by which a place of another kind offers the same thing. Each key must be one that packs index. */
const FACILITIES: Record<string, string> = {
  "amenity/toilets": "toilets=yes",
  "amenity/atm": "atm=yes",
  "amenity/drinking_water": "drinking_water=yes",
  "amenity/shower": "shower=yes shower=hot shower=cold",
  "amenity/ice_cream": "cuisine=ice_cream cuisine=gelato ice_cream=yes",
  "amenity/cafe": "cuisine=coffee_shop",
  "shop/bakery": "cuisine=bakery",
  "leisure/swimming_pool": "sport=swimming",
  "leisure/ice_rink": "sport=ice_skating",
  "leisure/bowling_alley": "sport=10pin sport=9pin",
  "leisure/fitness_centre": "sport=fitness",
  "leisure/fitness_centre/yoga": "sport=yoga",
  "leisure/sports_centre/climbing": "sport=climbing sport=bouldering",
  "amenity/dive_centre": "sport=scuba_diving",
};

/** iD names a pitch or a machine after one value of a list, so the other values count as well. */
const BY_VALUE = /^(?:leisure\/pitch|amenity\/vending_machine)\/([^/]+)$/;

function facilityTags(kind: string): Tag[] {
  const value = BY_VALUE.exec(kind)?.[1];
  if (value) return [[kind.startsWith("leisure") ? "sport" : "vending", value]];
  return FACILITIES[kind]?.split(" ").map((tag) => tag.split("=") as Tag) ?? [];
}

/** The keys that say yes or no to having one of these kinds inside. */
export function facilityKeys(kinds: string[]): string[] {
  return kinds.flatMap(facilityTags).flatMap(([key, value]) => (value === "yes" ? key : []));
}

/** Index terms of which every place that serves as one of these kinds holds at least one. */
export function kindTerms(kinds: string[]): string[] {
  const facilities = kinds.flatMap(facilityTags).map(([key, value]) => term.tag(key, value));
  return unique([...kinds.map(term.kind), ...facilities]);
}

const SHUT_OUT = /^(?:private|no|permit|members|residents|employees|staff|military)$/;
/** People who ask for these expect to walk in without buying anything. */
const PUBLIC_SERVICE =
  /^(?:amenity\/(?:toilets|drinking_water|shower|parking|bicycle_parking)|leisure\/(?:swimming_pool|playground))/;

/** Sorts that nobody means by the kind above them. */
const MISFIT =
  /^(?:shop\/vacant|natural\/water\/(?:river|stream|canal|wastewater|basin|moat|lock)|leisure\/garden\/(?:residential|kitchen)|man_made\/tower\/cooling)$/;

function admits(access: string | undefined, kind: string): boolean {
  if (access === undefined) return true;
  return !SHUT_OUT.test(access) && !(/^(?:customers?|guests)$/.test(access) && PUBLIC_SERVICE.test(kind));
}

/** Whether a traveller who asks for one of these kinds can use this place, and by what. */
export function servesAs(
  place: Place,
  kinds: string[],
): { via: "kind" | "facility"; tag?: string } | undefined {
  const { tags } = place;
  if (place.closed) return undefined;
  const own = place.kinds.filter((kind) =>
    kinds.some((wanted) => wanted === kind || (isKindOf(kind, wanted) && !MISFIT.test(kind))),
  );
  const isOpen = (kind: string) =>
    // A peak or a monument is still there to be seen when its ground is private.
    /^(?:natural|historic|man_made|place|waterway|building|aeroway)\b/.test(kind) ||
    (admits(tags.access, kind) &&
      !(/^amenity\/(?:drinking_water|water_point)/.test(kind) && tags.drinking_water === "no"));
  if (own.length > 0) return own.some(isOpen) ? { via: "kind" } : undefined;
  for (const kind of kinds) {
    for (const [key, value] of facilityTags(kind)) {
      if (!tagValues(tags[key]).includes(value)) continue;
      // A sports shop or a club's office has the tag too, with nowhere to play.
      if (key === "sport" && !place.kinds.some((each) => /^(?:leisure|sport|natural|climbing)/.test(each)))
        continue;
      if (admits(tags[`${key}:access`] ?? tags.access, kind)) return { via: "facility", tag: key };
    }
  }
  return undefined;
}
