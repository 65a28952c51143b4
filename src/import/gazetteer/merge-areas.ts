import { addTo, maxBy, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, isInLatin, isSettlement, otherNames, radiusOf } from "./area-basics.ts";
import { asSpots, type Destination, discsBeyond } from "./destination.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

const SAME_SETTLEMENT_METERS = 3000;

function isSameArea(mapped: Area, other: Area): boolean {
  if ((mapped.kind === "country") !== (other.kind === "country")) return false;
  if (isSettlement(mapped) !== isSettlement(other)) return false;
  if (!isSettlement(mapped)) return distanceToShape(mapped, other.shape) <= 20_000;
  // A ward named after its city is not the city.
  if (mapped.kind === "district" && other.kind === "town" && (other.population ?? 0) > 100_000) return false;
  const reach = Math.max(SAME_SETTLEMENT_METERS, radiusOf(other));
  return distance(mapped, other) <= reach || distanceToShape(other, mapped.shape) === 0;
}

function findKnown(mapped: Area, world: WorldGazetteer): Area | undefined {
  const candidates = allNames(mapped)
    .slice(0, 12)
    .flatMap((name) =>
      isSettlement(mapped)
        ? world.settlementsNamed(name, mapped, 30_000)
        : world.regionsNamed(name, mapped, 20_000),
    );
  const keys = allNames(mapped).map(nameKey);
  return maxBy(
    candidates.filter((other) => isSameArea(mapped, other)),
    (other) => other.fame + (keys.includes(nameKey(other.name)) ? 1 : 0),
  );
}

/** A mapped area under the name that a reader of English knows, with what `other` knows of it. */
function enriched(mapped: Area, other: Area): Area {
  const isExonym = allNames(mapped).some((name) => nameKey(name) === nameKey(other.name));
  const isRenamed = isExonym && nameKey(mapped.name) !== nameKey(other.name);
  const name = other.page || isRenamed || !isInLatin(mapped.name) ? other.name : mapped.name;
  return {
    ...mapped,
    name,
    names: otherNames(name, [...allNames(mapped), ...allNames(other)]),
    fame: Math.max(mapped.fame, other.fame),
    population: mapped.population ?? other.population,
    country: mapped.country ?? other.country,
    within: other.within,
    page: other.page,
  };
}

export interface MergedAreas {
  /** The map's areas in their mapped shapes, which tell best what town a place is in. */
  mapped: Area[];
  /** One entry for each area of the map or the guides. */
  all: Area[];
}

/** Joins each area of the map to its article and its GeoNames entry. */
export function mergeAreas(areas: Area[], destinations: Destination[], world: WorldGazetteer): MergedAreas {
  const known = areas.map((area) => findKnown(area, world));
  const mapped = areas.map((area, at) => (known[at] ? enriched(area, known[at]) : { ...area }));
  const named = new Map<string, number[]>();
  mapped.forEach((area, at) => {
    for (const key of unique(allNames(area).map(nameKey))) addTo(named, key, at);
  });
  const all = [...mapped];
  for (const { area, sights } of destinations) {
    const namesakes = allNames(area).flatMap((name) => named.get(nameKey(name)) ?? []);
    const fits = (at: number) => !mapped[at]?.page && isSameArea(mapped[at] as Area, area);
    const at = maxBy(namesakes.filter(fits), (each) => {
      const { kind, fame, shape } = mapped[each] as Area;
      return fame + Number(kind === area.kind) + Number(shape.rings !== undefined);
    });
    if (at === undefined) {
      all.push(area);
      continue;
    }
    const merged = enriched(mapped[at] as Area, area);
    const { rings, discs = [] } = merged.shape;
    // An outline says where the area ends, so only the article's own listings are added to it.
    const added = rings ? discsBeyond({ rings }, asSpots(sights, 100), 400, 40) : (area.shape.discs ?? []);
    mapped[at] = merged;
    all[at] = { ...merged, shape: { rings, discs: [...added, ...discs] } };
  }
  return { mapped, all };
}
