import { addTo, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Area } from "../../pack/records.ts";
import { nameKey } from "../../text/words.ts";
import type { Article } from "../guide/article.ts";
import { allNames, isSettlement } from "./area-basics.ts";

const SAME_TOWN = 12_000;

/** A town has another ref once it is joined to its boundary or its article. */
function isSameArea(a: Area, b: Area): boolean {
  if (a.ref === b.ref) return true;
  return isSettlement(a)
    ? isSettlement(b) && distance(a, b) < SAME_TOWN
    : a.kind === b.kind && a.country === b.country;
}

/** A pack's areas, with the posts and encyclopedia articles that are set in each. Adds the areas that it lacks. */
export function withScenes(areas: Area[], articles: Article[], isWanted: (area: Area) => boolean): Area[] {
  const all = [...areas];
  const byName = new Map<string, number[]>();
  const index = (area: Area, at: number) => {
    for (const name of allNames(area)) addTo(byName, nameKey(name), at);
  };
  for (const { page, scenes = [] } of articles) {
    for (const { area, subject } of scenes) {
      if (byName.size === 0) areas.forEach(index);
      let at = byName.get(nameKey(area.name))?.find((each) => isSameArea(all[each] as Area, area));
      if (at === undefined && !isWanted(area)) continue;
      if (at === undefined) {
        at = all.push(area) - 1;
        index(area, at);
      }
      const known = all[at] as Area;
      // An article on one building does not speak for its town.
      all[at] = { ...known, texts: unique([...(known.texts ?? []), ...(subject ? [] : [page.url])]) };
    }
  }
  return all;
}
