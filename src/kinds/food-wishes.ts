import { unique } from "../base/collections.ts";
import { namesOf } from "../pack/names.ts";
import type { Place } from "../pack/records.ts";
import { tagValues, term } from "../pack/terms.ts";
import { contentStems, words as foldedWords } from "../text/words.ts";
import {
  byGuide,
  byTag,
  type Condition,
  listOf,
  type Mention,
  UNKNOWN,
  type WishCheck,
} from "./condition.ts";
import { CUISINE_WORDS, CUISINES, type Cuisine, cuisineOfValue, EATERIES, valuesWithin } from "./cuisines.ts";
import { runsOf, type Word, wordsAfter, wordsBefore } from "./wording.ts";

const SERVES_FOOD =
  /^(?:amenity\/(?:restaurant|fast_food|cafe|food_court|pub|bar|biergarten|ice_cream)|shop\/(?:bakery|deli))/;
/** Values that leave open what is on the menu. */
const VAGUE =
  /^(?:regional|local|international|fusion|fine_dining|bistro|diner|buffet|grill|pub|breakfast|brunch|vegan|vegetarian)$/;
const FOOD_NOUN =
  "foods?|cuisine|restaurants?|dish(?:es)?|cooking|meals?|kitchen|menu|fare|eatery|eateries|takeaway|takeout|lunch|dinner|breakfast|buffet|grill|bistro|diner|cafes?|bakery|specialit(?:y|ies)|specialt(?:y|ies)|snacks?|street food|fast food|fine dining";

const servesFood = (place: Place) => place.kinds.some((kind) => SERVES_FOOD.test(kind));
const anyOf = (phrases: string[]) => phrases.map((phrase) => phrase.replace(/[ -]/g, "[ -]?")).join("|");
const plurals = (word: string) => [word, `${word}s`, `${word}es`];

/** Terms for words met in a name or a listing, split or joined. */
function wordTerms(phrases: string[]): string[] {
  const spellings = phrases.flatMap((phrase) => [phrase, phrase.replace(/[ -]/g, "")]);
  return spellings.flatMap((phrase) => [
    ...plurals(foldedWords(phrase).at(-1) as string).map(term.nameWord),
    ...contentStems(phrase).slice(-1).map(term.text),
  ]);
}

function nameHas(place: Place, pattern: RegExp): boolean {
  return namesOf(place).some((name) => pattern.test(foldedWords(name).join(" ")));
}

function describe(values: string[]): string | undefined {
  const foods = values.flatMap((value) => CUISINES.get(value)?.food ?? []);
  return foods.length > 0 ? `serves ${listOf(foods.slice(0, 3), "and")}` : undefined;
}

function cuisineCondition({ value, food, isDish, words }: Cuisine): Condition {
  const accepted = valuesWithin(value);
  const members = [...accepted].flatMap((each) => CUISINES.get(each) ?? []);
  const allWords = isDish ? words : members.flatMap((member) => member.words);
  const inName = new RegExp(String.raw`\b(?:${anyOf(allWords)})(?:e?s)?\b`);
  // "Italian" in a listing may be its owner or its marble.
  const asFood = isDish ? "(?:e?s)?\\b" : String.raw`\b(?=(?:[ /,-]+\w+){0,2}[ -](?:${FOOD_NOUN})\b|\.?$)`;
  const inText = new RegExp(String.raw`\b(?:${anyOf(words)})${asFood}`, "i");
  const [yes, no] = [`serves ${food}`, `does not serve ${food}`];
  const check = (place: Place): WishCheck => {
    const tagged = unique(tagValues(place.tags.cuisine).map(cuisineOfValue));
    const fitting = tagged.includes(value) ? [value] : tagged.filter((each) => accepted.has(each));
    if (fitting.length > 0) return byTag(true, describe(fitting) ?? yes, "cuisine");
    const leavesOpen = (each: string) => VAGUE.test(each) || valuesWithin(each).has(value);
    const isOther = tagged.length > 0 && !tagged.some(leavesOpen);
    if (servesFood(place)) {
      const guide = byGuide(place, inText, yes, no);
      if (guide) return guide;
      if ((isDish || !isOther) && nameHas(place, inName))
        return byTag(true, `${yes}, going by its name`, "name");
    }
    if (tagged.length === 0) return UNKNOWN;
    const says = describe(tagged) ?? `is not listed as serving ${food}`;
    return { verdict: isOther ? "unmet" : "unknown", says, tags: ["cuisine"] };
  };
  const spellings = [...accepted, ...members.flatMap((member) => member.words)].flatMap((word) => {
    const tag = word.replaceAll(" ", "_");
    return [tag, tag.endsWith("s") ? tag.slice(0, -1) : `${tag}s`, word.replace(/[ _-]/g, "")];
  });
  const terms = unique([...spellings.map((each) => term.tag("cuisine", each)), ...wordTerms(allWords)]);
  return { yes, no, family: "food", hard: true, impliedKinds: EATERIES, terms, check };
}

