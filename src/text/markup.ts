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

/** The visible text in order, cut at its citations. A part with a `handle` is a citation's label. */
export function textParts(text: string): { text: string; handle?: string }[] {
  const parts: { text: string; handle?: string }[] = [];
  let from = 0;
  for (const { 0: whole, 3: handle, index } of text.matchAll(ESCAPE_OR_CITATION)) {
    if (!handle) continue;
    parts.push({ text: visibleText(text.slice(from, index)) }, { text: visibleText(whole), handle });
    from = index + whole.length;
  }
  return [...parts, { text: visibleText(text.slice(from)) }];
}
