import { visibleText } from "../../text/markup.ts";
import type { Span } from "../../text/words.ts";
import { after, before } from "./claim.ts";

/** A citation's label, where it stands in the visible text. */
export interface Citation extends Span {
  handle: string;
}

/** An answer as its reader sees it. */
export interface Visible {
  text: string;
  citations: Citation[];
  /** For each visible character, where it stands in the marked-up text. */
  origins: number[];
}

/** Private-use characters, to find the labels again. */
const [OPEN, MIDDLE, CLOSE] = ["\uE000", "\uE001", "\uE002"];

export function readVisible(marked: string): Visible {
  const clean = marked.replace(/[\uE000-\uE002]/g, " ");
  const flagged = visibleText(clean, (label, handle) => OPEN + label + MIDDLE + handle + CLOSE);
  const visible: Visible = { text: "", citations: [], origins: [] };
  let [at, start] = [0, 0];
  for (let i = 0; i < flagged.length; i++) {
    const character = flagged[i] as string;
    if (character === OPEN) [start, at] = [visible.text.length, at + 1];
    else if (character === MIDDLE) {
      const handle = flagged.slice(i + 1, flagged.indexOf(CLOSE, i));
      visible.citations.push({ start, end: visible.text.length, handle });
      i += handle.length + 1;
      at += `](${handle})`.length;
    } else {
      if (/^\\[[\]\\]/.test(clean.slice(at, at + 2))) at++;
      visible.text += character;
      visible.origins.push(at++);
    }
  }
  return visible;
}

/** Some citations, and the part of a sentence that they vouch for. */
export interface Credit extends Span {
  citations: Citation[];
}

const TOGETHER = /^(?:,|;|,? and|\) \()? ?$/;
const INTRODUCED = /\b(?:according to|per|from|on|in|by) (?:the )?$/i;

/**
 * "X says…" vouches for what follows, up to the next citation; "… (X)" for what comes before, back to the
 * last one. A sentence's only citation also covers what follows it.
 */
export function creditsIn(sentence: string, citations: Citation[]): Credit[] {
  const groups: Credit[] = [];
  for (const citation of citations) {
    const last = groups.at(-1);
    if (last && TOGETHER.test(sentence.slice(last.end, citation.start))) {
      last.citations.push(citation);
      last.end = citation.end;
    } else groups.push({ start: citation.start, end: citation.end, citations: [citation] });
  }
  const leads = ({ start, end }: Span) => {
    const [lead, tail] = [before(sentence, start), after(sentence, end)];
    if (/\($/.test(lead) || !/[\p{L}\p{N}]/u.test(tail)) return false;
    return !(
      INTRODUCED.test(lead) &&
      /^[,;]/.test(tail) &&
      !/^\W*(?:according to|per)\b/i.test(sentence.slice(0, start))
    );
  };
  return groups.map((group, index) => {
    const [previous, next] = [groups[index - 1], groups[index + 1]];
    const { citations } = group;
    if (!leads(group))
      return { citations, start: previous?.end ?? 0, end: next ? group.end : sentence.length };
    return { citations, start: group.start, end: next?.start ?? sentence.length };
  });
}
