import type { Span } from "../../text/words.ts";

/** The sort of fact that a question asks about a place. The first that fits is the one asked. */
const FACT_CUES = {
  phone:
    /\b(?:(?<!\b(?:my|our) (?:\w+ )?)(?:tele)?phone(?: number| no)?(?! (?:shop|store|repair|charger|box|booth))|(?:ph|mobile|whatsapp)\.? ?(?:number|no)|tel|contact (?:number|details)|(?:their|its|the|a) number(?! of)(?: for| to)?|number\s*\?|^number (?:for|to)|(?:to|i|we) (?:ring|call)(?! (?:it|this|that)\b))(?!\w)/i,
  email: /\be-?mail(?: address)?\b|\b(?:mail address|address of mail)\b/i,
  website:
    /\b(?:web ?site|web ?page|home ?page|web address|url|(?:the|a) link (?:to|for)|(?<=['’]s |their |its )site)\b/i,
  checkin: /\bcheck[- ]?(?:in|out)\b/i,
  price:
    /\b(?:how much(?= (?:is|are|was|does|do|did|for|to|would|will|should|can|per|an?|money|it|the|extra)\b|\W*$)(?!.* weigh)|how (?:expensive|pricey)|prices?|pricing|costs?|fees?|fares?|admission|rates?|charges?(?= (?:for|to|me|us|per)\b)|budget per|tickets? (?:for|to)|(?:i|we) pay)\b/i,
  height:
    /\b(?:how (?:tall|high)|how many (?:met(?:re|er)s|feet) (?:tall|high|up|from (?:the )?(?:bottom|top))|height|elevation|altitude)\b/i,
  date: /\b(?:(?:what|which) (?:year|century|decade)|how old|when (?:was|were|did)|since when|dates? (?:back|from)|(?:built|founded|opened) (?:when|in what)|year (?:built|founded|opened|of))\b/i,
  duration: /\bhow (?:long|many (?:min(?:ute)?s|hours|days))\b|\b(?:travel|journey|walking|driving) time\b/i,
  distance: /\bhow (?:far|close|many (?:km|kilomet\w+|miles))\b|(?<!long[- ]|walking )\bdistance\b/i,
  size: /\bhow (?:big|large|wide|deep|heavy|fast|much)\b|\b(?:size|depth|length|weighs?)\b/i,
  count: /\bhow many\b|\b(?:number of|capacity)\b/i,
  time: /\b(?:what times?|what days?|which days?|when (?:is|are|does|do|can)|how (?:often|late|early))\b/i,
  person:
    /\b(?:who|whos|whose|name of the (?:man|woman|person|guy)|\w+['’]s name|architect|named (?:after|for))\b(?<!\w who)/i,
  cuisine:
    /\b(?:(?:(?:kind|sort|type|style)s? of|kinda|sorta) (?:food|grub|cooking|cuisine|restaurant|dishes)|what (?:food|cuisine)|cuisine|(?:do they|does \w+(?: \w+)*) serve\W*$)/i,
  address: /\b(?:add?ress|(?:what|wh?ich) (?:street|road))\b/i,
  directions:
    /\b(?:how (?:do|can|would|should) (?:i|we|you) (?:get|go|reach|walk)|how to (?:get|reach)|directions?|get(?:ting)? there|(?:which|what) (?:way|bus|tram|metro|line|stop|exit))\b/i,
} as const;

export type FactKind = keyof typeof FACT_CUES;

export interface Fact extends Span {
  kind: FactKind;
}

export function findFact(text: string): Fact | undefined {
  for (const [kind, cue] of Object.entries(FACT_CUES)) {
    const match = cue.exec(text);
    if (match) return { kind: kind as FactKind, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}