const conditions = new Map<Cuisine, Condition>();

const FOOD_FOLLOWS = new RegExp(
  String.raw`^(?:(?:or|and|style|\w+(?:an|ese|ish)|thai|greek|french) )*(?:${FOOD_NOUN}|places?|spots?|joints?|options?)\b`,
);
/** "An Italian with a terrace": the adjective stands alone, as a noun. */
const NOTHING_FOLLOWS =
  /^(?:$|(?:or|and|but|near|nearby|nearest|within|with|without|in|at|on|around|close|for|that|which|where|open|tonight|today|now|please|here|anywhere|somewhere|not|no|under|less|up|by|to|i|we|is|would|sounds|if|w|max|\d+\w*)\b)/;
const LANGUAGE_OR_PEOPLE =
  /\b(?:speaks?|speaking|spoken?|learn\w*|stud(?:y|ying)|understands?|in|into|from|say|translate\w*|am|im|are|were|is|was|hes|shes|by the|of the|on the)(?: (?:any|good|some|fluent|much|no|little|basic))*$/;
/** A barbecue is as often a public grill. */
const EATEN = /\b(?:eat\w*|crav\w+|serv\w+|get|want|some|good|best|for its|korean|texas|brazilian|style|or)$/;
const BARBECUE_DISH = new RegExp(`^(?:${FOOD_NOUN}|joints?|ribs|pork|chicken|brisket)\\b`);
const NOT_A_MEAL =
  /^(?:markets?|museums?|farms?|factory|ponds?|tanks?|ladder|pass|festival|class(?:es)?|lessons?|islands?|bay|street|road|river|beach|area|pit|site|machines?)\b/;

function isAboutFood(words: Word[], from: number, to: number, isOrigin: boolean, value: string): boolean {
  const [before, after] = [wordsBefore(words, from), wordsAfter(words, to)];
  if (!isOrigin) {
    if (NOT_A_MEAL.test(after) || /\b(?:see|watch|catch|feed|tropical|to|can (?:i|we))$/.test(before))
      return false;
    if (value === "barbecue")
      return EATEN.test(before) || BARBECUE_DISH.test(after) || words[from]?.word === "ribs";
    return (
      !/^(?:fish|sausage)$/.test(value) || !(/\b(?:buy|sells?)( \w+)?$/.test(before) || /^shop/.test(after))
    );
  }
  if (FOOD_FOLLOWS.test(after)) return true;
  if (words[from - 1]?.capitalised && !words[from]?.startsClause && words[from - 1]?.word !== "i")
    return false;
  const dish = words[to];
  if (dish && !dish.startsClause && CUISINE_WORDS.get(dish.key)?.role === "dish") return false;
  const isLanguage = /^(?:english|latin|arabic)$/.test(words[from]?.word ?? "");
  const isSea = /\bthe$/.test(before) && /^(?:mediterranean|caribbean|balkan)$/.test(value);
  const speaks = /\b(?:speaks?|spoken?|speaking)\b/.test(before);
  return NOTHING_FOLLOWS.test(after) && !LANGUAGE_OR_PEOPLE.test(before) && !isLanguage && !isSea && !speaks;
}

