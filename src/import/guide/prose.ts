import type { Excerpt } from "../../pack/records.ts";
import { sentences } from "../../text/sentences.ts";
import { detached } from "./strings.ts";

/** A paragraph or list item as plain text. */
export interface Line {
  section: string[];
  text: string;
  role: "paragraph" | "item" | "label";
}

const MAX_PASSAGE = 1200;
/** Cuts a "sentence" that never ends, at a space if it has any. */
const ENDLESS = /\S[\s\S]{0,4999}(?=\s|$)|\S{5000}/gu;
const MAX_CAPTION = 110;
const MAX_LEAD = 400;
const SENTENCE_END = /[.!?:;…。]["”’)]*$/;

/** Cuts text that is too long for one passage, between lines or sentences. */
function pieces(text: string): string[] {
  if (text.length <= MAX_PASSAGE) return [text];
  const target = text.length / Math.ceil(text.length / MAX_PASSAGE);
  const found: string[] = [];
  let [start, end] = [0, 0];
  for (const sentence of sentences(text)) {
    const at = text.indexOf(sentence, end);
    if (end > start && (end - start >= target || at + sentence.length - start > MAX_PASSAGE)) {
      found.push(text.slice(start, end));
      start = at;
    }
    end = at + sentence.length;
  }
  return [...found, text.slice(start)].flatMap((piece) => piece.match(ENDLESS) ?? []);
}

/** In a page saved as plain text, captions and the cells of charts and route boxes are left as short lines. */
export function withoutScraps(lines: Line[]): Line[] {
  return lines.filter(({ text, role }, i) => {
    if (role !== "paragraph") return true;
    if (text.length > MAX_CAPTION || SENTENCE_END.test(text)) return true;
    return !/[←→]/.test(text) && (lines[i + 1]?.role === "item" || /: .*\d/.test(text));
  });
}

/** Joins lists to their introductions and labels to what follows, in passages of about a paragraph. */
export function toExcerpts(lines: Line[], page: string): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let previous: Line | undefined;
  for (const line of lines) {
    const open = previous?.section === line.section ? excerpts.at(-1) : undefined;
    const introduced = previous?.role === "label" || previous?.text.endsWith(":");
    const [first = "", ...others] = pieces(line.text);
    const fits = open && open.text.length + first.length <= MAX_PASSAGE * (introduced ? 1.5 : 1);
    if (open && fits && (introduced || line.role === "item")) open.text += `\n${first}`;
    else others.unshift(first);
    for (const text of others) excerpts.push({ page, section: line.section, text });
    previous = line;
  }
  return excerpts
    .filter(({ text }) => /\p{L}/u.test(text))
    .map((excerpt) => ({ ...excerpt, text: detached(excerpt.text) }));
}

/** The first one or two sentences that introduce the subject, past any notices and captions. */
export function leadOf(lines: Line[], title: string): string | undefined {
  const subject = title.replace(/^.*\/| \(.*/g, "");
  const paragraphs = lines
    .filter(({ section, role }) => section.length === 0 && role === "paragraph")
    .map(({ text }) => text)
    .filter(
      (text) =>
        /[.!。]/.test(text) &&
        !/^(?:WARNING:|Note:|For other |There is more than one|See also|Not to be confused|This article|“)|\n/.test(
          text,
        ),
    );
  const defines = (text: string) => /\b(?:is|are|was|lies)\b/.test(text);
  const opening =
    paragraphs.find((text) => text.includes(subject) && defines(text)) ??
    paragraphs.find(defines) ??
    paragraphs[0];
  if (!opening) return undefined;
  const [first = "", second] = sentences(opening);
  return detached(second && first.length + second.length < MAX_LEAD ? `${first} ${second}` : first);
}
