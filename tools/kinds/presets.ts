import { FALLBACK_KEYS, FEATURE_KEYS } from "../../src/kinds/feature-keys.ts";
import type { Tags } from "../../src/pack/records.ts";
import { readPackagedJson } from "./sources.ts";

export interface Preset {
  id: string;
  /** The id that stands for it and its twins. */
  kind: string;
  tags: Tags;
  searchable?: boolean;
}

interface Wording {
  name?: string;
  aliases?: string;
  terms?: string;
}

export function readSchema<T>(file: string): T {
  return readPackagedJson(`@openstreetmap/id-tagging-schema/dist/${file}.min.json`);
}

/** Each preset's name, aliases and search terms in a language. */
export function readWordings(language: string): Record<string, Wording> {
  type File = Record<string, { presets: { presets: Record<string, Wording> } }>;
  return readSchema<File>(`translations/${language}`)[language]?.presets.presets ?? {};
}

/** iD has several presets for one thing, by geometry, country or tagging style. One id stands for them all. */
const TWINS: [RegExp, string][] = [
  [/^public_transport\/platform\/(?:trolley)?bus(?:_tram)?(?:_point)?$/, "highway/bus_stop"],
  [/^public_transport\/(?:platform\/tram(?:_point)?|station_tram)$/, "railway/tram_stop"],
  [/^public_transport\/platform\/(?:train|subway|monorail|light_rail)(?:_point)?$/, "railway/platform"],
  [/^public_transport\/(?:platform\/ferry(?:_point)?|station_ferry)$/, "amenity/ferry_terminal"],
  [/^public_transport\/station_(?:trolley)?bus$/, "amenity/bus_station"],
  [/^public_transport\/station_train$/, "railway/station"],
  [/^public_transport\/station_train_halt$/, "railway/halt"],
  [/^public_transport\/stop_position_.*/, "public_transport/stop_position"],
  [/^education\/(?!yes)(.+)/, "amenity/$1"],
  [/^amenity\/embassy$/, "office/diplomatic/embassy"],
  [/^amenity\/coworking_space$/, "office/coworking"],
  [/^amenity\/nursing_home$/, "amenity/social_facility/nursing_home"],
  [/^amenity\/post_box\/.*/, "amenity/post_box"],
  [/^(?:shop|amenity\/fast_food)\/ice_cream$/, "amenity/ice_cream"],
  [/^shop\/(?:fashion|boutique)$/, "shop/clothes"],
  [/^craft\/(tailor|locksmith)$/, "shop/$1"],
  [/^office\/travel_agent$/, "shop/travel_agency"],
  [/^office\/physician$/, "amenity/doctors"],
  [/^office\/lawyer\/notary$/, "office/notary"],
  [/^landuse\/(reservoir|pond|basin)$/, "natural/water/$1"],
  [/^(historic\/memorial\/)blue_plaque.*/, "$1plaque"],
  [/^leisure\/(slipway|marina)_.*/, "leisure/$1"],
  [/^(highway\/(?:pedestrian|elevator))_(?:line|area)$/, "$1"],
  [/^((?:building|public_transport|landuse|natural|ford).*)_point$/, "$1"],
  [/^(.+)(?:_multilinestring|_intermittent|\/yes|(?<!_link)(?:-[A-Z]{2})+|-US-CA)$/, "$1"],
];

function canonical(id: string): string {
  const twin = TWINS.find(([pattern]) => pattern.test(id));
  return twin ? id.replace(...twin) : id;
}

export const KEYS = [...FEATURE_KEYS, ...FALLBACK_KEYS];
/** Detail that would make a common kind harder to recognise and tells a traveller nothing. */
const NEEDLESS =
  /^(?:@|natural\/tree\/|amenity\/toilets\/disposal|highway\/.+\/crossing\/|power\/.+\/|barrier\/.+\/)/;

/** A kind's own preset comes before its twins. */
export const PRESETS: Preset[] = Object.entries(readSchema<Record<string, Preset>>("presets"))
  .filter(([id, { tags }]) => !NEEDLESS.test(id) && KEYS.some((key) => key in tags))
  .map(([id, { tags, searchable }]) => ({ id, kind: canonical(id), tags, searchable }))
  .sort((a, b) => Number(b.id === b.kind) - Number(a.id === a.kind));
