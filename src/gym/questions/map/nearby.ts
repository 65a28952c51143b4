import type { Point } from "../../../geo/point.ts";
import { namesOf } from "../../../pack/names.ts";
import type { Place } from "../../../pack/records.ts";
import { descriptionsOf, term } from "../../../pack/terms.ts";
import { stem } from "../../../text/words.ts";
import type { Draft } from "../draft.ts";
import { type Found, isSamePlace, type Survey } from "../survey.ts";
import { metersText, voiced, withArticle } from "../voice.ts";
import { DAY, instantAt, timetableOf } from "./clock.ts";
import { isPlainly, RARITIES, THINGS, type Thing, type Wish } from "./things.ts";

// Searches by kind. The gold is whatever the tags and straight-line distances say.

const RADII = [200, 300, 400, 500, 800, 1_000];
const MOST = { ties: 3, golds: 8, meters: 2_000 };
/** No asker could tell a place this much farther from the nearest, or from one within a limit. */
const withSlack = (meters: number) => meters * 1.1 + 15;
const OUT_OF_REACH = 100_000;

const placesOf = (found: Found[]) => found.map(({ place }) => place);

function thingsAround(survey: Survey, at: Point, meters: number, { kind, akin }: Thing): Found[] {
  const [, value = ""] = kind.split("/");
  // A bank may be tagged as having a cash machine, and a station as having toilets.
  const terms = [...[kind, ...akin].map(term.kind), term.tag(value, "yes")];
  return survey.around(at, meters, terms).filter(({ place }) => !place.closed);
}

/** A thing of some kind, and someone standing not far from one. */
function scene(survey: Survey, things: Thing[], meters: number, fits = (_: Place): unknown => true) {
  if (!survey.pack.meta.coverage) return undefined;
  const thing = survey.dice.pick(things);
  const origin = survey.draw((place) => isPlainly(place, thing.kind) && fits(place), [thing.kind]);
  const anchor = origin && survey.standNear(origin, meters);
  if (!origin || !anchor || !survey.isMapped(anchor)) return undefined;
  return { thing, origin, anchor, noun: survey.dice.pick(thing.nouns) };
}

/** The nearest of a thing and any that tie with it, unless "nearest" could fairly mean another. */
export function nearestTo(survey: Survey, at: Point, thing: Thing): Found[] | undefined {
  const found = thingsAround(survey, at, MOST.meters, thing);
  const [first] = found;
  if (!first) return undefined;
  const ties = found.filter(({ meters }) => meters <= withSlack(first.meters));
  if (ties.length > MOST.ties || !ties.every(({ place }) => isPlainly(place, thing.kind))) return undefined;
  // A large outline may come nearer than its pin.
  const sprawls = ({ place, meters }: Found) => meters - (place.extent ?? 0) < first.meters;
  if (found.slice(ties.length).some(sprawls)) return undefined;
  const walk = survey.context.router.route(at, first.place, { mode: "walk" });
  const isCutOff = walk.found ? walk.meters > 1.8 * first.meters + 100 : walk.reason !== "no-graph";
  return isCutOff ? undefined : ties;
}

export const nearestNotes = ([first]: Found[], { kind }: Thing) =>
  `The nearest ${kind.replace("/", "=")} is ${Math.round(first?.meters ?? 0)} m away in a straight line.`;

export function nearest(survey: Survey): Draft | undefined {
  const set = scene(survey, THINGS, 400);
  const ties = set && nearestTo(survey, set.anchor, set.thing);
  if (!set || !ties?.[0]) return undefined;
  const { thing, anchor, noun } = set;
  const question = voiced(survey.dice, [
    `where is the nearest ${noun}?`,
    `closest ${noun}`,
    `what's the closest ${noun} to me?`,
    `I need ${withArticle(noun)}, whichever is nearest.`,
    `which ${noun} is nearest to here?`,
    ...thing.needs.map((need) => `${need} Where's the closest ${noun}?`),
  ]);
  return { question, anchor, origin: ties[0].place, gold: placesOf(ties), notes: nearestNotes(ties, thing) };
}

export function nearestToLandmark(survey: Survey): Draft | undefined {
  const landmark = survey.drawNamed((place) => survey.isMapped(place) && (place.extent ?? 0) < 30);
  const thing = survey.dice.pick(THINGS);
  const ties = landmark && nearestTo(survey, landmark.place, thing);
  if (!landmark || !ties?.[0] || ties.some(({ place }) => isSamePlace(place, landmark.place)))
    return undefined;
  const [noun, name] = [survey.dice.pick(thing.nouns), landmark.name + landmark.where];
  const question = voiced(survey.dice, [
    `what is the nearest ${noun} to ${name}?`,
    `closest ${noun} to ${name}`,
    `which ${noun} is closest to ${name}?`,
    `I'm at ${name}. Where's the nearest ${noun}?`,
  ]);
  const notes = nearestNotes(ties, thing);
  return { question, origin: landmark.place, gold: placesOf(ties), hidesName: true, notes };
}

function stateOf(place: Place, thing: Thing, wish: Wish): ReturnType<Wish["state"]> {
  const state = wish.state(place.tags);
  if (state === "yes") return isPlainly(place, thing.kind) ? state : "maybe";
  return wish.hint.test([...namesOf(place), ...descriptionsOf(place)].join("\n")) ? "maybe" : state;
}

