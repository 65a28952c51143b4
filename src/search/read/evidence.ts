import { maxBy, sumBy } from "../../base/collections.ts";
import type { Features } from "../../model/chooser.ts";
import { overlaps } from "../../text/words.ts";
import type { Context } from "../context.ts";
import type { FactKind } from "../question/facts.ts";
import type { Request } from "../question/request.ts";
import { type Word, wordsOutside } from "../question/words.ts";
import { type Candidate, isNamed } from "../rank/candidates.ts";
import { bagOf, TextMatcher } from "../rank/text-match.ts";
import { countedStems, holdsFact } from "./fact-shapes.ts";
import { type Snippet, snippetsOf } from "./snippets.ts";

/** A place as the subject of a question. */
export type Subject = Pick<Candidate, "place" | "name" | "whereWords">;

export interface Evidence {
  snippet: Snippet;
  features: Features;
  score: number;
  chance: number;
}

/** What a question asks about a place, and the place's snippets from the likeliest answer down. */
export interface Reading {
  fact: FactKind | undefined;
  /** The words left once the place, its whereabouts and the grammar of asking are taken out. */
  focus: Word[];
  evidence: Evidence[];
}

function focusOf({ name, whereWords }: Subject, request: Request): Word[] {
  const { cues, fact, when, kinds } = request;
  const named = isNamed({ name });
  // In "the Ateneum museum" the kind is part of the name.
  const [first, last] = [name.words[0]?.index ?? 0, name.words.at(-1)?.index ?? 0];
  const beside = [request.words[first - 1], request.words[last + 1]].filter((word) => word !== undefined);
  const titles = named
    ? kinds.filter((kind) => kind.strength > 0.9 && beside.some((word) => overlaps(word, kind)))
    : [];
  const cue = fact && !/^(?:person|size|cuisine)$/.test(fact.kind) ? [fact] : [];
  const explained = [...cues.locate, ...cues.here, ...(when?.spans ?? []), ...titles, ...cue];
  return wordsOutside(request.words, explained).filter(
    (word) => word.weight > 0 && !whereWords.has(word) && !(named && name.words.includes(word)),
  );
}

/** The word that says what is wanted: the first after the cue in "how many stairs", else the weightiest. */
export function headOf(focus: Word[], { fact }: Request): Word | undefined {
  const next = fact?.kind === "count" ? focus.find((word) => word.start >= fact.end) : undefined;
  return next ?? maxBy(focus, (word) => word.weight * (word.sentence === focus.at(-1)?.sentence ? 1 : 0.6));
}

function wordsOf({ about, text }: Snippet): string {
  return about ? `${about}: ${text}` : text;
}

/** A place's snippets in their sources' order, each measured against the question but not yet scored. */
export function matchSnippets(subject: Subject, request: Request, context: Context): Reading {
  const focus = focusOf(subject, request);
  const fact = request.when && request.fact?.kind !== "checkin" ? "time" : request.fact?.kind;
  const head = headOf(focus, request);
  const matcher = new TextMatcher(focus, context.lexicon);
  const nameMatcher = new TextMatcher(subject.name.words, context.lexicon);
  let previous = 0;
  const evidence = snippetsOf(subject.place).map((snippet): Evidence => {
    const bag = bagOf(wordsOf(snippet), context.lexicon);
    const match = matcher.match(bag);
    const prose = snippet.from === "listing" || snippet.from === "mention" ? snippet : undefined;
    const shaped = snippet.answers === fact || (snippet.answers !== "phone" && holdsFact(snippet.text, fact));
    const counted = fact ? countedStems(snippet.text) : undefined;
    const features: Features = {
      [snippet.from]: 1,
      exactShare: match.exactShare,
      exactWeight: Math.log1p(match.exactWeight),
      softShare: match.softShare,
      meaning: match.meaning,
      pairs: Math.min(2, match.pairs),
      head: head ? (match.each[focus.indexOf(head)] ?? 0) : 0,
      afterMatch: prose?.offset ? previous : 0,
      asksFact: Number(!!fact),
      fieldAnswers: Number(!!fact && snippet.answers === fact),
      otherField: Number(!!snippet.answers && snippet.answers !== fact),
      shaped: Number(!!fact && shaped),
      misshapen: Number(!!fact && !shaped && !/^(?:person|cuisine|directions|address)$/.test(fact)),
      countsFocus: Number(focus.some((word) => counted?.has(word.plainStem))),
      hasFigure: Number(/\d/.test(snippet.text)),
      closingFigure: Number(
        fact === "price" && /\d/.test(snippet.text) && !!prose?.excerpt.text.endsWith(snippet.text),
      ),
      newWords: Math.log1p(
        bag.sequence.length - focus.filter((word) => bag.stems.has(word.plainStem)).length,
      ),
      wayThere: Number(
        /^(?:directions|distance|duration|address)$/.test(fact ?? "") &&
          /^(?:directions|address)$/.test(snippet.answers ?? ""),
      ),
      namesPlace: nameMatcher.match(bag).exactShare,
      opens: Number(prose?.offset === 0),
      depth: Math.log1p((prose?.offset ?? 0) / 100),
      midSentence: Number(prose?.opensSentence === false),
      length: Math.log1p(snippet.text.length),
      focusWeight: Math.log1p(sumBy(focus, (word) => word.weight)),
    };
    previous = match.softShare;
    return { snippet, features, score: 0, chance: 0 };
  });
  return { fact, focus, evidence };
}

/** A postcode is no answer to anything but a question about postcodes. */
export function isRelevant({ snippet: { about, answers }, features }: Evidence): boolean {
  const { exactShare, softShare = 0, fieldAnswers, shaped, wayThere } = features;
  return (
    !about ||
    softShare > 0.45 ||
    !!(exactShare || fieldAnswers || wayThere || (shaped && answers === "directions"))
  );
}
