import { listsDestinations } from "./destination-sections.ts";
import { type ListingFields, typeOfSection } from "./listings.ts";
import { firstUrl, LINK, plainText } from "./wikitext/markup.ts";

const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
const UPDATED = / ?\(updated ([A-Z][a-z]{2}) (\d{4})\)$/;
const PHONE =
  /(?:[☏☎] ?|\b(?:[Tt]el|[Pp]hone)[.:]+ ?|(?<=, )(?=\+\d))([+(]?\d[\d ()\-–/]{4,}\d(?:, \+[\d ()\-–]{5,}\d)*)/;
const FAX = /^, fax: [+\d ()-]+/;
const DEAD_LINK = /^\[(?:formerly )?dead link\] ?/;
const BOLD_START = /^(?:\[\S+ )?'''(.{2,120}?)'''/;
const ADDRESS_START = /^(?: \([^()]*\))?, (?:[^.,]{0,40}\d|\p{Lu}[^.,]* (?:St|Rd|Ave|Street|Road|Square)\b)/u;
/** A clause, not a name. */
const CLAUSE =
  /^(?:there|if|for|in|at|to|you|take|call|try|see)\b |\b(?:is|are|has|have|can|offers?|runs?|operates?)\b|[:;]/i;
const NAME = /^(?:[^,(.]|\.(?! )|(?<=\b(?:\p{Lu}|St|Ste|Sta|Mt|Dr|Mr|Mrs|Jr|Ft|No))\.)+/u;
const MAX_NAME_WORDS = 9;
const MAX_ADDRESS = 240;

/** Reads `(alt), address (directions)`, the order in which guides print them between a name and a phone. */
function headFields(head: string): ListingFields | undefined {
  const [whole, alt, address, directions] =
    /^(?: \(([^()]*)\))?(?:, ([^()]*?))?(?: ?\((.*)\))?[,. ]*$/.exec(head) ?? [];
  if (whole === undefined || /[a-z]{5}\. \p{Lu}|:/u.test(address ?? "")) return undefined;
  // A lone aside that starts in lower case says where the place is.
  if (alt && !directions && /^[a-z\d]/.test(alt)) return { address, directions: alt };
  return { alt, address, directions };
}

/** The fields of a list item that is plainly a listing, though written without a template. */
export function bulletListing(markup: string, section: string[]): ListingFields | undefined {
  if (section.length === 0 || listsDestinations(section) || /^stay safe/i.test(section[0] as string))
    return undefined;
  const bold = BOLD_START.exec(markup)?.[1];
  if (bold?.includes(LINK)) return undefined;
  const whole = plainText(markup).replace(DEAD_LINK, "");
  const updated = UPDATED.exec(whole);
  const line = updated ? whole.slice(0, updated.index) : whole;
  const name = (bold ? plainText(bold).replace(/[,.:]$/, "") : NAME.exec(line)?.[0])
    ?.replace(/ [-–—☏☎] .*/, "")
    .trim();
  if (!name || !line.startsWith(name) || !/^[^\p{Ll}]*[\p{Lu}\p{Lo}]/u.test(name)) return undefined;
  if (name.split(" ").length > MAX_NAME_WORDS || (!bold && CLAUSE.test(name))) return undefined;

  const rest = line.slice(name.length);
  const type = typeOfSection(section);
  const phone = PHONE.exec(rest);
  const head = phone && phone.index <= MAX_ADDRESS ? headFields(rest.slice(0, phone.index)) : undefined;
  const inPriceBand = section.some((heading) => /^(?:budget|mid-?range|splurge)$/i.test(heading));
  // "Salt pans and bird watching tours…" only begins in bold.
  const isSubject = /^ (?:and|or) /.test(rest);
  const isVenue = type !== "other" && type !== "go";
  const isMarked =
    bold !== undefined && isVenue && !isSubject && (phone || inPriceBand || ADDRESS_START.test(rest));
  if (!head && !updated && !isMarked) return undefined;

  const text = head && phone ? rest.slice(phone.index + phone[0].length).replace(FAX, "") : rest;
  const month = updated ? MONTHS.indexOf(updated[1] as string) / 3 + 1 : 0;
  return {
    type,
    name,
    ...head,
    phone: head && phone?.[1],
    website: /^'*\[http/.test(markup) ? firstUrl(markup) : undefined,
    edited: month >= 1 ? `${updated?.[2]}-${String(month).padStart(2, "0")}-01` : undefined,
    // A sentence whose subject is the name stays whole.
    text: /^ \p{Ll}/u.test(text) && !head ? line : text.replace(/^[\s,.:;–—-]+/, ""),
  };
}
