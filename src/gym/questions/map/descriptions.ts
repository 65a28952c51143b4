import { mainKind } from "../../../answer/wording/places.ts";
import { distance } from "../../../geo/point.ts";
import { kindLabel } from "../../../kinds/catalog.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import { namesOf } from "../../../pack/names.ts";
import type { Place } from "../../../pack/records.ts";
import { term } from "../../../pack/terms.ts";
import { sentences } from "../../../text/sentences.ts";
import { contentStems, isStopWord, words } from "../../../text/words.ts";
import type { Draft } from "../draft.ts";
import { isSamePlace, isSpot, SAME_TOWN, type Survey } from "../survey.ts";
import { voiced, withArticle } from "../voice.ts";

// Finding a place by a few words of its listing. They are the guide's own words; only a model can paraphrase.

/** How rare a word must be for its phrase to be one of two clues, or the only one. */
const RARITY = { paired: 6, alone: 8 };
/** Praise and filler, which would fit any place whether or not its listing has the word. */
const VAGUE =
  /\b(?:nice|good|great|best|excellent|lovely|beautiful|pleasant|friendly|helpful|co[sz]y|decent|reasonable|affordable|delicious|tasty|comfortable|spacious|clean|quick|few|many|most|more|other|very|only|out|different|interesting|ever|obvious|special|gem|ones?|ambi[ae]nce|atmosphere|vibe|selection|variety|prices?|\w+wards)\b/;
const NEGATION = /\b(?:no|not|never|without|unlike|former(?:ly)?|closed)\b|n['’]t\b/i;
/** Two or three plain words between a word that brings in a noun and one that ends it. */
const NOUN_PHRASE =
  /(?<=\b(?:[Aa]n?|[Tt]he|[Ii]ts|with|[Hh]as|[Ss]erves|serving|[Oo]ffers|[Ss]ells|including|includes|[Ff]eatures) )(?:[a-z]{3,}[ -]){1,2}?[a-z]{3,}(?=[.,;:!]|$| \(| (?:and|with|in|on|from|at|that|which|is|are|for)\b)/g;

/** The lexicon has no parts of speech, but a noun is known there in both numbers. */
function isNoun(word: string, lexicon: Lexicon): boolean {
  return !!(word.endsWith("s") ? lexicon.entry(word.slice(0, -1)) : lexicon.entry(`${word}s`));
}

function cluesIn(place: Place, lexicon: Lexicon): string[] {
  const own = new Set([...namesOf(place), kindLabel(mainKind(place))].flatMap(contentStems));
  const rarityOf = (phrase: string) => Math.max(...words(phrase).map((word) => lexicon.rarity(word)));
  const phrases = sentences(place.listings?.[0]?.text ?? "")
    .flatMap((sentence) => (NEGATION.test(sentence) ? [] : (sentence.match(NOUN_PHRASE) ?? [])))
    .filter(
      (phrase) =>
        !VAGUE.test(phrase) &&
        words(phrase).every((word) => lexicon.entry(word) && !isStopWord(word)) &&
        isNoun(words(phrase).at(-1) ?? "", lexicon) &&
        !contentStems(phrase).some((stem) => own.has(stem)) &&
        rarityOf(phrase) >= RARITY.paired,
    );
  const distinct = phrases.filter(
    (phrase, index) =>
      !phrases.slice(0, index).some((other) => words(other).some((word) => phrase.includes(word))),
  );
  return distinct.length > 1 ? distinct : distinct.filter((only) => rarityOf(only) >= RARITY.alone);
}

export function byDescription(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const { lexicon } = survey.context;
  const place = survey.draw((each) => each.listings && isSpot(each) && cluesIn(each, lexicon)[0]);
  const town = place && survey.townOf(place);
  if (!place || !town) return undefined;
  const clue = dice.shuffled(cluesIn(place, lexicon)).slice(0, 2).join(" and the ");
  const isRival = (other: Place) => !isSamePlace(other, place) && distance(other, place) < SAME_TOWN;
  if (survey.withAll(contentStems(clue).map(term.text)).some(isRival)) return undefined;
  const kind = mainKind(place);
  const noun =
    dice.chance(0.7) && kind.includes("/") && !kind.endsWith("attraction") ? kindLabel(kind) : "place";
  const question = voiced(dice, [
    `which ${noun} in ${town} is the one with the ${clue}?`,
    `I read about ${withArticle(noun)} in ${town}, something about the ${clue}. Which is it?`,
    `that ${noun} in ${town} with the ${clue}`,
    `a friend mentioned the ${clue} at some ${noun} in ${town}. What's it called?`,
  ]);
  const notes = "No other place nearby is described in such words.";
  return { question, origin: place, gold: [place], hidesName: true, notes, passage: place.listings?.[0] };
}
