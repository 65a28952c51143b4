import { kindPhrase } from "../../kinds/catalog.ts";
import type { Area, Excerpt, Page } from "../../pack/records.ts";
import { type Word, wordsOutside } from "../../search/question/words.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { findInProse } from "../../search/read/prose.ts";
import { findTopic, GETTING_THERE } from "../../search/read/topics.ts";
import { placeOfArea } from "../../search/resolve.ts";
import { type Mention, mainMention } from "../../search/where/mentions.ts";
import { pagesOver, townAt } from "../../search/where/surrounding.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { sentences } from "../../text/sentences.ts";
import type { Ledger } from "../ledger.ts";
import type { Reply, Turn } from "../reply.ts";
import { clipped, paragraph, quoted } from "../wording/phrases.ts";
import { citePlace, offsetFromAsker, withCommas } from "../wording/places.ts";
import { areaLabel, clarifyArea, soleMapCenter } from "./whereabouts.ts";

// Answers questions about a town rather than a place in it.

const QUOTE_ROOM = 270;
/** Words that ask about a town in general. */
const GENERAL =
  /^(?:tell|like|know|info|information|guide|overview|town|city|village|island|show|map|visit|worth|famous|known|located)$/;

/** A sentence and as many of those after it as fit. */
export function quoteFrom(excerpt: Excerpt, sentence: string, room: number, ledger: Ledger): string {
  const start = excerpt.text.indexOf(sentence);
  let end = start + clipped(sentence, room).length;
  const isCut = end < start + sentence.length;
  for (const next of isCut ? [] : sentences(excerpt.text.slice(end))) {
    const nextEnd = excerpt.text.indexOf(next, end) + next.length;
    if (nextEnd - start > room || excerpt.text.slice(end, nextEnd).includes("\n")) break;
    end = nextEnd;
  }
  const words = excerpt.text.slice(start, end);
  return `${quoted(isCut ? `${words}…` : words)} (${ledger.excerpt(excerpt, words)}`;
}

function areaAskedAbout(mention: Mention | undefined, turn: Turn): Area | undefined {
  if (mention) return mention.senses[0]?.area;
  const point = turn.request.anchor ?? soleMapCenter(turn);
  const { library } = turn.context;
  return point && (townAt(point, library, (area) => !!area.page) ?? townAt(point, library));
}

function overview(area: Area, { request, context, ledger }: Turn): Reply {
  const place = placeOfArea(area);
  const [lead] = area.page
    ? context.library.passagesOf(area.page).filter(({ text }) => text.includes(area.name) && text.length > 60)
    : [];
  const offset = offsetFromAsker(place, request.anchor, ledger);
  const outer = area.within?.length ? `in ${escapeMarkup(area.within.slice(-2).join(", "))}` : "";
  const handle = ledger.computed(
    "Gazetteer (GeoNames, CC BY 4.0, OpenStreetMap and guide titles)",
    withCommas(area.name, ...(area.within ?? [])),
  );
  const what = `[${escapeMarkup(area.name)}](${handle}) is ${withCommas(`${kindPhrase(`place/${area.kind}`)} ${outer}`.trim(), offset)}.`;
  const quote = lead && `${quoteFrom(lead, sentences(lead.text)[0] ?? "", QUOTE_ROOM - 40, ledger)}).`;
  return { status: "answered", text: paragraph(what, quote), places: [place] };
}

/**
 * Answers from the prose of a town's article, then its region's and its country's.
 * "plainly" takes only questions that are plainly about a town; "failing a place" takes any that prose matches closely.
 */
export function answerFromProse(
  top: Candidate | undefined,
  turn: Turn,
  when: "plainly" | "failing a place",
): Reply | undefined {
  const { request, context, ledger } = turn;
  const { cues, fact, kinds, mentions } = request;
  const mention =
    mainMention(mentions) ??
    mentions.find(({ words, senses }) => words.length === request.words.length && senses[0]?.covered);
  const areas = mentions.filter((other) => other === mention || other.chance > 0.3);
  const focus = wordsOutside(request.words, [...areas, ...cues.here, ...cues.locate]).filter(
    (word) => word.weight > 0,
  );
  const topicWords = findTopic(request.text)?.asked.exec(request.text)?.[0].toLowerCase() ?? "";
  const isOwn = (word: Word) =>
    focus.includes(word) &&
    !kinds.some(({ start }) => start === word.start) &&
    (word.capital || !topicWords.includes(word.word));
  const namesPlace = !!top && isNamed(top) && top.name.words.some(isOwn);
  const asksNothingElse =
    !!mention &&
    wordsOutside(focus, fact?.kind === "directions" ? [fact] : []).every((word) => GENERAL.test(word.plain));
  const topic =
    findTopic(request.text) ?? (asksNothingElse && fact?.kind === "directions" ? GETTING_THERE : undefined);
  const seeksPlace =
    cues.identify.length > 0 || (kinds.some(({ strength }) => strength > 0.9) && cues.recommend.length > 0);
  if (namesPlace || (seeksPlace && !asksNothingElse)) return undefined;
  const isOpenQuestion = focus.length > 0 && !focus.some((word) => word.capital) && cues.locate.length === 0;
  if (!topic && !asksNothingElse && (when === "plainly" || !isOpenQuestion)) return undefined;
  if (topic && when === "plainly" && focus.length > 7) return undefined;

  const area = areaAskedAbout(mention, turn);
  if (!area) return undefined;
  const question = clarifyArea(mention, turn);
  if (asksNothingElse && !topic) return question ?? overview(area, turn);
  const pages = pagesOver(area, context.library);
  const isOwnPage = ({ url }: Page, i: number) => url === area.page || (area.kind === "district" && i < 2);
  const match = findInProse(topic?.local ? pages.filter(isOwnPage) : pages, focus, topic, context);
  // An airport's own listing may say what the prose does not.
  if (
    !match &&
    (!topic || (top?.features.kindFits ?? 0) > 0.9 || (topic.local && top?.place.tags.population))
  )
    return undefined;
  if (question) return question;
  const town = placeOfArea(area);
  if (!match) {
    ledger.computed("Searched in the installed packs", areaLabel(area));
    return {
      status: "unknown",
      text: `My guides do not answer that for ${areaLabel(area)}.`,
      places: [town],
    };
  }
  const title = escapeMarkup(match.page.title);
  ledger.computed("Article", match.page.title);
  const named =
    top && (top.features.kindFits ?? 0) > 0.9 && top.place.listings?.length ? top.place : undefined;
  if (named) citePlace(named, ledger);
  const sure = !!topic && (match.inSection ? match.share > 0.3 || focus.length < 3 : match.share > 0.9);
  return {
    status: sure ? "answered" : "partial",
    text: paragraph(
      `${quoteFrom(match.passage, match.sentence, QUOTE_ROOM, ledger)} on ${title}).`,
      !sure && "That is the closest my guides come to your question.",
    ),
    places: [named ?? town],
  };
}
