import type { Lexicon } from "../../../model/lexicon.ts";
import { isStreetType, spellingsOf } from "../../../search/street-words.ts";
import { words } from "../../../text/words.ts";
import { after, before, type Claim, type Sentence } from "../claim.ts";
import type { Evidence, Passage } from "../evidence.ts";
import { likenessTo } from "../likeness.ts";
import type { Quantity } from "../read/quantities.ts";
import { stanceAt } from "../stance.ts";

/** How far rounding may move a figure, as a share of it. */
const ROUNDING = { plain: 0.05, about: 0.2 };
/** How far a figure may lie beyond "over" or "under". */
const BOUND_REACH = 1.5;
const SAME_NOUN = 0.55;

/** A text that counts its own items or its sources says nothing of a place. */
const OWN_ITEMS =
  /^(?:options?|choices?|ways?|things?|reasons?|methods?|points?|passages?|sources?|pages?|match(?:es)?|wishes|reviewers?|customers?|patrons?|others?|more|main|different)$/;
const NUMBERING =
  /\b(?:passages?|sources?|steps?|options?|methods?|reviews?|reviewer|results?|paragraphs?) #?(?:\d+,? (?:and |& )?)*$|^\W*$/i;

const inBaseUnit = ({ unit }: Quantity, value: number) => value * (unit?.factor ?? 1) + (unit?.offset ?? 0);

function isNear(claim: Quantity, found: Quantity): boolean {
  const isMeasure = claim.unit !== undefined && claim.unit.dimension !== "money";
  const said = claim.values[0] ?? 0;
  if (claim.unit?.unscaled || found.unit?.unscaled) return found.values.includes(said);
  return found.values.some((value) => {
    if (
      claim.values.includes(value) &&
      (!claim.unit || !found.unit || claim.unit.factor === found.unit.factor)
    )
      return true;
    const actual = (inBaseUnit(found, value) - (claim.unit?.offset ?? 0)) / (claim.unit?.factor ?? 1);
    const error = Math.abs(actual - said);
    if (error < 1e-9) return true;
    if (claim.bound === "over") return actual > said && actual <= said * BOUND_REACH;
    if (claim.bound === "under") return actual < said && actual * BOUND_REACH >= said;
    if (claim.bound !== "about" && !isMeasure) return false;
    const isConverted = claim.unit?.factor !== found.unit?.factor;
    const share = claim.bound ? ROUNDING.about : ROUNDING.plain;
    if (isConverted && error <= actual * (claim.bound ? ROUNDING.plain : 0.01)) return true;
    return error <= claim.step / 2 + 1e-9 && error <= Math.abs(actual) * share;
  });
}

function measuresAlike(claim: Quantity, found: Quantity): boolean {
  if (claim.unit?.dimension !== found.unit?.dimension) return false;
  const [said, known] = [claim.unit?.currencies, found.unit?.currencies];
  if (said && known && !said.some((code) => known.includes(code))) return false;
  if (claim.bearing && found.bearing && !found.bearing.includes(claim.bearing)) return false;
  return !claim.axis || !found.axis || claim.axis === found.axis;
}

function countsAlike(claim: Quantity, found: Quantity, passage: Passage, lexicon: Lexicon): boolean {
  if (found.unit) return false;
  // What follows an age limit is a verb, not the thing counted: "under 18 stay free".
  if (claim.bound === "under" && found.bound === "under") return true;
  const isValue = passage.key !== "" && found.end - found.start === passage.text.length;
  if (claim.nouns.length === 0) return !passage.piece.isTally;
  if (found.nouns.length === 0 && !isValue) return true;
  const about = isValue ? passage.words : found.nouns;
  return claim.nouns
    .map((noun) => likenessTo(noun, lexicon))
    .some((likeness) => about.some((word) => likeness(word) >= SAME_NOUN));
}

const isYear = ({ values: [value = 0], unit, start, end, spelled }: Quantity) =>
  !unit && !spelled && end - start === 4 && value >= 1000 && value <= 2100;

function quantitiesOf(passages: Passage[]): { found: Quantity; passage: Passage }[] {
  return passages.flatMap((passage) => passage.specifics.quantities.map((found) => ({ found, passage })));
}

function yearsOf(passages: Passage[]): number[] {
  return passages.flatMap(({ specifics: { dates, quantities } }) => [
    ...dates.flatMap(({ year }) => year ?? []),
    ...quantities.filter(isYear).flatMap(({ values }) => values),
  ]);
}

