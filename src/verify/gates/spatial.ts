import { pinName } from "../../answer/wording/places.ts";
import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { understand } from "../../search/question/request.ts";
import { resolvePhrase } from "../../search/resolve.ts";
import { contentStems } from "../../text/words.ts";
import { asRetrieved, type Draft, isArea } from "../draft.ts";
import type { Fact } from "../retrieval.ts";
import type { Failure } from "../verdict.ts";

/** Each relation, the distance within which the map bears it out, and that beyond which no page can. */
const RELATIONS: [words: string, within: number, never: number][] = [
  [
    "next(?: door)? to|adjacent to|beside|opposite|across (?:the street |the road )?from|adjoin(?:s|ing)",
    200,
    600,
  ],
  ["overlook(?:s|ing)", 300, Number.POSITIVE_INFINITY],
  ["near(?: to)?|close to|around the corner from", 800, Number.POSITIVE_INFINITY],
  ["(?:walking distance|a short (?:walk|stroll)) (?:of|from|to)", 2_000, Number.POSITIVE_INFINITY],
];
const LANDMARK = String.raw`(?:the )?\**(?:\p{Lu}[\p{L}'’-]*(?: (?:of |d[aeiou]s? )?\p{Lu}[\p{L}'’-]*)*|(?<=the )\p{Ll}+)`;
const LARGE = /^(?:natural|waterway|landuse|highway|aeroway|leisure\/(?:park|nature_reserve))\b/;
const NEGATED = /(?:\bno|\bnot|n['’]t|nothing)\b[^.;,]{0,40}$/i;

const LENGTH = String.raw`(\d+(?:[.,]\d+)?) ?(km|kilomet(?:er|re)s?|m|met(?:er|re)s?|miles?)\b`;
const BETWEEN = new RegExp(
  String.raw`${LENGTH}(?: away| [a-z-]*(?:north|south|east|west))? (?:from|of) (?:the )?\**`,
  "g",
);
const HEIGHT = new RegExp(
  String.raw`${LENGTH}[ -](?:high|tall|deep|long|wide|above|up|(?:in |of )?(?:altitude|elevation|height))\b|\b(?:altitude|elevation|height|depth|rises|stands|summit)\b[^.\d]{0,20}${LENGTH}`,
  "g",
);
const TOLERANCE = 0.25;

function subjectAt(at: number, { namings, pins }: Draft): Place | undefined {
  const before = namings.filter(({ end, isLandmark }) => end <= at && !isLandmark);
  const pinned = before.map(({ places }) => places.find((place) => pins.includes(place)));
  return pinned.findLast(Boolean) ?? pins[0];
}

function namedAt(at: number, subject: Place, { namings }: Draft): Place[] {
  const naming = namings.find(({ start }) => start >= at && start <= at + "the **".length);
  return naming?.places.filter((place) => place !== subject) ?? [];
}

async function lookUp(name: string, near: Place, { context, request }: Draft): Promise<Place[]> {
  const asked = understand(name, { anchor: near, now: request.now }, context);
  const found = await resolvePhrase({ start: 0, end: name.length }, asked, context);
  return found ? [found.place] : [];
}

function isWritten(name: string, subject: Place, { retrieval }: Draft): boolean {
  const stems = contentStems(name);
  return retrieval.facts.some(({ handle, about, text }) => {
    if (!handle || (about && asRetrieved(about, retrieval) !== subject)) return false;
    const held = new Set(contentStems(text));
    return stems.every((stem) => held.has(stem));
  });
}

function computedFact(subject: Place, landmark: Place, claimed: string): Fact {
  const quote = `${pinName(subject)} is ${claimed}: ${Math.round(distance(subject, landmark))} m in a straight line`;
  return {
    text: quote,
    about: subject,
    computed: "measured",
    origins: [{ computed: "Measured on the map", quote }],
  };
}

/** Measures "next to", "near" and the like. What the map bears out becomes a fact that the answer rests on. */
export async function checkSpatial(draft: Draft): Promise<{ failures: Failure[]; facts: Fact[] }> {
  const [failures, facts]: [Failure[], Fact[]] = [[], []];
  for (const [relation, within, never] of RELATIONS) {
    const pattern = new RegExp(String.raw`\b(?:${relation}) (${LANDMARK})`, "gu");
    for (const { 0: text, 1: name = "", index } of draft.own.matchAll(pattern)) {
      const subject = subjectAt(index, draft);
      if (!subject || NEGATED.test(draft.own.slice(0, index))) continue;
      const named = namedAt(index + text.length - name.length, subject, draft);
      const landmarks = named.length > 0 ? named : await lookUp(name, subject, draft);
      const isWithin = (meters: number) => (landmark: Place) => {
        const scale = isArea(landmark) || LARGE.test(landmark.kinds[0] ?? "") ? 10 : 1;
        return distance(subject, landmark) - (landmark.extent ?? 0) - (subject.extent ?? 0) <= meters * scale;
      };
      const measured = subject.approximate ? undefined : landmarks.find(isWithin(within));
      const isRefuted = !subject.approximate && named.length > 0 && !landmarks.some(isWithin(never));
      if (measured) facts.push(computedFact(subject, measured, text));
      else if (isRefuted || !isWritten(name, subject, draft))
        failures.push({ gate: "spatial", reason: "says where a place is, and the map does not agree", text });
    }
  }
  return { failures, facts };
}

/**
 * A search's distances run from its anchor. This finds the lengths that they therefore cannot support:
 * heights and sizes, and distances between two places that the map does not bear out.
 */
export function readLengths(draft: Draft): { notOffsets: string[]; facts: Fact[] } {
  const notOffsets = Array.from(draft.own.matchAll(HEIGHT), ([, first, , second]) => first ?? second ?? "");
  const facts: Fact[] = [];
  for (const { 0: text, 1: figure = "", 2: unit = "", index } of draft.own.matchAll(BETWEEN)) {
    const subject = subjectAt(index, draft);
    const end = index + text.length;
    if (!subject || /^(?:you|here|where you)/.test(draft.own.slice(end))) continue;
    const scale = unit.startsWith("k") ? 1_000 : unit.startsWith("mi") ? 1_609 : 1;
    const meters = Number(figure.replace(/,(?=\d{3})/, "").replace(",", ".")) * scale;
    const landmark = namedAt(end, subject, draft).find(
      (other) => !subject.approximate && Math.abs(meters / distance(subject, other) - 1) <= TOLERANCE,
    );
    if (landmark)
      facts.push(computedFact(subject, landmark, `about ${figure} ${unit} from ${pinName(landmark)}`));
    else notOffsets.push(figure);
  }
  return { notOffsets, facts };
}
