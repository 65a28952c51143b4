import type { MapRelation } from "../osm/elements.ts";
import { wayIdsIn } from "../osm/members.ts";
import { IdMap } from "../scratch/id-map.ts";
import { Numbering } from "../scratch/numbering.ts";
import type { Membership } from "./way-facts.ts";

const WALKING_ROUTES = new Set(["hiking", "foot", "walking"]);
const TRAIL = 1;
const CYCLE_ROUTE = 2;
/** The bits above the flags hold the number of the trail's name, plus one. */
const NAME_SHIFT = 2;

/** Remembers which ways the walking and cycling routes use. */
export class Memberships {
  readonly #bits = new IdMap();
  readonly #names = new Numbering();

  add({ tags, members }: MapRelation): void {
    const isWalk = WALKING_ROUTES.has(tags.route ?? "");
    if (!isWalk && tags.route !== "bicycle") return;
    const name = isWalk ? (tags.name ?? tags.ref) : undefined;
    const nameBits = name === undefined ? 0 : (this.#names.add(name) + 1) << NAME_SHIFT;
    for (const id of wayIdsIn(members)) {
      const bits = this.#bits.get(id) ?? 0;
      this.#bits.set(id, bits | (isWalk ? TRAIL : CYCLE_ROUTE) | (bits >> NAME_SHIFT ? 0 : nameBits));
    }
  }

  get(wayId: number): Membership | undefined {
    const bits = this.#bits.get(wayId);
    if (bits === undefined) return undefined;
    return {
      trail: bits & TRAIL ? true : undefined,
      cycleRoute: bits & CYCLE_ROUTE ? true : undefined,
      trailName: bits >> NAME_SHIFT ? this.#names.at((bits >> NAME_SHIFT) - 1) : undefined,
    };
  }
}
