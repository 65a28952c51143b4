import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import type { RecordList } from "../scratch/record-list.ts";
import { dayOf } from "./day.ts";
import { fameBelowNamesakes, fameOf, NAMESAKE_METERS } from "./fame.ts";
import type { Feature } from "./feature.ts";
import type { FeatureStore } from "./feature-store.ts";
import { diagonalOf, rounded } from "./measure.ts";
import { keyOf } from "./name-keys.ts";
import { isStop } from "./stop-parts.ts";

/** Anything smaller is as good as a point. */
const SMALLEST_EXTENT = 10;

/** A store's features as places, once they are merged. */
export class Places {
  readonly #store: FeatureStore;

  constructor(store: FeatureStore) {
    this.#store = store;
  }

  list(): RecordList<Place> {
    const indexes = this.#store.indexes();
    return {
      length: indexes.length,
      at: (at) => this.#ranked(this.#placeAt(indexes[at] as number)),
      pointAt: (at) => this.#pinAt(indexes[at] as number),
    };
  }

  /** The place with a name and a house number that an object is, or is part of. */
  addressedAs(refKey: number): Place | undefined {
    const feature = this.#store.addressedAs(refKey);
    return feature && this.#ranked(placeOf(feature));
  }

  #placeAt(index: number): Place {
    return placeOf(this.#store.at(index, false));
  }

  #pinAt(index: number) {
    const { lat, lng } = this.#store.footprints.pointAt(index);
    return { lat: rounded(lat, 6), lng: rounded(lng, 6) };
  }

  #ranked(place: Place): Place {
    if (!place.name || !isStop(place)) return place;
    const near = this.#store
      .mayGoBy(keyOf(place.name))
      .filter((index) => distance(place, this.#pinAt(index)) <= NAMESAKE_METERS)
      .filter((index) => !isStop({ kinds: [this.#store.kindAt(index)] }));
    place.fame = fameBelowNamesakes(
      place,
      near.map((index) => this.#placeAt(index)),
    );
    return place;
  }
}

function placeOf(feature: Feature): Place {
  const { ref, aliases, name, kinds, tags, lat, lng, box, timestamp, closed, length, lines } = feature;
  const place: Place = { ref, lat: rounded(lat, 6), lng: rounded(lng, 6), kinds, tags, fame: 0 };
  const extent = box ? Number((diagonalOf(box) / 2).toPrecision(2)) : 0;
  const edited = dayOf(timestamp);
  if (name) place.name = name;
  if (edited) place.edited = edited;
  if (extent >= SMALLEST_EXTENT) place.extent = extent;
  if (aliases) place.aliases = aliases;
  if (closed) place.closed = true;
  if (length) place.length = length;
  if (lines) place.lines = lines;
  place.fame = fameOf(place);
  return place;
}
