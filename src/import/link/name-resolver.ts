import { maxBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { parseName, sortOfWord, tellingWords } from "../../pack/same-name.ts";
import { familyOf, wikidataOf } from "../../pack/same-place.ts";
import type { Article } from "../guide/article.ts";
import { listsDestinations } from "../guide/listings.ts";
import type { Setting } from "./entries.ts";
import { keyOfName, type Naming } from "./name-finder.ts";

const ONE_SITE = 250;
const CLEAR_LEAD = 0.2;
const SETTLEMENT = /^place\/(?!square)/;
/** After these words a name stands for something that was named after the place. */
const NAMED_AFTER =
  /^(?:line|stop|district|area|quarter|neighbou?rhood|river|family|dynasty|era|period|style|metro|subway|tram|bus|exit)$/;
const CALENDAR = `january february march april may june july august september october november december monday tuesday
  wednesday thursday friday saturday sunday christmas easter europe asia africa america`;

/** Capitalised words that are not places in town, though a bar may be named after them. */
function worldNames(): string[] {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const names = (["region", "language"] as const).flatMap((type) => {
    const display = new Intl.DisplayNames("en", { type, fallback: "none" });
    return codes.flatMap((code) => display.of(type === "region" ? code.toUpperCase() : code) ?? []);
  });
  return [...names, ...CALENDAR.split(/\s+/)];
}

/** Words that the prose writes in lower case, and so are ordinary words wherever they have a capital. */
function ordinaryWords(articles: Article[]): Set<string> {
  const seen = new Set<string>();
  const ordinary = new Set<string>();
  for (const { prose } of articles) {
    for (const { text } of prose) {
      for (const word of text.match(/(?<= )[a-z]{2,}(?=[ ,]|\. )/g) ?? [])
        (seen.has(word) ? ordinary : seen).add(word);
    }
  }
  return ordinary;
}

function isSettlement({ kinds }: Place): boolean {
  return SETTLEMENT.test(kinds[0] ?? "");
}

/** Decides which place, if any, a name in an article's prose means. */
export class NameResolver {
  private readonly areaNames: Set<string>;
  private readonly ordinary: Set<string>;

  constructor(articles: Article[]) {
    const titles = articles
      .filter(({ areaKind }) => areaKind)
      .flatMap(({ page }) => page.title.replace(/ \(.*\)/, "").split("/"));
    this.areaNames = new Set([...worldNames(), ...titles].map(keyOfName));
    this.ordinary = ordinaryWords(articles);
  }

  resolve(naming: Naming, written: string, section: string[], setting: Setting): Place | undefined {
    const { page } = setting.article;
    const isListedHere = (place: Place) =>
      place.listings?.some((listing) => listing.page === page.url) ?? false;
    const near = naming.namesakes.filter(
      (place) => distance(place, page) <= 2 * setting.reach || isListedHere(place),
    );
    if (near.length === 0 || naming.key === setting.town.join("")) return undefined;

    const name = parseName(written);
    const nextSort = sortOfWord(naming.followedBy ?? "");
    const wantsStation =
      nextSort === "station" || name.sorts.includes("station") || name.sorts.includes("airport");
    if (NAMED_AFTER.test(naming.followedBy ?? "") && !near.some(isSettlement)) return undefined;
    const isArea = !nextSort && (this.areaNames.has(naming.key) || near.some(isSettlement));
    const candidates = near.filter((place) => {
      const isStation = familyOf(place.kinds[0] ?? "") === "station";
      if (nextSort === "station") return isStation;
      if (isArea)
        return (
          isSettlement(place) ||
          (/\s/.test(written) && name.sorts.length > 0 && !isStation && isListedHere(place))
        );
      // Stations take the names of what they serve.
      if (isStation && !wantsStation && !isListedHere(place)) return false;
      return !nextSort || isOfSort(place, nextSort);
    });
    const weight = (place: Place) =>
      place.fame +
      (isListedHere(place) ? 0.4 : 0) +
      (wikidataOf(place) ? 0.15 : 0) -
      (place.approximate ? 0.2 : 0) -
      (place.closed ? 0.3 : 0);
    const best = maxBy(candidates, weight);
    if (!best) return undefined;
    const hasRival = candidates.some(
      (other) =>
        other !== best &&
        weight(other) > weight(best) - CLEAR_LEAD &&
        distance(other, best) > ONE_SITE + (best.extent ?? 0),
    );
    if (hasRival) return undefined;

    const telling = tellingWords(name, setting.town);
    const isRare = telling.some((word) => !this.ordinary.has(word) && !this.areaNames.has(word));
    const isPhrase = /\S[ -]\S/.test(written) || name.sorts.length > 0;
    const isCapitalised = !/ \p{Ll}+$/u.test(written);
    const isNamedForTown =
      name.sorts.length > 0 &&
      name.core.length > telling.length &&
      name.core.some((word) => setting.town.includes(word));
    if (!isRare && !(isPhrase && isCapitalised && (telling.length > 0 || isNamedForTown))) return undefined;
    if (isListedHere(best)) return best;
    if (best.approximate) return undefined;

    const family = familyOf(best.kinds[0] ?? "");
    const isBusiness = ["food", "shop", "lodging", "service"].includes(family);
    const isNotable =
      wikidataOf(best) !== undefined || best.listings?.[0]?.type === "see" || isLandmarkShop(best);
    if (best.tags.brand && !isNotable) return undefined;
    // The further a place is from the article's subject, the more its name alone must say.
    const isLocal =
      distance(best, page) <= Math.min(setting.reach, 15_000) / (isNotable ? 1 : 3) &&
      !listsDestinations(section);
    if (!isLocal)
      return (isNotable || family === "station") && isRare && (isPhrase || isSettlement(best))
        ? best
        : undefined;
    if (isNotable) return isPhrase || !isBusiness || isLandmarkShop(best) || best.listings ? best : undefined;
    if (isSettlement(best)) return isRare ? best : undefined;
    return isPhrase && (isBusiness ? isRare && name.sorts.length > 0 : isRare || name.sorts.length > 0)
      ? best
      : undefined;
  }
}

function isLandmarkShop({ kinds }: Place): boolean {
  return kinds.some((kind) => /^shop\/(?:department_store|mall)/.test(kind));
}

function isOfSort(place: Place, sort: string): boolean {
  const said = place.kinds
    .flatMap((kind) => kind.split(/[/_]/))
    .map((word) => (word === "worship" ? "church" : sortOfWord(word)));
  return said.includes(sort) || parseName(place.name ?? "").sorts.includes(sort);
}
