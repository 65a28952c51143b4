import type { Lexicon } from "../../../model/lexicon.ts";
import { parseName } from "../../../pack/same-name.ts";
import { words } from "../../../text/words.ts";
import type { Run } from "./name-runs.ts";
import { typeOfNoun } from "./nouns.ts";

// Tells the names of places from those of people, events and dishes, by their own words and those around them.

/** What a name was taken for. */
export interface Spotted {
  type: string;
  /** The word for what it is, when the sentence gives one and the name does not. */
  noun?: string;
}

const NOT_A_PLACE =
  /\b(?:festival|marathon|airways|airlines|act|war|battle|siege|treaty|day|week|company|corporation|inc|ltd|party|cup|award|prize|council|authority|committee|commission|association|department|ministry|league|games|championship|empire|republic|kingdom|dynasty|army|line|tour|pass|card|project|plan|era|times|journal|magazine|fc|ocean|sea|google|airbnb|uber|church of england|catholic church|orthodox church|house of|school of|high school)\b|^(?:mr|mrs|dr|sir|lord|lady|duke|earl|president|general|emperor|pope)\b/;
const COMPARED =
  /\b(?:like|unlike|than|resembl\w+|similar to|compared? (?:to|with)|remind\w* \w+ of|replica of|copy of|inspired by|modell?ed (?:on|after)|named (?:after|for)|version of|answer to|nicknamed|dubbed) (?:the |a |an )?["“]?(?:\S+['’]s )?$/i;
const ARRIVED =
  /\b(?:visit(?:ed|ing)?(?: to)?|reach(?:ed)?|explor(?:e|ed|ing)|climb(?:ed)?(?: up)?|(?:head|walk|hike|went|go|drove|way|trip|stop)\w* (?:\w+ )?(?:to|onto|at)|onto|at|in|try|recommend|place is|stop was) (?:the )?$/i;
const CALLED = /\b(?:called|named|known as),? (?:\w+, )?(?:the )?["“]?$/i;
const APPOSED = /[,:] (?:the )?$/i;
const DESCRIBED =
  /^(?:,| is| was|, which is| [–—-]) (?:an?|the|one of the|another) ((?:[\p{L}-]+,? ?){1,6})/u;
const INDEFINITE = /\b(?:an?|another|one|this|some) (?=((?:[\p{L}-]+ ?){1,5}))/giu;
const ENDS_PHRASE =
  /^(?:of|in|on|at|to|for|with|from|that|which|who|and|by|near|nearby|where|is|was|called|the)$/;
/** A word as rare as this, or one that is nearly always capitalised, is no ordinary word. */
const RARE = 9;

/** The last word for a place in the noun phrase that opens some text. */
function nounIn(phrase: string | undefined): string | undefined {
  const all = words(phrase ?? "");
  const end = all.findIndex((word) => ENDS_PHRASE.test(word));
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
  if (adjoining && !before.endsWith("of ") && nounIn(adjoining)) return nounIn(adjoining);
  // "A small bar nearby, Cascata, …", but not the second name of a list.
  if (!APPOSED.test(before) || !/^[,.!;]/.test(after) || /\p{Lu}\S*, (?:the )?$/u.test(before))
    return undefined;
  return Array.from(before.matchAll(INDEFINITE), ([, phrase]) => nounIn(phrase)).findLast(Boolean);
}

/**
 * Whether a name that is no town's is a place's. In a personal account, whatever its writer went to is a place;
 * an encyclopedia names too much else for that.
 */
export function spotPlace(run: Run, isPersonal: boolean, lexicon: Lexicon): Spotted | undefined {
  const all = words(run.name);
  if (NOT_A_PLACE.test(all.join(" ")) || COMPARED.test(run.before) || /^['’]s\b/.test(run.after))
    return undefined;
  const head = all[all.indexOf("of") - 1];
  const own = [head, all.at(-1), all[0]].flatMap((word) => typeOfNoun(word ?? "") ?? []);
  if (own.length > 0 && all.length > 1) return { type: own.find((type) => type !== "see") ?? "see" };
  if (own.length > 0) return undefined;
  const noun = nounAround(run, isPersonal);
  if (noun) return { type: typeOfNoun(noun) as string, noun };
  const isJoined = all.length === 1 && parseName(run.name).sorts.some(typeOfNoun);
  const isRare = all.some((word) => lexicon.rarity(word) >= RARE && lexicon.properness(word) > 0.8);
  const isModifier = /^ \p{Ll}/u.test(run.after) && all.length === 1 && /(?:an|ish|ese|ic)$/.test(run.name);
  return isJoined || (isPersonal && isRare && !isModifier && ARRIVED.test(run.before))
    ? { type: "see" }
    : undefined;
}
