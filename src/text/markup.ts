// An answer's text is plain, except that `[label](handle)` cites a source and a backslash escapes a bracket or itself.

const ESCAPE = /\\([[\]\\])/g;
const ESCAPE_OR_CITATION = /\\([[\]\\])|\[((?:\\[\s\S]|[^[\]\\])*)\]\([^()\s]+\)/g;

/** Makes a name or a quote safe to put in an answer, or in a citation's label. */
export function escapeMarkup(text: string): string {
  return text.replace(/[[\]\\]/g, "\\$&");
}

/** What a reader sees: citations as their labels, and escapes as their characters. */
export function visibleText(text: string): string {
  return text.replace(
    ESCAPE_OR_CITATION,
    (_, escaped?: string, label = "") => escaped ?? label.replace(ESCAPE, "$1"),
  );
}
