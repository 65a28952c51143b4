import { unique } from "../../base/collections.ts";
import { bearing, compassPoint, distance, type Point } from "../../geo/point.ts";
import { kindLabel, kindPhrase } from "../../kinds/catalog.ts";
import { isNameKey, withoutNotes } from "../../pack/names.ts";
import type { Place } from "../../pack/records.ts";
import { isOnMap } from "../../search/merge.ts";
import { figuresIn } from "../../text/figures.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { words } from "../../text/words.ts";
import type { Ledger } from "../ledger.ts";
import { clipped, lengthInWords } from "./phrases.ts";

const LONGEST_NAME = 80;
export const OTHER_SCRIPT = /[^\p{sc=Latin}\P{L}]/u;

export function mainKind({ kinds }: Place): string {
  return kinds[0] ?? "place";
}

/** A cash machine goes by its bank's name, but a metro entrance not by the railway company's. */
const KNOWN_BY_OPERATOR =
  /^(?:shop|amenity\/(?:atm|bank|fuel|charging|parcel|vending|\w+_(?:rental|sharing)))/;

/** A name that an English reader can use. Mapped romanisations only: a guessed one misleads. */
export function readableName({ name, kinds, tags, listings }: Place): string | undefined {
  if (name && !OTHER_SCRIPT.test(name)) return withoutNotes(name);
  const romanised = Object.keys(tags).find((key) => isNameKey(key) && /[-_](?:Latn|rm)/.test(key));
  return (
    tags["name:en"] ??
    (listings?.[0] && withoutNotes(listings[0].name)) ??
    tags.int_name ??
    tags[romanised ?? ""] ??
    name ??
    tags.brand ??
    (KNOWN_BY_OPERATOR.test(kinds[0] ?? "") ? tags.operator : undefined)
  );
}

/** What a pin is labelled: the name on the sign, or else the kind. */
export function pinName(place: Place): string {
  return place.name ?? readableName(place) ?? kindLabel(mainKind(place));
}

export function hasName(place: Place): boolean {
  return readableName(place) !== undefined;
}

/** How a sentence refers to a place. */
export function nameOf(place: Place): string {
  const name = readableName(place);
  return name ? escapeMarkup(clipped(name, LONGEST_NAME)) : `the ${kindLabel(mainKind(place))}`;
}

/** The name on the sign, and the guide's when that is another. */
export function fullNameOf(place: Place): string {
  const [name, signed, listed] = [readableName(place), place.name, place.listings?.[0]?.name].map(
    (each) => each && withoutNotes(each),
  );
  if (!name) return nameOf(place);
  const own = words(name);
  const differs =
    listed && words(listed).filter((word) => own.includes(word)).length < words(listed).length / 2;
  const other = signed !== name ? signed : differs ? listed : undefined;
  return other && !name.includes(other) && name.length + other.length < LONGEST_NAME
    ? `${nameOf(place)} (${escapeMarkup(other)})`
    : nameOf(place);
}

/** Cites whatever says that a place exists and what it is. */
export function citePlace(place: Place, ledger: Ledger, keys: string[] = []): string {
  const [listing] = place.listings ?? [];
  if (!isOnMap(place) && listing) return ledger.excerpt(listing, listing.name);
  if (!isOnMap(place))
    return `[the gazetteer](${ledger.computed("Gazetteer (GeoNames, CC BY 4.0, and guide titles)", place.name ?? "")})`;
  const kindKey =
    mainKind(place)
      .split("/")
      .find((key) => place.tags[key]) ?? "";
  const shown = Object.keys(place.tags).filter(
    (key) => key !== "name" && place.tags[key] === readableName(place),
  );
  return ledger.tags(place, [kindKey, ...shown.slice(0, 1), ...keys]);
}

/** "in Kluuvi, Helsinki", or nothing when the town is not known. */
export function townPhrase(place: Place, ledger: Ledger): string {
  const areas = unique([place.district, place.town])
    .filter((area) => area && area !== place.name)
    .join(", ");
  if (figuresIn(areas).length > 0) ledger.computed("Computed from boundaries", areas);
  return areas && `in ${escapeMarkup(areas)}`;
}

/** "a museum in Kluuvi, Helsinki". A listing's kind is a guess from its name, so it is left unsaid. */
export function identityOf(place: Place, ledger: Ledger): string {
  const kind = isOnMap(place) && hasName(place) ? kindPhrase(mainKind(place)) : "";
  return [kind, townPhrase(place, ledger)].filter(Boolean).join(" ");
}

/** "410 m north-east of you", as the crow flies, recorded as a computed source. */
export function offsetOf(place: Place, from: Point, fromName: string, ledger: Ledger): string {
  const offset = `${lengthInWords(distance(from, place))} ${compassPoint(bearing(from, place))}`;
  const title = fromName === "you" ? "Computed from your position" : "Computed from the map";
  ledger.computed(title, `${offset} of ${fromName} in a straight line`);
  return `${offset} of ${fromName}`;
}

/** Where a place is from the asker, when that is known and near enough to matter. */
export function offsetFromAsker(place: Place, anchor: Point | undefined, ledger: Ledger): string {
  return anchor && !place.approximate && distance(anchor, place) < 300_000
    ? offsetOf(place, anchor, "you", ledger)
    : "";
}

/** Joins the parts of a description that are there. */
export function withCommas(...parts: string[]): string {
  return parts.filter(Boolean).join(", ");
}

/** What a traveller must be told about a place whatever they asked. */
export function warningFor(place: Place, ledger: Ledger): string | undefined {
  if (!place.closed)
    return place.approximate && "The pin marks only its town, as the guide gives no position.";
  const keys = Object.keys(place.tags).filter((key) =>
    /^(?:disused|abandoned|demolished|razed|removed|was)\b/.test(key),
  );
  return `It has closed for good (${ledger.tags(place, keys)}).`;
}
