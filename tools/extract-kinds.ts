// Derives src/kinds/generated/ from iD's tagging schema (ISC licence), with SCOWL's word lists to tell
// ordinary English. Run it after changing the everyday table or the cuisines: npx tsx tools/extract-kinds.ts
import type { Tags } from "../src/pack/records.ts";
import { derivePhrases, deriveSpelling, deriveSynonyms } from "./kinds/phrases.ts";
import { KEYS, PRESETS, readSchema, readWordings } from "./kinds/presets.ts";
import { writeGenerated } from "./kinds/sources.ts";

/** Tagging that iD has no preset for, but that means the same as one. */
const MORE_RULES: [string, Tags][] = [
  ["public_transport/station_subway", { railway: "station", station: "subway" }],
  ["public_transport/station_subway", { railway: "station", subway: "yes" }],
  ["public_transport/station_light_rail", { railway: "station", station: "light_rail" }],
  ["public_transport/station_monorail", { railway: "station", station: "monorail" }],
  ["public_transport/stop_position", { railway: "stop" }],
  ["public_transport/stop_area", { public_transport: "stop_area" }],
  // An interchange is both, one kind from each of its tags.
  ["railway/station", { railway: "station", subway: "yes", train: "yes" }],
  ["public_transport/station_subway", { public_transport: "station", subway: "yes", train: "yes" }],
  ["historic/memorial/statue", { historic: "memorial", memorial: "statue" }],
  ["historic/memorial/stolperstein", { historic: "memorial", "memorial:type": "stolperstein" }],
  ["historic/ruins", { historic: "ruin" }],
  ["amenity/doctors", { healthcare: "doctor" }],
  ["amenity/bureau_de_change", { shop: "money_exchange" }],
  ["leisure/swimming_pool", { amenity: "swimming_pool" }],
  ["route/ferry", { route: "ferry" }],
  ...["pharmacy", "hospital", "clinic", "dentist"].map((value): [string, Tags] => [
    `amenity/${value}`,
    { healthcare: value },
  ]),
];

/** Conditions as `key=value` pairs, starting with the one that names the feature. */
function conditions(id: string, tags: Tags): string {
  const root = id.split("/")[0] as string;
  const lead = KEYS.includes(root) && root in tags ? root : (KEYS.find((key) => key in tags) as string);
  const others = Object.keys(tags).filter((key) => key !== lead && key !== "type");
  return [lead, ...others].map((key) => `${key}=${tags[key]}`).join(" ");
}

function deriveRules(): Record<string, string> {
  const rules: Record<string, string> = {};
  for (const { id, kind, tags } of PRESETS) rules[conditions(id, tags)] ??= kind;
  for (const [id, tags] of MORE_RULES) rules[conditions(id, tags)] = id;
  for (const { old, replace = {} } of readSchema<{ old: Tags; replace?: Tags }[]>("deprecated")) {
    const usable = (tags: Tags) =>
      KEYS.some((key) => key in tags) && !/[*$ ]/.test(Object.values(tags).join());
    if (Object.keys(old).length > 1 || !usable(old) || !usable(replace)) continue;
    const successor = conditions("", replace);
    const kind = rules[successor] ?? rules[successor.split(" ")[0] as string];
    if (kind) rules[conditions("", old)] ??= kind;
  }
  return Object.fromEntries(Object.entries(rules).filter(([rule]) => !/^\S+=\*$/.test(rule)));
}

const [american, british] = [readWordings("en"), readWordings("en-GB")];

const PROPER =
  /^(?:[A-Z]{2,}.*|[A-Z]|American|Asian|Australian|Buddhist|Chinese|Christian|French|Georgian|German|Greek|Hindu|Indian|Irish|Italian|Japanese|Jehovah's|Jewish|Kneipp|Korean|Mexican|Muslim|Quaker|Shinto|Sikh|Spanish|Taoist|Thai|Turkish|Ukrainian|Vietnamese)$/;

function asNoun(name: string): string {
  return name
    .replace(/ \(.*\)| \/ .*| Feature$| Grounds$/g, "")
    .replace(/(?<!Department|Convenience|General) Store$/, " Shop")
    .replace(/\bCenter\b/, "Centre")
    .replace(/\bParlor\b/, "Parlour")
    .replace(/\bFast Food$/, "Takeaway")
    .split(" ")
    .map((word) => (PROPER.test(word) ? word : word.toLowerCase()))
    .join(" ");
}

function deriveLabels(): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const { id, kind } of PRESETS) {
    const name = british[id]?.name ?? american[id]?.name;
    if (name) labels[kind] ??= asNoun(name);
  }
  // A label that only repeats the id's last part is rebuilt when asked for, unless its key would be added.
  const telling = ([id, label]: [string, string]) =>
    /^(?:shop|office|club)\//.test(id) || label !== id.split("/").at(-1)?.replaceAll("_", " ");
  return Object.fromEntries(Object.entries(labels).filter(telling));
}

const rulesByKind: Record<string, string[]> = {};
for (const [rule, kind] of Object.entries(deriveRules()))
  rulesByKind[kind] = [...(rulesByKind[kind] ?? []), rule];
// Likewise, `key=value` needs no rule to give the kind `key/value`.
const plain = ([kind, rules]: [string, string[]]) => rules.join() === kind.replace("/", "=");
writeGenerated("rules", Object.fromEntries(Object.entries(rulesByKind).filter((entry) => !plain(entry))));
writeGenerated("labels", deriveLabels());

writeGenerated("synonyms", deriveSynonyms());
writeGenerated("phrases", derivePhrases());
writeGenerated("spelling", deriveSpelling());
