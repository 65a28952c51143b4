const CONTINUES =
  /^\(?(?:It|Its|It['’]s|This|Here|Inside|Admission|Entry|Entrance|Tickets?|Open|Closed|Free|Built|Opened|Founded|Completed|Designed|The (?:building|museum|church|cathedral|park|square|station|tower|palace|castle|market|collection|interior|site|temple|hotel|restaurant|beach|airport))\b/;

/** A sentence, with the next one when that plainly goes on about the same thing. */
export function withContinuation(sentence: string, next: string | undefined, text: string): string {
  const both = `${sentence} ${next}`;
  return next && CONTINUES.test(next) && text.includes(both) ? both : sentence;
}
