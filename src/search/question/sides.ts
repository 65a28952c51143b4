import type { Span } from "../../text/words.ts";
import type { Request } from "./request.ts";

const DEGREE = "§+";
const WHICH = String.raw`(?:which|what)(?:['’]?s| \w+)?(?: (?:is|has|one is))?(?: the)? ${DEGREE}(?: (?:to|from) (?:me|us|here))?(?: today| tonight| on \w+day| on foot| to walk to)?`;
const SIDE = "([^,;:?!§]{2,70}?)";
const END = String.raw`(?: (?:today|tonight|on \w+day))?\W*$`;

/** The frames of a comparison, over a question whose degree has been masked. */
const FRAMES = [
  String.raw`${WHICH}\W+${SIDE},? or ${SIDE}${END}`,
  String.raw`^\W*(?:which of |is )?${SIDE} (?:or|and) ${SIDE}(?:\W+${WHICH}| (?:is )?(?:the )?${DEGREE})${END}`,
  String.raw`^\W*(?:is|does) (?!there\b)${SIDE} (?:have )?${DEGREE}(?: (?:to|from) (?:me|us|here))? than ${SIDE}${END}`,
  String.raw`^\W*(?:compare|(?:what(?:['’]?s| is) the )?difference between) ${SIDE} (?:and|with|to) ${SIDE}${END}`,
  String.raw`^\W*${SIDE} (?:vs\.?|versus) ${SIDE}${END}`,
].map((frame) => new RegExp(frame, "di"));

/** The words for the two things that a question compares. */
export function findSides({ text, degree }: Request): [Span, Span] | undefined {
  const masked = degree
    ? text.slice(0, degree.start) + "§".repeat(degree.end - degree.start) + text.slice(degree.end)
    : text;
  for (const frame of FRAMES) {
    const [, first, second] = frame.exec(masked)?.indices ?? [];
    if (first && second)
      return [
        { start: first[0], end: first[1] },
        { start: second[0], end: second[1] },
      ];
  }
  return undefined;
}
