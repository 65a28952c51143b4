import { maxBy, sortedBy, sumBy } from "../../../base/collections.ts";
import { distance } from "../../../geo/point.ts";
import { distanceToShape } from "../../../geo/shape.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import type { Area } from "../../../pack/records.ts";
import { isStopWord, nameKey, words } from "../../../text/words.ts";
import { isSettlement } from "../../gazetteer/area-basics.ts";
import type { WorldGazetteer } from "../../gazetteer/world-gazetteer.ts";
import type { Article } from "../../guide/article.ts";
import type { Run } from "./name-runs.ts";

// Works out which towns and regions a post is about. Names vouch for each other: Lagos beside Lisbon is Portugal's.

export interface Itinerary {
  /** What the post is mostly about. */
  home: Area;
  /** The areas that it visits, by the keys of their names. */
  stops: Map<string, Area>;
  /** Those that its title or front matter name. */
  announced: Set<Area>;
}

interface Toponym {
  key: string;
  senses: Area[];
  chances: number[];
  weight: number;
  isAnnounced: boolean;
  /** Somewhere it follows a word such as "in". */
  isLocative: boolean;
}

const WEIGHT = { place: 4, title: 4, tag: 2 };
const MOST_NAMES = 60;
const MOST_SENSES = 12;
const LONGEST_NAME = 4;
const DAY_TRIP = 120_000;
/** A town this well known is meant by its name unless something says otherwise. */
const WELL_KNOWN = 0.5;
const LOCATIVE =
  /\b(?:in|to|at|from|of|near|around|through|towards?|visit\w*|reach\w*|explor\w*|left|leaving) $/i;

export function holds(outer: Area, inner: Area): boolean {
  if (isSettlement(outer) || outer.country !== inner.country) return false;
  return outer.kind === "country" || distanceToShape(inner, outer.shape) === 0;
}

function agreement(a: Area, b: Area): number {
  if (a.country !== b.country && !(isSettlement(a) && isSettlement(b))) return 0;
  if (!isSettlement(a) || !isSettlement(b)) return holds(a, b) || holds(b, a) ? 1 : 0;
  const meters = distance(a, b);
  return meters < DAY_TRIP ? 1 : a.country === b.country ? 0.25 : 0;
}

