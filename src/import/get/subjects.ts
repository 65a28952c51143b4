import { sortedBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { type Box, boxesAround, distance, type Point } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import { isInLatin, isSettlement, radiusOf } from "../gazetteer/area-basics.ts";
import type { WorldGazetteer } from "../gazetteer/world-gazetteer.ts";
import { parseBox } from "../osm/cut.ts";
import { centerOf, joinBoxes, rounded } from "../osm/measure.ts";
import type { Covering } from "./covering.ts";
import { Names } from "./find-names.ts";
import { type Extract, fullId } from "./geofabrik.ts";
import { packName, type Recipe } from "./installed.ts";

/** What a pack is to be of, and what to call it. */
export type Subject = Pick<Recipe, "subject" | "label" | "extracts" | "boxes"> & { name: string };

export const WORLD: Subject = { name: "world", subject: "world", label: "The worldwide guide", extracts: [] };

/** A town's square reaches past its built-up middle, within bounds that suit a phone. */
const REACH = { scale: 1.2, leastMeters: 4000, mostMeters: 20_000 };
/** How far a region is taken to run beyond its outermost towns. */
const BEYOND_TOWNS_METERS = 15_000;
const GRID_SIDE = 9;
const LONGEST_NAME_WORDS = 6;

const isWorld = (text: string) => text.trim().toLowerCase() === "world";
const isBox = (text: string) => /^[\s\d.,+-]+$/.test(text) && text.includes(",");

export function needsIndex(words: string[]): boolean {
  return !words.every(isWorld);
}

/** Turns what was typed into the packs to make. */
export class Subjects {
  readonly #world: WorldGazetteer;
  readonly #covering: Covering;
  readonly #names: Names;

  constructor(extracts: Extract[], world: WorldGazetteer, covering: Covering) {
    this.#world = world;
    this.#covering = covering;
    this.#names = new Names(extracts, world, covering);
  }

  /** `meters` is how far around each town to cut. */
  of(words: string[], meters?: number): Subject[] {
    return this.#phrases(words).map((text) => {
      if (isWorld(text)) return WORLD;
      if (isBox(text)) return this.#ofBox(parseBox(text));
      const { extract, area } = this.#names.meaningOf(text);
      const town = meters && extract ? this.#names.townIn(text, extract) : area;
      if (town && isSettlement(town)) return this.#ofTown(text, town, meters);
      if (meters) throw new GodwitError(`--radius is for towns, and ${JSON.stringify(text)} is a region.`);
      if (area) return this.#ofRegion(text, area);
      const { id, name } = extract;
      return { name: packName(id), subject: id, label: `${name} (${fullId(extract)})`, extracts: [id] };
    });
  }

  /** `costa rica` without quotes is one name, and `tokyo kyoto` two. */
  #phrases(words: string[]): string[] {
    const phrases: string[] = [];
    for (let start = 0, count = 0; start < words.length; start += count) {
      const joined = () => words.slice(start, start + count).join(" ");
      const isOne = () =>
        isBox(joined()) ? joined().split(",").length === 4 : this.#names.isKnown(joined());
      count = Math.min(LONGEST_NAME_WORDS, words.length - start);
      while (count > 1 && !isOne()) count--;
      phrases.push(joined());
    }
    return phrases;
  }

  #ofTown(text: string, town: Area, given?: number): Subject {
    const meters =
      given ?? Math.min(REACH.mostMeters, Math.max(REACH.leastMeters, REACH.scale * radiusOf(town)));
    const boxes = boxesAround(town, meters);
    // A village in a corner of the square is not worth the next country's download.
    const around = this.#world.settlementsIn(boxes).filter((other) => distance(other, town) <= meters);
    return this.#ofArea(text, town, boxes, [town, ...around]);
  }

  #ofRegion(text: string, region: Area): Subject {
    const towns = this.#world
      .settlementsIn(boxesOf(region.shape))
      .filter(({ country, within }) => country === region.country && within?.includes(region.name));
    // Deserts and mountains lie far from any town, and a country's extracts end at its border anyway.
    const boxes =
      region.kind === "country"
        ? boxesOf(region.shape)
        : [region, ...towns].flatMap((town) => boxesAround(town, BEYOND_TOWNS_METERS));
    return this.#ofArea(text, region, [joinBoxes(boxes)], [region, ...towns]);
  }

  #ofArea(text: string, area: Area, boxes: Box[], points: Point[]): Subject {
    const label = [area.name, ...(area.within?.slice(-2) ?? [])]
      .filter((name, at, all) => name !== all[at - 1])
      .join(", ");
    const name = packName(isInLatin(text) ? text : area.name);
    return this.#cut({ name, subject: area.ref, label }, boxes, points);
  }

  #ofBox(box: Box): Subject {
    const [south, west, north, east] = box;
    const towns = sortedBy(this.#world.settlementsIn([box]), ({ fame }) => -fame);
    const steps = Array.from({ length: GRID_SIDE }, (_, step) => (step + 0.5) / GRID_SIDE);
    const grid = steps.flatMap((up) =>
      steps.map((across) => ({ lat: south + up * (north - south), lng: west + across * (east - west) })),
    );
    const town = towns[0] ?? this.#world.nearestSettlement(centerOf(box));
    const where = town && `${towns[0] ? "around" : "near"} ${town.name}`;
    const label = `The box ${box.join(",")}${town ? `, ${where}, ${town.within?.at(-1)}` : ""}`;
    return this.#cut(
      { name: packName(where ?? "box"), subject: box.join(","), label },
      [box],
      [...towns, centerOf(box), ...grid],
    );
  }

  #cut(subject: Pick<Subject, "name" | "subject" | "label">, boxes: Box[], points: Point[]): Subject {
    const extracts = this.#covering.smallest(points).map(({ id }) => id);
    if (extracts.length === 0)
      throw new GodwitError(
        `${subject.label} is in none of the index's regions${isBox(subject.subject) ? "; give latitudes first, as SOUTH,WEST,NORTH,EAST" : ""}.`,
      );
    return { ...subject, extracts, boxes: boxes.map((box) => box.map((edge) => rounded(edge, 5)) as Box) };
  }
}
