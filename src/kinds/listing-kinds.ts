import type { Listing } from "../pack/records.ts";
import { words } from "../text/words.ts";

const WORSHIP = "amenity/place_of_worship";

/** Nouns that say what a listing is, by the listing types under which they can be believed. */
const NOUNS: Record<string, Record<string, string>> = {
  sleep: {
    "tourism/hotel": "hotel hotell hotelli resort ryokan parador albergo",
    "tourism/hostel": "hostel hostels backpackers backpacker jugendherberge albergue ostello yha vandrarhem",
    "tourism/guest_house":
      "guesthouse guest_house b_b bnb bed_and_breakfast bed_breakfast pension pensione pensao pousada homestay hostal gastehaus riad minshuku agriturismo",
    "tourism/motel": "motel motor_inn motor_lodge",
    "tourism/camp_site":
      "camping campground campgrounds campsite camp_site campingplatz campeggio holiday_park",
    "tourism/caravan_site": "caravan_park rv_park rv_resort",
    "tourism/apartment": "apartments apartment apartamentos",
    "tourism/alpine_hut": "hutte rifugio mountain_hut",
  },
  "eat drink": {
    "amenity/cafe": "cafe caffe coffee kaffee kahvila espresso teahouse tea_house tearoom tea_room tea_rooms",
    "amenity/ice_cream": "gelateria gelato ice_cream heladeria eiscafe creamery",
    "shop/bakery": "bakery bakeries boulangerie backerei panaderia padaria patisserie pastelaria pasticceria",
    "amenity/pub": "pub pubs brewpub alehouse",
    "amenity/biergarten": "biergarten beer_garden",
  },
  eat: {
    "amenity/restaurant": "restaurant restaurants restaurante ristorante trattoria osteria bistro brasserie",
    "amenity/restaurant/pizza": "pizzeria pizza",
    "amenity/fast_food": "fast_food takeaway imbiss",
    "amenity/food_court": "food_court hawker_centre food_centre",
  },
  drink: {
    "amenity/bar": "bar bars",
    "amenity/pub": "tavern arms",
    "amenity/nightclub": "nightclub nightclubs night_club clubs disco discoteca",
  },
  "drink see do buy": {
    "craft/brewery": "brewery breweries brewing brauerei",
    "craft/winery": "winery wineries vineyard vineyards weingut",
    "craft/distillery": "distillery",
  },
  "buy eat other": { "shop/supermarket": "supermarket supermarkets supermercado hypermarket" },
  "buy see do other": {
    "amenity/marketplace": "market markets mercado mercato marche markt bazaar bazar souk souq pasar",
    "shop/mall": "mall malls shopping_centre shopping_center shopping_centres shopping_centers",
  },
  buy: {
    "shop/books": "books bookshop bookstore bookshops bookstores libreria librairie livraria",
    "shop/department_store": "department_store department_stores",
    "shop/gift": "souvenirs souvenir gifts gift_shop",
    "shop/antiques": "antiques",
    "shop/art": "gallery",
  },
  "see do other": {
    "tourism/museum": "museum museums musee museo museu muzeum muzej muzeul museet muzesi",
    "tourism/gallery": "gallery galleries galerie pinacoteca kunsthalle",
    [`${WORSHIP}/christian`]:
      "church churches kirche eglise iglesia igreja chiesa kerk kyrka kirke kirkko kosciol kostel basilica basilique minster",
    "building/cathedral": "cathedral cathedrale catedral cattedrale duomo kathedrale domkyrka",
    "building/chapel": "chapel chapelle capilla capela cappella kapelle",
    [`${WORSHIP}/muslim`]: "mosque mosques masjid camii mezquita mosquee",
    [`${WORSHIP}/jewish`]: "synagogue synagoge sinagoga",
    [`${WORSHIP}/buddhist`]: "wat stupa gompa vihara buddhist_temple",
    [`${WORSHIP}/hindu`]: "mandir kovil hindu_temple",
    [`${WORSHIP}/shinto`]: "jinja jingu taisha shinto_shrine",
    [`${WORSHIP}/sikh`]: "gurdwara gurudwara",
    "building/temple": "temple temples pagoda",
    [WORSHIP]: "shrine",
    "amenity/monastery": "monastery monasteries abbey convent kloster abbaye monasterio mosteiro priory",
    "historic/castle": "castle castles chateau castillo castelo castello schloss burg zamek kasteel alcazar",
    "historic/castle/palace": "palace palaces palais palacio palazzo",
    "historic/fort": "fort fortress citadel fortaleza festung",
    "historic/monument": "monument monumento",
    "historic/memorial": "memorial denkmal",
    "historic/tomb": "tomb tombs mausoleum",
    "historic/ruins": "ruins",
    "historic/archaeological_site": "archaeological_site archaeological_park",
    "tourism/artwork/statue": "statue",
    "tourism/viewpoint": "viewpoint lookout overlook mirador miradouro observation_deck",
    "tourism/zoo": "zoo tierpark safari_park wildlife_park",
    "tourism/aquarium": "aquarium oceanarium",
    "tourism/theme_park": "theme_park amusement_park",
    "leisure/water_park": "water_park waterpark aquapark",
    "leisure/park": "park parks parc parque parco",
    "leisure/garden": "garden gardens jardin jardim giardino",
    "leisure/garden/botanical": "botanical_garden botanical_gardens botanic_garden botanic_gardens arboretum",
    "leisure/nature_reserve":
      "national_park state_park provincial_park nature_reserve wildlife_sanctuary wildlife_refuge",
    "natural/beach": "beach beaches playa praia plage spiaggia pantai",
    "natural/water/lake": "lake lago lac",
    "natural/peak": "mount mountain peak",
    "natural/cave_entrance": "cave caves caverns cueva grotte grotta",
    "natural/hot_spring": "hot_spring hot_springs onsen",
    "waterway/waterfall": "waterfall waterfalls falls cascada",
    "place/island": "island isla",
    "place/square": "square plaza piazza praca platz",
    "man_made/bridge": "bridge pont ponte puente",
    "man_made/tower": "tower torre",
    "man_made/lighthouse": "lighthouse faro phare",
    "man_made/observatory": "observatory",
    "landuse/cemetery": "cemetery cementerio friedhof",
    "amenity/fountain": "fountain fontana",
    "amenity/theatre": "theatre theater theatres theaters teatro opera opera_house playhouse concert_hall",
    "amenity/cinema": "cinema cinemas kino cineplex movie_theater movie_theatre",
    "amenity/casino": "casino",
    "amenity/planetarium": "planetarium",
    "amenity/library": "library libraries biblioteca bibliothek bibliotheque",
    "amenity/townhall": "town_hall city_hall rathaus hotel_de_ville ayuntamiento",
    "amenity/university": "university",
    "amenity/public_bath": "baths hammam hamam therme",
    "amenity/dive_centre": "divers dive_center dive_centre",
    "leisure/stadium": "stadium stadion estadio arena",
    "leisure/golf_course": "golf golf_course golf_club country_club",
    "leisure/swimming_pool": "swimming_pool aquatic_centre aquatic_center",
    "landuse/winter_sports": "ski_resort ski_area",
    "type/route/hiking": "trail",
    "tourism/information/office":
      "tourist_information tourist_office tourism_office visitor_center visitor_centre visitors_center information_centre information_center",
  },
  "go other": {
    "aeroway/aerodrome": "airport aeropuerto aeroporto aeroport flughafen",
    "railway/station": "railway_station train_station hauptbahnhof bahnhof gare stazione by_train by_rail",
    "amenity/bus_station": "bus_station bus_terminal bus_stand coach_station busbahnhof rodoviaria",
    "amenity/ferry_terminal": "ferry_terminal ferry_port ferry_pier",
    "public_transport/station_subway": "metro_station subway_station",
  },
  "other buy": {
    "amenity/hospital": "hospital hospitals hopital ospedale krankenhaus",
    "amenity/clinic": "clinic",
    "amenity/pharmacy": "pharmacy pharmacies farmacia apotheke",
    "amenity/police": "police",
    "amenity/post_office": "post_office",
    "amenity/bank": "bank",
    "amenity/internet_cafe": "internet_cafe",
    "shop/laundry": "laundry laundromat launderette",
    "office/diplomatic": "embassies consulates",
    "office/diplomatic/embassy": "embassy high_commission",
    "office/diplomatic/consulate": "consulate",
  },
};

