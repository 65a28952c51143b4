import { inertLine } from "../../../agent/inert.ts";
import { clipped } from "../../../answer/wording/phrases.ts";
import { mainKind, readableName } from "../../../answer/wording/places.ts";
import { sortedBy, sumBy, unique } from "../../../base/collections.ts";
import { kindLabel } from "../../../kinds/catalog.ts";
import type { Excerpt, Place } from "../../../pack/records.ts";
import { descriptionsOf, term } from "../../../pack/terms.ts";
import { contentStems } from "../../../text/words.ts";
import { isSamePlace, isSpot, SAME_TOWN, type Survey } from "../survey.ts";

/** A place, and writing about it. */
export interface Subject {
  place: Place;
  town: string;
  passage: Excerpt;
}

const LENGTH = { least: 80, most: 1_200 };
const RIVALS = 5;
const PAGES_TRIED = 10;

/** What is written of the place itself. A passing mention may be about something else. */
function passagesOn(place: Place, { context }: Survey): Excerpt[] {
  const listings = (place.listings ?? []).map(({ page, section, text, directions }) => ({
    page,
    section,
    text: directions ? `${text} (${directions})` : text,
  }));
  const articles = unique(listings.map(({ page }) => page))
    .flatMap((page) => context.library.passagesOf(page))
    .filter(({ about }) => about && [place.ref, ...(place.aliases ?? [])].includes(about));
  return [...listings, ...articles].filter(({ text }) => text.length >= LENGTH.least);
}

export function drawSubject(survey: Survey, suits = /./): Subject | undefined {
  const suitable = (place: Place) => passagesOn(place, survey).filter(({ text }) => suits.test(text));
  // An approximate pin may be in the wrong town.
  const isSure = (place: Place) => !place.approximate && isSpot(place) && survey.townOf(place);
  for (let tries = 0; tries < PAGES_TRIED; tries++) {
    const place = survey.drawWritten((each) => isSure(each) && suitable(each)[0]);
    if (!place?.town) continue;
    const { page, section, text } = survey.dice.pick(suitable(place));
    return {
      place,
      town: place.town,
      passage: { page, section, text: clipped(inertLine(text), LENGTH.most) },
    };
  }
  return undefined;
}

/** All that the packs hold on a place, for a model to check a question against. */
export function recordOf(place: Place, survey: Survey, room = LENGTH.most) {
  const texts = unique([...descriptionsOf(place), ...passagesOn(place, survey).map(({ text }) => text)]);
  const fields = (place.listings ?? []).flatMap(({ page, section, text, name, type, ...rest }) =>
    Object.entries(rest),
  );
  const facts = [...Object.entries(place.tags), ...fields].filter(([key]) => !/name|wiki|edited/.test(key));
  return {
    name: inertLine(readableName(place) ?? ""),
    kind: kindLabel(mainKind(place)),
    passage: clipped(inertLine(texts.join(" ")), room),
    facts: clipped(inertLine(facts.map(([key, value]) => `${key}: ${value}`).join("; ")), room),
  };
}

/** The other places of the town whose descriptions share most with a question, or with the passage behind it. */
export function rivalsOf({ place, town }: Subject, text: string, survey: Survey): Place[] {
  const { lexicon } = survey.context;
  const ofTown = contentStems(town);
  const stems = unique(contentStems(text)).filter((stem) => !ofTown.includes(stem));
  const shared = (other: Place) => {
    const own = new Set([...descriptionsOf(other), kindLabel(mainKind(other))].flatMap(contentStems));
    return sumBy(stems, (stem) => (own.has(stem) ? lexicon.rarity(stem) : 0));
  };
  const others = survey
    .around(place, SAME_TOWN, stems.map(term.text))
    .map((found) => found.place)
    .filter((other) => !isSamePlace(other, place) && !other.closed);
  return sortedBy(others, (other) => -shared(other)).slice(0, RIVALS);
}
