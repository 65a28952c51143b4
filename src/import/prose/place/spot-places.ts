import { distance, type Point } from "../../../geo/point.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import type { Place } from "../../../pack/records.ts";
import { parseName } from "../../../pack/same-name.ts";
import { type Family, familyOf } from "../../../pack/same-place.ts";
import { words } from "../../../text/words.ts";
import type { Run } from "./name-runs.ts";
import { typeOfNoun } from "./nouns.ts";

// Tells the names of places from those of people, events and dishes, by their own words and those around them.

/** What a name was taken for. */
export interface Spotted {
  type: string;
  /** The word for what it is, when the sentence gives one and the name does not. */
  noun?: string;
  /** The map's own record of it. */
  mapped?: Place;
}

const NOT_A_PLACE =
  /\b(?:festival|marathon|airways|air ?lines|act|war|battle|siege|treaty|day|week|company|corporation|inc|ltd|party|cup|award|prize|council|authority|committee|commission|association|department|ministry|league|games|championship|empire|republic|kingdom|dynasty|army|line|tour|pass|card|project|plan|era|times|journal|magazine|fc|ocean|sea|google|airbnb|uber|church of england|catholic church|orthodox church|house of|school of|high school)\b|^(?:mr|mrs|dr|sir|lord|lady|duke|earl|president|general|emperor|pope)\b|^(?:national park|natur\w+ reserve)$/;
