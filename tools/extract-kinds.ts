// Derives src/kinds/generated/ from iD's tagging schema (ISC licence). Run: npx tsx tools/extract-kinds.ts
import { readFileSync, writeFileSync } from "node:fs";
import { FALLBACK_KEYS, FEATURE_KEYS } from "../src/kinds/feature-keys.ts";
import type { Tags } from "../src/pack/records.ts";

interface Preset {
  tags: Tags;
  searchable?: boolean;
}
interface Wording {
  name?: string;
  aliases?: string;
  terms?: string;
}
interface Translation {
  presets: Record<string, Wording>;
  fields: Record<string, { options?: Record<string, string> }>;
}

function readSchema<T>(file: string): T {
  const url = new URL(`../node_modules/@openstreetmap/id-tagging-schema/dist/${file}`, import.meta.url);
  return JSON.parse(readFileSync(url, "utf8"));
}

function readTranslation(language: string): Translation {
  const file = readSchema<Record<string, { presets: Translation }>>(`translations/${language}.min.json`);
  return (file[language] as { presets: Translation }).presets;
}

function write(name: string, data: unknown): void {
  writeFileSync(new URL(`../src/kinds/generated/${name}.json`, import.meta.url), `${JSON.stringify(data)}\n`);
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
  [/^(.+)(?:_point|_multilinestring|_intermittent|\/yes|(?<!_link)(?:-[A-Z]{2})+|-US-CA)$/, "$1"],
];

function canonical(id: string): string {
  const twin = TWINS.find(([pattern]) => pattern.test(id));
  return twin ? id.replace(...twin) : id;
}

/** Tagging that iD has no preset for, but that means the same as one. */
const MORE_RULES: [string, Tags][] = [
  ["public_transport/station_subway", { railway: "station", station: "subway" }],
  ["public_transport/station_subway", { railway: "station", subway: "yes" }],
  ["public_transport/station_light_rail", { railway: "station", station: "light_rail" }],
  ["public_transport/station_monorail", { railway: "station", station: "monorail" }],
  ["public_transport/stop_position", { railway: "stop" }],
  ["public_transport/stop_area", { public_transport: "stop_area" }],
  ["amenity/doctors", { healthcare: "doctor" }],
  ["amenity/bureau_de_change", { shop: "money_exchange" }],
  ["leisure/swimming_pool", { amenity: "swimming_pool" }],
  ["route/ferry", { route: "ferry" }],
  ...["pharmacy", "hospital", "clinic", "dentist"].map((value): [string, Tags] => [
    `amenity/${value}`,
    { healthcare: value },
  ]),
];

const KEYS = [...FEATURE_KEYS, ...FALLBACK_KEYS];
/** Detail that would make a common kind harder to recognise and tells a traveller nothing. */
const NEEDLESS =
  /^(?:@|natural\/tree\/|amenity\/toilets\/disposal|highway\/.+\/crossing\/|power\/.+\/|barrier\/.+\/)/;

const presets = Object.entries(readSchema<Record<string, Preset>>("presets.min.json")).filter(
  ([id, { tags }]) => !NEEDLESS.test(id) && KEYS.some((key) => key in tags),
);

/** Conditions as `key=value` pairs, starting with the one that names the feature. */
function conditions(id: string, tags: Tags): string {
  const root = id.split("/")[0] as string;
  const lead = KEYS.includes(root) && root in tags ? root : (KEYS.find((key) => key in tags) as string);
  const others = Object.keys(tags).filter((key) => key !== lead && key !== "type");
  return [lead, ...others].map((key) => `${key}=${tags[key]}`).join(" ");
}

function deriveRules(): Record<string, string> {
  const rules: Record<string, string> = {};
  for (const [id, { tags }] of presets) rules[conditions(id, tags)] ??= canonical(id);
  for (const [id, tags] of MORE_RULES) rules[conditions(id, tags)] = id;
  for (const { old, replace = {} } of readSchema<{ old: Tags; replace?: Tags }[]>("deprecated.min.json")) {
    const usable = (tags: Tags) =>
      KEYS.some((key) => key in tags) && !/[*$ ]/.test(Object.values(tags).join());
    if (Object.keys(old).length > 1 || !usable(old) || !usable(replace)) continue;
    const successor = conditions("", replace);
    const kind = rules[successor] ?? rules[successor.split(" ")[0] as string];
    if (kind) rules[conditions("", old)] ??= kind;
  }
  return Object.fromEntries(Object.entries(rules).filter(([rule]) => !/^\S+=\*$/.test(rule)));
}

