import { addTo, maxBy, sumBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { distanceToShape } from "../../geo/shape.ts";
import { servesAs } from "../../kinds/find-kinds.ts";
import type { Features } from "../../model/chooser.ts";
import type { Place } from "../../pack/records.ts";
import { overlaps } from "../../text/words.ts";
import type { Context } from "../context.ts";
import { isOnMap } from "../merge.ts";
import type { Request } from "../question/request.ts";
import { spanOf, type Word, wordsOutside } from "../question/words.ts";
import { holdsFact } from "../read/fact-shapes.ts";
import { isSettlement } from "../where/senses.ts";
import { type Candidate, isNamed, shareOf } from "./candidates.ts";
import { bagOf, TextMatcher } from "./text-match.ts";

// What the ranker sees. A change to any feature needs `npm run fit`.

/** What leads up to a name that only says where: "a café next to the Louvre". */
const BESIDE =
  /^(?:near|beside|behind|opposite|facing|from|past|by|overlooking|around|after|than|like|next|close)$/;
const PASSING_KINDS =
  /^(?:highway|public_transport\/(?:platform|stop)|amenity\/(?:parking|bicycle_rental|taxi)|railway\/(?:subway_entrance|tram_stop))/;
/** The listing types under which guides put each sort of kind. */
const LISTING_TYPES: [kinds: RegExp, types: string[]][] = [
  [/^amenity\/(?:restaurant|fast_food|food_court|ice_cream)|^shop\/(?:bakery|pastry)/, ["eat"]],
  [/^amenity\/cafe/, ["eat", "drink"]],
  [/^amenity\/(?:bar|pub|nightclub|biergarten)|^craft\/(?:brewery|winery)/, ["drink", "eat"]],
  [/^tourism\/(?:hotel|hostel|guest_house|motel|camp_site|caravan_site|apartment|chalet)/, ["sleep"]],
  [/^shop|^amenity\/marketplace/, ["buy"]],
  [/^aeroway|^public_transport|^railway|^amenity\/(?:bus_station|ferry_terminal)/, ["go", "other"]],
  [
    /^tourism|^historic|^leisure|^natural|^man_made|^amenity\/(?:place_of_worship|theatre|cinema)/,
    ["see", "do"],
  ],
];

export function holdsWord({ bag, name }: Candidate, word: Word): boolean {
  return name.words.includes(word) || bag.stems.has(word.stem) || bag.stems.has(word.plainStem);
}

function isLandmark({ name }: Candidate, { words }: Request): boolean {
  const start = name.words[0]?.index ?? 0;
  return words
    .slice(Math.max(0, start - 3), start)
    .some((word, i, lead) => BESIDE.test(word.word) && lead.slice(i + 1).every((later) => later.stop));
}

export function questionFeatures({ words, cues, fact, when, anchor, mentions, kinds }: Request): Features {
  const likely = mentions.filter(({ chance }) => chance > 0.4);
  const others = wordsOutside(words, likely);
  return {
    askedWeight: Math.log1p(sumBy(others, (word) => word.weight)),
    capitals: Math.min(4, others.filter((word) => word.capital).length),
    asksFact: Number(!!fact || !!when),
    identifies: Number(cues.identify.length > 0),
    recommends: Number(cues.recommend.length > 0),
    locates: Number(cues.locate.length > 0),
    yesNo: Number(cues.yesNo.length > 0),
    anchored: Number(!!anchor),
    placed: Math.max(0, ...mentions.map(({ chance }) => chance)),
    namesKind: Math.max(0, ...kinds.map(({ strength }) => strength)),
  };
}

function nameFeatures(candidate: Candidate, request: Request): Features {
  const { name, whereWords } = candidate;
  const asked = request.words.filter((word) => !whereWords.has(word));
  const own = name.words.filter((word) => !whereWords.has(word) && !word.stop);
  const [before, after] = [
    request.words[(name.words[0]?.index ?? 0) - 1],
    request.words[(name.words.at(-1)?.index ?? -2) + 1],
  ];
  const continues = (word: Word | undefined) =>
    word && !whereWords.has(word) && own.length > 0 ? word.proper : 0;
  const said = (word: Word) => name.words.includes(word);
  return {
    nameCover: own.length > 0 ? name.cover : name.cover / 2,
    nameStrength: Math.log1p(name.strength),
    nameScore: Math.log1p(name.strength * name.cover ** 2),
    nameWords: Math.min(5, own.length),
    nameExact: name.exactness,
    nameTogether: Number(name.together && name.words.length > 1),
    nameApart: Number(!name.together && name.words.length > 1),
    nameWhole: Number(name.whole),
    nameProper: Math.max(0, ...own.map((word) => word.proper)),
    nameCapital: Number(own.some((word) => word.capital)),
    nameIsWhere: Number(name.words.length > 0 && own.length === 0),
    nameCutShort: Math.max(
      name.words[0]?.afterBreak ? 0 : continues(before),
      after?.afterBreak ? 0 : continues(after),
    ),
    nameShareOfAsked: shareOf(asked, said),
    nameShareOfProper: shareOf(asked, said, (word) => (word.proper > 0.5 && !word.stop ? word.rarity : 0)),
    named: Number(isNamed(candidate)),
    landmark: Number(own.length > 0 && isLandmark(candidate, request)) * name.cover,
  };
}

function kindFeatures({ place, name }: Candidate, request: Request): Features {
  const { kinds, wishes, brands, cues } = request;
  const fits = kinds.filter((match) => servesAs(place, match.kinds)?.via === "kind");
  const lead = maxBy(kinds, (match) => match.strength - match.start / 1000);
  const types = (place.listings ?? []).map(({ type }) => type);
  const suitsType = (match: (typeof kinds)[0]) =>
    match.kinds.some((kind) =>
      LISTING_TYPES.find(([pattern]) => pattern.test(kind))?.[1].some((t) => types.includes(t)),
    );
  const strongest = (matches: typeof kinds) => Math.max(0, ...matches.map(({ strength }) => strength));
  const verdicts = wishes
    .filter((wish) => !overlaps(wish, spanOf(name.words)))
    .map((wish) => wish.check(place).verdict);
  const headings = (place.listings ?? []).flatMap(({ section }) => section).join(" ");
  const dearness = Number(/splurge/i.test(headings)) - Number(/budget/i.test(headings));
  return {
    kindFits: strongest(fits),
    leadKindFits: lead && fits.includes(lead) ? lead.strength : 0,
    typeFits: strongest(kinds.filter(suitsType)),
    leadTypeFits: lead && suitsType(lead) ? lead.strength : 0,
    kindMisses: fits.length > 0 || kinds.some(suitsType) ? 0 : strongest(kinds),
    wishesMet: verdicts.filter((verdict) => verdict === "met").length,
    wishesUnmet: verdicts.filter((verdict) => verdict === "unmet").length,
    brandFits: Number(brands.some((brand) => brand.matches(place))),
    priceFits: dearness * (Number(cues.dear.length > 0) - Number(cues.cheap.length > 0)),
  };
}

function whereFeatures({ place, within }: Candidate, { mentions, anchor }: Request): Features {
  const senses = [...within.values()];
  const towns = senses.filter(({ area }) => isSettlement(area));
  const chanceOf = (some: typeof senses) => Math.max(0, ...some.map(({ chance }) => chance));
  const missed = mentions.filter((mention) => ![...within.keys()].some((met) => overlaps(met, mention)));
  const likeliest = maxBy(
    mentions.flatMap((mention) => mention.senses),
    ({ chance }) => chance,
  );
  const outside = likeliest?.chance ? Math.log1p(distanceToShape(place, likeliest.area.shape) / 2_000) : 0;
  return {
    inArea: chanceOf(senses),
    inTown: chanceOf(towns),
    inAreas: Math.min(
      2.5,
      sumBy(senses, ({ chance }) => chance),
    ),
    inArticle: chanceOf(senses.filter(({ area }) => place.listings?.some(({ page }) => page === area.page))),
    areaMissed: Math.max(0, ...missed.map(({ chance }) => chance)),
    outsideArea: outside * (likeliest?.chance ?? 0),
    fromAnchor: anchor ? Math.log1p(distance(anchor, place) / 1_000) : 0,
  };
}

function placeFeatures(place: Place): Features {
  return {
    fame: place.fame,
    listed: Number(!!place.listings?.length),
    mentioned: Math.log1p(place.mentions?.length ?? 0),
    onMap: Number(isOnMap(place)),
    unnamed: Number(!place.name),
    approximate: Number(!!place.approximate),
    closed: Number(!!place.closed),
    passing: Number(PASSING_KINDS.test(place.kinds[0] ?? "")),
    settlement: Number(!!place.kinds[0]?.startsWith("place/")),
  };
}

/** A word that few of the candidates hold tells them apart, whatever its rarity in the language. */
function localWeights(candidates: Candidate[], words: Word[]): Map<Word, number> {
  const holders = new Map<Word, Candidate[]>();
  for (const candidate of candidates) {
    for (const word of words) if (holdsWord(candidate, word)) addTo(holders, word, candidate);
  }
  const scarcity = (word: Word) => Math.log((candidates.length + 1) / (holders.get(word)?.length ?? 1));
  return new Map(words.map((word) => [word, (scarcity(word) * word.weight) / (word.rarity || 1)]));
}

function textFeatures(candidate: Candidate, request: Request, local: Map<Word, number>): Features {
  const { text, bag, whereWords, name, place } = candidate;
  const asked = request.words.filter((word) => word.weight > 0 && !whereWords.has(word));
  const held = (word: Word) => holdsWord(candidate, word);
  const closeness = new Map(asked.map((word, i) => [word, held(word) ? 1 : (text.each[i] as number)]));
  const lastSentence = asked.filter((word) => word.sentence === asked.at(-1)?.sentence);
  const rest = asked.filter((word) => !name.words.includes(word));
  const texts = (place.listings ?? []).map(
    (listing) => `${listing.text} ${listing.price ?? ""} ${listing.hours ?? ""}`,
  );
  return {
    exactWeight: Math.log1p(text.exactWeight),
    exactShare: text.exactShare,
    softWeight: Math.log1p(text.softWeight),
    softShare: text.softShare,
    closeShare: shareOf(asked, (word) => (closeness.get(word) as number) > 0.4),
    localWeight: sumBy(asked, (word) => (local.get(word) ?? 0) * (closeness.get(word) as number) ** 2) / 10,
    rarestHeld: Math.max(0, ...asked.filter(held).map((word) => word.weight)),
    rarestMissed: Math.max(0, ...asked.map((word) => word.weight * (1 - (closeness.get(word) as number)))),
    properHeld: shareOf(rest, held, (word) => (word.proper > 0.5 ? word.rarity : 0)),
    restShare: shareOf(rest, held),
    lastSentenceShare: shareOf(lastSentence, (word) => (closeness.get(word) as number) > 0.4),
    pairs: Math.min(4, text.pairs),
    densest: Math.log1p(text.densest),
    meaning: text.meaning,
    textLength: Math.log1p(bag.sequence.length),
    holdsFact: Number(!!request.fact && texts.some((each) => holdsFact(each, request.fact?.kind))),
  };
}

/** Adds, for each feature named, how far each candidate is behind the best. */
export function addGaps(options: { features: Features }[], names: string[]): void {
  for (const name of names) {
    const best = Math.max(...options.map(({ features }) => features[name] ?? 0));
    for (const { features } of options) features[`${name}Behind`] = best - (features[name] ?? 0);
  }
}

export function addFeatures(candidates: Candidate[], request: Request, { library, lexicon }: Context): void {
  const shared = questionFeatures(request);
  const local = localWeights(
    candidates,
    request.words.filter((word) => word.weight > 0),
  );
  const landmarks = candidates.filter(
    (each) => each.name.cover > 0.7 && isNamed(each) && isLandmark(each, request),
  );
  // An article's opening names its region, which may be in no gazetteer.
  const proper = new TextMatcher(
    request.words.filter((word) => word.proper > 0.5),
    lexicon,
  );
  const leads = new Map<string, number>();
  const leadMatch = ({ place, whereWords }: Candidate) => {
    const url = place.listings?.[0]?.page ?? "";
    if (!leads.has(url)) {
      const lead = proper.asked(whereWords).length > 0 && url ? library.page(url)?.lead : undefined;
      leads.set(url, lead ? proper.match(bagOf(lead, lexicon), whereWords).exactShare : 0);
    }
    return leads.get(url) as number;
  };
  for (const candidate of candidates) {
    const fromLandmarks = landmarks
      .filter((other) => other !== candidate)
      .map(({ place }) => distance(place, candidate.place));
    candidate.features = Object.assign(
      textFeatures(candidate, request, local),
      shared,
      nameFeatures(candidate, request),
      kindFeatures(candidate, request),
      whereFeatures(candidate, request),
      placeFeatures(candidate.place),
      { besideLandmark: Math.exp(-Math.min(...fromLandmarks) / 600), leadMatch: leadMatch(candidate) },
    );
  }
  addGaps(candidates, ["nameScore", "softShare", "localWeight", "meaning"]);
}
