import { addTo } from "../base/collections.ts";
import type { Tags } from "../pack/records.ts";
import { FALLBACK_KEYS, FEATURE_KEYS } from "./feature-keys.ts";
import RULES from "./generated/rules.json" with { type: "json" };

export type Geometry = "point" | "line" | "area" | "relation";

interface Rule {
  kind: string;
  needs: [key: string, value: string][];
}

let rulesByTag: Map<string, Rule[]> | undefined;

/** Rules under their leading `key=value`, the most demanding first. */
function indexRules(): Map<string, Rule[]> {
  const index = new Map<string, Rule[]>();
  for (const [kind, alternatives] of Object.entries(RULES)) {
    for (const alternative of alternatives) {
      const [lead = "", ...others] = alternative.split(" ");
      addTo(index, lead, { kind, needs: others.map((tag) => tag.split("=") as [string, string]) });
    }
  }
  for (const rules of index.values()) rules.sort((a, b) => b.needs.length - a.needs.length);
  return index;
}

/** In a list such as `cuisine=thai;sushi`, the first value is the one that names the place. */
function holds(actual: string | undefined, wanted: string): boolean {
  return actual !== undefined && (wanted === "*" || actual === wanted || actual.startsWith(`${wanted};`));
}

function kindOfTag(key: string, value: string, tags: Tags): string {
  rulesByTag ??= indexRules();
  const rule = rulesByTag
    .get(`${key}=${value}`)
    ?.find(({ needs }) => needs.every(([other, wanted]) => holds(tags[other], wanted)));
  if (rule) return rule.kind;
  if (value === "yes") return key;
  const part = value.toLowerCase().replace(/[\s/]+/g, "_");
  return key === "route" ? `type/route/${part}` : `${key}/${part}`;
}

/** Whether a kind is another, or a sort of it. */
export function isKindOf(kind: string, ancestor: string): boolean {
  return kind.startsWith(ancestor) && (kind.length === ancestor.length || kind[ancestor.length] === "/");
}

const KEY_ORDER = new Map([...FEATURE_KEYS, ...FALLBACK_KEYS].map((key, order) => [key, order]));
const FORMER = /^(?:disused|abandoned|was|closed|demolished|razed|removed|destroyed):/;
/** Kinds under fallback keys that are features in their own right. */
const NOTABLE =
  /^(?:highway\/(?:bus_stop|trailhead|services|rest_area)|landuse\/(?:cemetery|vineyard|winter_sports)|barrier\/(?:city_wall|border_control))/;
/** A building's form matters beside its use only when people come to see it. */
const NOTABLE_BUILDING =
  /^building\/(?:cathedral|basilica|church|chapel|mosque|synagogue|temple|castle|palace)$/;
const VISITED = /^(?:amenity\/place_of_worship|tourism\/(?:attraction|museum)|historic)/;
/** True of many sorts of thing, so any other kind says more. */
const VAGUE =
  /^(?:[a-z_]+$|tourism\/(?:attraction|viewpoint|artwork)|historic\/(?:building|heritage)|place\/locality|amenity\/shelter|public_transport\/(?:platform|station|stop_position)$)/;

/** Sorts that mappers more often leave to the name than tag. */
const BY_NAME: [base: RegExp, named: RegExp, kind: string][] = [
  [
    /^amenity\/place_of_worship(?:\/christian|$)/,
    /[ck]ath?t?[eé]dra|duomo|\bdom\b|domk[iy]rk|tuomiokirkko|\bminster\b|^sé |собор/i,
    "building/cathedral",
  ],
  [/^amenity\/place_of_worship(?:\/christian|$)/, /chapel|[ck]app?ell?[ae]\b|capilla/i, "building/chapel"],
  [
    /^historic(?:\/castle|\/building|\/manor)?$/,
    /\bpala(?:ce|is|zzo|u)\b|\bpal[aá]cio\b/i,
    "historic/castle/palace",
  ],
];

function kindsUnder(keys: string[], tags: Tags): string[] {
  const kinds: string[] = [];
  for (const key of keys) {
    for (const part of (tags[key] as string).split(";")) {
      const value = part.trim();
      if (value && value !== "no") kinds.push(kindOfTag(key, value, tags));
    }
  }
  return kinds;
}

function tidy(kinds: string[]): string[] {
  if (kinds.length < 2) return kinds;
  const distinct = kinds.filter(
    (kind, at) =>
      kinds.indexOf(kind) === at && !kinds.some((other) => other !== kind && isKindOf(other, kind)),
  );
  return [...distinct.filter((kind) => !VAGUE.test(kind)), ...distinct.filter((kind) => VAGUE.test(kind))];
}

function currentKinds(tags: Tags): { features: string[]; fallback?: string } {
  const keys: string[] = [];
  for (const key in tags) if (KEY_ORDER.has(key)) keys.push(key);
  keys.sort((a, b) => (KEY_ORDER.get(a) as number) - (KEY_ORDER.get(b) as number));
  const isFeature = (key: string) => (KEY_ORDER.get(key) as number) < FEATURE_KEYS.length;
  const features = kindsUnder(keys.filter(isFeature), tags);
  const others = kindsUnder(
    keys.filter((key) => !isFeature(key)),
    tags,
  );
  const visited = features.some((kind) => VISITED.test(kind));
  features.push(...others.filter((kind) => NOTABLE.test(kind) || (visited && NOTABLE_BUILDING.test(kind))));
  for (const [base, named, kind] of BY_NAME) {
    if (tags.name && features.some((each) => base.test(each)) && named.test(tags["name:en"] ?? tags.name))
      features.push(kind);
  }
  return { features: tidy(features), fallback: others[0] };
}

/** The tags as they were before a lifecycle prefix such as `disused:` was put on them. */
function formerTags(tags: Tags): Tags | undefined {
  let former: Tags | undefined;
  for (const key in tags) {
    if (!FORMER.test(key)) continue;
    former ??= { ...tags };
    former[key.replace(FORMER, "")] = tags[key] as string;
  }
  return former;
}

/** What an object is: an iD preset id for each of its features, the most telling first. */
export function kindsOf(tags: Tags, geometry: Geometry): string[] {
  const { features, fallback } = currentKinds(tags);
  // A relation with `route=ferry` is a line of service; a way with it is the crossing itself.
  if (geometry === "relation" && features[0] === "route/ferry") features[0] = "type/route/ferry";
  if (features.length > 0) return features;
  const former = formerTags(tags);
  const past = former && currentKinds(former);
  if (past?.features.length) return past.features;
  if (geometry === "area" && fallback === "highway/pedestrian") return ["highway/pedestrian_area"];
  const weak = fallback ?? past?.fallback;
  if (weak) return [weak];
  if (tags["addr:housenumber"] || tags["addr:housename"]) return ["address"];
  return geometry === "area" && tags.name ? ["area"] : [];
}
