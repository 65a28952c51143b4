import { Parser } from "htmlparser2";
import { parseHTML } from "linkedom";
import type { Line } from "../../guide/prose.ts";
import { detached } from "../../guide/strings.ts";
import { MAX_ELEMENTS, MAX_MARKUP_DEPTH, MAX_TEXT_BYTES, overLimit, tooDeep, tooLong } from "../limits.ts";

const tags = (list: string) => new Set(list.toUpperCase().split(" "));
const UNSEEN = tags(
  "script style title template noscript svg math iframe object video audio nav form button select textarea figcaption pre",
);
const BLOCKS = tags(
  "p div section article main header footer aside blockquote ul ol dl li dt dd table tr caption figure details summary address hr center",
);
const ROLES: Record<string, Line["role"]> = { LI: "item", DD: "item", TR: "item", DT: "label" };
/** A short paragraph with a picture in it is that picture's caption. */
const MAX_CAPTION = 120;

/** Parses a page or a fragment, all of it into the body. Scripts never run and nothing is fetched. */
export function parseHtml(html: string, name: string): Document {
  if (html.length > MAX_TEXT_BYTES) throw tooLong(name);
  const content = html.replace(/<\/?(?:html|head|body|!doctype)(?:\s[^<>]*)?>/gi, "");
  let [depth, elements] = [0, 0];
  // What follows is recursive, so the limits are checked first, in one flat pass.
  new Parser({
    onopentagname() {
      if (++depth > MAX_MARKUP_DEPTH) throw tooDeep(name);
      if (++elements > MAX_ELEMENTS) throw overLimit(name, "has more than", MAX_ELEMENTS, "HTML elements");
    },
    onclosetag: () => depth--,
  }).end(content);
  return parseHTML(`<html><head></head><body>${content}</body></html>`).document;
}

export function tidy(text: string | null | undefined): string {
  return (text ?? "")
    .replace(/[\u00AD\u200B\u200E\u200F\u202A-\u202E\uFEFF]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** A table that only sets pictures side by side, under their captions. */
function isGallery(element: Element): boolean {
  if (element.tagName !== "TABLE" || !element.querySelector("img")) return false;
  return [...element.querySelectorAll("td, th")].every(
    (cell) => tidy(cell.textContent).length <= MAX_CAPTION,
  );
}

/** Gathers lines under the headings met so far. */
export class Outline {
  readonly lines: Line[] = [];
  section: string[] = [];
  #headings: { level: number; title: string }[] = [];

  heading(level: number, title: string): void {
    this.#headings = [...this.#headings.filter((each) => each.level < level), { level, title }];
    this.section = this.#headings.flatMap((each) => detached(each.title.slice(0, 200)) || []);
  }

  add(text: string, role: Line["role"] = "paragraph"): void {
    if (text) this.lines.push({ section: this.section, text, role });
  }
}

/**
 * An element's prose as a reader sees it. A heading that repeats `title` is left out.
 * `claim` sees each element first, and returns true to keep it out of the prose.
 */
export function linesOf(
  root: Element,
  title = "",
  claim?: (element: Element, section: string[]) => boolean,
): Line[] {
  const outline = new Outline();
  let [text, hasPicture] = ["", false];
  const flush = (role: Line["role"]) => {
    const shown = text.split("\n").map(tidy).filter(Boolean).join("\n");
    const isCaption = hasPicture && role === "paragraph" && shown.length <= MAX_CAPTION;
    if (!isCaption) outline.add(shown.replace(/^\| | \|$/g, ""), role);
    [text, hasPicture] = ["", false];
  };
  const visit = (node: Node, role: Line["role"]) => {
    if (node.nodeType === node.TEXT_NODE) text += node.textContent?.replaceAll("\n", " ");
    if (node.nodeType !== node.ELEMENT_NODE) return;
    const element = node as Element;
    const tag = element.tagName.toUpperCase();
    const isHidden =
      element.hasAttribute("hidden") || /display: ?none/.test(element.getAttribute("style") ?? "");
    if (UNSEEN.has(tag) || isHidden || isGallery(element) || claim?.(element, outline.section)) return;
    if (/^H[1-6]$/.test(tag)) {
      flush(role);
      const heading = tidy(element.textContent);
      if (heading !== title) outline.heading(Number(tag[1]), heading);
      return;
    }
    if (tag === "IMG") hasPicture = true;
    if (tag === "BR") text += "\n";
    if (tag === "TD" || tag === "TH") text += " | ";
    const inner = ROLES[tag] ?? role;
    if (BLOCKS.has(tag)) flush(role);
    for (const child of element.childNodes) visit(child, inner);
    if (BLOCKS.has(tag)) flush(inner);
  };
  visit(root, "paragraph");
  flush("paragraph");
  return outline.lines;
}

/** The prose of a post's own HTML, with no page around it. */
export function linesOfFragment(html: string, name: string, title?: string): Line[] {
  return linesOf(parseHtml(html, name).body, title);
}
