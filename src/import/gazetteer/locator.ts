import Flatbush from "flatbush";
import { addTo, minBy, unique } from "../../base/collections.ts";
import { type Box, boxOf, distance, type Point } from "../../geo/point.ts";
import { boxesOf, distanceToShape, insideRings, pointsOf } from "../../geo/shape.ts";
import type { Area, AreaKind, Place } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import { allNames, isSettlement, radiusOf } from "./area-basics.ts";
import { Borders, zoneOf } from "./borders.ts";
import type { CountryTag } from "./country-tags.ts";
import type { Destination } from "./destination.ts";
import type { WorldGazetteer } from "./world-gazetteer.ts";

export type Whereabouts = Pick<Place, "town" | "district" | "country" | "zone">;

/** A place further than this from any town's edge is in none. */
const OUTSKIRTS_METERS = 8000;
const SAME_TOWN_METERS = 20_000;

/** How far out in a town a point lies: 0 in its middle, 1 at its edge. Near a middle, the larger town wins. */
function remoteness(point: Point, area: Area): number {
  return (distance(point, area) + 400) / radiusOf(area);
}

function reaches(area: Area, point: Point): boolean {
  return distance(point, area) <= radiusOf(area);
}

/** Whether a village has become part of a city. */
function isEngulfed(village: Area, city: Area): boolean {
  return (
    village.kind === "town" &&
    village.fame < 0.45 &&
    radiusOf(city) >= Math.max(3000, 1.5 * radiusOf(village)) &&
    reaches(city, village)
  );
}

function sizeOf({ shape }: Area): number {
  const [south, west, north, east] = boxOf((shape.rings ?? []).flatMap((ring) => [...pointsOf(ring)]));
  return (north - south) * (east - west);
}

/** Tells what town, district, country and time zone a position is in. */
export class Locator {
  readonly #world: WorldGazetteer;
  readonly #entries: Area[] = [];
  readonly #tree: Flatbush | undefined;
  readonly #sizes = new Map<Area, number>();
  readonly #outlinedTowns = new Map<string, Area[]>();
  readonly #borders: Borders;

  /** `mapped` are the areas of the map, if there is one. */
  constructor(mapped: Area[], world: WorldGazetteer, tags: CountryTag[] = []) {
    this.#world = world;
    this.#borders = new Borders(mapped, tags, world);
    const boxes: Box[] = [];
    for (const area of mapped) {
      if (area.shape.rings) this.#sizes.set(area, sizeOf(area));
      if (area.shape.rings && area.kind === "town") {
        for (const name of allNames(area)) addTo(this.#outlinedTowns, name, area);
      }
      for (const box of boxesOf(area.shape, area.shape.rings ? 0 : OUTSKIRTS_METERS)) {
        this.#entries.push(area);
        boxes.push(box);
      }
    }
    if (boxes.length === 0) return;
    this.#tree = new Flatbush(boxes.length);
    for (const [south, west, north, east] of boxes) this.#tree.add(west, south, east, north);
    this.#tree.finish();
  }

  /** `article` is the destination that lists the place, and `addressTown` the town in its address. */
  locate(
    point: Point,
    { article, addressTown }: { article?: Destination; addressTown?: string } = {},
  ): Whereabouts {
    const around = this.#mappedAround(point);
    const smallest = (kind: AreaKind) =>
      minBy(
        around.filter((area) => area.kind === kind && insideRings(area.shape.rings ?? [], point)),
        (area) => this.#sizes.get(area) ?? 0,
      );
    const outlined = smallest("town");
    const country = this.#borders.countryAt(point, article?.area.country);
    const nodes = around.filter((area) => !area.shape.rings && (area.country ?? country) === country);
    const known = this.#world.settlementsAround(point).filter((area) => area.country === country);
    const listedIn =
      article && article.area.country === country ? this.#holder(point, article, known) : undefined;
    const allTowns = [...nodes, ...known].filter(({ kind }) => kind === "town");
    const engulfed = nodes.filter((node) => allTowns.some((other) => isEngulfed(node, other)));
    const towns = allTowns.filter((each) => !engulfed.includes(each));
    const town =
      outlined?.name ??
      this.#addressed(point, addressTown, towns)?.name ??
      (listedIn?.kind === "district" ? listedIn.within?.[0] : listedIn?.name) ??
      this.#nearestTown(point, towns)?.name;
    const parts = outlined
      ? nodes.filter(
          (node) =>
            isSettlement(node) &&
            node.name !== town &&
            reaches(node, point) &&
            distanceToShape(node, outlined.shape) === 0,
        )
      : [...nodes.filter(({ kind }) => kind === "district"), ...engulfed];
    // A cut extract lacks the node of the district next door, which GeoNames may have.
    const knownParts = known.filter(({ kind, within }) => kind === "district" && within?.[0] === town);
    const district =
      smallest("district") ??
      (listedIn?.kind === "district" && !this.#holding(point, parts) ? listedIn : undefined) ??
      this.#holding(point, [...parts, ...knownParts]);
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
    const outer = this.#mappedAround(area)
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

  #mappedAround({ lat, lng }: Point): Area[] {
    return unique(
      (this.#tree?.search(lng, lat, lng, lat) ?? []).map((index) => this.#entries[index] as Area),
    );
  }

  /** The article's town or district, unless the point lies beyond it or in another town on its outskirts. */
  #holder(point: Point, { area }: Destination, known: Area[]): Area | undefined {
    if (!isSettlement(area) || this.#isOutlined(area) || distanceToShape(point, area.shape) > 0)
      return undefined;
    if (distance(point, area) <= 1.5 * radiusOf(area)) return area;
    const other = this.#holding(
      point,
      known.filter(({ kind }) => kind === "town"),
    );
    return other && other.ref !== area.ref ? undefined : area;
  }

  #addressed(point: Point, name: string | undefined, towns: Area[]): Area | undefined {
    if (!name) return undefined;
    const key = nameKey(name);
    const near = towns.filter((town) => remoteness(point, town) <= 2);
    return near.find((town) => allNames(town).some((each) => nameKey(each) === key));
  }

  #holding(point: Point, areas: Area[]): Area | undefined {
    const holding = areas.filter((area) => reaches(area, point));
    return minBy(holding, (area) => remoteness(point, area));
  }

  #nearestTown(point: Point, towns: Area[]): Area | undefined {
    const near = towns.filter(
      (town) => distance(point, town) <= radiusOf(town) + OUTSKIRTS_METERS && !this.#isOutlined(town),
    );
    return minBy(near, (town) => remoteness(point, town));
  }

  /** Whether the map has this town's boundary, and so has already said what is not in it. */
  #isOutlined(town: Area): boolean {
    const outlined = this.#outlinedTowns.get(town.name) ?? [];
    return outlined.some((other) => distance(town, other) < SAME_TOWN_METERS);
  }
}
