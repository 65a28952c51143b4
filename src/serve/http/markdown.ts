import type { Answer, Pin, Source } from "../../answer/answer.ts";
import { lengthInWords } from "../../answer/wording/phrases.ts";
import { unique } from "../../base/collections.ts";
import type { Step } from "../../route/route.ts";
import { visibleText } from "../../text/markup.ts";

/** Where a source's link stands in the text. */
export interface Citation {
  url: string;
  title: string;
  start_index: number;
  end_index: number;
}

/** Names and quotes come from strangers, and must not become images, links or HTML in a chat window. */
function literal(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ")
    .replace(/[\\`*[\]<>~|$]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+-]/gu, "\\$&");
}

function linkTarget(url: string | null): string | undefined {
  const parsed = URL.parse(url ?? "");
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return undefined;
  return parsed.href.replaceAll("(", "%28").replaceAll(")", "%29");
}

function pinLine({ name, latinName, lat, lng, approximate }: Pin): string {
  const position = `${lat.toFixed(5)}, ${lng.toFixed(5)}${approximate ? " (approximate)" : ""}`;
  return `- 📍 ${literal(latinName ? `${latinName} (${name})` : name)}: ${position}`;
}

function stepLine({ text, meters }: Step, index: number): string {
  return `${index + 1}. ${literal(text)}${meters > 0 ? ` (${lengthInWords(meters)})` : ""}`;
}

/** An answer for a chat window: the text, its pins and steps, and numbered sources with their credits. */
export function answerAsMarkdown(answer: Answer): { content: string; citations: Citation[] } {
  const { text, pins, sources, route, notice } = answer;
  const numberOf = (handle: string) => sources.findIndex((source) => source.handle === handle) + 1;
  const prose = visibleText(text, (label, handle) => `${label} [${numberOf(handle)}]`);
  const blocks = [
    notice && `*${literal(notice)}*`,
    // A number in brackets is left as it is, unless what follows would make it a link.
    literal(prose).replace(/\\\[(\d+)\\\](?![(:])/g, "[$1]"),
    pins.map(pinLine).join("\n"),
    route?.steps.map(stepLine).join("\n"),
    sources.length > 0 && "**Sources**\n",
  ];
  let content = blocks.filter(Boolean).join("\n\n");
  const citations: Citation[] = [];
  sources.forEach(({ title, url, quote, date }: Source, index) => {
    const target = linkTarget(url);
    content += `\n${index + 1}. `;
    const start_index = content.length;
    content += target ? `[${literal(title)}](${target})` : literal(title);
    if (target) citations.push({ url: target, title, start_index, end_index: content.length });
    content += `${date ? `, ${literal(date)}` : ""}: “${literal(quote)}”`;
  });
  const credits = unique(sources.flatMap(({ attribution }) => attribution ?? []));
  return {
    content: credits.length > 0 ? `${content}\n\n${literal(credits.join("; "))}` : content,
    citations,
  };
}