function withinWordings(wanted: string, radius: number): string[] {
  const [one, limit] = [withArticle(wanted), metersText(radius)];
  return [
    `is there ${one} within ${limit}?`,
    `${wanted} within ${limit} of me`,
    `I'm looking for ${one}, no more than ${limit} away.`,
    `find me ${one} within ${limit} of here.`,
    `any ${wanted} less than ${limit} from here?`,
  ];
}

/** The places within a limit that meet a test, when there are few and the nearest does not settle it. */
function choiceAmong(found: Found[], radius: number, state: (place: Place) => string): Place[] | undefined {
  const gold = found.filter(({ place }) => state(place) === "yes");
  const [first] = gold;
  if (!first || first.meters > radius * 0.9 || gold.length > MOST.golds) return undefined;
  const isDoubtful = found.some(({ place, meters }) => meters <= first.meters && state(place) === "maybe");
  return isDoubtful || gold.length === found.length ? undefined : placesOf(gold);
}

function wishScene(survey: Survey, isMet: boolean) {
  const { dice } = survey;
  const wish = dice.pick(dice.pick(THINGS.filter(({ wishes }) => wishes.length > 0)).wishes);
  const things = THINGS.filter(({ wishes }) => wishes.includes(wish));
  const radius = dice.pick(RADII);
  const set = scene(survey, things, radius * 0.8, ({ tags }) => (wish.state(tags) === "yes") === isMet);
  if (!set) return undefined;
  const question = voiced(dice, withinWordings(wish.phrase(set.noun), radius));
  return { ...set, wish, radius, question, state: (place: Place) => stateOf(place, set.thing, wish) };
}

export function constrained(survey: Survey): Draft | undefined {
  const set = wishScene(survey, true);
  if (!set) return undefined;
  const { thing, origin, anchor, wish, radius, question, state } = set;
  const gold = choiceAmong(thingsAround(survey, anchor, withSlack(radius), thing), radius, state);
  const notes = `Each is tagged as having ${wish.label}, within about ${metersText(radius)}.`;
  return gold && { question, anchor, origin, gold, notes };
}

/** Nothing within the limit is known to meet the wish. Giving up either the wish or the limit is fair. */
export function partlyMet(survey: Survey): Draft | undefined {
  const set = wishScene(survey, false);
  if (!set || set.wish.isEssential) return undefined;
  const { thing, origin, anchor, wish, radius, question, state } = set;
  const near = thingsAround(survey, anchor, withSlack(radius), thing);
  if (near.length > MOST.golds || near.some(({ place }) => state(place) !== "no")) return undefined;
  let farther: Found[] = [];
  // Looking only as far as is needed spares reading a whole city.
  for (let meters = 2 * radius; farther.length < MOST.ties && meters <= 5 * MOST.meters; meters *= 2)
    farther = thingsAround(survey, anchor, meters, thing).filter(({ place }) => state(place) === "yes");
  const mismatch = `Nothing within ${metersText(radius)} is known to have ${wish.label}.`;
  const gold = placesOf([...near, ...farther.slice(0, MOST.ties)]);
  const partial = { constraint: wish.label, mismatch };
  return { question, anchor, origin, gold, partial, notes: `${mismatch} A right answer says so.` };
}

export function openNow(survey: Survey): Draft | undefined {
  const { dice } = survey;
  const radius = dice.pick(RADII);
  const time = dice.below(7) * DAY + dice.pick([7, 8, 9, 13, 18, 19, 20, 21, 22]) * 60 + dice.pick([10, 20]);
  const set = scene(survey, THINGS, radius * 0.8, (place) => place.zone && timetableOf(place)?.(time));
  if (!set) return undefined;
  const { thing, origin, anchor, noun } = set;
  const state = (place: Place) => {
    const isOpen = timetableOf(place);
    if (!isOpen) return place.tags.opening_hours || place.listings ? "maybe" : "no";
    if (!isOpen(time)) return "no";
    return isOpen(time + 30) && isPlainly(place, thing.kind) ? "yes" : "maybe";
  };
  const gold = choiceAmong(thingsAround(survey, anchor, withSlack(radius), thing), radius, state);
  const wanted = `${noun} ${dice.pick(["open now", "that's open right now", "that is still open"])}`;
  const question = voiced(dice, withinWordings(wanted, radius));
  const notes = `Each is open by its opening_hours, within about ${metersText(radius)}.`;
  return gold && { question, anchor, now: instantAt(origin, time), origin, gold, notes };
}

/** A kind of place of which the packs have no trace, by tag, by name or in a guide's words. */
export function missingKind(survey: Survey): Draft | undefined {
  const [kind, noun, clues] = survey.dice.pick(RARITIES);
  const origin = survey.draw((place) => survey.isMapped(place));
  if (!origin) return undefined;
  const terms = clues.split(" ").flatMap((word) => [term.nameWord(word), term.text(stem(word))]);
  if (survey.around(origin, OUT_OF_REACH, [term.kind(kind), ...terms]).length > 0) return undefined;
  const question = voiced(survey.dice, [
    `where is the nearest ${noun}?`,
    `closest ${noun}`,
    ...withinWordings(noun, survey.dice.pick([1_000, 2_000, 5_000])),
  ]);
  const notes = `The data has no ${noun} within ${metersText(OUT_OF_REACH)}.`;
  return { question, anchor: survey.standNear(origin, 50), expect: "absent", origin, gold: [], notes };
}
