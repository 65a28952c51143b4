import { addTo, maxBy, minBy, sortedBy } from "../../base/collections.ts";
import { boxOf, distance, type Point } from "../../geo/point.ts";
import type { Place, StreetNumbers, Tags } from "../../pack/records.ts";
import { groupBy } from "./clusters.ts";
import type { MapRelation } from "./elements.ts";
import type { Localities } from "./localities.ts";
import { centerOf, rounded } from "./measure.ts";
import { refOf } from "./members.ts";
import { keyOf } from "./name-keys.ts";

interface House extends Point {
  number: string;
  ref: string;
}

/** Two nameless objects with one address, this close, are the building and its door or annex. */
const SAME_HOUSE_METERS = 60;

const numberOrder = new Intl.Collator("en", { numeric: true });

/** Gathers house numbers, and lists them by street. */
export class HouseNumbers {
  withoutStreet = 0;
  readonly #byStreet = new Map<string, House[]>();
  readonly #associatedStreets = new Map<string, string>();

  relation({ tags, members }: MapRelation): void {
    const street = tags["addr:street"] ?? tags.name;
    if ((tags.type !== "associatedStreet" && tags.type !== "street") || !street) return;
    for (const member of members) {
      if (member.role !== "street") this.#associatedStreets.set(refOf(member), street);
    }
  }

  /** The street that a relation gives to a house which does not name one itself. */
  associatedStreet(ref: string): string | undefined {
    return this.#associatedStreets.get(ref);
  }

  add(ref: string, tags: Tags, { lat, lng }: Point): void {
    const street = (tags["addr:street"] ?? this.associatedStreet(ref) ?? tags["addr:place"])?.trim();
    if (!street) this.withoutStreet++;
    else {
      // After a comma comes either another number or a floor or door of this one.
      for (const part of (tags["addr:housenumber"] ?? "").split(/;|,(?=\s*\d+\p{L}?\s*(?:,|$))/u)) {
        const number = part.trim();
        if (number)
          addTo(this.#byStreet, street, { number, ref, lat: rounded(lat, 5), lng: rounded(lng, 5) });
      }
    }
  }

  /** Under each number come the named places there, the best known first, and then the building. */
  list(localities: Localities, places: Place[]): StreetNumbers[] {
    const named = new Map<string, Place>();
    for (const place of places) {
      if (!place.name || !place.tags["addr:housenumber"]) continue;
      for (const ref of [place.ref, ...(place.aliases ?? [])]) named.set(ref, place);
    }
    return groupBy(this.#byStreet, ([street]) => keyOf(street)).flatMap((spellings) => {
      const [street] = maxBy(spellings, ([, houses]) => houses.length) as [string, House[]];
      // Emptying the lists frees each street's houses as soon as they are copied.
      return localities.split(spellings.flatMap(([, houses]) => houses.splice(0))).map((houses) => {
        const center = centerOf(boxOf(houses));
        const { lat, lng } = minBy(houses, (house) => distance(house, center)) as House;
        const numbers = groupBy(houses, ({ number }) => number)
          .sort((a, b) => numberOrder.compare(a[0]?.number ?? "", b[0]?.number ?? ""))
          .flatMap((sharing) => entriesOf(sharing, named));
        return { street, lat, lng, numbers };
      });
    });
  }
}

function entriesOf(sharing: House[], named: Map<string, Place>): StreetNumbers["numbers"] {
  const standing = ({ ref }: House) => {
    const place = named.get(ref);
    if (!place) return ref.startsWith("N") ? -3 : -2;
    return place.closed ? -1 : place.fame;
  };
  const kept: House[] = [];
  for (const house of sharing.length > 1 ? sortedBy(sharing, (each) => -standing(each)) : sharing) {
    const place = named.get(house.ref);
    const repeats = (other: House) =>
      place ? other.ref === place.ref : !named.has(other.ref) && distance(house, other) <= SAME_HOUSE_METERS;
    if (!kept.some(repeats)) kept.push(place ? { ...house, ref: place.ref } : house);
  }
  return kept.map(({ number, ref, lat, lng }) => [number, ref, lat, lng]);
}
