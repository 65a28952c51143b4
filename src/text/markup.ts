// An answer's text is plain, except that `[label](handle)` cites a source and a backslash escapes a bracket or itself.

const ESCAPE = /\\([[\]\\])/g;
const ESCAPE_OR_CITATION = /\\([[\]\\])|\[((?:\\[\s\S]|[^[\]\\])*)\]\(([^()\s]+)\)/g;

/** Makes a name or a quote safe to put in an answer, or in a citation's label. */
export function escapeMarkup(text: string): string {
  return text.replace(/[[\]\\]/g, "\\$&");
}

/** What a reader sees: escapes as their characters, and citations as their labels or as `cite` shows them. */
export function visibleText(text: string, cite = (label: string, _handle: string) => label): string {
  return text.replace(
    ESCAPE_OR_CITATION,
    (_, escaped?: string, label = "", handle = "") => escaped ?? cite(label.replace(ESCAPE, "$1"), handle),
  );
}
