import { decodeHTMLStrict } from "entities";

// Expanded wikitext carries these Unicode noncharacters until it becomes plain text.

/** Stands before the label of a link to another article. */
export const LINK = "\uFDD0";
/** A line break that does not end the paragraph. */
export const BREAK = "\uFDD1";
/** Finds the stand-in for a listing template, and its number. */
export const SLOT = /\uFDD2(\d+)\uFDD3/g;

export function slot(index: number): string {
  return `\uFDD2${index}\uFDD3`;
}

/** A template call whose arguments are already expanded. */
export interface Template {
  /** Lower case, with spaces for underscores. */
  name: string;
  args: string[];
  /** By lower-case key. Empty values are left out. */
  named: Map<string, string>;
}

const MAX_DEPTH = 40;
/** Our own marks, however written, and switches such as `__NOTOC__`. */
const UNWANTED = /[\uFDD0-\uFDD3\r]|&#(?:[xX]0*[fF][dD]{2}[0-3]|0*6497[6-9]);|__[A-Z]+__/g;
const HIDDEN_TAGS =
  "ref|gallery|mapframe|maplink|imagemap|timeline|includeonly|score|templatestyles|style|script";
const HIDDEN = new RegExp(String.raw`<!--|<(${HIDDEN_TAGS}|nowiki)\b[^<>]*>`, "gi");
const HIDDEN_LINK = /^(?:file|image|category|[a-z]{2,3}(?:-[a-z]+)?|wikipedia|commons|dmoz|wts):/i;
const EXTERNAL_LINK = /\[(?:https?:|ftp:|mailto:|\/\/)[^\s[\]]+(?:\s([^[\]\n]*))?\]/g;
const BLOCK_TAG = /<\/?(?:br|p|div|tr|li|ul|ol|dl|dt|dd|table|caption|blockquote|center|hr|h\d)\b[^<>]*>/gi;
const INLINE_TAG =
  /<\/?(?:a|abbr|b|bd[io]|big|cite|code|del|em|font|i|ins|kbd|mark|math|noinclude|nowiki|onlyinclude|poem|pre|q|r[bpt]|references|ruby|s|section|small|source|span|syntaxhighlight|strike|strong|su[bp]|t[dh]|tbody|thead|time|tt|u|var|wbr)\b[^<>]*>/gi;

/** Removes comments, footnotes and galleries, and shields what `nowiki` holds from being read as markup. */
function withoutHidden(wikitext: string): string {
  let shown = "";
  let from = 0;
  const unclosed = new Set<string>();
  for (const { 0: opening, 1: tag, index } of wikitext.matchAll(HIDDEN)) {
    if (index < from) continue;
    shown += wikitext.slice(from, index);
    from = index + opening.length;
    if (tag && (opening.endsWith("/>") || unclosed.has(tag))) continue;
    const closing = new RegExp(tag ? `</${tag}\\s*>` : "-->|$", "gi");
    closing.lastIndex = from;
    const end = closing.exec(wikitext);
    if (!end) {
      unclosed.add(tag as string);
      continue;
    }
    if (tag?.toLowerCase() === "nowiki") {
      shown += wikitext
        .slice(from, end.index)
        .replace(/[[\]{}|'*<=:]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    }
    from = closing.lastIndex;
  }
  return shown + wikitext.slice(from);
}

function toTemplate([head = "", ...parts]: string[]): Template {
  const name = head
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/^template:/, "");
  const template: Template = { name, args: [], named: new Map() };
  for (const part of parts) {
    const key = /^[\w\s-]{1,80}(?==)/.exec(part)?.[0];
    const value = (key === undefined ? part : part.slice(key.length + 1)).trim();
    if (key === undefined) template.args.push(value);
    else if (/^\s*[1-9]\s*$/.test(key)) template.args[Number(key) - 1] = value;
    else if (value) template.named.set(key.trim().toLowerCase(), value);
  }
  return template;
}

function linkLabel([rawTarget = "", ...labels]: string[]): string {
  const target = rawTarget.trim();
  const label = labels.join("|");
  if (/^(?:file|image|category) *:/i.test(target) || (!label && HIDDEN_LINK.test(target))) return "";
  return (/[:#]/.test(target) ? "" : LINK) + (label || target.replace(/^:/, ""));
}

interface Frame {
  opening: string;
  parts: string[];
}

/** Replaces templates and wiki links, innermost first, in one pass. Unmatched brackets are dropped. */
export function expand(wikitext: string, render: (template: Template) => string): string {
  const source = withoutHidden(wikitext.replace(UNWANTED, ""));
  const stack: Frame[] = [{ opening: "", parts: [""] }];
  const top = () => stack.at(-1) as Frame;
  const append = (text: string) => {
    const { parts } = top();
    parts[parts.length - 1] += text;
  };
  const abandon = () => append((stack.pop() as Frame).parts.join("|"));
  let tooDeep = 0;
  let from = 0;
  // In "[[File:A.jpg|by [https://a.example A]]]" the last two brackets close the file.
  for (const { 0: mark, index } of source.matchAll(/\{\{|\}\}|\[\[|\]\](?!\](?!\]))|\|/g)) {
    append(source.slice(from, index));
    from = index + mark.length;
    if (mark === "{{" || mark === "[[") {
      if (stack.length > MAX_DEPTH) tooDeep++;
      else stack.push({ opening: mark, parts: [""] });
    } else if (mark === "|") {
      if (stack.length > 1) top().parts.push("");
      else append(mark);
    } else if (tooDeep) tooDeep--;
    else if (mark === "]]") {
      if (top().opening === "[[") append(linkLabel((stack.pop() as Frame).parts));
      else append(mark);
    } else {
      while (top().opening === "[[") abandon();
      if (stack.length > 1) append(render(toTemplate((stack.pop() as Frame).parts)));
    }
  }
  append(source.slice(from));
  while (stack.length > 1) abandon();
  return top().parts[0] as string;
}

/** The address of the first external link in expanded wikitext. */
export function firstUrl(expanded: string): string | undefined {
  return /\[(https?:[^\s[\]]+)/.exec(expanded)?.[1];
}

/** Expanded wikitext as its reader sees it. Only explicit line breaks remain. */
export function plainText(expanded: string): string {
  let text = expanded;
  if (text.includes("[")) text = text.replace(EXTERNAL_LINK, "$1");
  if (text.includes("<")) {
    text = text
      .replace(/<sup>([23])<\/sup>/gi, (_, power) => (power === "2" ? "²" : "³"))
      .replace(/<\/t[dh]>\s*<t[dh]\b[^<>]*>/gi, " | ")
      .replace(BLOCK_TAG, BREAK)
      .replace(INLINE_TAG, "");
  }
  text = text.replace(/'{2,}/g, (run) => (run.length === 4 ? "'" : ""));
  if (text.includes("&")) text = decodeHTMLStrict(text);
  return text
    .replace(/[\uFDD0\u00AD\u200B\u200E\u200F\u202A-\u202E\uFEFF]/g, "")
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ")
    .replace(/ ?\( ?\)/g, "")
    .replace(/ ?\uFDD1[ \uFDD1]*/g, "\n")
    .trim();
}
