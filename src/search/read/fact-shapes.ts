import { stem, words } from "../../text/words.ts";
import type { FactKind } from "../question/facts.ts";

const NUMBER = String.raw`(?:\d[\d.,½]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|dozen|hundred|thousand|million)s?\b)`;
const LENGTH = String.raw`${NUMBER}[\s-]*(?:k?m\b|cm\b|(?:kilo)?met(?:er|re)s?|ft\b|f[eo][eo]t|mi\b|miles?|yards?|blocks?)`;
const SPAN_OF_TIME = String.raw`(?:${NUMBER}|\ban?|half an)[\s-]*(?:min(?:ute)?s?|h(?:ou)?rs?|h|days?|weeks?)\b`;
const CURRENCY = String.raw`(?:\p{Sc}|\b(?:[A-Z]{3}|Rs|Rp|RM|kr|Kč|zł|Ft|Fr|[KTU][Ss]h|Tk|D[Hh]|dh|lei|лв|руб|[RSQPKNLB]\/?)\.?)`;

/** What an answer of each sort looks like in prose. */
const SHAPES: Record<FactKind, RegExp> = {
  phone: /\+\d[\d ()-]{6,}|☏/,
  email: /\S@\S+\.\w/,
  website: /\bwww\.|https?:\/\//i,
  checkin: /check[- ]?(?:in|out)/i,
  price: new RegExp(
    String.raw`${CURRENCY}\s?\d|\d\s?(?:${CURRENCY}(?!\p{L})|euros?|dollars?|baht|pesos?|yen|yuan|won|dong|rupees?|r[ou]+bles?|dirhams?|soles|francs?|lira|zł|Kč|руб)|[Dd]onation|\b(?:Br|Bs|NT|HK|LE|Y|E)\.? ?\d|\d\/[-=]|\b[Ff]ree\b(?! (?:[Ww]i|park|break|shut|inter))`,
    "u",
  ),
  height: new RegExp(String.raw`${LENGTH}|${NUMBER}[\s-]*(?:stor(?:e?y|ie)s?|floors?)`, "i"),
  date: /\b(?:1\d{3}|20[0-3]\d)s?\b|centur(?:y|ies)|\d+ ?(?:BCE?|CE|AD)\b|\bAD ?\d|years?[ -](?:old|ago)|\b(?:in|from) \d{3}\b/i,
  duration: new RegExp(`${SPAN_OF_TIME}|${LENGTH}`, "i"),
  distance: new RegExp(`${LENGTH}|${SPAN_OF_TIME}`, "i"),
  size: new RegExp(
    String.raw`${LENGTH}|${NUMBER}[\s-]*(?:acres?|hectares?|ha\b|sq|square|tonn?e?s?|kg|m²|km\/h|mph|lit(?:re|er)s?|%)`,
    "i",
  ),
  count: new RegExp(NUMBER, "i"),
  time: /\d:\d\d|\d ?[AP]M\b|\bnoon|midnight|\bdaily|24 ?h|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|summer|winter|spring|autumn/i,
  person:
    /(?<!^)\b\p{Lu}\p{Ll}+ (?:(?:de|van|von|da|di) )?\p{Lu}\p{Ll}+|\b(?:by|after|of|architect|artist|painter|sculptor) \p{Lu}[\p{Ll}.]/u,
  cuisine: /\b(?:food|cuisine|dishes|serv(?:es|ing)|specialt?i\w+|menu|cooking)\b/i,
  address:
    /\b(?:St|Street|Rd|Road|Ave|Avenue|Blvd|Lane|Square|Rua|Rue|Calle|Via|Jl|Jalan)\b|(?:straße|strasse|straat|gatan|katu)\b/,
  directions:
    /\b(?:bus(?:es)?|trams?|metro|trains?|taxis?|walk\w*|station|stop|left|right|opposite|behind|next to|north|south|east|west|exit|ferry|corner|near)\b/i,
};

/** Whether a text has something shaped like the fact asked for. */
export function holdsFact(text: string, kind: FactKind | undefined): boolean {
  return !!kind && SHAPES[kind].test(text);
}

const IS_NUMBER = new RegExp(`^${NUMBER}`, "i");

/** The stems of the words that stand within three of a number: "226 steps", "seats up to 120". */
export function countedStems(text: string): Set<string> {
  const all = words(text);
  const near = all.flatMap((word, i) => (IS_NUMBER.test(word) ? all.slice(Math.max(0, i - 3), i + 4) : []));
  return new Set(near.map(stem));
}
