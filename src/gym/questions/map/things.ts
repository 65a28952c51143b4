import type { Place, Tags } from "../../../pack/records.ts";
import { tagValues } from "../../../pack/terms.ts";

// What travellers look for, defined by raw OSM tags and apart from the answerer's own vocabulary.

export interface Thing {
  /** Its tag, as `key/value`. */
  kind: string;
  nouns: string[];
  /** Kinds that some would take for it. A row is dropped when one of them could be the answer. */
  akin: string[];
  /** Reasons for wanting one. */
  needs: string[];
  wishes: Wish[];
}

export interface Wish {
  label: string;
  /** The wish around a noun. */
  phrase(noun: string): string;
  /** `maybe` is a value such as `limited`, which is neither gold nor a miss. */
  state(tags: Tags): "yes" | "maybe" | "no";
  /** Words by which a name or a guide could promise it without a tag. */
  hint: RegExp;
  /** A place without it is no use at all, as with a diet. */
  isEssential?: true;
}

function tagged(label: string, key: string, yes: string[], hint: RegExp, phrase: Wish["phrase"]): Wish {
  const state = ({ [key]: value = "no" }: Tags) =>
    yes.includes(value) ? "yes" : value === "no" ? "no" : "maybe";
  return { label, phrase, state, hint };
}

const having = (label: string, key: string, hint: RegExp, yes = ["yes"]) =>
  tagged(label, key, yes, hint, (noun) => `${noun} with ${label}`);

function diet(name: string): Wish {
  const wish = having(`${name} options`, `diet:${name}`, /veg|plant/i, ["yes", "only"]);
  const isImplied = (tags: Tags) =>
    /veg/.test(tags.cuisine ?? "") || /yes|only/.test(tags["diet:vegan"] ?? "");
  return {
    ...wish,
    isEssential: true,
    state: (tags) => (wish.state(tags) === "no" && isImplied(tags) ? "maybe" : wish.state(tags)),
  };
}

function cuisine(label: string, hint: RegExp): Wish {
  const state = ({ cuisine = "" }: Tags) =>
    tagValues(cuisine).includes(label.toLowerCase()) ? "yes" : hint.test(cuisine) ? "maybe" : "no";
  return { label: `${label} food`, phrase: (noun) => `${label} ${noun}`, state, hint, isEssential: true };
}

const WHEELCHAIR = tagged(
  "wheelchair access",
  "wheelchair",
  ["yes", "designated"],
  /wheelchair|accessible/i,
  (noun) => `wheelchair accessible ${noun}`,
);
const WIFI = having("wifi", "internet_access", /wi-?fi|internet|wlan/i, ["wlan", "yes", "wifi"]);
const OUTDOORS = having("outdoor seating", "outdoor_seating", /terra[cs]|outdoor|outside|garden|patio/i);
const TAKEAWAY = having("takeaway", "takeaway", /take.?(?:away|out)/i, ["yes", "only"]);
const TABLE = [WHEELCHAIR, WIFI, OUTDOORS];
const DIETS = [diet("vegan"), diet("vegetarian")];
const MENU = [...DIETS, TAKEAWAY];
const CUISINES = [
  cuisine("Italian", /ital|pizz|pasta|trattoria|osteria|ristorante/i),
  cuisine("Chinese", /chin|asia|dumpling|dim.sum|sichuan|canton/i),
  cuisine("Indian", /indi|curry|nepal|pakistan|tandoor/i),
  cuisine("Japanese", /japan|sushi|ramen/i),
  cuisine("Thai", /thai/i),
  cuisine("Mexican", /mexic|taco|burrito/i),
  cuisine("Greek", /greek|gyros/i),
  cuisine("French", /french|brasserie|bistro|crepe/i),
];

function thing(kind: string, nouns: string, more: Partial<Omit<Thing, "kind" | "nouns">> = {}): Thing {
  return { kind, nouns: nouns.split(", "), akin: [], needs: [], wishes: [], ...more };
}

