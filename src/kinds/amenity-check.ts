import type { Place } from "../pack/records.ts";
import { tagValues } from "../pack/terms.ts";
import { type Askable, byGuide, byTag, UNKNOWN, type WishCheck, written } from "./condition.ts";

/** A condition that one tag, or one phrase of a guide, settles. */
export interface Amenity extends Omit<Askable, "condition"> {
  yes: string;
  no: string;
  /** The first that the place has decides. Any value but `no` is a yes, unless `values` says otherwise. */
  keys?: string[];
  values?: Record<string, [met: boolean, says: string]>;
  /** How a guide says yes, and how it says no without a "not". */
  guide?: RegExp;
  guideAgainst?: RegExp;
  /** Evidence that comes before the keys. */
  special?(place: Place): WishCheck | undefined;
}

export function checkAmenity(amenity: Amenity, place: Place): WishCheck {
  const { yes, no, keys = [], values = {}, guide, guideAgainst } = amenity;
  const special = amenity.special?.(place);
  if (special) return special;
  for (const key of keys) {
    const [value] = tagValues(place.tags[key]);
    if (!value || value === "unknown") continue;
    const denied = /^(?:no|none|0)$/.test(value);
    const [met, says] = (Object.hasOwn(values, value) && values[value]) || [!denied, denied ? no : yes];
    return byTag(met, says, key);
  }
  const against = guideAgainst && written(place, guideAgainst);
  if (against && !against.denied) return { verdict: "unmet", says: no, quote: against.quote };
  return (guide && byGuide(place, guide, yes, no)) ?? UNKNOWN;
}
