import { editDistance, soundKey } from "../../text/spelling.ts";
import { nameKey } from "../../text/words.ts";

// GeoNames gives a town's other names with no language, among airport codes and machine transliterations.

const LATIN = /^\p{Lu}[\p{sc=Latin}\p{M} .'’‘-]{2,34}$/u;
const IN_A_PHRASE = /^(?:Lungsod ng|Bandar Raya|Cathair|Thanh pho) | {2}/;
const INITIALS_IN_USE = new Set(["NYC", "LA", "SF", "KL", "HCMC", "CDMX", "NOLA"]);
const SCRIPT_PARTS: Record<string, string[]> = {
  Hans: ["Han"],
  Hant: ["Han"],
  Jpan: ["Han", "Hiragana", "Katakana"],
  Kore: ["Hangul"],
};

const localScripts = new Map<string, RegExp | undefined>();

/** Matches names in the country's own script, unless that is Latin. */
function localScript(country: string): RegExp | undefined {
  if (!localScripts.has(country)) {
    const { script = "Latn" } = new Intl.Locale(`und-${country}`).maximize();
    const letters = (SCRIPT_PARTS[script] ?? [script]).map((part) => `\\p{scx=${part}}`).join("");
    localScripts.set(country, script === "Latn" ? undefined : new RegExp(`^[${letters}\\p{M} -]+$`, "u"));
  }
  return localScripts.get(country);
}

/**
 * Those of a town's other names that someone might type. A well-known town keeps every Latin one, as
 * its exonyms cannot be told from the rest; a small one loses those that merely spell out another script.
 */
export function usefulTownNames(
  town: { name: string; otherNames: string[]; fame: number },
  country: string,
): string[] {
  const { otherNames: names, fame } = town;
  if (names.length === 0) return names;
  const wellKnown = fame >= 0.6;
  const script = localScript(country);
  const local = names.filter((name) => script?.test(name)).slice(0, wellKnown ? 6 : 2);
  const latin = names.filter((name) => LATIN.test(name) && /\p{Ll}/u.test(name) && !IN_A_PHRASE.test(name));
  if (wellKnown) return [...local, ...latin, ...names.filter((name) => INITIALS_IN_USE.has(name))];
  const sound = (name: string) => soundKey(nameKey(name));
  const spelledOut = names.filter((name) => /[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(name)).map(sound);
  const [slips, most] = fame >= 0.45 ? [1, 8] : [2, 2];
  const isOwn = (own: string) => !spelledOut.some((other) => editDistance(own, other, slips) <= slips);
  const short = latin.filter((name) => town.name.startsWith(`${name} `) || town.name.startsWith(`${name}-`));
  return [
    ...local,
    ...short,
    ...latin.filter((name) => name !== town.name && isOwn(sound(name))).slice(0, most),
  ];
}
