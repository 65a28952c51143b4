import { maxBy } from "../../base/collections.ts";
import type { Page, Passage } from "../../pack/records.ts";
import { sentences } from "../../text/sentences.ts";
import { contentStems } from "../../text/words.ts";
import type { Context } from "../context.ts";
import type { Word } from "../question/words.ts";
import { bagOf, TextMatcher } from "../rank/text-match.ts";
import type { Topic } from "./topics.ts";

export interface ProseMatch {
  page: Page;
  passage: Passage;
  sentence: string;
  /** The share of the words asked that the sentence, with its heading, holds or comes close to. */
  share: number;
  inSection: boolean;
  score: number;
}

/** Without a topic to go by, a sentence must hold this much of the question. */
const LEAST_SHARE = 0.75;
const SHORTEST_SENTENCE = 25;

function matchesOn(
  page: Page,
  focus: Word[],
  topic: Topic | undefined,
  { library, lexicon }: Context,
): ProseMatch[] {
  const matcher = new TextMatcher(focus, lexicon);
  const stems = new Set(focus.map((word) => word.plainStem));
  return library.passagesOf(page.url).flatMap((passage, order, all) => {
    const headings = passage.section.length > 0 ? passage.section : [""];
    const inSection = !!topic && headings.some((heading) => topic.section.test(heading));
    if (!inSection && !contentStems(passage.text).some((stem) => stems.has(stem))) return [];
    if (topic?.about && ![...headings, passage.text].some((text) => topic.about?.test(text))) return [];
    const opensSection = all[order - 1]?.section.join() !== passage.section.join();
    const strays = !!topic?.strays?.(passage, page) && !focus.some((word) => word.proper > 0.5);
    return sentences(passage.text).flatMap((sentence, position) => {
      if (sentence.length < SHORTEST_SENTENCE || (topic && !topic.says.test(sentence))) return [];
      const own = matcher.match(bagOf(sentence, lexicon));
      const share = matcher.match(bagOf(`${headings.join(" ")} ${sentence}`, lexicon)).softShare;
      // A section's first sentences give the general answer, and later ones the exceptions.
      const standing = 0.15 * Number(opensSection) + 0.1 / (1 + position) - 0.1 * (order / all.length);
      const isBest = !!topic?.best?.test(sentence);
      const isElsewhere = strays && !(isBest && !inSection);
      const fit = (isBest ? 0.2 : 0) + (isBest && !inSection ? 0.6 : 0) - 0.6 * Number(isElsewhere);
      const score =
        share + 0.3 * own.softShare + 0.3 * own.meaning + 0.6 * Number(inSection) + standing + fit;
      return inSection || isBest || share >= LEAST_SHARE
        ? [{ page, passage, sentence, share, inSection, score }]
        : [];
    });
  });
}

/** The sentence that best answers a question about an area, from the first of its pages that has one. */
export function findInProse(
  pages: Page[],
  focus: Word[],
  topic: Topic | undefined,
  context: Context,
): ProseMatch | undefined {
  for (const page of pages) {
    const best = maxBy(matchesOn(page, focus, topic, context), ({ score }) => score);
    if (best) return best;
  }
  return undefined;
}