/** The first and last year that a figure stands for: 1887, the 1880s, the 19th century. */
function yearsMeant(claim: Quantity, text: string): [number, number] | undefined {
  const [value = 0] = claim.values;
  if (claim.ordinal && claim.nouns[0]?.startsWith("centur")) return [value * 100 - 100, value * 100];
  if (!isYear(claim)) return undefined;
  return /^['’]?s\b/.test(after(text, claim.end))
    ? [value, value + Math.min(claim.step, 100) - 1]
    : [value, value];
}

function figureClaim(claim: Quantity, { text, lexicon }: Sentence): Claim {
  const years = yearsMeant(claim, text);
  const holds = (evidence: Evidence) =>
    (years !== undefined && evidence.derived(yearsOf).some((year) => year >= years[0] && year <= years[1])) ||
    evidence
      .derived(quantitiesOf)
      .some(
        ({ found, passage }) =>
          isNear(claim, found) &&
          (claim.unit ? measuresAlike(claim, found) : countsAlike(claim, found, passage, lexicon)),
      );
  const stance = stanceAt(text, claim);
  const isPrice = claim.unit?.dimension === "money";
  const isLimit =
    claim.bound === "under" && claim.unit?.dimension === "length" && claim.axis === "horizontal";
  const isParty = !claim.unit && !years && /\bfor $/.test(before(text, claim.start));
  return {
    start: claim.start,
    end: claim.end,
    kind: isPrice ? "price" : years ? "date" : "figure",
    holds,
    locates: claim.axis === "horizontal",
    repeatable: stance === "no" || stance === "unknown" || isLimit || isParty,
  };
}

const STREET_AFTER =
  /^[A-Za-z]?,?((?: (?:\p{Lu}[\p{L}'’-]*\.?|\d+(?:st|nd|rd|th)|de|la|del|da|do|di)){1,5})/u;
const STREET_BEFORE = /((?:(?:\p{Lu}[\p{L}'’-]*\.?|de|la|del|das?|dos?|di) ){1,5})$/u;
const JOINED_TYPE = /..(?:strasse|gasse|platz|weg|allee|straat|gracht|gatan|gade|katu|tie)$/;

/** A house number counts only beside the name of its own street. */
function addressClaim(claim: Quantity, text: string): Claim | undefined {
  if (claim.unit || claim.spelled || claim.ordinal) return undefined;
  const isStreet = (name = "") =>
    words(name).some((word) => (word.length > 1 && isStreetType(word)) || JOINED_TYPE.test(word));
  const [following, name] = STREET_AFTER.exec(after(text, claim.end, 60)) ?? [];
  const leading = STREET_BEFORE.exec(before(text, claim.start, 60))?.[1];
  const street = isStreet(name) ? name : isStreet(leading) ? leading : undefined;
  if (!street) return undefined;
  const [number] = words(/^[\d.,]*\d[A-Za-z]?/.exec(after(text, claim.start))?.[0] ?? "");
  const proper = words(street).filter((word) => !isStreetType(word) && word.length > 2);
  const hasStreet = (passage: Passage) =>
    proper.length === 0 ||
    proper.some((word) => spellingsOf(word).some((spelling) => passage.words.includes(spelling)));
  const holds = ({ passages }: Evidence) =>
    passages.some(
      (passage) =>
        passage.words.includes(number ?? "") &&
        (hasStreet(passage) ||
          (/house|street|addr/.test(passage.key) && passages.some((other) => other.key && hasStreet(other)))),
    );
  const span =
    street === name
      ? { start: claim.start, end: claim.end + (following?.replace(/\.$/, "").length ?? 0) }
      : { start: claim.start - street.length, end: claim.end };
  return { ...span, kind: "address", holds, locates: true, repeatable: true };
}

function isNoClaim(claim: Quantity, text: string): boolean {
  if (claim.unit) return false;
  const [value = 0] = claim.values;
  if (claim.spelled)
    return value < 2 || claim.nouns.length === 0 || claim.nouns.some((noun) => OWN_ITEMS.test(noun));
  const lead = before(text, claim.start);
  if (value > 30 || !NUMBERING.test(lead)) return false;
  return /\w/.test(lead) || /^[.):](?:\s|$)/.test(after(text, claim.end));
}

/** Prices, measures, counts, years and house numbers. */
export function figureClaims(quantities: Quantity[], sentence: Sentence): Claim[] {
  return quantities
    .filter((quantity) => !isNoClaim(quantity, sentence.text))
    .map((quantity) => addressClaim(quantity, sentence.text) ?? figureClaim(quantity, sentence));
}
