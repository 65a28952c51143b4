import { createHash } from "node:crypto";
import { unique } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Shape } from "../../geo/shape.ts";
import { WorldGazetteer } from "../gazetteer/world-gazetteer.ts";
import { Covering, coverageOf } from "./covering.ts";
import { type Extract, fetchExtracts, mapSupply } from "./geofabrik.ts";
import { type Installed, installedPacks, type Recipe } from "./installed.ts";
import { type Patience, Service, VERSION } from "./service.ts";
import type { Supply } from "./stock.ts";
import { needsIndex, type Subject, Subjects } from "./subjects.ts";
import { guideSupplies } from "./wikivoyage.ts";

/** What is asked for. An option that is left out stays as it is in the installed pack. */
export interface Wishes {
  /** Names, ids and boxes. With none, every pack that `get` has installed. */
  words: string[];
  guide?: boolean;
  elevation?: boolean;
  /** How far around a town to cut. */
  meters?: number;
  /** The pack's name, when there is one pack. */
  name?: string;
  /** Build even a pack that is up to date. */
  force?: boolean;
}

/** One pack to make, or to leave as it is. */
export interface Order {
  name: string;
  recipe: Omit<Recipe, "edition">;
  maps: Supply[];
  guide: Supply[];
  coverage?: Shape;
  /** About how many of the maps' bytes it keeps; undefined where there is nothing to guess from. */
  keptBytes?: number;
  state: "new" | "outdated" | "current";
}

/** It is worked out again after downloading, since a map may have been replaced meanwhile. */
export function editionOf({ recipe, maps, guide }: Pick<Order, "recipe" | "maps" | "guide">): string {
  const parts = [VERSION, recipe.boxes, recipe.elevation, [...maps, ...guide].map(({ digest }) => digest)];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

export function suppliesOf(orders: Order[]): Supply[] {
  return unique(orders.flatMap(({ state, maps, guide }) => (state === "current" ? [] : [...maps, ...guide])));
}

/** Gives a subject the name of its installed pack, and refuses a name that another pack has. */
function settle(subject: Subject, wishes: Wishes, installed: Installed[]): Subject {
  const ofSubject = installed.filter(({ recipe }) => recipe?.subject === subject.subject);
  const name =
    wishes.name ?? (ofSubject.find((pack) => pack.name === subject.name) ?? ofSubject[0] ?? subject).name;
  // Some disks do not tell capitals from small letters.
  const holder = installed.find((pack) => pack.name.toLowerCase() === name.toLowerCase());
  if (!holder) return { ...subject, name };
  if (holder.recipe?.subject === subject.subject) {
    const { extracts, boxes } = subject.boxes && !wishes.meters ? holder.recipe : subject;
    return { ...subject, name: holder.name, extracts, boxes };
  }
  const what = holder.recipe
    ? `is of ${holder.recipe.label}`
    : holder.error
      ? "cannot be read"
      : 'was not made by "godwit get"';
  throw new GodwitError(
    `The installed pack ${holder.name} ${what}; choose another name with --name, or run "godwit remove ${holder.name}".`,
  );
}

function subjectsWished(wishes: Wishes, subjects: Subjects, installed: Installed[]): Subject[] {
  if (wishes.words.length === 0)
    return installed.flatMap(({ name, recipe }) => (recipe ? { ...recipe, name } : []));
  const found = [
    ...new Map(subjects.of(wishes.words, wishes.meters).map((each) => [each.subject, each])).values(),
  ];
  if (wishes.name && found.length > 1)
    throw new GodwitError(`--name is for one pack, and these are ${found.length}.`);
  const settled = found.map((subject) => settle(subject, wishes, installed));
  const twin = settled.find(({ name }, index) => settled.findIndex((other) => other.name === name) < index);
  if (twin)
    throw new GodwitError(`Two of these would be called ${twin.name}; get them one at a time, with --name.`);
  return settled;
}

/** Finds what each pack needs, and whether it has changed. Nothing large is downloaded, and nothing written. */
export async function planPacks(wishes: Wishes, patience?: Patience): Promise<Order[]> {
  const installed = installedPacks();
  const [mapService, guideService] = [new Service("maps", patience), new Service("guide", patience)];
  const hasMaps =
    wishes.words.length > 0
      ? needsIndex(wishes.words)
      : installed.some(({ recipe }) => recipe?.extracts.length);
  const index = hasMaps ? await fetchExtracts(mapService) : [];
  const supplies = new Map<Extract, Supply>();
  let dump: Supply[] | undefined;
  const world = new WorldGazetteer();
  try {
    const covering = new Covering(index, world);
    const orders: Order[] = [];
    for (const { name, subject, label, extracts: ids, boxes } of subjectsWished(
      wishes,
      new Subjects(index, world, covering),
      installed,
    )) {
      const earlier = installed.find((pack) => pack.name === name)?.recipe;
      const isWorld = ids.length === 0;
      const guide = isWorld || (wishes.guide ?? earlier?.guide ?? true);
      const elevation = !isWorld && (wishes.elevation ?? earlier?.elevation ?? false);
      const recipe = { format: 1 as const, subject, label, extracts: ids, boxes, guide, elevation };
      const extracts = ids.map((id) => {
        const extract = index.find((each) => each.id === id);
        if (extract) return extract;
        throw new GodwitError(
          `The index no longer lists ${id}, which ${name} was made from; remove ${name} and get it again.`,
        );
      });
      const maps: Supply[] = [];
      let keptBytes = 0;
      for (const extract of extracts) {
        const map = supplies.get(extract) ?? (await mapSupply(extract, mapService));
        supplies.set(extract, map);
        maps.push(map);
        keptBytes +=
          (map.bytes ?? Number.NaN) * (boxes ? (covering.shareIn(extract, boxes) ?? Number.NaN) : 1);
      }
      if (guide) dump ??= await guideSupplies(guideService);
      const order = { name, recipe, maps, guide: (guide && dump) || [] };
      const isCurrent = !wishes.force && earlier?.edition === editionOf(order);
      orders.push({
        ...order,
        coverage: boxes && coverageOf(extracts, boxes),
        keptBytes: keptBytes || undefined,
        state: isCurrent ? "current" : earlier ? "outdated" : "new",
      });
    }
    return orders;
  } finally {
    world.close();
  }
}
