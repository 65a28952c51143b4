import { pinName } from "../../answer/wording/places.ts";
import { distance } from "../../geo/point.ts";
import type { Place } from "../../pack/records.ts";
import { understand } from "../../search/question/request.ts";
import { resolvePhrase } from "../../search/resolve.ts";
import { contentStems, nameKey } from "../../text/words.ts";
import { allNames, asRetrieved, type Draft, isArea } from "../draft.ts";
import type { Fact } from "../retrieval.ts";
import { asksBack } from "../stance.ts";
import { type Failure, failing } from "../verdict.ts";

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
const NEAREST = /^[^.]*\b(?:nearest|closest)\b(?! match)/i;
/** Leaves room for the nearest on foot not being the nearest in a straight line. */
const CLEARLY_NEARER = { times: 1.5, meters: 100 };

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

/** Whether the subject's own record or listing, or a passage that names it, speaks of the landmark. */
function isWritten(name: string, subject: Place | undefined, { retrieval }: Draft): boolean {
  return retrieval.facts.some(({ computed, about, text }) => {
    const held = new Set(contentStems(text));
    const holds = (words: string) => contentStems(words).every((stem) => held.has(stem));
    const isOwn = about
      ? asRetrieved(about, retrieval) === subject
      : subject && allNames(subject).some(holds);
    return !computed && (!subject || isOwn) && holds(name);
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
  const fail = (text: string) =>
    failures.push({ gate: "spatial", reason: "says where a place is, and the map does not agree", text });
  // The relations are in lower case, and a landmark's capitals matter, so the pattern cannot ignore case.
  const own = draft.own.replace(
    /\b(?:Next|Adjacent|Beside|Opposite|Across|Overlooking|Near|Close)\b/g,
    (word) => word.toLowerCase(),
  );
  for (const [relation, within, never] of RELATIONS) {
    const pattern = new RegExp(String.raw`\b(?:${relation}) (${LANDMARK})`, "gu");
    for (const { 0: text, 1: name = "", index } of own.matchAll(pattern)) {
      const isInName = draft.namings.some(({ start, end }) => start <= index && index < end);
      if (isInName || NEGATED.test(own.slice(0, index))) continue;
      const subject = subjectAt(index, draft);
      if (!subject) {
        if (!asksBack(draft) && !isWritten(name, undefined, draft)) fail(text);
        continue;
      }
      const named = namedAt(index + text.length - name.length, subject, draft);
      const landmarks = named.length > 0 ? named : await lookUp(name, subject, draft);
      const isWithin = (meters: number) => (landmark: Place) => {
        const scale = isArea(landmark) || LARGE.test(landmark.kinds[0] ?? "") ? 10 : 1;
        return distance(subject, landmark) - (landmark.extent ?? 0) - (subject.extent ?? 0) <= meters * scale;
      };
      const measured = subject.approximate
        ? undefined
        : landmarks.find((each) => !each.approximate && isWithin(within)(each));
      const key = nameKey(name.replace(/^the /, ""));
      const isCertain =
        named.length > 0 ||
        (/\p{Lu}/u.test(name) && landmarks.flatMap(allNames).some((each) => nameKey(each) === key));
      const isRefuted =
        isCertain &&
        !subject.approximate &&
        !landmarks.some((each) => each.approximate || isWithin(never)(each));
      if (measured) facts.push(computedFact(subject, measured, text));
      else if (isRefuted || !isWritten(name, subject, draft)) fail(text);
    }
  }
  return { failures, facts };
}

/** "The nearest" is false when a search returned a clearly nearer one, and nothing in the question rules that out. */
export function checkNearest({ own, pins: [main], namings, request, retrieval }: Draft): Failure[] {
  const { anchor, wishes, brands, when } = request;
  const isQualified =
    !!when ||
    wishes.length + brands.length > 0 ||
    namings.some((n) => n.isLandmark && !n.places.every(isArea));
  if (!main || !anchor || isQualified || !NEAREST.test(own)) return [];
  const isNearer = (other: Place) =>
    other.kinds[0] === main.kinds[0] &&
    !other.closed &&
    !other.approximate &&
    distance(anchor, other) * CLEARLY_NEARER.times + CLEARLY_NEARER.meters < distance(anchor, main);
  const nearer = [...retrieval.places.values()].some(isNearer);
  return failing("spatial", nearer && "calls a place the nearest, though it found a nearer one");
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
