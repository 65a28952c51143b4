import { addTo, unique } from "../../src/base/collections.ts";
import { CUISINE_WORDS, CUISINES } from "../../src/kinds/cuisines.ts";
import { phraseKey } from "../../src/kinds/phrase-key.ts";
import { isKindOf } from "../../src/kinds/tagging.ts";
import { STRENGTH, type StoredPhrases } from "../../src/kinds/vocabulary.ts";
import { oneEditAway } from "../../src/text/spelling.ts";
import { isStopWord, nameKey, stem, words } from "../../src/text/words.ts";
import { EVERYDAY } from "./everyday.ts";
import { PRESETS, type Preset, readWordings } from "./presets.ts";
import { ENGLISH_WORDS, placeNames, rarity } from "./sources.ts";

const ENGLISH = ["en-GB", "en", "en-AU"].map(readWordings);
const OTHER_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl"].map(readWordings);

/** Kinds that people ask for. */
const SOUGHT = new RegExp(
  `^(?:${`amenity shop tourism leisure historic natural craft healthcare office attraction emergency aerialway piste
  man_made club waterway/(?:waterfall|river|canal|dam|stream|weir) aeroway/(?:aerodrome|terminal|helipad)
  railway/(?:station|halt|tram_stop|subway_entrance|funicular|level_crossing) public_transport/station
  highway/(?:bus_stop|trailhead|services|rest_area) landuse/(?:cemetery|vineyard|winter_sports|allotments|quarry)
  barrier/(?:city_wall|border_control|toll_booth) type/route/(?:hiking|foot|bicycle|mtb)`.replace(
    /\s+/g,
    "|",
  )})`,
);
/** Kinds whose names are safe even when they are everyday words. */
const DESTINATION =
  /^(?:amenity|shop|tourism|historic|healthcare|leisure)\/[^/]+$|^natural\/(?:volcano|glacier|geyser)|lighthouse|mill$|observatory/;
/** Kinds that a wish covers better, or that are parts of places. */
const UNASKED =
  /^amenity\/(?:restaurant|fast_food|cafe)\/|outdoor_seating|smoking_area|museum\/|parking_space|fitness_station\/|athletics|^shop\/(?:vacant|outpost|water$)|^[a-z_]+$|^amenity\/(?:parking_entrance|kitchen|studio)$/;

const sought = PRESETS.filter(
  ({ kind, id, searchable }) => SOUGHT.test(kind) && (searchable !== false || id === kind),
);
const asked = sought.filter(({ kind }) => !UNASKED.test(kind));

function namesIn(languages: typeof ENGLISH, { id }: Preset, withAliases = true): string[] {
  return languages
    .flatMap(({ [id]: wording }) => [
      wording?.name ?? "",
      ...(withAliases ? (wording?.aliases?.split("\n") ?? []) : []),
    ])
    .flatMap((name) => name.replace(/ \(.*?\)| Grounds$/g, "").split(" / "))
    .map((name) => name.toLowerCase())
    .filter((name) => /^[^/,]+$/.test(name));
}

export function deriveSynonyms(): Record<string, string> {
  const synonyms = new Map<string, string[]>();
  for (const preset of sought) {
    if (preset.id === preset.kind)
      for (const name of namesIn(ENGLISH, preset)) addTo(synonyms, preset.kind, name);
  }
  return Object.fromEntries([...synonyms].map(([kind, names]) => [kind, unique(names).join()]));
}

/** How rare a phrase is in everyday talk. One of several words is taken to be meant. */
const rarityOf = (phrase: string) =>
  words(phrase).length > 1 ? Number.POSITIVE_INFINITY : rarity(nameKey(phrase));

function foreignNames(preset: Preset, towns: Set<string>): string[] {
  if (
    !DESTINATION.test(preset.kind) &&
    !/place_of_worship\/\w+$|beach$|waterfall|aerodrome|bus_stop|railway/.test(preset.kind)
  )
    return [];
  return namesIn(OTHER_LANGUAGES, preset, false).filter((name) => {
    const key = nameKey(name);
    const isEnglish = words(name).every((word) => rarity(word) <= 60);
    return key.length > 3 && words(name).length <= 3 && !isEnglish && !towns.has(key);
  });
}

const [NAME, NEED, LOOSE, FAINT] = [0, 1, 2, 3];
const MOST_KINDS_FOR_A_TERM = 4;

/** Phrases by their claim on a key, the best claim first, each with the strength that it earns. */
function claimsOf(preset: Preset, towns: Set<string>): [phrase: string, tier: number][][] {
  const { id, kind } = preset;
  const [root, value = "", detail] = kind.split("/");
  const safeFrom = DESTINATION.test(kind) ? 20 : 40;
  const named = (phrase: string, from: number): [string, number] => [
    phrase,
    rarityOf(phrase) >= from
      ? NAME
      : rarityOf(phrase) > 10 || /^(?:natural|amenity)\/\w+$/.test(kind)
        ? LOOSE
        : FAINT,
  ];
  const terms = ENGLISH.flatMap((language) => language[id]?.terms?.split(",") ?? []);
  const isPlain = (term: string) => rarityOf(term) > (root === "shop" ? 0 : 10) && nameKey(term).length > 3;
  const isTermOfItsOwn = (term: string) => words(term).length > 1 && !words(term).some(isStopWord);
  const tierOfTerm = (term: string) => {
    if (/ (?:up|out|off)$/.test(term)) return FAINT;
    if (isTermOfItsOwn(term) && /^(?:amenity|shop|tourism|leisure|historic)/.test(kind)) return NEED;
    return rarityOf(term) > 20 ? LOOSE : FAINT;
  };
  // A sort's value is a name only when it is no English word: "stolperstein", but not "history".
  const isOwnWord = !detail || (/^[a-z]{7,}$/.test(detail) && rarity(detail) > 60);
  const ownValue = isOwnWord ? [(detail ?? value).replaceAll("_", " ")] : [];
  return [
    namesIn(ENGLISH, preset, false).map((name) => named(name, safeFrom)),
    namesIn(ENGLISH, preset).map((name) => named(name, 40)),
    ownValue.map((name) => (root === "shop" ? named(`${name} shop`, 0) : named(name, 40))),
    foreignNames(preset, towns).map((name) => [name, NAME]),
    [...terms.filter(isPlain), ...(root === "shop" ? ownValue : [])]
      .filter((term) => !towns.has(nameKey(term)) || rarityOf(term) <= 35)
      .map((term) => [term, tierOfTerm(term)]),
  ];
}

