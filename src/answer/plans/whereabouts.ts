import { maxBy } from "../../base/collections.ts";
import { distance, type Point } from "../../geo/point.ts";
import { boxesOf, distanceToShape } from "../../geo/shape.ts";
import type { Area } from "../../pack/records.ts";
import type { Surroundings } from "../../search/nearby/find-nearby.ts";
import { type Candidate, isNamed } from "../../search/rank/candidates.ts";
import { holdsWord } from "../../search/rank/features.ts";
import { placeOfArea, type Resolved } from "../../search/resolve.ts";
import { isIn, type Mention, mainMention, type Sense } from "../../search/where/mentions.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { nameKey, overlaps } from "../../text/words.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { listOf } from "../wording/phrases.ts";

// Settles where a question is about, or says why it cannot be settled.

/** With no limit stated, nothing farther than this is "near". */
const NEAR_METERS = 50_000;
const FAMOUS = 0.6;

/** "Springfield, Illinois". */
export function areaLabel({ name, within = [], kind }: Area): string {
  const outer = within.at(within.length > 1 ? -2 : -1);
  return escapeMarkup(outer && outer !== name && kind !== "country" ? `${name}, ${outer}` : name);
}

/** Declines a question about a town that no pack covers, unless the words belong to a place that one does. */
export function declineUncovered(
  ranking: Candidate[],
  { request, context, ledger }: Turn,
): Reply | undefined {
  const [top] = ranking;
  const { mentions, words, anchor } = request;
  const isElsewhere = (mention: Mention) => {
    const best = maxBy(mention.senses, ({ area }) => area.fame);
    if (
      !best ||
      mention.spelling === "partial" ||
      mention.senses.some(({ covered, area }) => covered && area.fame > best.area.fame - 0.3)
    )
      return false;
    // Nadur is not a slip for Namur, nor is the Concordia that has the place named some greater Concordia.
    const holdsTop = ({ covered, area }: Sense) =>
      covered &&
      !!top?.name.whole &&
      isIn(top.place, area) &&
      !top.name.words.some((word) => overlaps(word, mention));
    const isRival = (other: Mention) =>
      overlaps(other, mention) &&
      other.spelling === "exact" &&
      (mention.spelling !== "exact" || other.senses.some(holdsTop));
    if (mentions.some(isRival)) return false;
    const isName = mention.words.some(
      (word) => word.capital || (word.known && word.proper > 0.8) || (!word.known && best.area.fame > 0.4),
    );
    const lead = words[(mention.words[0]?.index ?? 0) - 1]?.word ?? "";
    const isWord = [...request.kinds, ...request.wishes, ...request.brands].some((span) =>
      overlaps(span, mention),
    );
    const isLonger = mentions.some(
      (other) => overlaps(other, mention) && other.words.length > mention.words.length && other.chance > 0,
    );
    const said =
      mention.stated ||
      (best.area.fame > FAMOUS &&
        nameKey(best.area.name) === nameKey(request.text.slice(mention.start, mention.end)) &&
        !/^(?:from|than|like|of|the|de|la)$/.test(lead));
    // Nobody looks for a hotel "in" a house that happens to be called Springfield.
    const isTown =
      lead === "in" &&
      !anchor &&
      !!top &&
      isNamed(top) &&
      top.place.fame < best.area.fame - 0.3 &&
      mention.words.length === top.name.words.length;
    if (isName && isTown && !isWord && !isLonger) return true;
    // Mosta is a town, and no slip for a café called Costa.
    const isSlip = ({ name }: Candidate) =>
      mention.stated &&
      mention.spelling === "exact" &&
      name.exactness < 1 &&
      name.words.every((word) => mention.words.includes(word));
    const accountsForIt = (each: Candidate, i: number) =>
      mention.words.every((word) =>
        i === 0
          ? holdsWord(each, word) && !(each.name.words.includes(word) && isSlip(each))
          : isNamed(each) && !mention.stated && each.name.words.includes(word),
      );
    return isName && said && !isWord && !isLonger && !ranking.slice(0, 5).some(accountsForIt);
  };
  const elsewhere = mentions.filter(isElsewhere);
  const isPlaced = mentions.some(
    (mention) => mention.chance > 0.4 && !elsewhere.some((other) => overlaps(other, mention)),
  );
  const sense = maxBy(
    elsewhere.flatMap(({ senses }) => senses),
    ({ area }) => area.fame,
  );
  const remedy = 'Add a pack for it with "godwit get".';
  const isAboutHere =
    request.cues.here.length > 0 ||
    (request.cues.nearest.length > 0 && !elsewhere.some(({ stated }) => stated));
  if (sense && !isPlaced && !(anchor && isAboutHere)) {
    ledger.computed(
      "Gazetteer (GeoNames, CC BY 4.0)",
      `${areaLabel(sense.area)} lies outside every open pack`,
    );
    return { ...absent(`None of your packs covers ${areaLabel(sense.area)}. ${remedy}`), uncovered: true };
  }
  const namesFarPlace =
    top && top.name.cover > 0.8 && top.name.strength > 6 && request.cues.nearest.length === 0;
  if (anchor && !isPlaced && !namesFarPlace && !context.library.coversPoint(anchor)) {
    return absent(`None of your packs covers where you are. ${remedy}`);
  }
  return undefined;
}

