import { unique } from "../../base/collections.ts";
import type { Place } from "../../pack/records.ts";
import { OTHER_SCRIPT, pinName } from "../wording/places.ts";
import type { PlaceCard } from "./shapes.ts";

/** Countries that write the house number before the street. */
const NUMBER_FIRST = new Set(
  "AU CA DZ EG FR GB GI HK IE IN KE LK LU MA MC MT MY NG NZ PH PK SA SG SN TH TN US VN ZA".split(" "),
);
/** Addresses in these scripts run from the city down to the house. */
const LARGEST_FIRST = /[\p{sc=Han}\p{sc=Hangul}]/u;
const HOUSE_MARKS: Record<string, string> = { TW: "號", HK: "號", MO: "號", CN: "号" };

export function localityOf({ name, district, town }: Place): string | undefined {
  return unique([district, town].filter((area) => area && area !== name)).join(", ") || undefined;
}

/** The mapped address, in the order of its country. */
export function mappedAddress({ tags, country = "", town }: Place): string | undefined {
  if (tags["addr:full"]) return tags["addr:full"];
  const [street, number = ""] = [tags["addr:street"] ?? tags["addr:place"], tags["addr:housenumber"]];
  if (!street) return undefined;
  if (LARGEST_FIRST.test(street)) {
    const house = /\d$/.test(number) ? number + (HOUSE_MARKS[country] ?? "") : number;
    const parts = [tags["addr:city"], tags["addr:district"], street, house];
    return parts.filter(Boolean).join(country === "KR" ? " " : "");
  }
  const line = (NUMBER_FIRST.has(country) ? `${number} ${street}` : `${street} ${number}`).trim();
  return unique([line, tags["addr:city"] ?? town].filter(Boolean)).join(", ");
}

/** Chooses the glyphs and the voice. A Latin name may be in any language, so it gets none. */
function languageOf(name: string, { tags, country }: Place): string | undefined {
  if (!OTHER_SCRIPT.test(name)) return undefined;
  const tagged = Object.keys(tags)
    .filter((key) => /^name:[a-z]{2,3}$/.test(key) && tags[key] === name)
    .map((key) => key.slice("name:".length));
  const usual = /^[A-Z]{2}$/.test(country ?? "") ? new Intl.Locale(`und-${country}`).maximize() : undefined;
  const isUsual =
    usual && usual.script !== "Latn" && (tagged.length === 0 || tagged.includes(usual.language));
  return isUsual ? usual.baseName : tagged[0];
}

/** The name and address as they are written on the spot. A guide keeps the local name under `alt`. */
export function localWriting(place: Place): PlaceCard["local"] {
  const shown = pinName(place);
  const others = (place.listings ?? []).flatMap(({ alt }) => alt?.split(/[,;/]/) ?? []);
  const name = [shown, ...others].find((each) => OTHER_SCRIPT.test(each))?.trim() ?? shown;
  const address = mappedAddress(place) ?? place.listings?.find((listing) => listing.address)?.address;
  const lang = languageOf(name, place);
  return { name, ...(address && { address }), ...(lang && { lang }) };
}
