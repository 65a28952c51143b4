import { maxBy } from "../../../base/collections.ts";
import { distance } from "../../../geo/point.ts";
import { distanceToShape } from "../../../geo/shape.ts";
import type { Area, Listing } from "../../../pack/records.ts";
import { nameKey } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import { bareTitle, findByTitle } from "../../gazetteer/destination.ts";
import type { Article, ArticleListing } from "../../guide/article.ts";
import type { LocalGazetteer } from "./local-gazetteer.ts";
import { kindsOfArea } from "./sightings.ts";

/** What an encyclopedia's article is about. */
export interface Subject {
  /** The area that it is, or else the town that it is in or near. */
  area: Area;
  entry: ArticleListing;
  isArea: boolean;
}

const SAME_AREA = 25_000;
const CALLS_IT_AN_AREA =
  /\b(?:is|are|was)\b[^.]{0,80}\b(?:city|town|village|municipality|borough|capital|country|state|province|region|county|district|territory|islands?|archipelago|nation|microstate|commune|suburb|neighbou?rhood)\b/;
/** Battles, crashes and festivals have coordinates too. */
const EVENT =
  /^(?:\d{4}\b|List of |Battle of |Siege of |Treaty of |History of |Geography of )|\b(?:Flight \d+|earthquake|massacre|bombings?|riots?|disaster)\b/;

function areaOf(article: Article, name: string, gazetteer: LocalGazetteer): Area | undefined {
  const { page } = article;
  if (page.unlocated)
    return CALLS_IT_AN_AREA.test(page.lead ?? "") ? findByTitle(article, gazetteer.world) : undefined;
  const near = gazetteer
    .named(name)
    .filter(
      (area) => (isSettlement(area) ? distance(page, area) : distanceToShape(page, area.shape)) < SAME_AREA,
    );
  return maxBy(
    near,
    (area) => Number(nameKey(area.name) === nameKey(name)) + area.fame + (area.kind === "region" ? -0.5 : 0),
  );
}

/** Nothing for an article about a person, an event or an idea. */
export function subjectOf(article: Article, gazetteer: LocalGazetteer): Subject | undefined {
  const { page, prose } = article;
  const name = bareTitle(page.title).replace(/, [^,]+$/, "");
  const own = EVENT.test(page.title) ? undefined : areaOf(article, name, gazetteer);
  if (!own && (page.unlocated || EVENT.test(page.title))) return undefined;
  const area = own ?? gazetteer.townNear(page);
  if (!area) return undefined;
  const { lat, lng } = page.unlocated ? area : page;
  const opening = prose.find(({ text }) => text.includes(page.lead?.slice(0, 40) ?? ""));
  const listing: Listing = {
    page: page.url,
    section: opening?.section ?? [],
    text: opening?.text ?? "",
    type: "see",
    name,
  };
  const alt = page.redirects
    ?.filter((each) => !/[,;/]/.test(each))
    .slice(0, 4)
    .join(", ");
  if (alt) listing.alt = alt;
  return {
    area,
    isArea: !!own,
    entry: { listing, position: { lat, lng }, ...(own && { kinds: kindsOfArea(own) }) },
  };
}