export const THINGS: Thing[] = [
  thing("amenity/restaurant", "restaurant", {
    akin: ["amenity/fast_food"],
    needs: ["We're starving."],
    wishes: [...TABLE, ...MENU, ...CUISINES],
  }),
  thing("amenity/cafe", "café, cafe, coffee shop", {
    akin: ["shop/coffee"],
    needs: ["I need a coffee."],
    wishes: [...TABLE, ...MENU],
  }),
  // Any fast food can be taken away, whether or not it is tagged so.
  thing("amenity/fast_food", "fast food place", { wishes: [WHEELCHAIR, ...DIETS] }),
  thing("amenity/pub", "pub", { akin: ["amenity/bar", "amenity/biergarten"], wishes: TABLE }),
  thing("amenity/bar", "bar", { akin: ["amenity/pub"], wishes: TABLE }),
  thing("tourism/hotel", "hotel", { needs: ["We need a room for tonight."], wishes: [WHEELCHAIR, WIFI] }),
  thing("tourism/hostel", "hostel", { wishes: [WIFI] }),
  thing("tourism/museum", "museum", { needs: ["It's raining."], wishes: [WHEELCHAIR] }),
  thing("shop/supermarket", "supermarket", { needs: ["We're out of milk."], wishes: [WHEELCHAIR] }),
  thing("amenity/pharmacy", "pharmacy, chemist", {
    akin: ["shop/chemist"],
    needs: ["I've run out of plasters."],
    wishes: [WHEELCHAIR],
  }),
  thing("amenity/toilets", "public toilet, toilet, restroom", { wishes: [WHEELCHAIR] }),
  thing("amenity/atm", "ATM, cash machine", { akin: ["amenity/bank"], needs: ["I'm out of cash."] }),
  thing("amenity/bank", "bank", { wishes: [WHEELCHAIR] }),
  thing("shop/bakery", "bakery", { akin: ["shop/pastry"], needs: ["I want fresh bread."] }),
  thing("shop/convenience", "convenience store", { akin: ["shop/kiosk", "shop/supermarket"] }),
  thing("amenity/post_office", "post office", { needs: ["I have a parcel to send."] }),
  thing("amenity/post_box", "post box, mailbox", { needs: ["I've written my postcards."] }),
  thing("amenity/fuel", "petrol station, gas station", { needs: ["The tank is nearly empty."] }),
  thing("amenity/drinking_water", "drinking fountain", { akin: ["amenity/fountain", "amenity/water_point"] }),
  thing("amenity/library", "library", { wishes: [WHEELCHAIR, WIFI] }),
  thing("amenity/cinema", "cinema, movie theater"),
  thing("amenity/dentist", "dentist"),
  thing("amenity/police", "police station"),
  thing("amenity/taxi", "taxi rank, taxi stand"),
  thing("amenity/ice_cream", "ice cream shop", { akin: ["shop/ice_cream", "amenity/cafe"] }),
  thing("amenity/bureau_de_change", "currency exchange, money changer"),
  thing("shop/books", "bookshop, bookstore"),
  thing("shop/bicycle", "bike shop", { needs: ["I've got a flat tyre."] }),
  thing("shop/optician", "optician", { needs: ["My glasses broke."] }),
  thing("shop/hairdresser", "hairdresser, hair salon"),
  thing("shop/laundry", "laundry, laundromat", { akin: ["shop/dry_cleaning"] }),
  thing("shop/florist", "florist, flower shop"),
  thing("leisure/playground", "playground", { needs: ["The kids are restless."] }),
  thing("tourism/viewpoint", "viewpoint"),
  thing("tourism/camp_site", "campsite", { akin: ["tourism/caravan_site"] }),
];

/** Things that many a region lacks, and the words by which one could hide under another tag. */
export const RARITIES: [kind: string, noun: string, clues: string][] = [
  ["tourism/zoo", "zoo", "zoo zoological tiergarten tierpark"],
  ["tourism/aquarium", "aquarium", "aquarium acuario aquario"],
  ["amenity/planetarium", "planetarium", "planetarium planetario"],
  ["amenity/casino", "casino", "casino spielbank"],
  ["leisure/ice_rink", "ice rink", "rink skating"],
  ["leisure/bowling_alley", "bowling alley", "bowling"],
  ["leisure/golf_course", "golf course", "golf"],
  ["leisure/water_park", "water park", "waterpark aquapark"],
  ["man_made/lighthouse", "lighthouse", "lighthouse faro farol"],
  ["man_made/windmill", "windmill", "windmill"],
  ["waterway/waterfall", "waterfall", "waterfall falls"],
  ["tourism/camp_site", "campsite", "camping campsite campground"],
  ["craft/winery", "winery", "winery vineyard"],
  ["leisure/marina", "marina", "marina"],
];

/** Whether the map says outright that a place is such a thing, and open to all. */
export function isPlainly({ tags, closed, approximate }: Place, kind: string): boolean {
  const [key = "", value] = kind.split("/");
  return tags[key] === value && !closed && !approximate && /^(?:yes|public)$/.test(tags.access ?? "yes");
}