const [american, british] = [readTranslation("en"), readTranslation("en-GB")];

const PROPER =
  /^(?:[A-Z]{2,}.*|[A-Z]|American|Asian|Australian|Buddhist|Chinese|Christian|French|Georgian|German|Greek|Hindu|Indian|Irish|Italian|Japanese|Jehovah's|Jewish|Kneipp|Korean|Mexican|Muslim|Quaker|Shinto|Sikh|Spanish|Taoist|Thai|Turkish|Ukrainian|Vietnamese)$/;

function asNoun(name: string): string {
  return name
    .replace(/ \(.*\)| \/ .*| Feature$| Grounds$/g, "")
    .replace(/\bStore$/, "Shop")
    .replace(/\bCenter\b/, "Centre")
    .replace(/\bFast Food$/, "Takeaway")
    .split(" ")
    .map((word) => (PROPER.test(word) ? word : word.toLowerCase()))
    .join(" ");
}

function deriveLabels(): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const [id] of presets) {
    const name = british.presets[id]?.name ?? american.presets[id]?.name;
    if (name) labels[canonical(id)] ??= asNoun(name);
  }
  // A label that only repeats the id's last part is rebuilt when asked for.
  const telling = ([id, label]: [string, string]) => label !== id.split("/").at(-1)?.replaceAll("_", " ");
  return Object.fromEntries(Object.entries(labels).filter(telling));
}

const rulesByKind: Record<string, string[]> = {};
for (const [rule, kind] of Object.entries(deriveRules()))
  rulesByKind[kind] = [...(rulesByKind[kind] ?? []), rule];
// Likewise, `key=value` needs no rule to give the kind `key/value`.
const plain = ([kind, rules]: [string, string[]]) => rules.join() === kind.replace("/", "=");
write("rules", Object.fromEntries(Object.entries(rulesByKind).filter((entry) => !plain(entry))));
write("labels", deriveLabels());

/** Kinds that travellers ask for or are told about. */
const VISITED =
  /^(?:amenity|shop|tourism|leisure|historic|natural|craft|healthcare|office|attraction|emergency|aerialway|piste|place\/(?:square|island|village)|waterway\/(?:waterfall|river|canal|dam|stream)|aeroway\/(?:aerodrome|terminal|helipad)|railway\/(?:station|halt|tram_stop|subway_entrance|funicular)|highway\/(?:bus_stop|trailhead|services|rest_area)|public_transport\/station|landuse\/(?:cemetery|vineyard|winter_sports)|building\/(?:cathedral|chapel)|barrier\/(?:city_wall|border_control)|type\/route\/(?:hiking|foot|bicycle|mtb)|man_made\/(?:lighthouse|windmill|watermill|tower|bridge|pier|observatory|obelisk|water_t|water_well))/;

function deriveSynonyms(): Record<string, string> {
  const synonyms: Record<string, string[]> = {};
  for (const [id, { searchable }] of presets) {
    const kind = canonical(id);
    if (!VISITED.test(kind) || searchable === false) continue;
    const names = [british, american].flatMap(({ presets: { [id]: wording } }) => [
      wording?.name ?? "",
      ...(wording?.aliases?.split("\n") ?? []),
    ]);
    const plainNames = names.map((name) => name.replace(/ \(.*\)/, "").toLowerCase());
    synonyms[kind] = [...(synonyms[kind] ?? []), ...plainNames.filter((name) => /^[^/,]+$/.test(name))];
  }
  return Object.fromEntries(
    Object.entries(synonyms).map(([kind, names]) => [kind, [...new Set(names)].join()]),
  );
}

write("synonyms", deriveSynonyms());
