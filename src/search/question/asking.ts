import type { Request } from "./request.ts";
import { textOutside } from "./words.ts";

const ASKS_THE_WAY =
  /\b(?:can|could|would|will) (?:you|u)(?: \w+)? (?:show|find|point|pull|bring|take|guide|help|direct|lead|locate|tell me where)\b|\b(?:do you know|any idea|tell me) where\b|\b(?:which|what) (?:way|end|part|side|area)\b/gi;
const INQUIRES =
  /\b(?:what|whats|wat|which|wich|why|how|hows|who|whos|whose|when|whens|whether|if|tell|know|wonder\w*|curious|idea|give|send|explain|info\w*|details|check|confirm|ask\w*|remind)\b|\b(?:need|want|like|after|looking for) (?:the|their|its) \w+(?: \w+){0,2} (?:of|for|at)\b/i;
const WHERE_TO_DO = /\bwhere (?:can|do|should) (?:i|we) (?!find|go\b|stand)/i;
const NARRATES = /\b(?:i|im|we|me|my|our|us)\b/i;

/**
 * Whether a message that names a place asks nothing of it but where it is: "Rehearsal is in the old mill and I'm new
 * here". Bare keywords may ask anything, so they do not count.
 */
export function onlySeeksPlace({ text, cues, words }: Request): boolean {
  const rest = textOutside(
    text.replace(ASKS_THE_WAY, (way) => " ".repeat(way.length)),
    cues.locate,
  );
  const seeks = cues.locate.length > 0 || rest.length < text.trim().length;
  const asksYesOrNo = cues.yesNo.some(({ end }) => !/^ (?:you|u)\b/.test(text.slice(end)) || !seeks);
  if (INQUIRES.test(rest) || WHERE_TO_DO.test(text) || asksYesOrNo) return false;
  return seeks || (NARRATES.test(text) && !text.includes("?") && words.length > 5);
}
