import type { Page, Passage } from "../../pack/records.ts";

/** Something that travellers ask about a whole town, and where guides answer it. */
export interface Topic {
  asked: RegExp;
  /** Headings under which it is usually answered. */
  section: RegExp;
  /** Where sections hold other things too, its passage or a heading over it has this. */
  about?: RegExp;
  /** What the region's or the country's article says of it does not hold for a town. */
  local?: true;
  /** A sentence that answers has this. */
  says: RegExp;
  /** One that also has this answers better. */
  best?: RegExp;
  /** Whether a passage in its section is about something else, which is wanted only when named. */
  strays?(passage: Passage, page: Page): boolean;
}

const TRANSPORT =
  /\b(?:bus(?:es)?|trains?|metro|trams?|taxis?|shuttles?|subway|ferr(?:y|ies)|walk\w*|on foot|public transport\w*)\b/i;

/** Guides go on from a town's own airport to others within reach, giving each its code, and then to trains and buses. */
function straysFromAirport({ text, section: [, means = ""] }: Passage, { title }: Page): boolean {
  if (/^By (?!plane|air)/.test(means)) return true;
  const [, before] = /([^.]*)\b[A-Z]{3}\s?IATA/.exec(text) ?? [];
  if (before !== undefined) return !before.includes(title.split(/[/(]/)[0]?.trim() ?? title);
  return /^(?:alternatively|another|other)\b/i.test(text);
}

export const AIRPORT_TRANSFER: Topic = {
  asked:
    /\bairport\b.*\b(?:to|into) (?:the )?(?:town|city|cent(?:re|er)|downtown)|\bget\w* (?:\w+ ){0,4}(?:from|to) (?:the )?airport|\bairport (?:transfer|bus|train|shuttle)/i,
  section: /by plane|airport|get in/i,
  about: /\b(?:airport|plane|terminal)\b/i,
  says: TRANSPORT,
  best: /\bairport\b.*\b(?:cent(?:re|er)|downtown|city|town)\b|\b(?:cent(?:re|er)|downtown|city|town)\b.*\bairport\b/i,
  strays: straysFromAirport,
};

/** The standard sections of a travel guide, by the words that ask for them. The first that fits is taken. */
const TOPICS: Topic[] = [
  {
    asked: /\btap water\b|\b(?:drink the water|water (?:is )?(?:safe|drinkable|ok|potable))\b/i,
    section: /healthy|drink|water/i,
    says: /\b(?:tap water|water\b.*\b(?:safe|drink\w*|potable)|(?:safe|drink\w*)\b.*\bwater)\b/i,
  },
  {
    asked:
      /\b(?:tipping|(?:to|i|we|you|people) (?:need to |have to |leave a )?tip|a tip|tips? (?:expected|customary|included))\b/i,
    section: /tip|buy|eat|money/i,
    says: /\b(?:tip(?:s|ping|ped)?|gratuit\w+)\b/i,
  },
  {
    asked: /\b(?:plugs?(?! in)|adapt[eo]rs?|voltage|power sockets?)\b/i,
    section: /electric|cope|connect|understand/i,
    says: /\b(?:plugs?|sockets?|volts?|voltage|electricity)\b/i,
  },
  {
    asked: /\b(?:currency|what money|(?:need|use|carry|bring) cash|cards? (?:widely )?accepted)\b/i,
    section: /buy|money/i,
    says: /\b(?:currency|cash|cards?|euros?|dollars?)\b/i,
  },
  {
    asked: /\b(?:visas?(?! card)|entry requirements?|need a passport)\b/i,
    section: /get in|visa|entry/i,
    says: /\b(?:visas?|passports?|schengen)\b/i,
  },
  {
    asked:
      /\b(?:(?:what|which) languages?|(?:people|they|locals|everyone) speak|english (?:widely )?spoken|get by (?:with|in) english)\b/i,
    section: /talk|language|understand/i,
    says: /\b(?:languages?|speak\w*|spoken)\b/i,
  },
  {
    asked: /\b(?:e-?sims?|sim cards?|mobile (?:data|coverage|signal)|roaming)\b/i,
    section: /connect/i,
    says: /\b(?:e?sims?|[45]G|mobile|roaming)\b/i,
  },
  {
    asked:
      /\b(?:climate|(?:best|good) (?:time|month|season)|when (?:to|should (?:i|we)) (?:go|visit|come)|(?:rainy|dry|wet) season|weather like in (?:the )?(?:\w+ber|\w+ary|march|april|may|june|july|august|summer|winter|spring|autumn))\b/i,
    section: /climate|when to|weather|season/i,
    says: /\b(?:climate|seasons?|summers?|winters?|temperatures?|weather|rain\w*)\b/i,
  },
  {
    asked: /\b(?:vaccin\w+|malaria|dengue|mosquito\w*|jabs)\b/i,
    section: /healthy/i,
    says: /\b(?:vaccin\w+|malaria|dengue|mosquito\w*)\b/i,
  },
  {
    asked:
      /\b(?:pickpocket\w*|scams?|crime|(?:is|how|it|feel) (?:\w+ ){0,3}(?:safe|dangerous)|safety|areas? to avoid)\b/i,
    section: /stay safe/i,
    says: /\b(?:safe\w*|crime|pickpocket\w*|danger\w*|scams?|theft|thieves|avoid|beware)\b/i,
  },
  {
    asked:
      /\b(?:etiquette|local customs(?! and)|dress code|considered rude|what (?:should \w+|do \w+|to) wear|(?:can|may) (?:i|we|women) wear)\b/i,
    section: /respect/i,
    says: /\b(?:dress\w*|wear\w*|cloth\w+|cover\w*|rude|polite\w*|custom\w*|respect\w*|offen\w+|shoes)\b/i,
  },
  AIRPORT_TRANSFER,
  {
    asked:
      /\b(?:get(?:ting)? (?:around|about)|public transport\w*|(?:need|rent|hire) a car|travel (?:card|pass)|(?:bus|metro|tram) (?:tickets?|fares?|pass)|walkable)\b/i,
    section: /get around/i,
    says: TRANSPORT,
  },
  {
    asked: /\b(?:population|how many people live)\b/i,
    section: /^$|understand/i,
    local: true,
    says: /(?:\d|million|thousand).*\b(?:population|inhabitants|residents|people)\b|\bpopulation\b.*\d/i,
  },
  {
    asked:
      /\b(?:local (?:food|dish\w*|special\w+)|what (?:should (?:i|we)|to) (?:eat|try)|typical (?:food|dish\w*))\b/i,
    section: /^eat/i,
    says: /\b(?:dish\w*|special\w+|typical|traditional|local|try)\b/i,
  },
];

/** Asked of a town that the question names: "how do I get to Sintra". */
export const GETTING_THERE: Topic = { asked: /./, section: /get in/i, local: true, says: TRANSPORT };

export function findTopic(text: string): Topic | undefined {
  return TOPICS.find(({ asked }) => asked.test(text));
}
