import { addTo, maxBy, minBy } from "../../base/collections.ts";
import type { Place } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { fractionOf } from "../dice.ts";

export const SPLITS = ["train", "test"] as const;
export type Split = (typeof SPLITS)[number];

const TEST_SHARE = 0.2;
/** About a kilometre, for places that lie in nothing with a name. */
const CELL_DECIMALS = 2;

function sharesOf(places: Place[], keyOf: (place: Place) => string): [key: string, share: number][] {
  const groups = new Map<string, Place[]>();
  for (const place of places) addTo(groups, keyOf(place), place);
  return Array.from(groups, ([key, { length }]) => [key, length / places.length]);
}

const cellOf = ({ lat, lng }: Place) => `${lat.toFixed(CELL_DECIMALS)},${lng.toFixed(CELL_DECIMALS)}`;
const townOf = (place: Place) => place.town ?? cellOf(place);
const districtOf = (place: Place) =>
  place.district ? [place.district, place.town ?? []].flat().join(", ") : cellOf(place);

/** The smallest area around a place, which lies in one split however its pack is divided. */
export const neighbourhoodOf = (place: Place) => `${townOf(place)}/${districtOf(place)}`;

/** Divides a pack into areas for training and for testing. No seed enters, so separate commands agree. */
export class Areas {
  readonly areaOf: (place: Place) => string;
  readonly #region: string;
  readonly #heldOut: string[];
  readonly #lastTested: number;

  /** `sample` is spread evenly over the pack. `heldOut` names regions, towns or districts to test on. */
  constructor(region: string, sample: Place[], heldOut: string[]) {
    this.#region = region;
    this.#heldOut = heldOut.map(nameKey);
    const [, largest = 0] = maxBy(sharesOf(sample, townOf), ([, share]) => share) ?? [];
    this.areaOf = largest > 0.5 ? districtOf : townOf;
    const areas = sharesOf(sample, this.areaOf)
      .map(([area, share]) => ({ rank: fractionOf(area), share }))
      .sort((a, b) => a.rank - b.rank);
    let tested = 0;
    // The last area is never tested on, so that something is left for training.
    const cuts = areas.slice(0, -1).map(({ rank, share }) => {
      tested += share;
      return { rank, miss: Math.abs(tested - TEST_SHARE) };
    });
    this.#lastTested = minBy(cuts, ({ miss }) => miss)?.rank ?? -1;
  }

  /** The keys of the names by which a place can be held out. */
  namesAround({ town, district }: Place): string[] {
    return [this.#region, town, district].flatMap((name) => (name ? nameKey(name) : []));
  }

  splitOf(place: Place): Split {
    const isTested =
      this.#heldOut.length > 0
        ? this.namesAround(place).some((key) => this.#heldOut.includes(key))
        : fractionOf(this.areaOf(place)) <= this.#lastTested;
    return isTested ? "test" : "train";
  }
}
