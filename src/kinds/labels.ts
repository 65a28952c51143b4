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
  "amenity/cafe/bubble_tea": "bubble tea shop",
  "amenity/cafe/coffee_shop": "coffee shop",
  "amenity/car_rental": "car hire office",
  "amenity/compressed_air": "air pump",
  "amenity/doctors": "doctor's surgery",
  "amenity/drinking_water": "drinking water point",
  "amenity/fast_food": "fast-food place",
  "amenity/ferry_terminal": "ferry terminal",
  "amenity/internet_cafe": "internet café",
  "amenity/kindergarten": "kindergarten",
  "amenity/marketplace": "market",
  "amenity/parking_entrance": "car park entrance",
  "amenity/pharmacy": "pharmacy",
  "amenity/place_of_worship/christian": "church",
  "amenity/place_of_worship/jewish": "synagogue",
  "amenity/place_of_worship/muslim": "mosque",
  "amenity/police": "police station",
  "amenity/polling_station": "polling station",
  "amenity/recycling": "recycling point",
  "amenity/taxi": "taxi rank",
  "amenity/telephone": "public telephone",
  "amenity/toilets": "toilets",
  "amenity/waste_disposal": "waste container",
  "amenity/water_point": "water point",
  "amenity/training": "training centre",
  "amenity/veterinary": "vet",
  "building/apartments": "block of flats",
  "building/cathedral": "cathedral",
  "building/chapel": "chapel",
  "building/church": "church",
  "building/mosque": "mosque",
  "building/synagogue": "synagogue",
  "building/temple": "temple",
  "highway/bus_stop": "bus stop",
  "highway/pedestrian_area": "square",
  "highway/residential": "street",
  "highway/unclassified": "road",
  "historic/castle/fortress": "fortress",
  "historic/citywalls": "city wall",
  "historic/fort": "fort",
  "historic/memorial/stolperstein": "memorial stone",
  "leisure/bleachers": "grandstand",
  "leisure/fitness_centre": "gym",
  "leisure/miniature_golf": "minigolf course",
  "leisure/pitch": "sports pitch",
  "leisure/pitch/boules": "boules pitch",
  "leisure/pitch/equestrian": "riding arena",
  "leisure/sports_centre/swimming": "swimming pool",
  "leisure/sports_hall": "sports hall",
  "leisure/swimming_area": "swimming spot",
  "man_made/bridge": "bridge",
  "man_made/surveillance": "surveillance camera",
  "natural/cave_entrance": "cave",
  "natural/rock": "rock",
  "natural/stone": "boulder",
  "natural/water": "body of water",
  "natural/water/canal": "canal",
  "natural/water/river": "river",
  "natural/water/stream": "stream",
  "natural/wood": "wood",
  "place/quarter": "quarter",
  "place/suburb": "district",
  "public_transport/platform": "stop",
  "public_transport/station_aerialway": "cable car station",
  "public_transport/station_subway": "metro station",
  "public_transport/stop_position": "stop",
  "railway/halt": "railway halt",
  "railway/platform": "platform",
  "railway/station": "railway station",
  "railway/tram_stop": "tram stop",
  "shop/alcohol": "off-licence",
  "shop/bag": "bag shop",
  "shop/beauty": "beauty salon",
  "shop/bed": "bed shop",
  "shop/books": "bookshop",
  "shop/chemist": "chemist",
  "shop/clothes": "clothes shop",
  "shop/coffee": "coffee merchant",
  "shop/mall": "shopping centre",
  "shop/massage": "massage parlour",
  "shop/radiotechnics": "electronic parts shop",
  "shop/tobacco": "tobacconist",
  "shop/water_sports": "water sports shop",
  "tourism/alpine_hut": "mountain hut",
  "tourism/apartment": "holiday flat",
  "tourism/artwork": "work of art",
  "tourism/attraction": "attraction",
  "tourism/camp_site": "campsite",
  "tourism/information": "information point",
  "tourism/information/map": "map board",
  "tourism/information/office": "tourist office",
  "type/boundary/administrative": "district",
  "type/route/foot": "walking route",
  "type/route/hiking": "hiking trail",
};

/** Values that are nouns only with their key: `shop/kite` is a kite shop, though `shop/bakery` is a bakery. */
const NOUN_OF_KEY: Record<string, string> = { sport: "venue", club: "club", shop: "shop", office: "office" };

const PLURAL_ONLY =
  /\b(?:toilets|ruins|steps|stairs|baths|allotments|garages|barracks|bleachers|binoculars|services)$/;
const UNCOUNTED = /\b(?:parking|water|seating|storage|housing|land|grass|sand|scrub|scree|mud|air|farmland)$/;

/** A lower-case noun for an answer: "café", "toilets", "Thai restaurant". */
export function kindLabel(kind: string): string {
  const known = EVERYDAY[kind] ?? (LABELS as Record<string, string>)[kind];
  if (typeof known === "string") return known;
  const parts = kind.split("/");
  const noun = (parts.at(-1) as string).replaceAll("_", " ");
  const suffix = parts.length > 1 && !noun.endsWith(parts[0] as string) && NOUN_OF_KEY[parts[0] as string];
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
