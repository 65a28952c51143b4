import { addTo, maxBy, minBy } from "../../../base/collections.ts";
import { distance, type Point } from "../../../geo/point.ts";
import { distanceToShape, type Shape } from "../../../geo/shape.ts";
import type { Area, Place } from "../../../pack/records.ts";
import { isAreaKind } from "../../../pack/same-place.ts";
import { nameKey } from "../../../text/words.ts";
import { allNames, isSettlement } from "../../gazetteer/area-basics.ts";
import type { WorldGazetteer } from "../../gazetteer/world-gazetteer.ts";
import { NameFinder, type Naming } from "../../link/name-finder.ts";

/** The map that some writing is built with. */
export interface LocalMap {
  coverage?: Shape;
  areas: Area[];
  places: Place[];
}

export const SAME_TOWN = 12_000;
/** A town this well known is meant by its name unless something says otherwise. */
export const WELL_KNOWN = 0.55;

export function holds(outer: Area, inner: Area): boolean {
  if (isSettlement(outer) || outer.country !== inner.country) return false;
  return outer.kind === "country" || distanceToShape(inner, outer.shape) === 0;
}

/** The world's towns, with the hamlets and places that only a map knows. */
export class LocalGazetteer {
  readonly world: WorldGazetteer;
  readonly #map: LocalMap | undefined;
  readonly #finder: NameFinder | undefined;
  readonly #hamlets = new Map<string, Area[]>();
  readonly #named = new Map<string, Area[]>();

  constructor(world: WorldGazetteer, map?: LocalMap) {
    this.world = world;
    this.#map = map;
    this.#finder = map && new NameFinder(map.places.filter(({ kinds }) => !isAreaKind(kinds[0])));
    for (const area of map?.areas.filter(isSettlement) ?? []) {
      for (const key of new Set(allNames(area).map(nameKey))) addTo(this.#hamlets, key, area);
    }
  }

  named(name: string): Area[] {
    const key = nameKey(name);
    let all = this.#named.get(key);
    if (all) return all;
    all = this.world.named(name);
    for (const hamlet of this.#hamlets.get(key) ?? []) {
      if (all.some((area) => isSettlement(area) && distance(area, hamlet) < SAME_TOWN)) continue;
      all = [...all, { country: this.world.nearestSettlement(hamlet)?.country, ...hamlet }];
    }
    this.#named.set(key, all);
    return all;
  }

  /** The best known bearer of a name, if it is well known. */
  famous(name: string): Area | undefined {
    const best = maxBy(this.named(name), ({ fame }) => fame);
    return best && best.fame >= WELL_KNOWN ? best : undefined;
  }

  isMapped(point: Point): boolean {
    return !!this.#map?.coverage && distanceToShape(point, this.#map.coverage) === 0;
  }

  townNear(point: Point): Area | undefined {
    const isTown = ({ kind }: Area) => kind === "town";
    const known = this.world.nearestSettlement(point, isTown);
    const mapped = this.isMapped(point) ? (this.#map?.areas.filter(isTown) ?? []) : [];
    const nearest = minBy(mapped, (area) => distance(point, area));
    const isNearer = nearest && (!known || distance(point, known) > SAME_TOWN);
    return isNearer ? { country: known?.country, ...nearest } : known;
  }

  /** The names of the map's places in a sentence. */
  placesIn(sentence: string): Naming[] {
    return this.#finder?.find(sentence, []) ?? [];
  }
}
