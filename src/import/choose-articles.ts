import { boxesOverlap, type Point } from "../geo/point.ts";
import { boxesOf, distanceToShape, type Shape } from "../geo/shape.ts";
import type { Area } from "../pack/records.ts";
import { isSettlement, radiusOf } from "./gazetteer/area-basics.ts";
import type { Atlas } from "./gazetteer/atlas.ts";
import { ancestorsOf } from "./gazetteer/hierarchy.ts";
import type { Article } from "./guide/article.ts";

/** What is known of the area that a map covers. */
export interface Covered {
  shape: Shape;
  /** A few positions spread over the map, with the names of what they are in. */
  samples: (Point & { town?: string; country?: string })[];
}

/** A town or country that only a corner of the map reaches into is not what the map is of. */
const LEAST_SHARE = 0.1;

function holdsMap(area: Area, { samples }: Covered): boolean {
  const holds = (sample: Covered["samples"][number]) => {
    if (sample.country !== area.country) return false;
    if (area.kind === "country") return true;
    if (!isSettlement(area)) return distanceToShape(sample, area.shape) === 0;
    const reach = sample.town === area.name ? 3 * radiusOf(area) : radiusOf(area);
    return distanceToShape(sample, { discs: [[area.lat, area.lng, reach]] }) === 0;
  };
  return samples.filter(holds).length > LEAST_SHARE * samples.length;
}

/** The articles for a regional pack: those in the covered area or with listings there, and those around it. */
export function chooseArticles({ articles, destinations }: Atlas, covered: Covered): Article[] {
  const boxes = boxesOf(covered.shape);
  const isCovered = ({ lat, lng }: Point) =>
    boxes.some((box) => boxesOverlap(box, [lat, lng, lat, lng])) &&
    distanceToShape({ lat, lng }, covered.shape) === 0;
  const chosen = new Set<Article>();
  for (const article of articles.values()) {
    const { page, listings, scenes = [] } = article;
    if (scenes.some((scene) => isCovered(scene) || (!scene.subject && holdsMap(scene.area, covered))))
      chosen.add(article);
    const area = destinations.get(page.url)?.area;
    const isHere = (!page.unlocated && isCovered(page)) || (area && holdsMap(area, covered));
    if (isHere) for (const each of [article, ...ancestorsOf(article, articles)]) chosen.add(each);
    // Towns far and wide list the same airport, which says nothing about them being here.
    else if (
      listings.some(({ listing, position }) => position && listing.type !== "go" && isCovered(position))
    ) {
      chosen.add(article);
    }
  }
  return [...chosen];
}
