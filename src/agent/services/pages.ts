import { addTo } from "../../base/collections.ts";
import type { Excerpt, Listing, Page, Place } from "../../pack/records.ts";
import { term } from "../../pack/terms.ts";
import type { Context } from "../../search/context.ts";

/** A paragraph or a listing of a page. */
export interface Block {
  excerpt: Excerpt | Listing;
  /** The paragraph, or the listing's name, description and fields on one line. */
  text: string;
  /** The place that a listing describes. */
  place?: Place;
}

export interface WebPage {
  /** The reply of `/web/page`. */
  row: { url: string; title: string; content: string };
  page: Page;
  /** The parts of `content`, each with the offset at which it starts. */
  blocks: (Block & { start: number })[];
}

export const LISTING_FIELDS = [
  ["address", "Address"],
  ["directions", "Directions"],
  ["hours", "Hours"],
  ["price", "Price"],
  ["checkin", "Check-in"],
  ["checkout", "Check-out"],
  ["phone", "Phone"],
  ["email", "Email"],
] as const;

export function titleOf({ title, site }: Page): string {
  return `${title} – ${site}`;
}

export function listingBlock(listing: Listing, place: Place): Block {
  const name = listing.alt ? `${listing.name} (${listing.alt})` : listing.name;
  const fields = LISTING_FIELDS.flatMap(([key, label]) => (listing[key] ? `${label}: ${listing[key]}` : []));
  const parts = [name, listing.text, ...fields].filter(Boolean);
  const text = parts.map((part) => (/[.!?]$/.test(part) ? part : `${part}.`)).join(" ");
  return { excerpt: listing, text, place };
}

/** The page at a URL, however its fragment and escapes are written. */
function findPage({ library }: Context, url: string): Page | undefined {
  const [bare = ""] = url.trim().split("#");
  const spellings = [bare, URL.canParse(bare) ? new URL(bare).href : bare, bare.replaceAll(" ", "_")];
  return spellings.map((each) => library.page(each)).find(Boolean);
}

function listingsOn({ library }: Context, { url }: Page): Block[] {
  const blocks = new Map<string, Block>();
  for (const place of library.shelves("places").flatMap((shelf) => shelf.withTerm(term.page(url)))) {
    for (const listing of place.listings?.filter(({ page }) => page === url) ?? []) {
      const block = listingBlock(listing, place);
      if (blocks.get(block.text)?.place?.ref.startsWith("G") !== false) blocks.set(block.text, block);
    }
  }
  return [...blocks.values()];
}

/** A page's text, section by section. It comes from the packs and never from the network. */
export function webPage(context: Context, url: string): WebPage | undefined {
  const page = findPage(context, url);
  if (!page) return undefined;
  const prose = context.library
    .passagesOf(page.url)
    .map((excerpt): Block => ({ excerpt, text: excerpt.text }));
  const sections = new Map<string, Block[]>();
  for (const block of [...prose, ...listingsOn(context, page)])
    addTo(sections, block.excerpt.section.join(" / "), block);
  let content = "";
  const blocks: WebPage["blocks"] = [];
  for (const [heading, members] of sections) {
    if (heading) content += `${heading}\n`;
    for (const block of members) {
      blocks.push({ ...block, start: content.length });
      content += `${block.text}\n`;
    }
    content += "\n";
  }
  return { row: { url: page.url, title: titleOf(page), content: content.trimEnd() }, page, blocks };
}
