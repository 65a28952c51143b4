import type { ArticleListing } from "../../guide/article.ts";
import { listsDestinations } from "../../guide/destination-sections.ts";
import { toListing, toPoint, typeOfSection } from "../../guide/listings.ts";
import { dayOf, type Text, webAddress, wikiAt } from "../text.ts";
import { linesOf, tidy } from "./html.ts";

// Pages as MediaWiki renders them, saved from a browser or packed by Kiwix.

const FURNITURE = `style, .mw-editsection, .reference, .mw-ref, .references, .reflist, .navbox, .toc, #toc, .thumb, figure,
  .gallery, .hatnote, .sidebar, .ambox, .noprint, .printfooter, .mw-kartographer-maplink, .listing-metadata,
  .article-status, .routeBox, #coordinates, .ext-wpb-pagebanner`;
const FIELDS = ["alt", "address", "directions", "hours", "price", "phone", "email", "checkin", "checkout"];

const textAt = (root: ParentNode, selector: string) =>
  tidy(root.querySelector(selector)?.textContent) || undefined;

/** The geo microformat, in its long or short form. */
function positionOf(geo: Element | null | undefined): Text["position"] {
  if (!geo) return undefined;
  const [lat, lng] = tidy(geo.textContent).split(";");
  return toPoint(textAt(geo, ".latitude") ?? lat, textAt(geo, ".longitude") ?? lng);
}

function pagePosition(page: Document): Text["position"] {
  const marked = [...page.querySelectorAll("#geodata .geo, #geodata.geo, #coordinates .geo, .infobox .geo")];
  const [, lat, lng] =
    [...page.querySelectorAll("script")]
      .map(({ textContent }) =>
        /"wgCoordinates":\s*\{\s*"lat":([-\d.]+),\s*"lon":([-\d.]+)/.exec(textContent ?? ""),
      )
      .find(Boolean) ?? [];
  return toPoint(lat, lng) ?? positionOf(marked[0]);
}

/** Kiwix closes each article with where it came from and its licence. */
function takeKiwixCredit(content: Element): Partial<Text> {
  const origin = [...content.querySelectorAll('a[href*="oldid="][title]')].findLast((link) =>
    /^last edited/i.test(link.getAttribute("title") ?? ""),
  );
  if (!origin) return {};
  const license = origin.parentElement?.querySelector('a[href*="creativecommons.org"]')?.getAttribute("href");
  if (origin.parentElement !== content) origin.parentElement?.remove();
  return {
    url: webAddress(
      origin
        .getAttribute("href")
        ?.replace(/[?&]oldid=.*/, "")
        .replace("/?title=", "/wiki/"),
    ),
    site: tidy(origin.textContent),
    edited: dayOf(origin.getAttribute("title")?.slice(-10)),
    ...(license && { license }),
  };
}

function listingOf(card: Element, section: string[], position: Text["position"]): ArticleListing | undefined {
  const name = textAt(card, ".listing-name");
  if (!name || listsDestinations(section)) return undefined;
  const fields = FIELDS.map((field) => [field, textAt(card, `.listing-${field}`)]).filter(
    ([, value]) => value,
  );
  const link = card.querySelector("a.external .listing-name, .listing-name a.external")?.closest("a");
  const website = webAddress(link?.getAttribute("href") ?? undefined);
  const text = textAt(card, ".listing-content");
  const all = { ...Object.fromEntries(fields), ...(website && { website }), type: typeOfSection(section) };
  return toListing({ ...all, name, text }, "", section, position);
}

/** Reads a wiki's page: a guide if it has listings, and else an encyclopedia's article. */
export function readWikiPage(page: Document, content: Element, head: Omit<Text, "lines">): Text {
  const credit = { ...head, ...takeKiwixCredit(content) };
  const shown = textAt(page, "title")?.replace(/ [–-] (?:Travel guide at )?Wiki\w+$/, "");
  const title = shown ?? textAt(page, "h1") ?? head.title;
  const status = /_(\w+)$/.exec(page.querySelector(".article-status")?.id ?? "")?.[1];
  const above = [...page.querySelectorAll(".ext-geocrumbs-breadcrumbs a")].at(-1)?.getAttribute("href");
  const position = head.position ?? pagePosition(page);
  const cards = [...content.querySelectorAll(".vcard")].filter((card) => card.querySelector(".listing-name"));
  // Coordinates are among the furniture.
  const positions = new Map(cards.map((card) => [card, positionOf(card.querySelector(".geo"))]));
  const isGuide = cards.length > 0 || wikiAt(credit.url) === "Wikivoyage";
  for (const element of content.querySelectorAll(isGuide ? FURNITURE : `${FURNITURE}, table`))
    element.remove();

  const listings: ArticleListing[] = [];
  const lines = linesOf(content, title, (element, section) => {
    const entry = positions.has(element) && listingOf(element, section, positions.get(element));
    if (!entry) return false;
    listings.push(entry);
    // A marker is a part of its sentence, which also describes it.
    const isMarker = !element.querySelector(".listing-content, .listing-address, .listing-phone");
    if (isMarker) entry.listing.text = tidy(element.closest("li, dd")?.textContent).slice(0, 1200);
    return !isMarker;
  });
  const parent = webAddress(above ?? undefined, credit.url);
  const genre = isGuide ? "guide" : "encyclopedia";
  return { ...credit, title, genre, position, status, parent, lines, listings };
}
