import { isStopWord, words } from "../text/words.ts";

// The generated vocabulary stores these keys: run tools/extract-kinds.ts after any change here.

const IRREGULAR: Record<string, string> = {
  buses: "bus",
  busses: "bus",
  chateaux: "chateau",
  children: "child",
  cookies: "cookie",
  glasses: "glasses",
  movies: "movie",
  news: "news",
  shelves: "shelf",
  smoothies: "smoothie",
};
const VARIANT_ENDINGS: Record<string, string> = {
  store: "shop",
  center: "centre",
  theater: "theatre",
  harbor: "harbour",
  parlor: "parlour",
  bicycle: "bike",
  telephone: "phone",
};
const VARIANT = new RegExp(`(?:${Object.keys(VARIANT_ENDINGS).join("|")})$`);

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith("s")) return word;
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word] as string;
  // Bakeries and patisseries lose different endings, so both end in -y here.
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (/(?:ch|sh|ss|x)es$/.test(word)) return word.slice(0, -2);
  return /(?:ss|us)$/.test(word) ? word : word.slice(0, -1);
}

/**
 * A word's share of a phrase's key. Shares join with nothing between, so that "book stores" and "bookshop"
 * meet; small words keep their spaces, so that "so up" is no soup.
 */
export function wordKey(word: string): string {
  if (word === "and" || word === "n") return "";
  if (isStopWord(word)) return ` ${word} `;
  return singular(word)
    .replace(/rie$/, "ry")
    .replace(VARIANT, (ending) => VARIANT_ENDINGS[ending] as string);
}

export function phraseKey(phrase: string): string {
  return words(phrase).map(wordKey).join("");
}
