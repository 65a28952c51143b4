import { distance, type Point } from "../../geo/point.ts";
import type { AreaKind, Page } from "../../pack/records.ts";
import type { Article, ArticleListing } from "./article.ts";
import { Body } from "./body.ts";
import { isListingTemplate, toPoint } from "./listings.ts";
import { checkPositions, clusterOf } from "./positions.ts";
import { type Line, leadOf, toExcerpts, withoutScraps } from "./prose.ts";
import { detached } from "./strings.ts";
import { splitBlocks } from "./wikitext/blocks.ts";
import { expand, plainText, slot, type Template } from "./wikitext/markup.ts";
import { renderTemplate } from "./wikitext/templates.ts";

const STATUS =
  /^(?:stub|outline|usable|guide|star|informative|extra) ?(city|district|region|country|continent|park|ruralarea|airport|topic|itinerary|phrasebook|diveguide)$/;
export const DISAMBIGUATION = /^(?:disamb(?:ig(?:uation)?)?|dab|geodis|hndis)$/;
const AREA_KINDS: Record<string, AreaKind> = {
  city: "town",
  district: "district",
  region: "region",
  continent: "region",
  park: "region",
  ruralarea: "region",
  country: "country",
};
/** Listings scattered more widely than this have no meaningful middle. */
const MAX_CLUSTER_RADIUS = 300_000;

/** What an article's templates say about the article itself. */
interface Declared {
  status?: string;
  partOf?: string;
  geo?: Point;
  disambiguation?: true;
}

function declare(facts: Declared, { name, args }: Template): boolean {
  const status = STATUS.exec(name)?.[1];
  if (status) facts.status = status;
  else if (name === "geo") facts.geo ??= toPoint(args[0], args[1]);
  else if (name === "ispartof" || name === "isin" || name === "partoftopic")
    facts.partOf ??= plainText(args[0] ?? "");
  else if (DISAMBIGUATION.test(name)) facts.disambiguation = true;
  else return false;
  return true;
}

/** The article's own position, unless its listings agree that it is somewhere else entirely. */
function locate(geo: Point | undefined, listings: ArticleListing[], isTown: boolean): Point | undefined {
  const cluster = clusterOf(listings);
  if (!geo) return cluster && cluster.radius <= MAX_CLUSTER_RADIUS ? cluster.centre : undefined;
  const isOutvoted =
    isTown &&
    cluster &&
    cluster.size >= 5 &&
    cluster.radius < 10_000 &&
    distance(geo, cluster.centre) > 200_000;
  return isOutvoted ? cluster.centre : geo;
}

/** Takes a guide's wikitext apart; nothing for a disambiguation page. */
export function parseWikitext(
  wikitext: string,
  header: Pick<Page, "url" | "title" | "edited">,
): { lines: Line[]; listings: ArticleListing[]; facts: Declared } | undefined {
  const facts: Declared = {};
  const templates: Template[] = [];
  const expanded = expand(wikitext, (template) => {
    if (isListingTemplate(template)) return slot(templates.push(template) - 1);
    if (template.name === "currentyear") return header.edited?.slice(0, 4) ?? "";
    return declare(facts, template) ? "" : renderTemplate(template);
  });
  if (facts.disambiguation || header.title.endsWith("(disambiguation)")) return undefined;

  const body = new Body(header.url, templates);
  let [original, section]: string[][] = [];
  for (const block of splitBlocks(expanded)) {
    if (block.section !== original) [original, section] = [block.section, block.section.map(detached)];
    body.add({ ...block, section: section as string[] });
  }
  const lines = /\[\[|'''/.test(wikitext) ? body.lines : withoutScraps(body.lines);
  return { lines, listings: body.listings, facts };
}

/** Places a guide's article and its listings, and cuts its prose into passages. */
export function toArticle(
  header: Omit<Page, keyof Point>,
  lines: Line[],
  listings: ArticleListing[],
  facts: Declared,
): Article {
  const kind = facts.status ? AREA_KINDS[facts.status] : "town";
  const isTown = kind === "town" || kind === "district";
  const position = locate(facts.geo, listings, isTown);
  if (position && isTown) checkPositions(listings, position);
  const page: Page = { ...header, ...(position ?? { lat: 0, lng: 0, unlocated: true }) };
  const lead = leadOf(lines, header.title);
  if (lead) page.lead = lead;
  const article: Article = { page, listings, prose: toExcerpts(lines, header.url) };
  if (kind && (position || facts.status)) article.areaKind = kind;
  return article;
}

/** Reads one page of wikitext; nothing for a disambiguation page. `partOf` is the title of the article above. */
export function parseArticle(
  wikitext: string,
  header: Omit<Page, keyof Point>,
): { article: Article; partOf?: string } | undefined {
  const parts = parseWikitext(wikitext, header);
  if (!parts) return undefined;
  const { lines, listings, facts } = parts;
  return {
    article: toArticle(header, lines, listings, facts),
    partOf: facts.partOf && detached(facts.partOf),
  };
}
