import type { Span } from "../../../text/words.ts";
import { before, matchesOf, spanOf } from "../claim.ts";

export interface Contact extends Span {
  kind: "phone" | "link";
  /** A phone's digits, or an email or web address without its scheme. */
  value: string;
  isFax?: boolean;
}

const LINK =
  /(?:https?:\/\/|\bwww\.)[^\s<>"“”░]*[^\s<>"“”░.,;:!?)]|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<![\w.-])[a-z\d][a-z\d.-]{1,60}\.(?:com|org|net|info|gov|edu)\b(?:\/[^\s,;)]*[^\s.,;)])?/g;
const PHONE = /(?<![\w.,:/-])(?:\+ ?)?\(?\d(?:\d|[ .\u00a0/-](?=[\d(])|\) ?-?|\(){5,22}\d(?![\d:]|[.,]\d)/g;
const PHONE_CUE = /\b(?:(?:tele)?phone|tel|call|fax|mobile|dial|ring|whatsapp|(?:its|their) number)\b|[☎☏]/i;
/** Ranges, dates, decimals and grouped thousands have as many digits as a phone number. */
const OTHER_FIGURE =
  /^(?:\d{1,4} ?- ?\d{1,4}|\d{4}-\d\d-\d\d.*|\d\d?[./-]\d\d?[./-]\d{4}|\d+\.\d+|[1-9]\d{0,2}(?:[ .\u00a0]\d{3})+|[1-9]\d*|[\d.]+-[\d.]+)$/;

export function readContacts(text: string, key: string): Contact[] {
  const links = matchesOf(text, LINK).map((match): Contact => {
    const value = match[0].toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, "");
    return { ...spanOf(match), kind: "link", value };
  });
  const phones = matchesOf(text, PHONE).flatMap((match): Contact[] => {
    const value = match[0].replace("(0)", "").replace(/\D/g, "");
    const lead = `${key} ${before(text, match.index, 60)}`;
    const isPhone = value.length >= 7 && (PHONE_CUE.test(lead) || !OTHER_FIGURE.test(match[0]));
    if (!isPhone || links.some(({ start, end }) => start <= match.index && match.index < end)) return [];
    return [{ ...spanOf(match), kind: "phone", value, isFax: /\bfax\b\D*$/i.test(lead) }];
  });
  return [...links, ...phones];
}
