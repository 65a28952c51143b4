import { maxBy, sortedBy, unique } from "../../base/collections.ts";
import { boxesAround, distance, type Point } from "../../geo/point.ts";
import { boxesOf, distanceToShape } from "../../geo/shape.ts";
import type { Area, Page, Passage } from "../../pack/records.ts";
import { type IdRange, idsIn, type Shelf } from "../../pack/shelf.ts";
import { term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";
import { type Request, understand } from "../../search/question/request.ts";
import type { Word } from "../../search/question/words.ts";
import { quickRanking } from "../../search/rank/rank.ts";
import { bagOf, TextMatcher } from "../../search/rank/text-match.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { checkLimit, checkPoint, checkQuery } from "./limits.ts";
import { type Block, listingBlock, titleOf } from "./pages.ts";

/** A result of `/web/search`. */
export interface WebRow {
  page_url: string;
  page_title: string;
  /** A line on what the passage is. */
  context: string;
  content: string;
  /** Weighs words by the shipped lexicon, so it means the same in every pack. */
  score: number;
}

export interface WebHit extends Block {
  row: WebRow;
  page: Page;
}

export interface WebQuery {
  query: string;
  limit?: number | undefined;
  /** Where to prefer when the query names no town or region. */
  near?: Point | undefined;
}

type Scored = Block & { score: number };

const PASSAGES_READ = 12;
const NEARBY = 40_000;
/** A text that holds less of the query than this is no result. */
const LEAST_SHARE = 0.25;

/** The passages of a pack that hold the most of some words, among those in the ranges. */
function passagesHolding(shelf: Shelf<Passage>, words: Word[], ranges: IdRange[]): Passage[] {
  const scores = new Float32Array(shelf.size);
  const touched: number[] = [];
  for (const { plainStem, weight } of words) {
    const ids = shelf.ids(term.text(plainStem));
    for (const range of ranges) {
      for (const id of idsIn(ids, range)) {
        if (!scores[id]) touched.push(id);
        (scores[id] as number) += weight;
      }
    }
  }
  const least = Float32Array.from(touched, (id) => scores[id] as number)
    .sort()
    .at(-PASSAGES_READ);
  const best = touched.filter((id) => (scores[id] as number) >= (least ?? 0));
  return sortedBy(best, (id) => -(scores[id] as number))
    .slice(0, PASSAGES_READ)
    .map((id) => shelf.record(id));
}

function passagesFor(words: Word[], area: Area | undefined, near: Point | undefined, { library }: Context) {
  const boxes = area ? boxesOf(area.shape, 6_000) : near && boxesAround(near, NEARBY);
  return library.shelves("passages").flatMap((shelf) => {
    const own = area?.page ? Array.from(shelf.ids(term.page(area.page))) : [];
    const ownRanges = own.map((id): IdRange => [id, id + 1]);
    return unique([
      ...(words.length > 0 ? [] : own.slice(0, 2).map((id) => shelf.record(id))),
      ...passagesHolding(shelf, words, ownRanges),
      ...passagesHolding(shelf, words, boxes ? shelf.rangesIn(boxes) : [[0, shelf.size]]),
    ]);
  });
}

function scoredBlocks(request: Request, context: Context): Scored[] {
  const mention = mainMention(request.mentions);
  const area = mention?.senses[0]?.covered ? mention.senses[0].area : undefined;
  const whereWords = new Set(area && mention?.words);
  const matcher = new TextMatcher(request.words, context.lexicon);
  const asked = matcher.asked(whereWords);
  const heldBy = ({ excerpt, text }: Block) => {
    if (asked.length === 0) return LEAST_SHARE;
    const match = matcher.match(bagOf(`${excerpt.section.join(" ")} ${text}`, context.lexicon), whereWords);
    // A long text holds many words by chance, so words that stand together count for more.
    const together = match.densest * (match.exactShare / (match.exactWeight || 1));
    return match.exactShare === 0 && match.softShare < 0.5 ? 0 : 0.6 * match.softShare + 0.4 * together;
  };
  const listings = quickRanking(request, context)
    .filter(({ place }) => place.listings?.length)
    .slice(0, 10)
    .flatMap(({ place, chance }) => {
      const block = maxBy(
        place.listings?.map((listing) => listingBlock(listing, place)) ?? [],
        heldBy,
      ) as Block;
      const share = heldBy(block);
      return share + chance < LEAST_SHARE ? [] : { ...block, score: share + 0.6 * Math.sqrt(chance) };
    });
  const isNear = (passage: Passage) =>
    area
      ? passage.page === area.page || distanceToShape(passage, area.shape) < 15_000
      : !request.anchor || distance(request.anchor, passage) < NEARBY;
  const passages = passagesFor(asked, area, request.anchor, context).flatMap((excerpt) => {
    const block = { excerpt, text: excerpt.text };
    const share = heldBy(block);
    const bonus = excerpt.page === area?.page ? (asked.length > 0 ? 0.1 : 1) : 0;
    return share < LEAST_SHARE || !isNear(excerpt) ? [] : { ...block, score: share + bonus };
  });
  return sortedBy([...listings, ...passages], ({ score }) => -score);
}

function summaryOf({ excerpt, place }: Block, page: Page): string {
  const part = excerpt.section.length > 0 ? `the ${excerpt.section.join(" / ")} section` : "the introduction";
  return `${place ? "A listing in" : "From"} ${part} of the guide to ${page.title}.`;
}

/** The passages and listings that best match a query, across all packs. */
export function searchWeb(context: Context, { query, limit = 5, near }: WebQuery): WebHit[] {
  checkQuery(query);
  checkLimit(limit);
  if (near) checkPoint(near);
  const request = understand(query, { anchor: near, now: new Date() }, context);
  if (request.words.every((word) => word.weight === 0)) return [];
  const hits = new Map<string, WebHit>();
  for (const { score, ...block } of scoredBlocks(request, context)) {
    const page = context.library.page(block.excerpt.page);
    // Two packs may hold the same page.
    const key = `${block.excerpt.page} ${block.text}`;
    if (!page || hits.has(key)) continue;
    const row = {
      page_url: page.url,
      page_title: titleOf(page),
      context: summaryOf(block, page),
      content: block.text,
      score: Math.round(score * 1_000) / 1_000,
    };
    if (hits.set(key, { ...block, row, page }).size >= limit) break;
  }
  return [...hits.values()];
}
