import { addTo, unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { nameKey } from "../../text/words.ts";
import type { Article } from "../guide/article.ts";
import { allNames, asFame, isSettlement, radiusOf } from "./area-basics.ts";
import { bareTitle, type Destination, discsBeyond } from "./destination.ts";
import { namesInLead } from "./lead-names.ts";

/** The articles above one, from its parent up. Wikis do have loops. */
export function ancestorsOf(article: Article, byUrl: Map<string, Article>): Article[] {
  const chain = new Set([article]);
  for (const { page } of chain) {
    const parent = page.parent && byUrl.get(page.parent);
    if (parent) chain.add(parent);
  }
  return [...chain].slice(1);
}

/**
 * Gives each destination whose parent is not in the guide the smallest article around it.
 * Returns the titles of the parents that were named but missing.
 */
export function adoptOrphans(
  destinations: Destination[],
  byUrl: Map<string, Article>,
): Map<Destination, string> {
  const named = new Map<string, Destination[]>();
  for (const each of destinations) {
    for (const name of allNames(each.area)) addTo(named, `${each.area.country} ${nameKey(name)}`, each);
  }
  const missing = new Map<Destination, string>();
  for (const orphan of destinations) {
    const { area, article } = orphan;
    const { parent, lead = "" } = article.page;
    if (parent && byUrl.has(parent)) continue;
    if (parent)
      missing.set(orphan, bareTitle(decodeURIComponent(parent.replace(/^.*[/=]/, "")).replaceAll("_", " ")));
    const canHold = ({ area: outer, article: above }: Destination) => {
      if (above === article || ancestorsOf(above, byUrl).includes(article)) return false;
      if (outer.kind === "country") return true;
      if (isSettlement(outer)) return area.kind === "district" && distance(area, outer) < 2 * radiusOf(outer);
      return area.kind !== "country" && (isSettlement(area) || outer.fame > area.fame);
    };
    const lookUp = (name: string) => named.get(`${area.country} ${nameKey(name)}`) ?? [];
    const fromLead = namesInLead(lead)
      .flatMap(({ name }) => lookUp(name))
      .filter(({ area: outer }) => outer.kind !== "country" && distance(area, outer) < 250_000);
    const fromGazetteer = (area.within ?? []).flatMap(lookUp).filter((outer) => outer.known);
    const found = [...fromLead, ...fromGazetteer].find(canHold);
    if (found) article.page.parent = found.article.page.url;
  }
  return missing;
}

/** Stretches each region over the destinations below it, and names it in their `within`. */
export function joinFamilies(destinations: Destination[], byUrl: Map<string, Article>): void {
  const byArticle = new Map(destinations.map((each) => [each.article, each]));
  const below = new Map<Destination, Destination[]>();
  for (const each of destinations) {
    const chain = ancestorsOf(each.article, byUrl).flatMap((article) => byArticle.get(article) ?? []);
    for (const outer of chain) addTo(below, outer, each);
    const country = chain.findIndex(({ area }) => area.kind === "country");
    const inner = each.area.kind === "country" ? [] : country < 0 ? chain : chain.slice(0, country);
    placeWithin(
      each,
      inner.filter(({ area }) => !isSettlement(area)).map(({ area }) => area.name),
    );
    const town = inner.find(({ area }) => area.kind === "town");
    if (town) each.area.within = unique([town.area.name, ...(each.area.within ?? [])]);
  }
  for (const [{ area }, members] of below) {
    // A region's middle may lie anywhere; what is below it says more.
    const leaves = members.filter((member) => isSettlement(member.area) || !below.has(member));
    const spots = leaves.map(({ area: member }) => ({
      lat: member.lat,
      lng: member.lng,
      meters: isSettlement(member) ? radiusOf(member) : 3000,
    }));
    const room = isSettlement(area) ? 0 : area.kind === "island" ? 10_000 : 25_000;
    area.shape = { discs: [...(area.shape.discs ?? []), ...discsBeyond(area.shape, spots, room, 120)] };
    area.fame = asFame(Math.max(area.fame, Math.min(0.9, 0.35 + 0.2 * Math.log10(members.length))));
    if (members.some((member) => member.area.kind === "country")) area.country = area.within = undefined;
  }
}

/** Adds travel regions to an area's `within`: below its state and country, above its county. */
export function placeWithin({ area }: Destination, regions: string[]): void {
  const { within = [] } = area;
  const keys = within.map(nameKey);
  const added = regions.filter((name) => !keys.includes(nameKey(name)));
  if (added.length > 0) area.within = unique([...within.slice(0, -2), ...added, ...within.slice(-2)]);
}
