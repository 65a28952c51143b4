import type { Draft } from "../draft.ts";
import type { Survey } from "../survey.ts";
import { voiced, withArticle } from "../voice.ts";
import { knownFact, missingFact, openingTime } from "./facts.ts";
import { measured } from "./journeys.ts";
import { whereWordings } from "./names.ts";
import { nearest, nearestNotes, nearestTo } from "./nearby.ts";
import { THINGS } from "./things.ts";

// Questions that mean nothing without the one before.

/** "Where is it?", and then something about "it". */
export function aboutIt(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const ask = dice.pick([knownFact, knownFact, openingTime, missingFact])(dice);
  const named = survey.drawNamed(ask);
  const asking = named && ask(named.place);
  if (!named || !asking) return undefined;
  const { byName: _, byPronoun, ...gold } = asking;
  const history = [voiced(dice, whereWordings(named.name + named.where))];
  return { ...gold, history, question: dice.pick(byPronoun), origin: named.place, gold: [named.place] };
}

export function wayThere(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const named = survey.drawNamed();
  if (!named) return undefined;
  const { place } = named;
  const anchor = survey.standNear(place, 1_500);
  const journey = measured(survey, anchor, place, "walk");
  const history = [voiced(dice, whereWordings(named.name + named.where))];
  const question = dice.pick(["how long to walk there?", "how far is it on foot?", "can I walk there?"]);
  return journey && { ...journey, history, question, anchor, origin: place, gold: [place] };
}

/** The same search, for another kind. */
export function andInstead(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const [first, thing] = [nearest(survey), dice.pick(THINGS)];
  const ties = first?.anchor && nearestTo(survey, first.anchor, thing);
  if (!first || !ties?.[0] || first.gold.includes(ties[0].place)) return undefined;
  const noun = dice.pick(thing.nouns);
  return {
    history: [first.question],
    question: dice.pick([
      `what about ${withArticle(noun)}?`,
      `and the nearest ${noun}?`,
      `and ${withArticle(noun)}?`,
    ]),
    anchor: first.anchor,
    origin: ties[0].place,
    gold: ties.map(({ place }) => place),
    notes: nearestNotes(ties, thing),
  };
}
