import { addTo } from "../../../base/collections.ts";
import type { Lexicon } from "../../../model/lexicon.ts";
import { isDirection, spellingsOf } from "../../../search/street-words.ts";
import { isStopWord, stem, type Token, tokenize } from "../../../text/words.ts";
import { after, before, type Claim, type Sentence, wordSet } from "../claim.ts";
import type { Evidence, Passage } from "../evidence.ts";
import { likenessTo } from "../likeness.ts";
import { stanceAt } from "../stance.ts";

/** Capitalised this often inside sentences, a word is a name even where it opens one. */
const PROPER = 0.7;
const ORDINARY = 0.35;
/** How many other words may stand among a name's words in the evidence. */
const SLACK = 4;
const ABBREVIATES = 0.6;

const NOT_NAMES = wordSet("i id im ill ive ok am pm json tv wifi wi fi osm openstreetmap godwit");
/** Summing up a list of cities by their continent adds no specific. */
const CONTINENT = /^(?:europe(?:an)?|asian?|african?|middle east(?:ern)?)$/;
const ASKED_AFTER = /\bwhether\b|\b(?:information|details|anything) (?:on|about) (?:\w+ )?$/;
const OPENS_A_SENTENCE = /(?:^|[:.!?]\s|["“‘(*•])[^\p{L}\p{N}░]*$/u;
const SURROUNDINGS =
  /\b(?:in|near|around|from|to|outside|(?:north|south|east|west|cent(?:re|er)|heart) of) (?:the |central |downtown )?(?:\p{Lu}[^,.]*, |░+, )*$/u;
const PREDICATE = /\b(?:by|is|was|are|were|called|named|after|as) (?:the |an? )?$/;

const keyOf = (word: string) => stem(word.replace(/(?<=..)s$/, ""));

/** Where each word stands. Passages are far apart, except that a record's fields follow one another. */
function positionsOf(passages: Passage[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  let at = 0;
  for (const passage of passages) {
    for (const word of passage.words) addTo(positions, keyOf(word), at++);
    if (!passage.key) at += SLACK;
  }
  return positions;
}

function codesOf(passages: Passage[]): string[] {
  return [...new Set(passages.flatMap(({ text }) => text.match(/\b[A-Z]{2,5}\b/g) ?? []))].map((code) =>
    code.toLowerCase(),
  );
}

function initialsOf(passages: Passage[]): string {
  return passages
    .map(({ text }) => text.match(/\b\p{Lu}/gu)?.join("") ?? "")
    .join(" ")
    .toLowerCase();
}

/** "California" for CA, "New York" for NY, and the other way round. */
function isAbbreviated(name: string[], evidence: Evidence, lexicon: Lexicon): boolean {
  const [first = ""] = name;
  const codes = evidence.derived(codesOf);
  if (name.length > 1) return codes.includes(name.map((word) => word[0]).join(""));
  if (codes.some((code) => code[0] === first[0] && likenessTo(first, lexicon)(code) >= ABBREVIATES))
    return true;
  return first.length > 1 && first.length <= 4 && evidence.derived(initialsOf).includes(first);
}

function standsIn(name: string[], evidence: Evidence, lexicon: Lexicon): boolean {
  const positions = evidence.derived(positionsOf);
  const placesOf = (word: string) =>
    spellingsOf(word).flatMap((spelling) => positions.get(keyOf(spelling)) ?? []);
  if (positions.has(keyOf(name.join("")))) return true;
  const [rarest = [], ...others] = name.map(placesOf).sort((a, b) => a.length - b.length);
  const reach = name.length + SLACK;
  const together = rarest
    .slice(0, 200)
    .some((at) => others.every((places) => places.some((other) => Math.abs(other - at) < reach)));
  return together || isAbbreviated(name, evidence, lexicon);
}

function isNameWord({ word, start, end }: Token, { text, rest, lexicon }: Sentence): boolean {
  const written = rest.slice(start, end);
  if (!/^[\p{Lu}\p{Lo}]/u.test(written) || NOT_NAMES.has(word) || isStopWord(word) || word.length < 2)
    return false;
  if (!OPENS_A_SENTENCE.test(before(text, start, 12))) return true;
  const entry = lexicon.entry(word) ?? lexicon.entry(word.replace(/s$/, ""));
  return entry
    ? entry.capitalised >= PROPER
    : !/(?:ly|ing|ed|ers?|ions?|ity|ness|ive|able|al|ize|ate|nt)$/.test(word);
}

/** Runs of capitalised words. */
function namesIn(sentence: Sentence): Token[][] {
  const runs: Token[][] = [];
  for (const token of tokenize(sentence.rest).filter((each) => isNameWord(each, sentence))) {
    const last = runs.at(-1)?.at(-1);
    if (last && /^[ -]?$/.test(sentence.rest.slice(last.end, token.start))) runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs;
}

/** Proper names. A name's words must stand together, so two names cannot be spliced into a third. */
export function nameClaims(sentence: Sentence): Claim[] {
  const { text, lexicon } = sentence;
  return namesIn(sentence).flatMap((tokens): Claim[] => {
    const span = { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
    const name = tokens.map(({ word }) => word);
    const isOrdinary = name.every((word) => lexicon.properness(word) < ORDINARY);
    const isHeading =
      /^[^.!?]{0,60}:|^\W*$/.test(after(text, span.end, 62)) && !/\b[a-z]{4}/.test(text.slice(0, span.start));
    if ((isOrdinary && (isHeading || name.length === 1)) || name.every(isDirection)) return [];
    const lead = before(text, span.start, 80);
    if (CONTINENT.test(name.join(" ")) || (ASKED_AFTER.test(lead) && stanceAt(text, span) === "unknown"))
      return [];
    const isAsserted = PREDICATE.test(lead) && stanceAt(text, span) === "yes";
    return [
      {
        ...span,
        kind: "name",
        holds: (evidence) => standsIn(name, evidence, lexicon),
        locates: !isAsserted,
        ambient: SURROUNDINGS.test(lead),
        repeatable: !isAsserted,
      },
    ];
  });
}
