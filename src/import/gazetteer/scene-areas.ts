import { unique } from "../../base/collections.ts";
import type { Area } from "../../pack/records.ts";
import type { Article } from "../guide/article.ts";

/** A pack's areas, with the posts and encyclopedia articles that are set in each. Adds the areas that it lacks. */
export function withScenes(areas: Area[], articles: Article[], isWanted: (area: Area) => boolean): Area[] {
  const written = new Map<string, Area>();
  for (const { page, scenes = [] } of articles) {
    for (const { area, subject } of scenes) {
      const earlier = written.get(area.ref)?.texts ?? [];
      // An article on one building does not speak for its town.
      if (isWanted(area))
        written.set(area.ref, { ...area, texts: subject ? earlier : unique([...earlier, page.url]) });
    }
  }
  const known = areas.map((area) => {
    const texts = written.get(area.ref)?.texts;
    written.delete(area.ref);
    return texts ? { ...area, texts } : area;
  });
  return [...known, ...written.values()];
}
