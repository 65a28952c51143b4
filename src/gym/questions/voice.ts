import type { Dice } from "../dice.ts";

const OPENERS = ["Hi! ", "Quick question: ", "Sorry, ", "hey, ", "We just got here. ", "ok so "];
const CLOSERS = [" Thanks!", " thx", " Thank you."];

export const withArticle = (noun: string) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

export const metersText = (meters: number) => (meters < 1_000 ? `${meters} m` : `${meters / 1_000} km`);

/** One of some wordings, typed as people type: with care, in a hurry, or with a greeting. */
export function voiced(dice: Dice, wordings: string[]): string {
  const wording = dice.pick(wordings);
  const capital = wording.charAt(0).toUpperCase() + wording.slice(1);
  const manner = dice.next();
  if (manner < 0.45) return capital;
  if (manner < 0.8) return wording.toLowerCase().replace(/[?.]$/, "");
  const opener = dice.pick(OPENERS);
  if (manner < 0.92) return opener + (/[.!] $/.test(opener) ? capital : wording);
  return /[?.]$/.test(capital) ? capital + dice.pick(CLOSERS) : `${capital} please`;
}