function gather({ page, clues }: Article, runs: Run[], world: WorldGazetteer, lexicon: Lexicon): Toponym[] {
  const found = new Map<string, Toponym>();
  const note = (name: string, weight: number) => {
    const key = nameKey(name);
    if (!found.has(key)) {
      const senses =
        key.length > 2 ? sortedBy(world.named(name), ({ fame }) => -fame).slice(0, MOST_SENSES) : [];
      found.set(key, { key, senses, chances: [], weight: 0, isAnnounced: false, isLocative: false });
    }
    const toponym = found.get(key) as Toponym;
    toponym.weight += weight;
    return toponym;
  };
  const isProper = (all: string[], least: number) => all.some((word) => lexicon.properness(word) >= least);
  for (const { name, before } of runs) {
    const isLocative = LOCATIVE.test(before);
    if (isLocative || isProper(words(name), 0.5)) note(name, 1).isLocative ||= isLocative;
  }
  const labels = [
    ...(clues?.places ?? []).map((label) => ({ label, weight: WEIGHT.place })),
    ...(clues?.tags ?? []).map((label) => ({ label, weight: WEIGHT.tag })),
    { label: page.title, weight: WEIGHT.title },
  ];
  for (const { label, weight } of labels) {
    const all = words(label.slice(0, 200).replace(/['’]s\b/g, "")).filter((word) => !/^\d+$/.test(word));
    for (let first = 0; first < all.length; first++) {
      for (let length = Math.min(LONGEST_NAME, all.length - first); length > 0; length--) {
        const some = all.slice(first, first + length);
        const isWhole = weight === WEIGHT.place && first === 0 && length >= all.length - 1;
        const isName = isWhole || found.get(some.join(""))?.isLocative || isProper(some, 0.75);
        if (!isName || some.every(isStopWord) || note(some.join(" "), 0).senses.length === 0) continue;
        note(some.join(" "), weight).isAnnounced = true;
        first += length - 1;
        break;
      }
    }
  }
  const named = [...found.values()].filter(({ senses, weight }) => senses.length > 0 && weight > 0);
  return sortedBy(named, ({ weight }) => -weight).slice(0, MOST_NAMES);
}

/** How much the other names speak for one sense of a name. */
function support(area: Area, own: Toponym, all: Toponym[]): number {
  return sumBy(all, (other) => {
    if (other === own) return 0;
    const agreed = sumBy(
      other.senses.entries(),
      ([at, sense]) => (other.chances[at] ?? 0) * agreement(area, sense),
    );
    return agreed * Math.sqrt(other.weight) * (other.isAnnounced || other.isLocative ? 1 : 0.3);
  });
}

function settle(all: Toponym[], { page }: Article): void {
  const isByPage = (area: Area) => !page.unlocated && distanceToShape(page, area.shape) < DAY_TRIP;
  for (let round = 0; round < 3; round++) {
    const next = all.map((toponym) => {
      const odds = toponym.senses.map((area) => {
        const standing =
          area.fame + (nameKey(area.name) === toponym.key ? 0.15 : 0) + (isSettlement(area) ? 0.1 : 0);
        return Math.exp(
          7 * standing + 3 * Math.log1p(support(area, toponym, all)) + 8 * Number(isByPage(area)),
        );
      });
      const total = sumBy(odds, (each) => each);
      return odds.map((each) => each / total);
    });
    for (const [at, toponym] of all.entries()) toponym.chances = next[at] as number[];
  }
}

/** Nothing when the post is about nowhere that the gazetteer knows. `runs` are the names in its text. */
export function itineraryOf(
  article: Article,
  runs: Run[],
  world: WorldGazetteer,
  lexicon: Lexicon,
): Itinerary | undefined {
  const all = gather(article, runs, world, lexicon);
  settle(all, article);
  const chosen = all.map((toponym) => {
    const area = toponym.senses[toponym.chances.indexOf(Math.max(...toponym.chances))] as Area;
    return { ...toponym, area, support: support(area, toponym, all) };
  });
  const { page, clues } = article;
  const isStated = (key: string) => clues?.places.some((place) => nameKey(place) === key);
  const credible = chosen.filter(
    ({ key, area, support, isLocative, isAnnounced }) =>
      support >= 1 ||
      isStated(key) ||
      (area.fame >= WELL_KNOWN ? isAnnounced || isLocative : isAnnounced && isLocative),
  );
  const standing = ({ weight, support, area }: (typeof chosen)[0]) =>
    weight * (1 + Math.log1p(support)) * (isSettlement(area) ? 1 : 0.2);
  const given = page.unlocated ? undefined : world.nearestSettlement(page, ({ kind }) => kind === "town");
  const titled = credible.filter(({ isAnnounced }) => isAnnounced).map(({ area }) => area);
  const likeliest = maxBy(
    credible.filter(({ isLocative }) => isLocative),
    standing,
  )?.area;
  const anchors = given ? [given, ...titled] : titled.length > 0 ? titled : likeliest ? [likeliest] : [];
  const visited = credible.filter(
    ({ area, isLocative, key }) =>
      anchors.includes(area) ||
      ((isLocative || nameKey(area.name) === key) &&
        anchors.some((anchor) =>
          isSettlement(anchor) ? agreement(anchor, area) === 1 : isLocative && holds(anchor, area),
        )),
  );
  const towns = visited.filter(({ area, isAnnounced }) => isAnnounced && isSettlement(area));
  const home = given ?? maxBy(towns.length > 0 ? towns : visited, standing)?.area;
  return (
    home && { home, stops: new Map(visited.map(({ key, area }) => [key, area])), announced: new Set(anchors) }
  );
}
