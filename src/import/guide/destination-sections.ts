// Apart from the listings, so that linking does not load the wikitext parser.

const DESTINATIONS =
  /^(?:cities|towns|villages|municipalities|regions|districts|islands|other destinations|go next|get out)\b/i;

/** Whether a section lists other destinations rather than places in this one. */
export function listsDestinations(section: string[]): boolean {
  return DESTINATIONS.test(section[0] ?? "");
}
