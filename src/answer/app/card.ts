import { maxBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Library } from "../../pack/library.ts";
import type { Listing, Place } from "../../pack/records.ts";
import { describeHours } from "../../search/hours/status.ts";
import { isOnMap } from "../../search/merge.ts";
import { visibleText } from "../../text/markup.ts";
import type { AskOptions } from "../answer.ts";
import { pinOf } from "../direct.ts";
import { Ledger } from "../ledger.ts";
import { capitalised } from "../wording/phrases.ts";
import { citePlace, mainKind, warningFor } from "../wording/places.ts";
import { localityOf, localWriting } from "./address.ts";
import type { PlaceCard } from "./shapes.ts";

const FACTS: [label: string, keys: string[], listed?: keyof Listing][] = [
  ["Cuisine", ["cuisine"]],
  ["Price", ["charge"], "price"],
  ["Fee", ["fee"]],
  ["Wheelchair access", ["wheelchair"]],
  ["Vegetarian", ["diet:vegetarian"]],
  ["Vegan", ["diet:vegan"]],
  ["Outdoor seating", ["outdoor_seating"]],
  ["Internet", ["internet_access"]],
  ["Stars", ["stars"]],
  ["Metres above sea level", ["ele"]],
  ["Check-in", [], "checkin"],
  ["Directions", [], "directions"],
];

/** Reads a place's fields, from the map or else a guide, and remembers what to cite. */
class Fields {
  readonly keys: string[] = [];
  readonly quotes: [Listing, string][] = [];
  readonly #place: Place;

  constructor(place: Place) {
    this.#place = place;
  }

  read(keys: string[], listed?: keyof Listing): string | undefined {
    const { tags, listings = [] } = this.#place;
    const key = keys.find((each) => tags[each]);
    if (key) {
      this.keys.push(key);
      return tags[key];
    }
    const listing = listed && listings.find((each) => each[listed]);
    if (!listing) return undefined;
    this.quotes.push([listing, listing[listed] as string]);
    return listing[listed] as string;
  }
}

function phoneOf(text: string): PlaceCard["phone"] {
  // A bracketed 0 after the country code is dialled only from inside the country.
  const first = /\+?\d[\d\s().-]+\d/.exec(text.replace(/(?<=\+\d{1,3} ?)\(0\)/, ""))?.[0];
  const number = first?.replace(/[^+\d]/g, "");
  return { text: text.replace(/\s*;\s*/g, ", "), ...(number && { href: `tel:${number}` }) };
}

function websiteOf(text: string): PlaceCard["website"] {
  const [first = ""] = text.trim().split(/;\s*(?=https?:|www\.)|\s/);
  const address = /^[a-z][a-z+-]*:/i.test(first) ? first : `https://${first}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !url.hostname.includes(".")) return undefined;
  return { text: url.hostname.replace(/^www\./, ""), href: url.href };
}

async function hoursOf(place: Place, now: Date, fields: Fields): Promise<PlaceCard["hours"]> {
  const sentence = (says: string) => capitalised(says.replace(/^is /, ""));
  const present = await describeHours(place, { spans: [], ask: "state", namesTime: true }, now);
  if (!present) {
    const written = fields.read(["opening_hours"], "hours");
    return written ? { state: "unknown", now: "Hours as written", week: written } : undefined;
  }
  if ("tag" in present.basis) fields.keys.push(present.basis.tag);
  else fields.quotes.push([present.basis.listing, present.basis.listing.hours ?? ""]);
  const week = (await describeHours(place, undefined, now))?.says;
  return {
    state: present.state,
    now: sentence(present.says),
    ...(week && week !== present.says && { week: sentence(week) }),
    ...(present.uncertain && { caveat: present.uncertain }),
  };
}

/** All that is known of a place, with its sources. */
export async function cardOf(
  place: Place,
  { at, now = new Date() }: Pick<AskOptions, "at" | "now">,
  library: Library,
): Promise<PlaceCard> {
  const [ledger, fields] = [new Ledger(library, now), new Fields(place)];
  const local = localWriting(place);
  fields.read(["addr:full", "addr:street", "addr:place"], "address");
  fields.read(["addr:housenumber"]);
  const hours = await hoursOf(place, now, fields);
  const phone = fields.read(["phone", "contact:phone", "contact:mobile", "mobile"], "phone");
  const website = fields.read(["website", "contact:website", "url"], "website");
  const facts = FACTS.flatMap(([label, keys, listed]) => {
    const value = fields.read(keys, listed);
    return value
      ? [{ label, value: listed ? value : value.replaceAll("_", " ").replace(/\s*;\s*/g, ", ") }]
      : [];
  });

  const written = maxBy(place.listings ?? [], ({ text }) => text.length);
  const excerpt = written?.text ? written : place.mentions?.[0];
  const handle = excerpt && visibleText(ledger.excerpt(excerpt, excerpt.text), (_label, cited) => cited);
  if (isOnMap(place) || !excerpt) citePlace(place, ledger, fields.keys);
  for (const [listing, quote] of fields.quotes) ledger.excerpt(listing, quote);
  const warning = warningFor(place, ledger);
  return {
    ...pinOf(place),
    kind: kindLabel(mainKind(place)),
    locality: localityOf(place),
    meters: at && Math.round(distance(at, place)),
    address: local.address,
    local,
    hours,
    phone: phone ? phoneOf(phone) : undefined,
    website: website ? websiteOf(website) : undefined,
    facts,
    description: excerpt && handle ? { text: excerpt.text, handle } : undefined,
    warning: warning && visibleText(warning),
    sources: ledger.sources,
  };
}
