import { overlaps, type Span } from "../../text/words.ts";
import type { Request } from "../question/request.ts";
import { spanOf, type Word } from "../question/words.ts";
import { isLikely } from "../where/mentions.ts";

/** Words that name what to search around, as in "near the Louvre". */
export interface LandmarkPhrase extends Span {
  words: Word[];
  /** The words that lead up to it. */
  lead: Span;
  /** It follows "at" or "in", so it may as well be a town, a time or a manner. */
  loose: boolean;
}

const BESIDE = /^(?:near|nr|beside|around|by|opposite|outside|behind)$/;
const ENDS_PHRASE =
  /^(?:that|thats|which|with|where|please|pls|thanks|for|is|are|i|im|we|but|or|within|to|on|by|called|from)$/;

/** The words from a position up to the end of a noun phrase. */
export function phraseFrom(start: number, { words, wishes, when, reach, mentions }: Request): Word[] {
  const limits = [...wishes.filter((wish) => !wish.hard), ...(when?.spans ?? []), ...(reach?.spans ?? [])];
  const phrase: Word[] = [];
  for (const word of words.slice(start)) {
    const next = words[word.index + 1];
    const placing =
      word.word === "in" && !!next && mentions.some((m) => m.chance > 0.2 && m.start === next.start);
    const ends = ENDS_PHRASE.test(word.word) || placing || limits.some((span) => overlaps(span, word));
    const isTime = when?.spans.some((span) => overlaps(span, word) && span.start < word.start);
    if ((phrase.length > 0 && word.afterBreak) || (ends && !word.capital) || isTime) break;
    phrase.push(word);
  }
  return phrase.slice(0, phrase.findLastIndex((word) => !word.stop) + 1);
}

/** How firmly a word leads up to a landmark: 2 for surely, 1 for perhaps, 0 for not at all. */
function leadStrength(word: Word, { words, reach, cues, kinds, brands }: Request): number {
  const before = words[word.index - 1];
  const isNearest = (each: Word) => cues.nearest.some((cue) => overlaps(cue, each));
  const followsKind = kinds.some((kind) => kind.strength > 0.5 && kind.end <= word.start);
  if (kinds.some((kind) => kind.strength > 0.5 && overlaps(kind, word))) return 0;
  // "From the Louvre, what's the nearest…", "when I come out of the Louvre, where's the nearest…"
  const setsOut =
    word.word === "from"
      ? !before || /^start/.test(before.word)
      : before?.word === "out" && word.word === "of";
  const isNamedNext = words.slice(word.index + 1, word.index + 3).some(({ capital }) => capital);
  const isChain = brands.some(({ start }) => start === word.end + 1);
  if (setsOut && !isChain && (isNamedNext || !before) && cues.nearest.some(({ start }) => start > word.end))
    return 2;
  if (/^(?:of|from|to)$/.test(word.word) && before) {
    if (reach?.spans.some((span) => overlaps(span, before) || overlaps(span, word))) return 2;
    if (word.word === "of") return 0;
    if (isNearest(before) || /^(?:near|close|next|closer|adjacent)$/.test(before.word)) return 2;
    const inSentence = words.slice(0, word.index).filter((each) => each.sentence === word.sentence);
    const opensNeed = kinds.some(
      (kind) => kind.start === words[word.index + 1]?.start && kind.strength < 0.9,
    );
    const isDefinite = words[word.index + 1]?.word === "the" || (words[word.index + 1]?.proper ?? 0) > 0.7;
    // "The closest place to do a wash".
    const isPurpose = /^(?:place|spot|somewhere|anywhere|way|needs?|wants?|have|has|like|trying)$/.test(
      before.word,
    );
    return ((followsKind && !isPurpose) || isDefinite) && inSentence.some(isNearest) && !opensNeed ? 2 : 0;
  }
  if (isNearest(word)) {
    // "the postbox nearest the station", "which lake is nearest the hut"
    const lead = /^(?:is|are|thats)$/.test(before?.word ?? "") ? words[word.index - 2] : before;
    const isJoined = lead && !words.slice(lead.index + 1, word.index + 1).some((each) => each.afterBreak);
    return isJoined && kinds.some((kind) => kind.strength > 0.9 && overlaps(kind, lead)) ? 2 : 0;
  }
  if (BESIDE.test(word.word)) return word.word === "near" || word.word === "nr" ? 2 : 1;
  return Number(/^(?:at|in|inside|on)$/.test(word.word));
}

/** Keywords may put the landmark first: "town hall nearest bakery". */
function nameBeforeNearest({
  words: all,
  cues,
  kinds,
  wishes,
  brands,
  mentions,
}: Request): LandmarkPhrase | undefined {
  const [lead] = cues.nearest;
  const words = all.filter(({ end }) => lead && end <= lead.start);
  const span = spanOf(words);
  const isOther = [...wishes, ...brands, ...mentions.filter(isLikely)].some((other) => overlaps(other, span));
  const isName =
    words.length <= 4 &&
    words.every(({ stop }) => !stop) &&
    words.some(({ proper, word }) => proper > 0.7 && word.length > 4);
  const kindFollows = kinds.some(({ start, strength }) => lead && start > lead.start && strength > 0.9);
  return lead && isName && kindFollows && !isOther ? { ...span, words, lead, loose: true } : undefined;
}

export function findLandmarkPhrase(request: Request): LandmarkPhrase | undefined {
  for (const strength of [2, 1]) {
    for (const lead of request.words) {
      if (leadStrength(lead, request) !== strength) continue;
      const words = phraseFrom(lead.index + 1, request);
      const [first] = words;
      if (!first || first.afterBreak || request.cues.here.some((cue) => overlaps(cue, first))) continue;
      if (words.every(({ word }) => /^\d+$/.test(word))) continue;
      if (/^(?:one|ones|place|spot|foot|bike|car)$/.test(words.map(({ word }) => word).join(" "))) continue;
      const inTown = (word: Word) =>
        word.stop || request.mentions.some((m) => m.chance > 0.3 && m.words.includes(word));
      const isName = words.some((word) => word.proper > 0.5 && !inTown(word));
      const isDefinite = /^(?:the|my|our)$/.test(first.word) && !/^(?:in|on)$/.test(lead.word);
      const opensWithTown = request.mentions.some(
        (mention) => mention.stated && mention.chance > 0.05 && overlaps(mention, spanOf(words)),
      );
      if (strength === 2 || ((isName || isDefinite) && !opensWithTown))
        return { ...spanOf(words), words, lead, loose: strength === 1 };
    }
  }
  return nameBeforeNearest(request);
}
