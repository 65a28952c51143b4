// Packs hold strangers' words. These keep them from reading as chat tokens, tool syntax or a tool's own lines.

const TAG = /<(?=[/|｜]|[A-Za-z_]+(?:[=>]| [^<>\n]{0,80}>))/g;
const BRACKETED = /\[(\/?(?:INST|TOOL_[A-Z]+|SYSTEM_PROMPT)|[wr]\d+)\]|(?<=\])\(([wr]\d+)\)/g;
const OBJECT = /\{(?=\s*"(?:map|name|pick|search|decline)"\s*:)/g;
const OWN_LINE =
  /^(?=\s*(?:HANDLES:|WEB RESULTS:|SEARCH RESULTS|NEAREST PLACES|[wr]\d+:|[NWR]-?\d+ \||(?:Tool|Fetch) budget|(?:system|user|assistant)\s*:))/gim;
const INVISIBLE = /[^\P{Cc}\s]|[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;

export function inertText(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .replace(TAG, "‹")
    .replace(BRACKETED, (_, inner, target) => `‹${inner ?? target}›`)
    .replace(OBJECT, "(")
    .replace(OWN_LINE, "> ");
}

export function inertLine(text: string): string {
  return inertText(text.replace(/[\s\u0085]+/g, " ").trim());
}

/** A column of a row, which must not hold the separator. */
export function inertCell(text: string): string {
  return inertLine(text.replaceAll("|", "/"));
}
