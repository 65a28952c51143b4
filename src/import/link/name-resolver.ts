import { maxBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Page, Place } from "../../pack/records.ts";
import { type Name, parseName, sortOfWord, tellingWords } from "../../pack/same-name.ts";
import { familyOf, wikidataOf } from "../../pack/same-place.ts";
import type { Article } from "../guide/article.ts";
import { listsDestinations } from "../guide/destination-sections.ts";
import type { Setting } from "./entries.ts";
import { keyOfName, type Naming } from "./name-finder.ts";

const ONE_SITE = 250;
const LOCAL_REACH = 15_000;
const FAMOUS = 0.6;
const CLEAR_LEAD = 0.2;
const SETTLEMENT = /^place\/(?!square)/;
/** After these words a name stands for something that was named after the place. */
const NAMED_AFTER =
  /^(?:line|stop|district|area|quarter|neighbou?rhood|river|family|dynasty|era|period|style|metro|subway|tram|bus|exit|shows?|musicals?)$/;
const DISTRICT = /^(?:district|area|quarter|neighbou?rhood)$/;
const CALENDAR = `january february march april may june july august september october november december monday tuesday
  wednesday thursday friday saturday sunday christmas easter europe asia africa america`;

/** How much a name, as written, says on its own. */
interface Wording {
  /** It has a word that is neither ordinary nor the name of a destination. */
  isRare: boolean;
  isPhrase: boolean;
  /** It says what it is: a museum, a hotel. */
  hasSort: boolean;
}

/** Capitalised words that are not places in town, though a bar may be named after them. */
export function worldNames(): string[] {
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
    const near = naming.namesakes.filter(
      (place) => distance(place, page) <= 2 * setting.reach || isListedIn(place, page),
    );
    if (near.length === 0 || naming.key === setting.town.join("")) return undefined;
    const name = parseName(written);
    const place = clearWinner(this.fitting(near, naming, name, page), page);
    // An article names its own town all the time, and that says nothing.
    if (!place || (isSettlement(place) && keyOfName(place.name ?? "") === setting.town.join("")))
      return undefined;
    const wording = this.wordingOf(written, name, setting.town);
    return wording && isCredible(place, wording, section, setting) ? place : undefined;
  }

  /** The namesakes that are the sort of thing that the sentence speaks of. */
  private fitting(namesakes: Place[], { key, followedBy = "" }: Naming, name: Name, page: Page): Place[] {
    const nextSort = sortOfWord(followedBy);
    if (nextSort === "station") return namesakes.filter(isStation);
    if (nextSort) return namesakes.filter((place) => isOfSort(place, nextSort));
    if (NAMED_AFTER.test(followedBy)) return DISTRICT.test(followedBy) ? namesakes.filter(isSettlement) : [];
    if (this.areaNames.has(key) || namesakes.some(isSettlement)) {
      return namesakes.filter(
        (place) =>
          isSettlement(place) || (name.sorts.length > 0 && !isStation(place) && isListedIn(place, page)),
      );
    }
    // Stations take the names of what they serve.
    const saysStation = name.sorts.includes("station") || name.sorts.includes("airport");
    return namesakes.filter((place) => saysStation || !isStation(place) || isListedIn(place, page));
  }

  /** Nothing when the words are too ordinary to be taken for a name. */
  private wordingOf(written: string, name: Name, town: string[]): Wording | undefined {
    const telling = tellingWords(name, town);
    const hasSort = name.sorts.length > 0;
    const isRare = telling.some((word) => !this.ordinary.has(word) && !this.areaNames.has(word));
    const isPhrase = hasSort || /\S[ -]\S/.test(written);
    const isNamedForTown = hasSort && name.core.some((word) => town.includes(word));
    const isTitle = isPhrase && !/ \p{Ll}+$/u.test(written) && (telling.length > 0 || isNamedForTown);
    return isRare || isTitle ? { isRare, isPhrase, hasSort } : undefined;
  }
}

function clearWinner(candidates: Place[], page: Page): Place | undefined {
  const weight = (place: Place) =>
    place.fame +
    (isListedIn(place, page) ? 0.4 : 0) +
    (wikidataOf(place) ? 0.15 : 0) -
    (place.approximate ? 0.2 : 0) -
    (place.closed ? 0.3 : 0);
  const best = maxBy(candidates, weight);
  if (!best) return undefined;
  const isRival = (other: Place) =>
    weight(other) > weight(best) - CLEAR_LEAD && distance(other, best) > ONE_SITE + (best.extent ?? 0);
  return candidates.some(isRival) ? undefined : best;
}

/** The further a place is from the article's subject and the less it is known, the more its name must say. */
function isCredible(
  place: Place,
  { isRare, isPhrase, hasSort }: Wording,
  section: string[],
  { article: { page }, reach }: Setting,
): boolean {
  if (isListedIn(place, page)) return true;
  const isNotable =
    wikidataOf(place) !== undefined || place.listings?.[0]?.type === "see" || isLandmarkShop(place);
  if (place.approximate || (place.tags.brand && !isNotable)) return false;
  const localReach = Math.min(reach, LOCAL_REACH) / (isNotable ? 1 : 3);
  if (distance(place, page) > localReach || listsDestinations(section)) {
    return (isNotable || isStation(place)) && isRare && (isSettlement(place) ? !hasSort : isPhrase);
  }
  const isBusiness = ["food", "shop", "lodging", "service"].includes(familyOf(place.kinds[0] ?? ""));
  const isWellKnown = isLandmarkShop(place) || place.listings !== undefined || place.fame >= FAMOUS;
  if (isNotable) return isPhrase || !isBusiness || isWellKnown;
  if (isSettlement(place)) return isRare;
  return isPhrase && (isBusiness ? isRare && hasSort : isRare || hasSort);
}

function isListedIn({ listings = [] }: Place, { url }: Page): boolean {
  return listings.some(({ page }) => page === url);
}

function isStation({ kinds }: Place): boolean {
  return familyOf(kinds[0] ?? "") === "station";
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
