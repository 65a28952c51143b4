import { unique } from "../base/collections.ts";
import LABELS from "./generated/labels.json" with { type: "json" };
import SYNONYMS from "./generated/synonyms.json" with { type: "json" };

/** Where iD's name is a mapper's term, not what a traveller would say. */
const EVERYDAY: Record<string, string> = {
  amenity: "place",
  area: "place",
  historic: "historic site",
  leisure: "leisure facility",
  man_made: "structure",
  mountain_pass: "mountain pass",
  natural: "natural feature",
  tourism: "place of interest",
  healthcare: "health centre",
  "aeroway/aerodrome": "airport",
  "amenity/atm": "cash machine",
  "amenity/bbq": "barbecue",
  "amenity/bicycle_parking": "bicycle rack",
  "amenity/bicycle_rental": "bike hire point",
  "amenity/bicycle_repair_station": "bike repair stand",
  "amenity/biergarten": "beer garden",
  "amenity/boat_rental": "boat hire point",
  "amenity/bureau_de_change": "currency exchange",
  "amenity/bus_station": "bus station",
  "amenity/cafe": "café",
  "amenity/car_rental": "car hire office",
  "amenity/doctors": "doctor's surgery",
  "amenity/drinking_water": "drinking water point",
  "amenity/fast_food": "fast-food place",
  "amenity/ferry_terminal": "ferry terminal",
  "amenity/internet_cafe": "internet café",
  "amenity/marketplace": "market",
  "amenity/place_of_worship/christian": "church",
  "amenity/place_of_worship/jewish": "synagogue",
  "amenity/place_of_worship/muslim": "mosque",
  "amenity/police": "police station",
  "amenity/recycling": "recycling point",
  "amenity/telephone": "public telephone",
  "amenity/toilets": "toilets",
  "boundary/administrative": "district",
  "building/apartments": "block of flats",
  "building/cathedral": "cathedral",
  "building/chapel": "chapel",
  "building/church": "church",
  "building/mosque": "mosque",
  "building/synagogue": "synagogue",
  "building/temple": "temple",
  "highway/bus_stop": "bus stop",
  "highway/pedestrian_area": "square",
  "leisure/fitness_centre": "gym",
  "natural/cave_entrance": "cave",
  "natural/water": "body of water",
  "natural/wood": "wood",
  "railway/halt": "railway halt",
  "railway/platform": "platform",
  "railway/station": "railway station",
  "railway/tram_stop": "tram stop",
  "public_transport/station_aerialway": "cable car station",
  "public_transport/station_subway": "metro station",
  "public_transport/stop_position": "stop",
  "shop/books": "bookshop",
  "shop/mall": "shopping centre",
  "tourism/alpine_hut": "mountain hut",
  "tourism/apartment": "holiday flat",
  "tourism/attraction": "attraction",
  "tourism/information": "information point",
  "tourism/information/office": "tourist office",
  "type/route/foot": "walking route",
  "type/route/hiking": "hiking trail",
};

/** A value that iD lacks is a noun only with its key: `shop/kites` is a kites shop. */
const NOUN_OF_KEY: Record<string, string> = { sport: "venue", club: "club" };

const PLURAL_ONLY =
  /\b(?:toilets|ruins|steps|stairs|baths|allotments|garages|barracks|bleachers|binoculars|services)$/;
const UNCOUNTED = /\b(?:parking|water|seating|storage|housing|land|grass|sand|scrub|scree|mud|air|farmland)$/;

/** A lower-case noun for an answer: "café", "toilets", "Thai restaurant". */
export function kindLabel(kind: string): string {
  const known = EVERYDAY[kind] ?? (LABELS as Record<string, string>)[kind];
  if (typeof known === "string") return known;
  const parts = kind.split("/");
  const noun = (parts.at(-1) as string).replaceAll("_", " ");
  const suffix = parts.length > 1 && NOUN_OF_KEY[parts[0] as string];
  return suffix ? `${noun} ${suffix}` : noun;
}

/** The plural of a noun phrase: "places of worship", "pharmacies". */
export function pluralOf(label: string): string {
  const [, head = label, rest = ""] = /^(.+?)((?: (?:of|to|for|de|with) .+)?)$/.exec(label) ?? [];
  if (PLURAL_ONLY.test(head) || UNCOUNTED.test(head) || /[^su]s$/.test(head)) return label;
  if (/[^aeiou]y$/.test(head)) return `${head.slice(0, -1)}ies${rest}`;
  return `${head}${/(?:s|x|z|ch|sh)$/.test(head) ? "es" : "s"}${rest}`;
}

export function kindPlural(kind: string): string {
  return pluralOf(kindLabel(kind));
}

/** The label as it follows "is": "a café", "an art gallery", "public toilets". */
export function kindPhrase(kind: string): string {
  const label = kindLabel(kind);
  if (label === "toilets") return "public toilets";
  if (PLURAL_ONLY.test(label) || (UNCOUNTED.test(label) && !label.includes(" of "))) return label;
  const vowelSound = /^(?:[aeio]|u(?!ni|ti|r[io]|kr|se)|hour)/i.test(label) || /^[FHLMNRSX][A-Z]/.test(label);
  return `${vowelSound && !/^eu/i.test(label) ? "an" : "a"} ${label}`;
}

/** Everyday English for a kind, its label first. */
export function kindWords(kind: string): string[] {
  const others = (SYNONYMS as Record<string, string>)[kind]?.split(",") ?? [];
  const parent = kind.split("/").length > 2 ? [kindLabel(kind.slice(0, kind.lastIndexOf("/")))] : [];
  return unique([kindLabel(kind), ...others, ...parent]);
}
