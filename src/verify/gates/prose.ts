import type { Draft } from "../draft.ts";
import type { Failure } from "../verdict.ts";

const WEB_ADDRESS = /\bhttps?:\/\/\S+|\bwww\.\S+/i;
const FORBIDDEN: [pattern: RegExp, reason: string][] = [
  [/\[\^?\d+(?:, ?\d+)*\]|【[^】]*】/, "has a numbered marker"],
  [/^\W*(?:sources?|references|handles)\W*:/im, "has a list of sources"],
  [/(?<![\p{L}\p{N}])[wr]\d{1,2}(?![\p{L}\p{N}])/u, "has a bare handle"],
  [/\b[NWRG]\d{5,}\b/, "has a ref in its prose"],
  [WEB_ADDRESS, "has a URL in its prose"],
  [
    /-?\b\d{1,2}\.\d{3,}°? ?[NS]?[,;]? +-?\d{1,3}\.\d{3,}|\d\.\d{3,},-?\d+\.\d{3,}/,
    "has coordinates in its prose",
  ],
  [
    /\b(?:(?:search|web|tool) (?:results?|outputs?)|(?:the|my|these) (?:results|evidence|tools)|databases?)\b/i,
    "talks about its tools",
  ],
  [/<\/?(?:tool_call|tool_response|function|parameter|think)\b|<\|\w+\|>/, "has tool syntax in its prose"],
];

export function checkProse({ own, links, request }: Draft): Failure[] {
  const text = [own, ...links.map(({ label }) => label)].join("\n");
  const found = FORBIDDEN.flatMap(([pattern, reason]): Failure[] => {
    // A website that was asked for is the answer, and the claim checker holds it to the place's record.
    if (pattern === WEB_ADDRESS && request.fact?.kind === "website") return [];
    const [words] = pattern.exec(text) ?? [];
    return words ? [{ gate: "prose", reason, text: words }] : [];
  });
  const foreign = links.filter(({ handle }) => !/^w\d+$/.test(handle));
  return [
    ...found,
    ...foreign.map(({ handle }): Failure => ({ gate: "prose", reason: "links to no handle", text: handle })),
  ];
}

export function styleNotes({ prose }: Draft): string[] {
  const count = (pattern: RegExp) => prose.match(pattern)?.length ?? 0;
  return [
    count(/^#{1,6} /gm) >= 3 && "has three or more headings",
    count(/^ *(?:[-*•]|\d+\.) +\*\*/gm) >= 6 && "has six or more bold bullets",
    /^(?:according to|based on)\b/i.test(prose) && "opens with its source rather than its answer",
  ].filter((note) => note !== false);
}