export function cuisineMentions(words: Word[]): Mention[] {
  const mentions: Mention[] = [];
  for (const { from, to, key } of runsOf(words)) {
    const { cuisine, role } = CUISINE_WORDS.get(key) ?? {};
    if (!cuisine || !isAboutFood(words, from, to, role === "origin", cuisine.value)) continue;
    const condition = conditions.get(cuisine) ?? cuisineCondition(cuisine);
    conditions.set(cuisine, condition);
    mentions.push({ from, to, condition });
  }
  return mentions;
}

/** `implied`: stricter diets whose food also suits this one. */
function diet(name: string, implied: string[], otherWords: string[] = []): Condition {
  const diets = [name, ...implied];
  const spoken = (each: string) => each.replace("_", "-");
  const serving = (each: string) => `serves ${spoken(each)} food`;
  const no = `does not serve ${spoken(name)} food`;
  const phrases = [...diets.map(spoken), ...otherWords];
  const mentioned = new RegExp(String.raw`(?<!non[ -]?)\b(?:${anyOf(phrases)})s?\b`, "i");
  const check = (place: Place): WishCheck => {
    for (const each of diets) {
      const key = `diet:${each}`;
      const [value] = tagValues(place.tags[key]);
      if (value === "only") return byTag(true, `serves only ${spoken(each)} food`, key);
      if (value === "yes") return byTag(true, serving(each), key);
      if (each === name && value === "no") return byTag(false, no, key);
      if (tagValues(place.tags.cuisine).includes(each)) return byTag(true, serving(each), "cuisine");
    }
    const own = `diet:${name}`;
    if (place.tags[own] === "limited") return byTag(false, `has only a little ${spoken(name)} food`, own);
    if (name === "vegan" && place.tags["diet:vegetarian"] === "no")
      return byTag(false, no, "diet:vegetarian");
    const guide = byGuide(place, mentioned, serving(name), no);
    if (guide) return guide;
    const named = servesFood(place) && nameHas(place, mentioned);
    return named ? byTag(true, `${serving(name)}, going by its name`, "name") : UNKNOWN;
  };
  const tagTerms = diets.flatMap((each) => [
    term.tag(`diet:${each}`, "yes"),
    term.tag(`diet:${each}`, "only"),
    term.tag("cuisine", each),
  ]);
  const terms = unique([...tagTerms, ...wordTerms(phrases)]);
  return { yes: serving(name), no, family: "food", hard: true, impliedKinds: EATERIES, terms, check };
}

/** Each diet, with the words that ask for it. */
export function dietPatterns(): [asked: string, condition: Condition][] {
  const avoids =
    "(?:no|without|(?:dont|doesnt|cant|cannot|do not|does not) (?:eat|have)|allergic to|intolerant to)";
  return [
    [`vegans?|plant based|${avoids} (?:any )?animal products`, diet("vegan", [], ["plant-based"])],
    [`vegetarians?|veggies?|meat ?(?:free|less)|${avoids} meat`, diet("vegetarian", ["vegan"])],
    [
      `gluten ?free|co?eliacs?|gluten (?:intoleran\\w+|allergy)|wheat free|${avoids} gluten`,
      diet("gluten_free", [], ["coeliac", "celiac"]),
    ],
    [
      `(?:lactose|dairy) ?free|lactose intoleran\\w+|${avoids} (?:dairy|lactose)`,
      diet("lactose_free", ["dairy_free", "vegan"]),
    ],
    ["hall?al", diet("halal", [])],
    ["kosher", diet("kosher", [])],
  ];
}
