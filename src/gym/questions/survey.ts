import { mainKind, readableName } from "../../answer/wording/places.ts";
import { lowerBound } from "../../base/collections.ts";
import { distance, METERS_PER_DEGREE, type Point, RADIANS } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { namesOf } from "../../pack/names.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Area, Place } from "../../pack/records.ts";
import { parseName, tellingWords } from "../../pack/same-name.ts";
import { familyOf } from "../../pack/same-place.ts";
import type { Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";
import { nameKey, words } from "../../text/words.ts";
import type { Dice } from "../dice.ts";

/** A place that a question can name without doubt. */
export interface Named {
  place: Place;
  name: string;
  /** " in Porto", or nothing where the name is enough. */
  where: string;
}

export interface Found {
  place: Place;
  meters: number;
}

/** Within this, a town's name does not tell two places apart. */
export const SAME_TOWN = 30_000;
/** "Where is Mongolia?" does not ask for the restaurant. */
const FAMOUS = 0.5;
const NEXT_DOOR = 100;
const PROPER = 0.3;
const DRAWS = 60;
const NAMEABLE = ["lodging", "food", "shop", "sight", "service"];
export const PLAIN_NAME = /^[\p{Script=Latin}\d][\p{Script=Latin}\d '’&.-]{3,39}$/u;

export function isSamePlace(a: Place, b: Place): boolean {
  const refs = [a.ref, ...(a.aliases ?? [])];
  return [b.ref, ...(b.aliases ?? [])].some((ref) => refs.includes(ref));
}

/** Reads a pack's records for the writers of questions. It understands no question and ranks nothing. */
export class Survey {
  readonly context: Context;
  readonly pack: Pack;
  readonly dice: Dice;
  readonly #places: Shelf<Place>;
  readonly #isWanted: (place: Place) => boolean;

  constructor(context: Context, pack: Pack, dice: Dice, isWanted: (place: Place) => boolean) {
    this.context = context;
    this.pack = pack;
    this.dice = dice;
    this.#places = pack.shelf("places") as Shelf<Place>;
    this.#isWanted = isWanted;
  }

  /** A random open place of the wanted split that fits, of one of the kinds if any are given. */
  draw(fits: (place: Place) => unknown = () => true, kinds?: string[]): Place | undefined {
    const lists = kinds?.map((kind) => this.#places.ids(term.kind(kind))).filter(({ length }) => length > 0);
    if (lists?.length === 0) return undefined;
    return this.#drawFrom(lists && this.dice.pick(lists), fits);
  }

  /** The same, among the places that a random page writes of. */
  drawWritten(fits: (place: Place) => unknown): Place | undefined {
    const pages = this.pack.shelf("pages");
    if (!pages?.size) return undefined;
    return this.#drawFrom(this.#places.ids(term.page(pages.record(this.dice.below(pages.size)).url)), fits);
  }

  #drawFrom(ids: Uint32Array | undefined, fits: (place: Place) => unknown): Place | undefined {
    const { dice } = this;
    const size = ids?.length ?? this.#places.size;
    // Neighbours share a block, so looking through a run of them costs one read.
    const start = dice.below(size);
    for (let step = 0; step < Math.min(size, DRAWS); step++) {
      const index = (start + step) % size;
      const place = this.#places.record(ids?.[index] ?? index);
      if (!place.closed && this.#isWanted(place) && fits(place)) return place;
    }
    return undefined;
  }

  /** Whether the map is complete at a point. */
  isMapped(point: Point): boolean {
    const { coverage } = this.pack.meta;
    return !!coverage && distanceToShape(point, coverage) === 0;
  }

  /** Somewhere for the asker to stand, up to some metres from a place. */
  standNear(place: Point, meters: number): Point {
    const [reach, angle] = [meters * (0.3 + 0.7 * this.dice.next()), 2 * Math.PI * this.dice.next()];
    const degrees = reach / METERS_PER_DEGREE;
    const lng = place.lng + (degrees * Math.sin(angle)) / Math.cos(place.lat * RADIANS);
    return {
      lat: Number(Math.max(-90, Math.min(90, place.lat + degrees * Math.cos(angle))).toFixed(5)),
      lng: Number((((lng + 540) % 360) - 180).toFixed(5)),
    };
  }

  /** The places in any open pack that hold one of some index terms, nearest first. */
  around(center: Point, meters: number, anyOf: string[]): Found[] {
    const found = this.context.library
      .shelves("places")
      .flatMap((shelf) => [...shelf.nearest(center, meters, anyOf)])
      .map(({ record, meters }) => ({ place: record, meters }));
    return found.sort((a, b) => a.meters - b.meters);
  }

  /** The places in any open pack that hold all of some index terms. */
  withAll(terms: string[]): Place[] {
    return this.context.library.shelves("places").flatMap((shelf) => {
      const [fewest = [], ...others] = terms
        .map((each) => shelf.ids(each))
        .sort((a, b) => a.length - b.length);
      const held = others.reduce(
        (ids: number[], other) => ids.filter((id) => other[lowerBound(other, id)] === id),
        [...fewest],
      );
      return held.map((id) => shelf.record(id));
    });
  }

  /** The other places with a name that holds all the words of this one. */
  namesakes(name: string, of?: Place): Place[] {
    const wanted = words(name);
    const holds = (other: string) => wanted.every((word) => words(other).includes(word));
    return this.withAll(wanted.map(term.nameWord)).filter(
      (other) => !(of && isSamePlace(of, other)) && namesOf(other).some(holds),
    );
  }

  /** A place's town, if an English speaker could type its name and mean no other in the pack. */
  townOf({ town }: Place): string | undefined {
    if (!town || !PLAIN_NAME.test(town)) return undefined;
    const areas = this.pack.shelf("gazetteer")?.withTerm(term.wholeName(nameKey(town))) ?? [];
    const towns = areas.filter(({ kind }) => kind === "town");
    return towns.every((other) => distance(other, towns[0] ?? other) < SAME_TOWN) ? town : undefined;
  }

  /** How to name a place so that no other could be meant, if that can be done. */
  named(place: Place | undefined, name = place && readableName(place)): Named | undefined {
    if (!place || !name || !PLAIN_NAME.test(name) || place.tags.brand) return undefined;
    const { town } = place;
    // "Lift Pass Office" describes as much as it names.
    const isProper = (word: string) => this.context.lexicon.properness(word) >= PROPER;
    const tellingOf = (each: string) => tellingWords(parseName(each), words(town ?? ""));
    const telling = tellingOf(name);
    if (!telling.some(isProper)) return undefined;
    // "Hotel Bristol" may be mapped a second time as "Bristol", with other facts.
    const isDouble = (other: Place) =>
      !isSamePlace(other, place) &&
      distance(other, place) <
        (familyOf(mainKind(other)) === familyOf(mainKind(place)) ? SAME_TOWN : NEXT_DOOR) &&
      namesOf(other).some((each) => tellingOf(each).every((word) => telling.includes(word)));
    if (this.withAll(telling.map(term.nameWord)).some(isDouble)) return undefined;
    const wholeName = term.wholeName(nameKey(name));
    const isFamous = (shelf: Shelf<Area>) => shelf.withTerm(wholeName).some(({ fame }) => fame >= FAMOUS);
    const isArea =
      this.pack.shelf("gazetteer")?.ids(wholeName).length ||
      this.context.library.shelves("gazetteer").some(isFamous);
    const rivals = this.namesakes(name, place);
    if (isArea || rivals.some((other) => other.town === town || distance(other, place) < SAME_TOWN))
      return undefined;
    const needsTown = rivals.length > 0 || !this.isMapped(place);
    if (!town || !this.townOf(place)) return needsTown ? undefined : { place, name, where: "" };
    const mayAdd = !name.includes(town) && this.dice.chance(0.4);
    return { place, name, where: needsTown || mayAdd ? ` in ${town}` : "" };
  }

  /** A random place that a traveller might ask about by name. */
  drawNamed(fits: (place: Place) => unknown = () => true, kinds?: string[]): Named | undefined {
    const isVisited = (place: Place) => !!kinds || isForTravellers(place);
    return this.named(this.draw((place) => place.name && isVisited(place) && fits(place), kinds));
  }
}

/** A town or an island is no place to be found in a town. */
export const isSpot = (place: Place) => !/^place\/(?!square)/.test(mainKind(place));

export function isForTravellers({ kinds: [kind], listings }: Place): boolean {
  if (listings) return true;
  return (
    !!kind && NAMEABLE.includes(familyOf(kind)) && /^(?:amenity|shop|tourism|historic|leisure)\//.test(kind)
  );
}
