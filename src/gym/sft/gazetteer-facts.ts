import { inertLine } from "../../agent/inert.ts";
import { sortedBy } from "../../base/collections.ts";
import type { Library } from "../../pack/library.ts";
import type { Area } from "../../pack/records.ts";
import type { Dice } from "../dice.ts";
import type { Turn } from "./sft-row.ts";

// Finch's protocol has a model give a town's position from memory. These rows are that memory.

/** The best known towns, districts and islands of the packs' own gazetteers. */
export function areasOf({ packs }: Library, count: number): Area[] {
  const areas = packs.flatMap((pack) => [...(pack.shelf("gazetteer") ?? [])]);
  // A country or a region has no one position to search around.
  const compact = areas.filter(
    ({ kind, within }) => kind !== "country" && kind !== "region" && within?.length,
  );
  return sortedBy(compact, ({ fame }) => -fame).slice(0, count);
}

export function factAbout({ name, kind, within = [], lat, lng }: Area, dice: Dice): Turn {
  const around = kind === "district" ? [within[0], within.at(-1)] : [within.at(-1)];
  const label = inertLine([...new Set([name, ...around])].join(", "));
  const question = dice.pick([
    `What are the latitude and longitude of ${label}?`,
    `Where is ${label}? Give its coordinates.`,
    `Coordinates of ${label}`,
  ]);
  const content = `${label} is at ${lat.toFixed(3)}, ${lng.toFixed(3)}.`;
  return { messages: [{ role: "user", content: question }], reply: { role: "assistant", content } };
}
