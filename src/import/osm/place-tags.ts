import { isNameKey } from "../../pack/names.ts";
import type { Tags } from "../../pack/records.ts";

const wordSet = (text: string) => new Set(text.split(/\s+/));

/** Plain keys are kept unless listed here: editors' notes, imports' ids, and detail meant for renderers. */
const NOISE =
  wordSet(`name source source_ref created_by note fixme todo comment attribution import import_uuid
  converted_by odbl history upload_tag uuid is_in type area layer min_height mapillary panoramax flickr image
  wikimedia_commons leaf_type leaf_cycle denotation lanes oneway maxspeed maxweight sidewalk cycleway shoulder
  smoothness tracktype segregated gauge electrified voltage frequency usage kerb tactile_paving traffic_sign
  traffic_calming junction hgv psv noexit noname nohousenumber border_type orientation support label
  postal_code uic_ref ref_trips trip_ref snowplowing manufacturer couplings pressure diameter`);

/** Keys with a prefix are mostly imports' and specialists', so they are kept only when listed here. */
const USEFUL_PREFIXES = wordSet(`contact opening_hours service_times collection_times kitchen_hours fee charge
  payment currency cuisine diet drink food breakfast lunch brand operator network wheelchair toilets
  changing_table internet_access dog smoking outdoor_seating indoor_seating takeaway delivery reservation
  capacity beds rooms stars access addr description inscription memorial artwork artist architect subject
  heritage phone website email healthcare social_facility recycling fuel socket authentication service rental
  bicycle vending drinking_water defibrillator emergency atm shower swimming_pool playground tower castle_type
  piste aerialway climbing scuba_diving mtb hiking ramp entrance language school post_office money_transfer
  diplomatic surface sport maxstay bridge ele species museum theatre check_date disused abandoned was closed
  demolished razed removed destroyed`);
const USEFUL_KEYS = /^(?:building:(?:levels|architecture|use)|ISO3166-[12](?::alpha2)?|ref:whc|survey:date)$/;
const USELESS_ENDINGS =
  /:(?:source|note|fixme|wikipedia|guid|signed|covid19|id|inclusion|interpolation)$|^(?:operator|network|architect|artist):wikidata$|^addr:(?:country|state|province|county)\b|^check_date:(?!opening_hours)/;

function isUseful(key: string): boolean {
  if (USEFUL_KEYS.test(key) || (key !== "name" && isNameKey(key))) return true;
  const [prefix = "", ...rest] = key.split(":");
  if (rest.length === 0)
    return /^[a-z][a-z_]*(?:_\d)?$/.test(key) && !NOISE.has(key) && !/^(?:source|note|fixme)_/.test(key);
  return USEFUL_PREFIXES.has(prefix) && !USELESS_ENDINGS.test(key);
}

const MAX_REMEMBERED_KEYS = 100_000;
const verdicts = new Map<string, boolean>();

/** The tags that a traveller might ask about, values unchanged. `name` is a field of the place itself. */
export function usefulTags(tags: Tags): Tags {
  const kept: Tags = {};
  for (const key in tags) {
    let useful = verdicts.get(key);
    if (useful === undefined) {
      useful = isUseful(key);
      if (verdicts.size < MAX_REMEMBERED_KEYS) verdicts.set(key, useful);
    }
    if (useful && tags[key]) kept[key] = tags[key];
  }
  return kept;
}

export function pickTags(tags: Tags, isWanted: (key: string) => boolean): Tags {
  const picked: Tags = {};
  for (const key in tags) if (isWanted(key)) picked[key] = tags[key] as string;
  return picked;
}

/** The local name, or failing that any name that the object has. */
export function nameIn(tags: Tags): string | undefined {
  let name = tags.name ?? tags["name:en"] ?? tags.int_name ?? tags.official_name;
  if (name === undefined) {
    for (const key in tags) if (key.startsWith("name:") && isNameKey(key)) name ??= tags[key];
  }
  return name?.trim() || undefined;
}
