import type { Listing, Place } from "../../pack/records.ts";
import type { Ledger } from "../ledger.ts";
import { clipped, quoted } from "../wording/phrases.ts";

// Compares what two places cost, by evidence of one sort that both have.

/** One piece of evidence about cost. Only levels on the same scale can be compared. */
export interface Level {
  /** A currency, "free", "section" or "stars". */
  scale: string;
  /** The first figure given, which is usually the ordinary price, and the highest. */
  usual: number;
  highest: number;
  /** What follows the place's name, with its source: "is listed under Budget (…)". */
  says(ledger: Ledger): string;
}

const NUMBER = String.raw`\d+(?:[.,'’]\d+| \d{3}(?!\d))*`;
const RANGE = String.raw`(${NUMBER})(?:\s?(?:[-–—/]|to)\s?(${NUMBER}))?`;
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|(?<!\p{L})(?:[A-Z]{3}|Rs|Rp|RM|kr|Kč|zł|Ft|S?Fr|lei|лв|руб|[Ee]uros?|baht|dollars?|pesos?|yen|yuan|won|dong|rupees?|dirhams?|francs?)(?!\p{L})\.?`;
const AMOUNT = new RegExp(String.raw`(${CURRENCY})\s?${RANGE}|${RANGE}\s?(${CURRENCY})`, "gu");
const SAME_CURRENCY: Record<string, string> = {
  eur: "€",
  euro: "€",
  gbp: "£",
  fr: "chf",
  sfr: "chf",
  baht: "฿",
};
const SECTIONS = [/^budget/i, /^mid[- ]?range/i, /^splurge/i];
const LONGEST_PRICE = 60;

function figure(typed: string): number {
  return Number(typed.replace(/[.,'’ ](?=\d{3}(?!\d))/g, "").replace(",", "."));
}

/** The amounts that a price gives in the first currency it uses. */
function readPrice(text: string): Omit<Level, "says"> | undefined {
  const amounts = Array.from(text.matchAll(AMOUNT), ([, before, low, high, from, to, after]) => {
    const mark = (before ?? after ?? "").toLowerCase().replace(/s?\.?$/, "");
    const figures = [low, high, from, to].flatMap((each) => (each ? [figure(each)] : []));
    return { scale: SAME_CURRENCY[mark] ?? mark, figures };
  });
  const [first] = amounts;
  if (!first)
    return /^free(?: (?:entry|entrance|admission|of charge))?\W*$/i.test(text)
      ? { scale: "free", usual: 0, highest: 0 }
      : undefined;
  const figures = amounts.filter(({ scale }) => scale === first.scale).flatMap((amount) => amount.figures);
  if (!figures.every(Number.isFinite)) return undefined;
  return { scale: first.scale, usual: figures[0] as number, highest: Math.max(...figures) };
}

function listedLevels(listing: Listing): Level[] {
  const levels: Level[] = [];
  const price = readPrice(listing.price ?? "");
  if (price) {
    const words = clipped(listing.price ?? "", LONGEST_PRICE);
    const shown = quoted(words === listing.price ? words : `${words}…`);
    levels.push({
      ...price,
      says: (ledger) => `is listed at ${shown} (${ledger.excerpt(listing, words, true)})`,
    });
  }
  const tier = SECTIONS.findIndex((pattern) => listing.section.some((heading) => pattern.test(heading)));
  if (tier >= 0) {
    const heading = ["Budget", "Mid-range", "Splurge"][tier];
    const says = (ledger: Ledger) => `is listed under ${heading} (${ledger.excerpt(listing, listing.name)})`;
    levels.push({ scale: "section", usual: tier, highest: tier, says });
  }
  return levels;
}

function taggedLevels(place: Place): Level[] {
  const { charge, fee, stars } = place.tags;
  const level = (of: Omit<Level, "says">, key: string, words: string): Level => ({
    ...of,
    says: (ledger) => `${words} (${ledger.tags(place, [key])})`,
  });
  const price = readPrice(charge ?? "");
  const count = Number.parseFloat(stars ?? "");
  return [
    ...(price ? [level(price, "charge", `charges ${quoted(clipped(charge ?? "", LONGEST_PRICE))}`)] : []),
    ...(fee === "no" ? [level({ scale: "free", usual: 0, highest: 0 }, "fee", "is free of charge")] : []),
    ...(fee === "yes" ? [level({ scale: "free", usual: 1, highest: 1 }, "fee", "charges a fee")] : []),
    ...(count > 0
      ? [
          level(
            { scale: "stars", usual: count, highest: count },
            "stars",
            `has ${count} star${count === 1 ? "" : "s"}`,
          ),
        ]
      : []),
  ];
}

/** What is known of a place's cost, the most telling first. */
export function levelsOf(place: Place): Level[] {
  const levels = [...(place.listings ?? []).flatMap(listedLevels), ...taggedLevels(place)];
  const rank = ({ scale }: Level) => ["free", "section", "stars"].indexOf(scale);
  const sorted = levels.sort((a, b) => rank(a) - rank(b));
  // A place with a price is not free, whatever an older tag says.
  const priced = sorted.find((level) => rank(level) < 0 && level.usual > 0);
  if (!priced) return sorted;
  const rest = sorted.filter(({ scale }) => scale !== "free");
  return [
    ...rest.filter((level) => rank(level) < 0),
    { ...priced, scale: "free", usual: 1, highest: 1 },
    ...rest.filter((level) => rank(level) >= 0),
  ];
}

/** The evidence that one place costs less than another. The most telling sort that tells them apart decides. */
export function cheaperBy(place: Place, than: Place): [Level, Level] | undefined {
  const theirs = levelsOf(than);
  for (const own of levelsOf(place)) {
    const other = theirs.find(({ scale }) => scale === own.scale);
    if (!other || (own.scale === "free" && own.usual === other.usual && own.usual > 0)) continue;
    return own.usual < other.usual && own.highest <= other.highest ? [own, other] : undefined;
  }
  return undefined;
}