interface Meaning {
  heading: string;
  tier: number;
}

function phrasesOfPresets(): Map<string, Meaning> {
  const towns = placeNames(50_000);
  const best = new Map<string, { claim: number; tier: number; kinds: string[] }>();
  for (const preset of asked) {
    claimsOf(preset, towns).forEach((phrases, claim) => {
      for (const [phrase, tier] of phrases) {
        const key = phraseKey(phrase);
        const held = best.get(key);
        if (!held || claim < held.claim) best.set(key, { claim, tier, kinds: [preset.kind] });
        else if (claim === held.claim) held.kinds.push(preset.kind);
      }
    });
  }
  // In "art museum" the kind is "museum", and "art" is left to describe it.
  for (const preset of asked) {
    for (const [term] of claimsOf(preset, towns).at(-1) ?? []) {
      const head = best.get(phraseKey(words(term).slice(1).at(-1) ?? ""));
      const isSort = head?.tier === NAME && head.kinds.some((kind) => isKindOf(preset.kind, kind));
      if (isSort && best.get(phraseKey(term))?.tier === NEED) best.delete(phraseKey(term));
    }
  }
  const meanings = new Map<string, Meaning>();
  for (const [key, { tier, kinds: all }] of best) {
    const kinds = unique(all).filter((kind) => !all.some((other) => other !== kind && isKindOf(kind, other)));
    const isUsable = key.length > 2 && !CUISINE_WORDS.has(key) && !isStopWord(key.trim());
    if (!isUsable || kinds.length > MOST_KINDS_FOR_A_TERM) continue;
    kinds.sort((a, b) => Number(!DESTINATION.test(a)) - Number(!DESTINATION.test(b)));
    meanings.set(key, { heading: kinds.join(" "), tier });
  }
  return meanings;
}

/** iD's phrases, overruled by the everyday table. */
export function derivePhrases(): StoredPhrases {
  const meanings = phrasesOfPresets();
  const errands: StoredPhrases["errands"] = [];
  for (const { phrases, verbs, anywhere, kinds, label, strength } of EVERYDAY) {
    const keys = phrases.map(phraseKey);
    const meaning = {
      heading: kinds.join(" ") + (label ? `:${label}` : ""),
      tier: Object.values(STRENGTH).indexOf(strength),
    };
    if (verbs)
      errands.push({
        kinds,
        label,
        strength,
        anywhere,
        verbs: unique(verbs.map(stem)),
        objects: keys.join(),
      });
    else for (const key of keys) meanings.set(key, meaning);
  }
  const senses: StoredPhrases["senses"] = {};
  for (const [key, { heading, tier }] of meanings) {
    senses[heading] ??= ["", "", "", ""];
    senses[heading][tier] += senses[heading][tier] ? `,${key}` : key;
  }
  return { senses, errands };
}

const WISH_WORDS = `vegetarian vegan gluten coeliac kosher wheelchair accessible outdoor outside seating takeaway
  delivery reservation smoking conditioning independent contactless mastercard catholic buddhist tennis football`;

/** The words whose slips are put right, and the real words that lie one slip from them. */
export function deriveSpelling(): { targets: string; lookalikes: string } {
  const everyday = EVERYDAY.filter(({ kinds }) => kinds.length > 0);
  const spoken = (entries: typeof everyday) =>
    entries.flatMap(({ phrases, verbs = [] }) => [...phrases, ...verbs]);
  const known = [
    ...spoken(everyday.filter(({ strength }) => strength === STRENGTH.name)),
    ...[...CUISINES.values()].flatMap((cuisine) => cuisine.words),
    WISH_WORDS,
    ...spoken(everyday)
      .flatMap(words)
      .filter((word) => word.length > 5 && rarity(word) > 10),
    ...asked
      .filter(({ kind }) => DESTINATION.test(kind))
      .flatMap((preset) => namesIn(ENGLISH, preset, false).slice(0, 1)),
  ];
  const targets = unique(known.flatMap(words)).filter((word) => word.length >= 5 && !isStopWord(word));
  const towns = placeNames(15_000);
  const vocabulary = asked.flatMap((preset) =>
    claimsOf(preset, towns)
      .flat()
      .flatMap(([phrase]) => words(phrase)),
  );
  const real = new Set([...ENGLISH_WORDS, ...towns, ...vocabulary, ...spoken(everyday).flatMap(words)]);
  const lookalikes = targets.flatMap((target) =>
    [...oneEditAway(target), ...oneEditAway(`${target}s`)].filter(
      (word) => word.length >= 4 && word[0] === target[0] && word !== `${target}s` && real.has(word),
    ),
  );
  return { targets: targets.join(" "), lookalikes: unique(lookalikes).sort().join(" ") };
}
