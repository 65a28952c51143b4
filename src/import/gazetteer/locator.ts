import { addTo, unique } from "../../base/collections.ts";
import { boxOf, distance, type Point } from "../../geo/point.ts";
import { distanceToShape, insideRings, pointsOf } from "../../geo/shape.ts";
import type { Area, AreaKind, Place } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { remember, remembering } from "../remember.ts";
import { allNames, isSettlement, radiusOf } from "./area-basics.ts";
import { Borders, zoneOf } from "./borders.ts";
import type { CountryTag } from "./country-tags.ts";
import type { Destination } from "./destination.ts";
import { deepestIn, Seat } from "./seat.ts";
import { SeatIndex } from "./seat-index.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

export type Whereabouts = Pick<Place, "town" | "district" | "country" | "zone">;

/** A place further than this from any town's edge is in none. */
const OUTSKIRTS_METERS = 8000;
const SAME_TOWN_METERS = 20_000;
const SMALLEST_CITY_METERS = 3000;

const foldedName = remembering(nameKey);

/** Whether a village has become part of a city. */
function isEngulfed(village: Seat, city: Seat): boolean {
  return (
    city.radius >= SMALLEST_CITY_METERS &&
    city.radius >= 1.5 * village.radius &&
    city.kind === "town" &&
    city.reaches(village)
  );
}

/** GeoNames' settlements around a position. */
interface Known {
  towns: Seat[];
  districts: Seat[];
}

/** What may be a position's town: the map's settlements without outlines, then GeoNames' towns. */
class Neighbours {
  readonly #nodes: Seat[];
  readonly #known: Seat[];
  #all: Seat[] | undefined;

  constructor(nodes: Seat[], known: Seat[]) {
    this.#nodes = nodes;
    this.#known = known;
  }

  get all(): Seat[] {
    this.#all ??= this.#nodes.concat(this.#known);
    return this.#all;
  }

  isEngulfed(seat: Seat): boolean {
    const isVillage = seat.kind === "town" && seat.area.fame < 0.45 && this.#nodes.includes(seat);
    return isVillage && this.all.some((other) => isEngulfed(seat, other));
  }

  isTown(seat: Seat): boolean {
    return seat.kind === "town" && !this.isEngulfed(seat);
  }
}

function sizeOf({ shape }: Area): number {
  const [south, west, north, east] = boxOf((shape.rings ?? []).flatMap((ring) => [...pointsOf(ring)]));
  return (north - south) * (east - west);
}

/** Tells what town, district, country and time zone a position is in. */
export class Locator {
  readonly #world: WorldGazetteer;
  readonly #mapped: SeatIndex;
  readonly #sizes = new Map<Area, number>();
  readonly #outlinedTowns = new Map<string, Area[]>();
  readonly #borders: Borders;
  readonly #knownSeats = new WeakMap<Area[], Map<string | undefined, Known>>();

  /** `mapped` are the areas of the map, if there is one. */
  constructor(mapped: Area[], world: WorldGazetteer, tags: CountryTag[] = []) {
    this.#world = world;
    this.#borders = new Borders(mapped, tags, world);
    this.#mapped = new SeatIndex(
      mapped.map((area) => new Seat(area)),
      OUTSKIRTS_METERS,
    );
    for (const area of mapped) {
      if (area.shape.rings) this.#sizes.set(area, sizeOf(area));
      if (area.shape.rings && area.kind === "town") {
        for (const name of allNames(area)) addTo(this.#outlinedTowns, name, area);
      }
    }
  }