const DEFAULTS: Record<string, string> = {
  sleep: "tourism/hotel",
  eat: "amenity/restaurant",
  drink: "amenity/bar",
  buy: "shop",
  see: "tourism/attraction",
  do: "tourism/attraction",
};

/** Nouns that come before the name proper: Musée Rodin, Lake Bled, Wat Pho. Any noun may come last. */
const ENGLISH_TRAILING =
  /^(?:park|garden|beach|church|castle|palace|temple|market|bridge|tower|square|island|mountain|falls|fort|university|abbey|trail|bank|fountain|memorial|monument|cave|arms|golf|lighthouse|waterfall|cathedral|chapel|opera|peak)$/;
/** The words that end the head of a name: Museum *of* the Castle. */
const AFTER_HEAD = /\s(?:of|at|on|in|near|for|by|with|from)\s|[,(:–—]|\s-\s/;
const OPENING =
  /^(?:(?:this|it) is |it's )?(?:an? |the )?([^.,;:(]{3,70}?)(?= (?:of|at|on|in|near|for|by|with|from|that|which|where|is|has|was|to|serving|offering|built|located)\b|[.,;:(]|$)/i;
/** A company, which a heading such as "By train" lists among the stations. */
const CARRIER = /\b(?:taxis?|bus|shuttle|express|lines?|railways|amtrak|tours?|travel)\b/i;
const LONGEST_NOUN = 3;

const nounsByType = new Map<string, Map<string, string>>();

function nounsFor(type: string): Map<string, string> {
  let nouns = nounsByType.get(type);
  if (!nouns) {
    const groups = Object.entries(NOUNS).filter(([types]) => types.split(" ").includes(type));
    const entries = groups.flatMap(([, kinds]) => Object.entries(kinds));
    nouns = new Map(entries.flatMap(([kind, list]) => list.split(" ").map((noun) => [noun, kind])));
    nounsByType.set(type, nouns);
  }
  return nouns;
}

function lastNoun(phrase: string[], nouns: Map<string, string>): string | undefined {
  for (let length = Math.min(LONGEST_NOUN, phrase.length); length > 0; length--) {
    const kind = nouns.get(phrase.slice(-length).join("_"));
    if (kind) return kind;
  }
  // German and the Nordic languages join the noun on: Stadtmuseum, Marienkirche.
  const joined = /.{3}(museum|museet|kirche|kerk|kyrka|kirke|kirkko|kapelle|theater|markt|platz|bahnhof)$/;
  return nouns.get(joined.exec(phrase.at(-1) ?? "")?.[1] ?? "");
}

function firstNoun(phrase: string[], nouns: Map<string, string>): string | undefined {
  const rest = /^(?:the|le|la|el|il|l)$/.test(phrase[0] ?? "") ? phrase.slice(1) : phrase;
  for (let length = Math.min(LONGEST_NOUN, rest.length); length > 0; length--) {
    const noun = rest.slice(0, length).join("_");
    // "Castle Hill" is no castle, but "Fort Ross" is a fort.
    const leads = !ENGLISH_TRAILING.test(noun) || (noun === "fort" && rest.length === 2);
    if (leads && nouns.has(noun)) return nouns.get(noun);
  }
  return undefined;
}

function kindOfName(name: string | undefined, nouns: Map<string, string>): string | undefined {
  const head = words(name?.split(AFTER_HEAD, 1)[0] ?? "");
  const [first, last] = [firstNoun(head, nouns), lastNoun(head, nouns)];
  // The Musée du Château is a museum.
  return head.some((word) => /^(?:d[aeiou]|de[ls]|d[ao]s|della)$/.test(word))
    ? (first ?? last)
    : (last ?? first);
}

function kindOfOpening(text: string, nouns: Map<string, string>): string | undefined {
  const phrase = OPENING.exec(text.slice(0, 100))?.[1] ?? "";
  const isSentence = /\b(?:the|a|an|and|no|not|its|their|you|are|have|also|good|great)\b/i.test(phrase);
  return isSentence ? undefined : lastNoun(words(phrase), nouns);
}

/** A heading counts only when it names one kind: "Museums", but not "Museums and galleries". */
function kindOfSection(section: string[], nouns: Map<string, string>, type: string): string | undefined {
  const heading = words(section.at(-1) ?? "");
  if (/^(?:embassies|consulates)$/.test(heading[0] ?? "")) return nouns.get("embassies");
  // Other listings under "By train" are as often operators or hotlines as stations.
  if (heading[0] === "by" && type !== "go") return undefined;
  return nouns.get(heading.join("_"));
}

/** A cathedral is also a church, and a temple a place of worship, as they would be on the map. */
const ALSO: Record<string, string> = {
  "building/cathedral": `${WORSHIP}/christian`,
  "building/chapel": `${WORSHIP}/christian`,
  "building/temple": WORSHIP,
};

/** What a guide's listing is, when no map object says. Empty when nothing tells. */
export function kindsOfListing({ type, name, alt, section, text }: Listing): string[] {
  const nouns = nounsFor(type);
  const kind =
    kindOfName(name, nouns) ??
    kindOfName(alt, nouns) ??
    kindOfOpening(text, nouns) ??
    (CARRIER.test(name) ? undefined : kindOfSection(section, nouns, type));
  const usual = DEFAULTS[type];
  if (!kind) return usual ? [usual] : [];
  // Whatever else it is, a guide's sight is a sight, and its place to eat serves food.
  const stays = type === "see" || (type === "eat" && /^amenity\/(?:pub|biergarten)/.test(kind));
  return [kind, ALSO[kind], stays ? usual : undefined].filter((each) => each !== undefined);
}
