import { maxBy } from "../base/collections.ts";
import { distance } from "../geo/point.ts";
import type { Area, Place } from "../pack/records.ts";
import { overlaps, type Span } from "../text/words.ts";
import { findAddress } from "./addresses.ts";
import type { Context } from "./context.ts";
import { type Request, understand } from "./question/request.ts";
import { wordsInside } from "./question/words.ts";
import { type Candidate, isNamed, shareOf } from "./rank/candidates.ts";
import { holdsWord } from "./rank/features.ts";
import { finalRanking, quickRanking } from "./rank/rank.ts";
import { isIn, mainMention } from "./where/mentions.ts";

/** An area as a place, so that it can be pinned and measured from. */
export function placeOfArea({ ref, name, lat, lng, kind, fame, country, within }: Area): Place {
  const town = within?.[0];
  return {
    ref,
    name,
    lat,
    lng,
    fame,
    kinds: [`place/${kind}`],
    tags: {},
    ...(country && { country }),
    ...(town && { town }),
  };
}

/** A house number that a question names, in the town asked about or else the nearest. */
export function resolveAddress(request: Request, { library }: Context) {
  const area = mainMention(request.mentions)?.senses[0]?.area;
  const matches = findAddress(request.text, library.shelves("addresses")).map((match) => {
    const { street, town, lat, lng } = match.street;
    const stored = match.found && library.place(match.found.ref, match.found);
    const tags = { "addr:street": street, "addr:housenumber": match.number };
    const bare = {
      ref: "",
      lat,
      lng,
      ...match.found,
      name: `${street} ${match.number}`,
      kinds: ["address"],
      tags,
      fame: 0,
    };
    const place: Place = stored ?? { ...bare, ...(town && { town }) };
    return { match, place };
  });
  return maxBy(matches, ({ match, place }) => {
    const nearness = request.anchor ? -Math.log1p(distance(request.anchor, place) / 1_000) / 4 : 0;
    return (
      4 * Number(!!area && isIn(place, area)) +
      Number(!!match.found) +
      (match.end - match.start) / 50 +
      nearness
    );
  });
}

export type Resolved = { place: Place; area?: Area; candidate?: Candidate };

/** The question with only the phrase, and any town named elsewhere in it, left at their own offsets. */
function isolated(phrase: Span, request: Request, context: Context): Request {
  const towns = request.mentions.filter(
    (mention) => mention.stated && mention.chance > 0.3 && !overlaps(mention, phrase),
  );
  let text = " ".repeat(request.text.length);
  for (const { start, end } of [phrase, ...towns]) {
    text = text.slice(0, start) + request.text.slice(start, end) + text.slice(end);
  }
  const inner = understand(text, request, context);
  return {
    ...inner,
    mentions: [...inner.mentions.filter((mention) => overlaps(mention, phrase)), ...reindexed(towns, inner)],
  };
}

function reindexed(mentions: Request["mentions"], { words }: Request): Request["mentions"] {
  return mentions.map((mention) => ({ ...mention, words: wordsInside(words, mention) }));
}

/** The place, address or town that a part of a question names: "the Louvre", "Birkenweg 8", "the cathedral". */
export async function resolvePhrase(
  phrase: Span,
  outer: Request,
  context: Context,
): Promise<Resolved | undefined> {
  const request = isolated(phrase, outer, context);
  const words = wordsInside(request.words, phrase).filter((word) => !word.stop);
  const address = resolveAddress(request, context);
  if (address?.match.found) return { place: address.place };

  const ranking = await finalRanking(quickRanking(request, context), request, {
    ...context,
    encoder: undefined,
  });
  const isGeneric = (word: (typeof words)[0]) =>
    request.kinds.some((kind) => overlaps(kind, word)) ||
    /^(?:main|central|city|town|centre|center|downtown)$/.test(word.word);
  const fits = (candidate: Candidate) => {
    const asked = words.filter(
      (word) => !candidate.whereWords.has(word) || candidate.name.words.includes(word),
    );
    const distinctive = asked.filter((word) => !isGeneric(word));
    if (distinctive.every((word) => candidate.whereWords.has(word)))
      return candidate.name.whole || !!candidate.features.kindFits;
    const said = shareOf(
      distinctive,
      (word) => candidate.name.words.includes(word),
      (word) => word.rarity,
    );
    const held = shareOf(
      distinctive,
      (word) => holdsWord(candidate, word),
      (word) => word.rarity,
    );
    return said > 0.65 || (isNamed(candidate) && held > 0.55);
  };
  const candidate = ranking.slice(0, 5).find(fits);

  const whole = request.mentions.filter((mention) =>
    words.every(
      (word) => mention.words.includes(word) || /^(?:centre|center|downtown|town|city)$/.test(word.word),
    ),
  );
  const sense = maxBy(
    whole.flatMap(({ senses, spelling }) => (spelling === "exact" ? senses : [])).filter((s) => s.covered),
    (s) => s.chance,
  );
  const isOwnPlace = candidate?.name.whole && !candidate.place.kinds[0]?.startsWith("place/");
  if (sense && !(isOwnPlace && candidate.place.fame > sense.area.fame))
    return { place: placeOfArea(sense.area), area: sense.area };
  return candidate && { place: candidate.place, candidate };
}