  /** `article` is the destination that lists the place, and `addressTown` the town in its address. */
  locate(
    point: Point,
    { article, addressTown }: { article?: Destination; addressTown?: string } = {},
  ): Whereabouts {
    const around = this.#mapped.around(point);
    const outlined = this.#smallestHolding(point, around, "town");
    const country = this.#borders.countryAt(point, article?.area.country);
    const nodes = around.filter((seat) => !seat.hasOutline && (seat.country ?? country) === country);
    const known = this.#knownAround(point, country);
    const neighbours = new Neighbours(nodes, known.towns);
    const listedIn =
      article && article.area.country === country ? this.#holder(point, article, known.towns) : undefined;
    const town =
      outlined?.name ??
      this.#addressed(point, addressTown, neighbours)?.name ??
      (listedIn?.kind === "district" ? listedIn.within?.[0] : listedIn?.name) ??
      this.#nearestTown(point, neighbours)?.name;
    const isPart = (node: Seat) =>
      outlined
        ? isSettlement(node) && node.area.name !== town && distanceToShape(node, outlined.shape) === 0
        : node.kind === "district" || neighbours.isEngulfed(node);
    const districtAmongSeats = () => {
      const part = deepestIn(point, nodes, 0, isPart);
      if (!part && listedIn?.kind === "district") return listedIn;
      // A cut extract lacks the node of the district next door, which GeoNames may have.
      const knownPart = deepestIn(point, known.districts, 0, ({ area }) => area.within?.[0] === town);
      return (part && knownPart ? deepestIn(point, [part, knownPart], 0) : (part ?? knownPart))?.area;
    };
    const district = this.#smallestHolding(point, around, "district") ?? districtAmongSeats();
    return {
      district: district?.name === town ? undefined : district?.name,
      town,
      country,
      zone: zoneOf(point, country, this.#world),
    };
  }

  /** The names of the areas around a mapped one, from the smallest to the country. */
  surroundings(area: Area): Pick<Area, "country" | "within" | "zone"> {
    if (area.kind === "country") return {};
    const { town, country, zone } = this.locate(area);
    const size = this.#sizes.get(area) ?? 0;
    const outer = unique(this.#mapped.around(area).map((seat) => seat.area))
      .filter(
        (other) =>
          other.kind !== "country" && other.kind !== "district" && (this.#sizes.get(other) ?? 0) > size,
      )
      .filter(({ shape }) => distanceToShape(area, shape) === 0)
      .sort((a, b) => (this.#sizes.get(a) ?? 0) - (this.#sizes.get(b) ?? 0));
    const neighbour = this.#world.nearestSettlement(
      area,
      (other) => other.kind === "town" && other.country === country,
    );
    const regions = area.within ?? neighbour?.within?.slice(isSettlement(area) ? 0 : -1) ?? [];
    const inner = [
      ...(area.kind === "district" && town ? [town] : []),
      ...outer.map(({ name }) => name),
      ...regions,
    ];
    const nation = regions.slice(-1);
    const within = [...unique(inner).filter((name) => name !== area.name && name !== nation[0]), ...nation];
    return { country: area.country ?? country, zone: isSettlement(area) ? zone : undefined, within };
  }

  #smallestHolding(point: Point, seats: Seat[], kind: AreaKind): Area | undefined {
    let smallest: Area | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const seat of seats) {
      if (!seat.hasOutline || seat.kind !== kind) continue;
      const size = this.#sizes.get(seat.area) ?? 0;
      if (size >= least || !insideRings(seat.area.shape.rings ?? [], point)) continue;
      smallest = seat.area;
      least = size;
    }
    return smallest;
  }

  #knownAround(point: Point, country: string | undefined): Known {
    const areas = this.#world.settlementsAround(point);
    const byCountry = remember(this.#knownSeats, areas, () => new Map<string | undefined, Known>());
    return remember(byCountry, country, () => {
      const seats = areas.filter((area) => area.country === country).map((area) => new Seat(area));
      const ofKind = (wanted: AreaKind) => seats.filter(({ kind }) => kind === wanted);
      return { towns: ofKind("town"), districts: ofKind("district") };
    });
  }

  /** The article's town or district, unless the point lies beyond it or in another town on its outskirts. */
  #holder(point: Point, { area }: Destination, towns: Seat[]): Area | undefined {
    if (!isSettlement(area) || this.#isOutlined(area) || distanceToShape(point, area.shape) > 0)
      return undefined;
    if (distance(point, area) <= 1.5 * radiusOf(area)) return area;
    const other = deepestIn(point, towns, 0)?.area;
    return other && other.ref !== area.ref ? undefined : area;
  }

  #addressed(point: Point, name: string | undefined, neighbours: Neighbours): Area | undefined {
    if (!name) return undefined;
    const key = foldedName(name);
    const isNear = (seat: Seat) =>
      seat.remoteness(seat.leastDistance(point)) <= 2 && seat.remoteness(distance(point, seat)) <= 2;
    return neighbours.all.find((seat) => isNear(seat) && seat.goesBy(key) && neighbours.isTown(seat))?.area;
  }

  #nearestTown(point: Point, neighbours: Neighbours): Area | undefined {
    const isOpen = (seat: Seat) => neighbours.isTown(seat) && !this.#isOutlined(seat.area);
    return deepestIn(point, neighbours.all, OUTSKIRTS_METERS, isOpen)?.area;
  }

  /** Whether the map has this town's boundary, and so has already said what is not in it. */
  #isOutlined(town: Area): boolean {
    const outlined = this.#outlinedTowns.get(town.name) ?? [];
    return outlined.some((other) => distance(town, other) < SAME_TOWN_METERS);
  }
}