/** Asks which is meant when a name fits several towns about equally. */
export function clarifyArea(mention: Mention | undefined, { request, ledger }: Turn): Reply | undefined {
  const [best] = mention?.senses ?? [];
  if (!mention || !best || request.anchor || best.features.insideOther) return undefined;
  const rivals = mention.senses.filter(
    ({ area, chance }) =>
      area === best.area ||
      (chance > best.chance / 3 &&
        area.kind === best.area.kind &&
        area.fame > best.area.fame - 0.15 &&
        !!area.page === !!best.area.page &&
        distance(area, best.area) > 100_000),
  );
  if (rivals.length < 2) return undefined;
  const choices = rivals.slice(0, 4).map(({ area }) => area);
  const labels = choices.map(areaLabel);
  ledger.computed("Gazetteer (GeoNames, CC BY 4.0, and guide titles)", labels.join("; "));
  const text = `Which ${escapeMarkup(best.area.name)} do you mean: ${listOf(
    labels.map((label) => `the one in ${label.split(", ").at(-1)}`),
    "or",
  )}?`;
  return { status: "clarify", text, places: choices.map(placeOfArea), choices };
}

/** The middle of the only map that is open, when it is small enough for "a museum" to need no town. */
export function soleMapCenter({ context }: Turn): Point | undefined {
  const [coverage, another] = context.library.packs.flatMap(({ meta }) => meta.coverage ?? []);
  if (!coverage || another) return undefined;
  const boxes = boxesOf(coverage);
  const edge = (side: number, pick: (...values: number[]) => number) =>
    pick(...boxes.map((box) => box[side] as number));
  const [south, west, north, east] = [
    edge(0, Math.min),
    edge(1, Math.min),
    edge(2, Math.max),
    edge(3, Math.max),
  ];
  const isSmall = distance({ lat: south, lng: west }, { lat: north, lng: east }) < 2 * NEAR_METERS;
  return isSmall ? { lat: (south + north) / 2, lng: (west + east) / 2 } : undefined;
}

/** Where to search by kind: around a landmark, in a named area, or around the asker. */
export function surroundingsOf(landmark: Resolved | undefined, turn: Turn): Surroundings | undefined {
  const { anchor, reach, cues, mentions } = turn.request;
  const meters = reach?.meters ?? NEAR_METERS;
  if (landmark && (!landmark.area || reach))
    return { center: landmark.place, origin: landmark.place, meters };
  const area =
    landmark?.area ?? (anchor && cues.here.length > 0 ? undefined : mainMention(mentions)?.senses[0]?.area);
  const isAskerThere = anchor && (!area || distanceToShape(anchor, area.shape) < 2_000);
  if (isAskerThere && !landmark) return { center: anchor, origin: "asker", meters, ...(area && { area }) };
  if (area && (reach || cues.nearest.length > 0)) return { center: area, origin: placeOfArea(area), meters };
  if (area) return { center: area, area, meters: Number.POSITIVE_INFINITY };
  const center = cues.here.length + cues.nearest.length === 0 && !reach ? soleMapCenter(turn) : undefined;
  return center && { center, meters: NEAR_METERS };
}

export const WHERE_ARE_YOU: Reply = {
  status: "clarify",
  text: "Where should I look? Name a town or a place nearby, or give your position.",
  places: [],
};
