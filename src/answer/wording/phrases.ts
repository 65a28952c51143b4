import { escapeMarkup, visibleText } from "../../text/markup.ts";

/** An answer's text stays within this many visible characters. */
export const MOST_CHARACTERS = 400;

export function visibleLength(text: string): number {
  return visibleText(text).length;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "A", "A and B", "A, B and C". */
export function listOf(items: string[], conjunction = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function lengthInWords(meters: number): string {
  if (meters < 995) return `${Math.max(10, Math.round(meters / 10) * 10)} m`;
  return `${meters < 19_950 ? (meters / 1_000).toFixed(1) : Math.round(meters / 1_000)} km`;
}

/** Someone else's words, made safe for an answer's markup and set in quotation marks. */
export function quoted(words: string): string {
  return `“${escapeMarkup(words.replace(/\s+/g, " "))}”`;
}

/** The start of a text, cut at a space. */
export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const space = text.lastIndexOf(" ", most);
  return text.slice(0, space > most / 2 ? space : most).replace(/[\s,;:(\uD800-\uDBFF]+$/, "");
}

/** Joins sentences, leaving out any after the first that would make the answer too long. */
export function paragraph(...sentences: (string | false | undefined)[]): string {
  return sentences
    .filter((sentence) => !!sentence)
    .reduce<string>((text, next) => {
      const longer = text ? `${text} ${next}` : (next as string);
      return text && visibleLength(longer) > MOST_CHARACTERS ? text : longer;
    }, "");
}
