import type { Answer, Pin } from "../../answer/answer.ts";
import { clipped, lengthInWords } from "../../answer/wording/phrases.ts";
import { mainKind, pinName, readableName } from "../../answer/wording/places.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import type { Place } from "../../pack/records.ts";
import { isNamed } from "../../search/rank/candidates.ts";
import { quickReading } from "../../search/read/read.ts";
import type { Snippet } from "../../search/read/snippets.ts";
import { mainMention } from "../../search/where/mentions.ts";
import { isSettlement } from "../../search/where/senses.ts";
import { visibleText } from "../../text/markup.ts";
import type { Briefing } from "../episode.ts";
import { FAR_OFF } from "../finch/assist.ts";
import { inertLine } from "../inert.ts";
import { matchName } from "../named.ts";
import { placeByRef } from "../services/details.ts";

/** Something that the model may pick: a place (`A`), or a line of evidence about it (`A1`). */
export interface Option {
  key: string;
  text: string;
  place: Place;
  /** The question names the place, and so asks something about it. */
  isNamed: boolean;
  /** `worked-out` is what the direct answerer computed: a route, the nearest, whether it is open. */
  evidence?: Snippet | "worked-out";
}

/** How many lines each place gets, in order. With the lengths below this comes to about 300 tokens. */
const LINES = [3, 2, 1, 1];
const LONGEST = { heading: 70, line: 125, workedOut: 180 };

/** Whether an answer rests on a computation, which no quotable line could replace. */
export function isWorkedOut({ direct, request }: Briefing): boolean {
  const has = (letter: string) => direct.sources.some(({ handle }) => handle.startsWith(letter));
  return !!direct.route || !!direct.legs || !!request.when || (has("c") && !has("w"));
}

function labelOf(snippet: Snippet): string | undefined {
  if (snippet.from === "tag") return snippet.keys[0]?.replace(/[_:]/g, " ");
  if (snippet.from !== "field") return undefined;
  // Checking in and checking out are one kind of fact.
  return snippet.answers === "checkin" ? snippet.about.split(" ", 2).join(" ") : snippet.answers;
}

function lineOf(snippet: Snippet): string {
  const label = labelOf(snippet);
  return clipped(inertLine(label ? `${label}: ${snippet.text}` : snippet.text), LONGEST.line);
}

function optionsFor(place: Place, letter: string, lines: number, briefing: Briefing): Option[] {
  const { request, context, direct } = briefing;
  const { name, whereWords } = matchName(place, briefing);
  const base = { place, isNamed: isNamed({ name }) };
  const away =
    request.anchor && !place.approximate && `${lengthInWords(distance(request.anchor, place))} away`;
  const heading = [readableName(place) ?? pinName(place), kindLabel(mainKind(place)), away || place.town];
  const workedOut = direct.pins[0]?.ref === place.ref && isWorkedOut(briefing);
  const evidence = [
    ...(workedOut
      ? [
          {
            evidence: "worked-out" as const,
            text: clipped(inertLine(visibleText(direct.text)), LONGEST.workedOut),
          },
        ]
      : []),
    ...quickReading({ place, name, whereWords }, request, context).evidence.map(({ snippet }) => ({
      evidence: snippet,
      text: lineOf(snippet),
    })),
  ];
  return [
    { ...base, key: letter, text: clipped(inertLine(heading.filter(Boolean).join(", ")), LONGEST.heading) },
    ...evidence.slice(0, lines).map((line, index) => ({ ...base, ...line, key: `${letter}${index + 1}` })),
  ];
}

/** A small model overlooks the town in a heading, so a place far from the one that was named is not offered. */
function isElsewhere(pin: Pin, { assist, request, direct }: Briefing): boolean {
  const area = mainMention(request.mentions)?.senses[0]?.area;
  if (!assist || !area || !isSettlement(area) || direct.pins.some(({ ref }) => ref === pin.ref)) return false;
  return distanceToShape(pin, area.shape) > FAR_OFF;
}

/** The best places of an answer that are not yet on offer, lettered on from those that are. */
export function newOptions({ pins, considered }: Answer, offered: Option[], briefing: Briefing): Option[] {
  const seen = new Set(offered.map(({ place }) => place.ref));
  const first = seen.size;
  const options: Option[] = [];
  for (const { ref, name, lat, lng } of [...pins, ...considered]) {
    const lines = LINES[seen.size - first];
    if (lines === undefined) break;
    if (seen.has(ref) || isElsewhere({ ref, name, lat, lng }, briefing)) continue;
    // Towns and house numbers are pinned without being among a pack's places.
    const stored = placeByRef(briefing.context, ref);
    const place = stored ? { ...stored, ref } : { ref, name, lat, lng, kinds: [], tags: {}, fame: 0 };
    options.push(...optionsFor(place, String.fromCharCode(65 + seen.size), lines, briefing));
    seen.add(ref);
  }
  return options;
}

export function optionsText(options: Option[]): string {
  const lines = options.map(({ key, text, evidence }) => `${evidence ? " " : ""}${key}: ${text}`);
  return lines.join("\n") || "(no places found)";
}
