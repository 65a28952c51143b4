import type { Span } from "../../text/words.ts";

/** The grammar of asking, as opposed to its vocabulary, which comes from data. */
const CUES = {
  nearest:
    /\b(?:nearest|closest|neares|nearst|closet|most (?:near(?:by|est)?|close(?:st)?)|(?:shortest|least|minimum) (?:walk|distance|hop|far)(?! (?:from .* to|to|between)\b)|handiest|easiest reach|(?:reach|come to) first|the (?:near|clos)er the better|(?<=\b(?:where|which)(?: is|['’]?s) the )next(?= (?!one\b|best\b|stop\b)))\b/gi,
  here: /\b(?:near ?by|(?:(?:near|around|round|close to|next to|by|from|of|to) )(?:me|us|here|my (?:location|position)|where (?:i am|we are))|close by|around|in the area|here)\b(?! the)/gi,
  count:
    /\bhow many\b|\b(?:the |what )?number of\b|\bcount(?:ed)?\b|\bwhat number\b|\bmore than (?:\d+|one|two|three)\b(?! ?(?:k?m|min|met|mile|hour|star))/gi,
  list: /\b(?:list|names? of|all(?: the| of)?|every|locations? of)\b/gi,
  /** Asks which place fits a description. */
  identify:
    /\b(?:what['’]?s (?:it|that|this)(?: \w+)? called|what(?:['’]?s| is| was) (?:that|its name|it called)|which (?:one|is it)|trying to (?:remember|recall)|forg[eo]t|told me about|read about|heard (?:about|of)|name of (?:that|the place))\b/gi,
  recommend:
    /\b(?:recommend\w*|suggest\w*|where (?:can|could|should|do|would|to)|(?:is|are) there|any(?:where|thing)?|some(?:where|thing|place)|looking for|(?:i|we)(?:['’]d)? (?:want|need|like|love|fancy)|craving|best|good)\b/gi,
  locate:
    /\b(?:where(?:['’]?s| is| are| do i find| can i find)?|how do i find|looking for|trying to find|show me|find|locat(?:e|ed|ion)|on (?:the|a) map|take me to|(?:point|direct|guide|lead) (?:me|us)(?: to(?:wards)?)?|lead the way|pull (?:\w+ )?up|searching(?: for)?|whereabouts)\b/gi,
  cheap: /\b(?:cheap\w*|budget|inexpensive|affordable|low[- ]cost)\b/gi,
  dear: /\b(?:splurge|splash out|luxur\w+|upscale|posh|fine dining|high[- ]end|top[- ]end|fancy (?:hotel|restaurant|dinner)|anniversary|upmarket)\b/gi,
  /** Asks for a reason or a custom, so that a kind in it is its subject and nowhere to go. */
  advice: /^\W*(?:why(?! not)|(?:what|how) (?:should|do|does|did) (?!i\b|we\b|you\b))/gi,
  /** Opens like a question that takes yes or no. */
  yesNo: /(?:^|[.!?,] )(?:is|are|does|do|can|could|will|has|have|was|were|should)\b(?! there\b)/gi,
} as const;

export type Cues = Record<keyof typeof CUES, Span[]>;

export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

export function findCues(text: string): Cues {
  return Object.fromEntries(
    Object.entries(CUES).map(([cue, pattern]) => [cue, spansOf(text, pattern)]),
  ) as Cues;
}
