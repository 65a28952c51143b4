import { maxBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Excerpt, Page, Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import { sentences } from "../../text/sentences.ts";
import { words } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { pagesOver, townAt } from "../where/surrounding.ts";
import type { End } from "./ends.ts";
import { VEHICLES } from "./lines.ts";
import type { Trip } from "./trip.ts";

// Finds what guides say of a journey that the map cannot work out.

export interface WrittenWay {
  excerpt: Excerpt;
  sentence: string;
  /** It is the destination's own listing that speaks. */
  isOwn: boolean;
  hasTime: boolean;
}

const BY_BOAT = /\b(?:ferr(?:y|ies)|(?:speed)?boats?|catamarans?|hydrofoils?|seaplanes?|water taxis?)\b/i;
const BY_ROAD = /\b(?:car|driv(?:e|ing)|taxis?|highways?|motorways?)\b/i;
const BY_ANY = /\b(?:bus(?:es)?|coach(?:es)?|trains?|metro|trams?|flights?)\b/i;
const TIME = /(?<!every [\d-]*)\d ?(?:min|h(?:ou)?rs?\b)|\b(?:an|one|two|three|four|five) hours?\b/i;
const TRAVEL_SECTION = /get in|get around|go next|^$/i;
const NAMESAKE_METERS = 100_000;

function meansOf({ byBoat, mode }: Trip, question: string): RegExp[] {
  if (byBoat) return [BY_BOAT];
  if (mode === "car") return [BY_ROAD];
  const asked = Object.values(VEHICLES).filter((vehicle) => vehicle.test(question));
  if (asked.length > 0) return asked;
  return mode === "transit" ? [BY_ANY, BY_BOAT] : mode ? [] : [BY_ANY, BY_BOAT, BY_ROAD];
}

const spaced = (text: string) => ` ${words(text).join(" ")} `;

function namesOfEnd({ place, area }: End): string[] {
  return [place.name, area?.name, ...(area?.names ?? [])].flatMap((name) => (name ? [spaced(name)] : []));
}

/** A resort is often listed apart from the island of the same name, with no position of its own. */
function listedNamesakes(end: End, { library }: Context): Place[] {
  if (!/^place\/isl/.test(end.place.kinds[0] ?? "")) return [];
  return namesOfEnd(end).flatMap((name) =>
    library
      .shelves("places")
      .flatMap((shelf) => shelf.withTerm(term.nameWord(name.trim().split(" ")[0] as string)))
      .filter((place) => place.approximate && spaced(place.name ?? "").startsWith(name))
      .filter((place) => distance(place, end.place) < NAMESAKE_METERS),
  );
}

/** The sentence that best tells how to get from one end to the other by the means asked about. */
export function findWrittenWay(
  trip: Trip,
  from: End | undefined,
  to: End,
  question: string,
  context: Context,
): WrittenWay | undefined {
  const { library } = context;
  const means = meansOf(trip, question);
  const tells = (text: string) => means.some((each) => each.test(text));
  const townOf = (end: End | undefined) =>
    end && (end.area ?? townAt(end.place, library, ({ page }) => !!page));
  const [start, goal] = [townOf(from), to.area];

  const listed = [to.place, ...listedNamesakes(to, context)]
    .flatMap(({ listings = [] }) => listings)
    .flatMap((excerpt) =>
      [excerpt.directions ?? "", ...sentences(excerpt.text)]
        .filter(tells)
        .map((sentence) => ({ excerpt, sentence, isOwn: true, score: 1 })),
    );
  const naming = (pages: Page[], names: string[]) =>
    pages.flatMap((page, rank) =>
      library.passagesOf(page.url).flatMap((excerpt) => {
        const [section = "", heading = ""] = excerpt.section;
        if (!TRAVEL_SECTION.test(section) || (heading.startsWith("By ") && !tells(heading))) return [];
        return sentences(excerpt.text).flatMap((sentence, i, all) => {
          const evidence = Number(tells(sentence)) + Number(tells(heading));
          const said = spaced(sentence.replace(/\([^)]*\)/g, ""));
          if (evidence === 0 || !names.some((name) => said.includes(name))) return [];
          const score = 0.2 * evidence + 0.3 * Number(TIME.test(all[i + 1] ?? "")) - 0.1 * rank;
          return [{ excerpt, sentence, isOwn: false, score }];
        });
      }),
    );
  const ownPage = goal?.page ? library.page(goal.page) : undefined;
  const written = [
    ...(start ? naming(pagesOver(start, library), namesOfEnd(to)) : []),
    ...(start && ownPage ? naming([ownPage], [spaced(start.name)]) : []),
  ];
  const best = maxBy(
    [...listed, ...written],
    ({ sentence, score }) => score + Number(TIME.test(sentence)) / 2,
  );
  return best && { ...best, hasTime: TIME.test(best.sentence) };
}
