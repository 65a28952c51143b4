import { sortedBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Pack } from "../../pack/pack.ts";
import type { Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { nameKey } from "../../text/words.ts";
import { Areas, type Split } from "./areas.ts";
import { type Region, withRegion } from "./regions.ts";

/** Where a bank's questions may be set. */
export interface Scope {
  regions: Region[];
  /** Only this split's rows are written. */
  split?: Split | undefined;
  /** The regions, towns or districts of the test split. By default it is a fifth of each pack. */
  testAreas?: string[] | undefined;
  /** Narrows the places that questions are made around. */
  admits?: ((place: Place) => boolean) | undefined;
}

const SAMPLED_PLACES = 2_000;

function sampleOf(pack: Pack): Place[] {
  const shelf = pack.shelf("places");
  const length = Math.min(shelf?.size ?? 0, SAMPLED_PLACES);
  return Array.from(
    { length },
    (_, index) => shelf?.record(Math.floor((index * shelf.size) / length)) as Place,
  );
}

/** The regions that have places in the wanted split, the smallest first, so that larger ones make up for them. */
export async function divide({ regions, split, testAreas = [], admits = () => true }: Scope) {
  const unseen = new Set(testAreas);
  const divided = [];
  for (const region of regions) {
    divided.push(
      await withRegion(region, (_, pack) => {
        const sample = sampleOf(pack);
        const areas = new Areas(region.name, sample, testAreas);
        const known = new Set(sample.flatMap((place) => areas.namesAround(place)));
        const listed = (key: string) => pack.shelf("gazetteer")?.withTerm(term.wholeName(key)) ?? [];
        const isHere = (key: string) =>
          known.has(key) ||
          listed(key).some(({ name, kind }) => nameKey(name) === key && /town|district/.test(kind));
        const here = testAreas.filter((name) => isHere(nameKey(name)));
        for (const name of here) unseen.delete(name);
        const isWanted = (place: Place) => admits(place) && (!split || areas.splitOf(place) === split);
        const share =
          (sample.filter(isWanted).length || Number(split === "test" && here.length > 0)) / sample.length;
        return { region, areas, isWanted, size: share * (pack.shelf("places")?.size ?? 0) };
      }),
    );
  }
  for (const name of unseen)
    throw new GodwitError(`No region, town or district in the packs is called "${name}"; check --test-area.`);
  return sortedBy(
    divided.filter(({ size }) => size > 0),
    ({ size }) => size,
  );
}