const COMPARED =
  /\b(?:like|unlike|than|resembl\w+|similar to|compared? (?:to|with)|remind\w* \w+ of|replica of|copy of|inspired by|modell?ed (?:on|after)|named (?:after|for)|version of|answer to|nicknamed|dubbed|(?:paint|design|built|work|sculpt|written)\w* by) (?:the |a |an )?["“]?(?:\S+['’]s )?$/i;
const ARRIVED =
  /\b(?:visit(?:ed|ing)?(?: to)?|reach(?:ed)?|explor(?:e|ed|ing)|climb(?:ed)?(?: up)?|(?:head|walk|hike|went|go|drove|way|trip|stop)\w* (?:\w+ )?(?:to|onto|at)|onto|at|in|try|recommend|prefer|views? (?:from|of|over|towards?)|place is|stop was) (?:the )?$/i;
/** People take no article, so here a name of ordinary words is a place too: "you can find the Eternal Flame". */
const CAME_UPON =
  /\b(?:visit(?:ed|ing)?|reached|passed|f(?:i|ou)nd|(?:head|walk|went|go|mov)\w* (?:\w+ )?to|(?:stop|arriv)\w* at) the $/i;
const SITUATED = /^(?: \([^)]{0,60}\))?,? (?:(?:which )?is )?(?:located|situated|lies|sits|perched)\b/;
const OF_A_PERSON = /^(?:statue|monument|memorial|mausoleum|house|palace|church|cathedral|temple|shrine)$/;
const CALLED = /\b(?:called|named|known as),? (?:\w+, )?(?:the )?["“]?$/i;
const APPOSED = /[,:] (?:the )?$/i;
const DESCRIBED =
  /^(?: in \p{Lu}\S{1,30})?(?:,| is| was|, which is| [–—-]) (?:an?|the|one of the|another) ([\p{L}-]+(?:,? [\p{L}-]+){0,6})/u;
const INDEFINITE = /\b(?:an?|another|one|this|some) (?=([\p{L}-]+(?: [\p{L}-]+){0,4}))/giu;
const ENDS_PHRASE =
  /^(?:of|in|on|at|to|for|with|from|that|which|who|by|near|nearby|where|is|was|called|the)$/;
/** A word as rare as this, or one that is nearly always capitalised, is no ordinary word. */
const RARE = 9;
const IN_TOWN = 15_000;
const TYPE_OF_FAMILY: Partial<Record<Family, string>> = {
  food: "eat",
  lodging: "sleep",
  shop: "buy",
  station: "go",
  service: "other",
};
/** What the writer did at a place whose name does not say what it is. */
const TYPE_OF_DEED: [RegExp, string][] = [
  [
    /\b(?:ate|eat|eating|dined?|dinner|lunch|breakfast|brunch|coffee|meal)\b[^,.]{0,40} at (?:the )?$/i,
    "eat",
  ],
  [/\b(?:drinks?|drank|beers?|cocktails?|pints?)\b[^,.]{0,40} at (?:the )?$/i, "drink"],
  [/\b(?:stay\w*|slept|checked in|room)\b[^,.]{0,40} at (?:the )?$/i, "sleep"],
];

/** The last word for a place in the noun phrase that opens some text. */
function nounIn(phrase: string | undefined): string | undefined {
  const all = words(phrase ?? "");
  // "And" joins adjectives until a noun has come.
  const end = all.findIndex(
    (word, at) => ENDS_PHRASE.test(word) || (word === "and" && all.slice(0, at).some(typeOfNoun)),
  );
  return (end < 0 ? all : all.slice(0, end))
    .map((word) => (typeOfNoun(word) ? word : word.replace(/s$/, "")))
    .findLast((word) => typeOfNoun(word) && !/^(?:place|point)$/.test(word));
}

function nounAround({ before, after }: Run, isPersonal: boolean): string | undefined {
  const described = nounIn(DESCRIBED.exec(after)?.[1]);
  const adjoining = /(?:^| )(\p{Ll}+) (?:of )?$/u.exec(before)?.[1];
  if (described) return described;
  if (CALLED.test(before)) return nounIn(words(before).slice(-7).findLast(typeOfNoun));
  if (!isPersonal) return undefined;
  // "The mall of Larcomar" names the mall, but "the beaches of Goa" does not name the beaches.
  if (
    adjoining &&
    nounIn(adjoining) === adjoining &&
    !(before.endsWith("of ") && OF_A_PERSON.test(adjoining))
  )
    return adjoining;
  // "A small bar nearby, Cascata, …", but not the second name of a list.
  if (!APPOSED.test(before) || !/^[,.!;]/.test(after) || /\p{Lu}\S*, (?:the )?$/u.test(before))
    return undefined;
  return Array.from(before.matchAll(INDEFINITE), ([, phrase]) => nounIn(phrase)).findLast(Boolean);
}

export function isRare(word: string, lexicon: Lexicon): boolean {
  return lexicon.rarity(word) >= RARE && lexicon.properness(word) > 0.8;
}

function byWords(run: Run, isPersonal: boolean, lexicon: Lexicon): Spotted | undefined {
  const all = words(run.name);
  if (NOT_A_PLACE.test(all.join(" ")) || /^['’]s\b/.test(run.after)) return undefined;
  const head = all[all.indexOf("of") - 1];
  const own = [head, all.at(-1), all[0]].flatMap((word) => typeOfNoun(word ?? "") ?? []);
  if (own.length > 0)
    return all.length > 1 ? { type: own.find((type) => type !== "see") ?? "see" } : undefined;
  const noun = nounAround(run, isPersonal);
  if (noun) return { type: typeOfNoun(noun) as string, noun };
  if (all.length === 1 && parseName(run.name).sorts.some(typeOfNoun)) return { type: "see" };
  const isUnusual = all.some((word) => isRare(word, lexicon));
  if (isUnusual && SITUATED.test(run.after)) return { type: "other" };
  if (!isPersonal) return undefined;
  const deed = TYPE_OF_DEED.find(([pattern]) => pattern.test(run.before))?.[1];
  if (deed) return { type: deed };
  const isModifier = /^ \p{Ll}/u.test(run.after) && all.length === 1 && /(?:an|ish|ese|ic)$/.test(run.name);
  // "The Macallan distillery".
  const following = /^ (\p{Ll}+)/u.exec(run.after)?.[1] ?? "";
  if (isUnusual && !isModifier && /\bthe $/i.test(run.before) && nounIn(following) === following)
    return { type: typeOfNoun(following) as string, noun: following };
  const isVisited = isUnusual
    ? !isModifier && ARRIVED.test(run.before)
    : all.length > 1 && CAME_UPON.test(run.before);
  // It could be a café as well as a sight, and must be free to join either on a map.
  return isVisited ? { type: "other" } : undefined;
}

/**
 * Whether a name that is no town's is that of a place `here`. In a personal account, whatever its writer went to is a
 * place; an encyclopedia names too much else for that.
 */
export function spotPlace(run: Run, here: Point, isPersonal: boolean, lexicon: Lexicon): Spotted | undefined {
  if (COMPARED.test(run.before)) return undefined;
  const spotted = byWords(run, isPersonal, lexicon);
  const near = (run.namesakes ?? []).filter((place) => distance(place, here) < IN_TOWN);
  const [mapped] = near;
  if (!mapped || near.length > 1) return spotted;
  const all = words(run.name);
  const isTelling = isPersonal && (all.length > 1 || all.some((word) => isRare(word, lexicon)));
  const type = TYPE_OF_FAMILY[familyOf(mapped.kinds[0] ?? "")] ?? "see";
  return (spotted || isTelling) && !mapped.tags.brand ? { type, mapped } : spotted;
}
