import { maxBy, minBy, sortedBy } from "../../base/collections.ts";
import { boxOf, distance, type Point } from "../../geo/point.ts";
import type { Place, StreetNumbers, Tags } from "../../pack/records.ts";
import { Column } from "../scratch/column.ts";
import { IdLists, IdMap } from "../scratch/id-map.ts";
import { JsonLog } from "../scratch/logs.ts";
import { Numbering } from "../scratch/numbering.ts";
import type { RecordList } from "../scratch/record-list.ts";
import type { Scratch } from "../scratch/scratch.ts";
import { groupBy } from "./clusters.ts";
import type { MapRelation } from "./elements.ts";
import type { Localities } from "./localities.ts";
import { centerOf, rounded } from "./measure.ts";
import { keyOfMember, keyOfRef, refOfKey } from "./members.ts";
import { keyOf } from "./name-keys.ts";
import type { Places } from "./places.ts";

interface House extends Point {
  number: string;
  refKey: number;
}

/** Two nameless objects with one address, this close, are the building and its door or annex. */
const SAME_HOUSE_METERS = 60;

const numberOrder = new Intl.Collator("en", { numeric: true });

/** Gathers house numbers, and lists them by street. */
export class HouseNumbers {
  withoutStreet = 0;
  readonly #streets = new Numbering();
  readonly #numbers = new Numbering();
  /** Each house is its number, its ref's key, and its position. */
  readonly #houses = new Column();
  readonly #byStreet = new IdLists();
  readonly #associatedNames = new Numbering();
  readonly #associated = new IdMap();

  relation({ tags, members }: MapRelation): void {
    const street = tags["addr:street"] ?? tags.name;
    if ((tags.type !== "associatedStreet" && tags.type !== "street") || !street) return;
    for (const member of members) {
      if (member.role !== "street")
        this.#associated.set(keyOfMember(member), this.#associatedNames.add(street));
    }
  }

  /** The street that a relation gives to a house which does not name one itself. */
  associatedStreet(ref: string): string | undefined {
    const number = this.#associated.get(keyOfRef(ref));
    return number === undefined ? undefined : this.#associatedNames.at(number);
  }

  add(ref: string, tags: Tags, { lat, lng }: Point): void {
    const street = (tags["addr:street"] ?? this.associatedStreet(ref) ?? tags["addr:place"])?.trim();
    if (!street) this.withoutStreet++;
    else {
      // After a comma comes either another number or a floor or door of this one.
      for (const part of (tags["addr:housenumber"] ?? "").split(/;|,(?=\s*\d+\p{L}?\s*(?:,|$))/u)) {
        const number = part.trim();
        if (!number) continue;
        this.#byStreet.add(this.#streets.add(street), this.#houses.push(this.#numbers.add(number)));
        this.#houses.push(keyOfRef(ref));
        this.#houses.push(rounded(lat, 5));
        this.#houses.push(rounded(lng, 5));
      }
    }
  }

  /** Under each number come the named places there, the best known first, and then the building. */
  list(localities: Localities, places: Places, scratch: Scratch): RecordList<StreetNumbers> {
    const log = new JsonLog<StreetNumbers>(scratch);
    const points: Point[] = [];
    const ranks = ranksOf(this.#numbers.texts);
    for (const sharing of groupBy(this.#streets.texts.entries(), ([, street]) => keyOf(street))) {
      const spellings = sharing.map(([number, street]) => ({ street, houses: this.#housesOn(number) }));
      const { street } = maxBy(spellings, ({ houses }) => houses.length) as { street: string };
      for (const houses of localities.split(spellings.flatMap(({ houses }) => houses))) {
        const center = centerOf(boxOf(houses));
        const { lat, lng } = minBy(houses, (house) => distance(house, center)) as House;
        const groups = groupBy(houses, ({ number }) => number);
        const numbers = sortedBy(groups, ([house]) => ranks.get(house?.number ?? "") ?? 0).flatMap((group) =>
          entriesOf(group, places),
        );
        log.add({ street, lat, lng, numbers });
        points.push({ lat, lng });
      }
    }
    return listIn(log, points);
  }

  #housesOn(street: number): House[] {
    const houses = this.#houses;
    return this.#byStreet.get(street).map((at) => ({
      number: this.#numbers.at(houses.at(at)),
      refKey: houses.at(at + 1),
      lat: houses.at(at + 2),
      lng: houses.at(at + 3),
    }));
  }
}

function listIn(log: JsonLog<StreetNumbers>, points: Point[]): RecordList<StreetNumbers> {
  return { length: log.length, at: (index) => log.at(index), pointAt: (index) => points[index] as Point };
}

/** Each number's place in natural order, which is slow to work out. "01" and "1" share one. */
function ranksOf(numbers: string[]): Map<string, number> {
  const sorted = numbers.toSorted(numberOrder.compare);
  let rank = 0;
  return new Map(
    sorted.map((number, at) => [
      number,
      numberOrder.compare(sorted[at - 1] ?? number, number) ? ++rank : rank,
    ]),
  );
}

function entriesOf(sharing: House[], places: Places): StreetNumbers["numbers"] {
  const doors = sharing.map((house) => {
    const place = places.addressedAs(house.refKey);
    return { house, place, ref: place?.ref ?? refOfKey(house.refKey) };
  });
  const kept: typeof doors = [];
  for (const door of doors.length > 1 ? sortedBy(doors, ({ place, ref }) => -standing(ref, place)) : doors) {
    const repeats = ({ ref, place, house }: typeof door) =>
      door.place ? ref === door.ref : !place && distance(door.house, house) <= SAME_HOUSE_METERS;
    if (!kept.some(repeats)) kept.push(door);
  }
  return kept.map(({ house: { number, lat, lng }, ref }) => [number, ref, lat, lng]);
}

function standing(ref: string, place: Place | undefined): number {
  if (!place) return ref.startsWith("N") ? -3 : -2;
  return place.closed ? -1 : place.fame;
}
