import { mainKind } from "../../../answer/wording/places.ts";
import { distance } from "../../../geo/point.ts";
import { kindLabel } from "../../../kinds/catalog.ts";
import { namesOf } from "../../../pack/names.ts";
import type { Place } from "../../../pack/records.ts";
import { term } from "../../../pack/terms.ts";
import { contentStems, isStopWord, words } from "../../../text/words.ts";
import type { Draft } from "../draft.ts";
import { isSamePlace, SAME_TOWN, type Survey } from "../survey.ts";
import { voiced, withArticle } from "../voice.ts";

// Finding one place: by its name, by a name that nothing has, or by a few words of what a guide says.

export const whereWordings = (name: string) => [
  `where is ${name}?`,
  `show me ${name} on the map.`,
  `I'm looking for ${name}.`,
  `where can I find ${name}?`,
];

/** The name with two letters swapped or one dropped, inside its longest word. */
function mistyped(name: string, { dice }: Survey): string {
  return name.replace(/\p{L}{7,}/u, (word) => {
    const at = 2 + dice.below(word.length - 4);
    return (
      word.slice(0, at) + word.charAt(at + 1) + (dice.chance(0.5) ? word.charAt(at) : "") + word.slice(at + 2)
    );
  });
}

export function byName(survey: Survey): Draft | undefined {
  const named = survey.drawNamed();
  if (!named) return undefined;
  const { place, name, where } = named;
  const typed = survey.dice.chance(0.5) ? mistyped(name, survey) : name;
  if (survey.namesakes(typed, place).length > 0) return undefined;
  const question = voiced(survey.dice, whereWordings(typed + where));
  return { question, origin: place, gold: [place], notes: `Only one place there is called ${name}.` };
}

const INVENTED = [
  "Copper Velvet Crooked Sleepy Amber Wandering Salty Painted Lantern Hungry Scarlet Juniper Whistling Marble",
  "Heron Walrus Thimble Badger Anvil Pelican Teapot Otter Compass Magpie Fiddle Lobster Acorn Tortoise",
  "Bram Cal Dor Fen Gal Hal Kes Lor Mar Nev Orl Pell Quen Ros Tav Vel Wen Zar",
  "andria ovik ington essa uzzi enbach amont irello oquin astel undo ikova",
].map((list) => list.split(" "));
const INVENTED_KINDS = [
  "Hotel #",
  "# Hostel",
  "Café #",
  "the # restaurant",
  "the # Museum",
  "# Bar",
  "# Bakery",
];

export function inventedName(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const origin = survey.draw(({ town }) => town && /^[\p{Script=Latin} -]+$/u.test(town));
  if (!origin) return undefined;
  const [adjective, noun, start, end] = INVENTED.map((list) => dice.pick(list));
  const core = dice.chance(0.5) ? `${adjective} ${noun}` : `${start}${end}`;
  if (survey.around(origin, SAME_TOWN, words(core).map(term.nameWord)).length > 0) return undefined;
  const name = `${dice.pick(INVENTED_KINDS).replace("#", core)} in ${origin.town}`;
  const question = voiced(dice, [
    ...whereWordings(name),
    `what's the phone number of ${name}?`,
    `when is ${name} open?`,
    `what's the address of ${name}?`,
  ]);
  return { question, expect: "absent", origin, gold: [], notes: "The name is made up, and no place has it." };
}

/** How rare a word must be to stay in a traveller's memory. */
const MEMORABLE = 6.5;
/** Praise and filler, which would fit any place whether or not its listing has the word. */
const VAGUE =
  /\b(?:nice|good|great|best|excellent|lovely|beautiful|pleasant|friendly|helpful|co[sz]y|decent|reasonable|affordable|delicious|tasty|comfortable|spacious|clean|quick|few|many|most|more|other|very|ones?|ambi[ae]nce|atmosphere|vibe|selection|variety|prices?)\b/;
const NEGATION = /\b(?:no|not|never|without|unlike|former(?:ly)?|closed)\b|n['’]t\b/i;
const ARTICLE_AND_WORDS =
  /\b(?:an?|the|with|for|of|has|serves|offers) ((?:[a-z]{3,}[ -]){1,2}[a-z]{3,})(?=[.,;]| (?:and|with|in|on|of|from|at)\b)/g;

/** Short noun phrases from a place's own description that are no part of its names. */
function phrasesOf(place: Place, text: string, { context }: Survey): string[] {
  const own = new Set([...namesOf(place), kindLabel(mainKind(place))].flatMap(contentStems));
  return Array.from(text.matchAll(ARTICLE_AND_WORDS), ([, phrase = ""]) => phrase).filter(
    (phrase) =>
      !words(phrase).some(isStopWord) &&
      !VAGUE.test(phrase) &&
      !/(?:ed|ly)$/.test(phrase) &&
      !contentStems(phrase).some((stem) => own.has(stem)) &&
      words(phrase).some((word) => context.lexicon.rarity(word) >= MEMORABLE),
  );
}

export function byDescription(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const describing = ({ listings }: Place) => listings?.find(({ text }) => text && !NEGATION.test(text));
  const place = survey.draw((each) => each.town && phrasesOf(each, describing(each)?.text ?? "", survey)[0]);
  const listing = place && describing(place);
  if (!place || !listing) return undefined;
  const clue = dice
    .shuffled(phrasesOf(place, listing.text, survey))
    .slice(0, 2)
    .join(" and the ");
  const isRival = (other: Place) => !isSamePlace(other, place) && distance(other, place) < SAME_TOWN;
  if (survey.withAll(contentStems(clue).map(term.text)).some(isRival)) return undefined;
  const noun =
    dice.chance(0.7) && !/attraction|^[^/]*$/.test(mainKind(place)) ? kindLabel(mainKind(place)) : "place";
  const question = voiced(dice, [
    `which ${noun} in ${place.town} is the one with the ${clue}?`,
    `I read about ${withArticle(noun)} in ${place.town}, something about the ${clue}. Which is it?`,
    `that ${noun} in ${place.town} with the ${clue}`,
    `a friend mentioned the ${clue} at some ${noun} in ${place.town}. What's it called?`,
  ]);
  const notes = "No other place nearby is described in such words.";
  return { question, origin: place, gold: [place], hidesName: true, notes, passage: listing };
}
