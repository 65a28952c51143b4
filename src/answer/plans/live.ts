import { findTopic } from "../../search/read/topics.ts";
import { absent, type Reply, type Turn } from "../reply.ts";

/** What changes by the hour, and so cannot be in a pack. */
const LIVE: [asked: RegExp, what: string][] = [
  [
    /\bforecast\b|\b(?:what|how)(?:['’]?s| is| will) the (?:weather|temperature)\b|\bweather (?:like|today|tonight|tomorrow|now|this|in|for|on)\b|^weather\W*$|\b(?:will it|is it going to|gonna) (?:rain|snow|be (?:hot|cold|sunny|windy))|\bis it (?:raining|snowing|sunny)\b|\bhow (?:hot|cold|warm) is it\b/i,
    "the weather",
  ],
  [
    /\bnext (?:bus|train|tram|metro|ferry|flight|boat|departure)s?\b|\b(?:live|current) (?:departures?|arrivals?)|\b(?:bus|train|tram|ferry|flight|metro)s? (?:\w+ ){0,3}(?:delayed|on time|cancelled|running late)\b|\bdeparture board\b/i,
    "live departures",
  ],
  [
    /\b(?:how(?:['’]?s| is) the traffic|traffic (?:now|right now|today|jams? (?:now|today))|exchange rate (?:today|now))\b/i,
    "live conditions",
  ],
];

export function declineLive({ request }: Turn): Reply | undefined {
  const [, what] = LIVE.find(([asked]) => asked.test(request.text)) ?? [];
  if (!what || findTopic(request.text)?.section.test("climate")) return undefined;
  return absent(`I cannot tell you ${what}: I work offline, from stored maps and guides.`);
}
