import type { Span } from "../../text/words.ts";
import { after, before, matchesOf } from "./claim.ts";

/** What a text or a field says of something. `unknown` is honest doubt in a text, and null in a field. */
export type Stance = "yes" | "no" | "partly" | "unknown";

const CONTRAST = String.raw`[;—]|\s[–-]\s|\b(?:but|however|although|though|while|whereas|yet|because|instead|so(?= (?:it|you|they|the)\b))\b`;
const VERB =
  "is|are|was|were|has|have|had|does|do|can|will|offers?|provides?|serves?|accepts?|takes?|allows?|features?|charges?|requires?|delivers";
const NEW_CLAUSE = String.raw`(?:,|\band\b)\s+(?:also |only )?(?:it|its|it's|they|there|you|with|which|making|${VERB}|(?:the|an?)(?: \w+){1,2} (?:${VERB}))\b`;
const HAS_VERB = new RegExp(String.raw`\b(?:${VERB})\b`, "i");
const TURN = new RegExp(CONTRAST, "gi");
const BREAK = new RegExp(`${CONTRAST}|${NEW_CLAUSE}|[()]`, "gi");

const NOT = String.raw`(?:\bnot|n['’]t|\bcannot|\bnever|\bunable to)`;
const TELL =
  "say|said|state|mention|specif|list|know|indicat|record|confirm|verif|tell|find|found|mapped|tagged|clear|sure|certain|determin|answer|disclos";
const DOUBT = new RegExp(
  [
    String.raw`${NOT} (?:be |been |able to |\w+ly )?(?:${TELL})`,
    String.raw`(?:\bno|${NOT}(?: \w+){1,3}|\blacks?|\blittle|\bwithout)(?: \w+){0,2} (?:information|details?|data|mention|record|indication|word)\b`,
    String.raw`\b(?:information|details?|data)\b[^.;]{0,90}(?:${NOT} (?:available|provided|given|included)|unavailable|missing)`,
    String.raw`\b(?:whether|unknown|unclear|unspecified|unconfirmed|unverified|uncertain|(?:check|ask|see) if)\b`,
    String.raw`\b(?:found|find|know of|packs have|data has|there is) (?:no(?= [^.;]*\b(?:within|near|match))|nothing|none)\b|\bI (?:found|have|know of) no\b`,
    String.raw`(?:\bno|${NOT} have)(?: \w+){1,3} (?:mentioned|specified|listed|mapped)\b|${NOT} in (?:the|my) (?:data|packs|sources)`,
  ].join("|"),
  "i",
);
const NEGATION =
  /(?:\b(?:no|not|never|without|neither|nor|non|none|cannot|lacks?|lacking|absence)\b|n['’]t\b)(?! (?:only|just|far|miss|to be missed|matter|wonder|doubt|forget|beat)\b)/i;
const LIST_GOES_ON = String.raw`(?:[ -]\w+)?(?:(?:,|,? and|,? or)(?: [\w-]+){1,3}){0,4}`;
const DENIED_AFTER = new RegExp(
  String.raw`^${LIST_GOES_ON}(?: (?:is|are|was|were))?(?: ?${NOT} (?:\w+ly )?(?:available|offered|allowed|permitted|accepted|provided|possible|taken|required|needed|necessary|welcome|an option)|(?<=is|are) not(?=[.,;])| unavailable| prohibited| forbidden| banned)|^(?: \w+)?\s*[:=]\s*(?:no|none|false|not)\b`,
  "i",
);
const AFFIRMED_AFTER = /^(?: \w+)? (?:is|are) (?:also )?(?:available|allowed|offered|provided|accepted)/i;
const PARTLY_BEFORE = /\b(?:partly|partially|limited|somewhat)\s+$/i;
const PARTLY_AFTER =
  /^ (?:(?:is |are )?(?:allowed )?only (?:outside|outdoors)|is (?:limited|partial))|^: limited/i;
const REACH = 160;

/** The text on either side of a span, as far as the nearest breaks. */
function within(text: string, { start, end }: Span, breaks: RegExp): [string, string] {
  const [left, right] = [before(text, start, REACH), after(text, end, REACH)];
  const last = matchesOf(left, breaks).at(-1);
  const next = right.search(breaks);
  return [left.slice(last?.index ?? 0), next < 0 ? right : right.slice(0, next)];
}

/** Whether a span lies in an admission, such as "the data does not say whether…". */
export function isDoubted(text: string, span: Span): boolean {
  const [left] = within(text, span, TURN);
  const [ownLeft, right] = within(text, span, BREAK);
  if (DOUBT.test(left)) return true;
  // "Parking is not mentioned" doubts parking; "it has parking, and I don't know the fee" does not.
  const doubtAt = (ownLeft + text.slice(span.start, span.end) + right).search(DOUBT);
  return doubtAt >= 0 && (doubtAt < ownLeft.length || !HAS_VERB.test(ownLeft));
}

/** Whether a sentence affirms, denies, qualifies or doubts the thing that a span names. */
export function stanceAt(text: string, span: Span): Stance {
  if (isDoubted(text, span)) return "unknown";
  const [left] = within(text, span, BREAK);
  const right = after(text, span.end, REACH);
  if (PARTLY_BEFORE.test(left) || PARTLY_AFTER.test(right)) return "partly";
  if (/\band $/.test(left) && AFFIRMED_AFTER.test(right)) return "yes";
  if (NEGATION.test(left)) return "no";
  // In "it has wifi, and dogs are not allowed" the denial belongs to the dogs alone.
  const isObject = /\b(?:has|have|offers?|provides?|with|is)\b/i.test(left);
  const denial = DENIED_AFTER.exec(right)?.[0];
  return denial && !(isObject && /,|\band\b/.test(denial)) ? "no" : "yes";
}

export function opposite(stance: Stance): Stance {
  return stance === "yes" ? "no" : stance === "no" ? "yes" : stance;
}
