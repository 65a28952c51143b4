import { allowedEdits, editDistance, soundKey } from "../text/spelling.ts";
import { words } from "../text/words.ts";

/** Words that say what a place is rather than which one, by what they say. */
const GENERIC: Record<string, string> = {
  museum: "museum museums museu museo musee muzeum muzej muzey museet gallery galerie galeria galleria",
  church:
    "church kirche eglise iglesia igreja esglesia chiesa kerk kyrka kirke kirkko knisja basilica basilique parish parroquia pfarrkirche cathedral cathedrale catedral cattedrale katedraali kathedrale duomo dom se",
  chapel: "chapel chapelle capela capella capilla kapelle kappeli ermita",
  temple: "temple wat shrine pagoda chua",
  mosque: "mosque masjid camii mezquita mosquee moschee",
  monastery: "monastery abbey convent kloster mosteiro monasterio convento",
  palace:
    "palace palais palacio palazzo palau palazz castle castelo castillo castello chateau schloss fort forte fortress",
  theatre: "theatre theater teatro teatre teatteri cinema kino",
  park: "park parc parque parco puisto garden gardens garten jardin jardins jardim giardino",
  square: "square plaza piazza praca placa platz tori largo pjazza",
  street: "street road rd avenue ave boulevard rua rue calle carrer strasse avenida triq katu",
  bridge: "bridge pont ponte puente brucke",
  tower: "tower torre turm",
  beach: "beach playa praia plage strand bay",
  market: "market mercado mercat mercato marche markt",
  station: "station estacao estacion stazione gare bahnhof asema terminal railway train",
  airport: "airport aeroporto aeropuerto aeroport flughafen",
  library: "library biblioteca bibliothek bibliotheque kirjasto",
  monument: "monument monumento memorial denkmal statue estatua",
  mission: "embassy consulate consulado embajada embaixada ambassade botschaft konsulat generalkonsulat",
  hospital: "hospital clinic krankenhaus klinikum",
  lodging:
    "hotel hotels hotelli hotell hostel hostal guesthouse guest pension pensao residencial motel inn resort spa suites apartments apartamentos aparthotel lodge camping",
  food: "restaurant restaurante ristorante ravintola trattoria pizzeria bistro brasserie gasthaus gasthof wirtshaus cafe caffe coffee cafeteria kahvila bar pub tavern taberna grill lounge bakery",
  shop: "shop store mall shopping kauppakeskus",
};
const SORT_OF_WORD = new Map(
  Object.entries(GENERIC).flatMap(([sort, list]) => list.split(" ").map((word) => [word, sort])),
);
const JOINED =
  /^(.{3,}?)(museum|museo|museet|kirche|kirkko|kerk|kyrka|kapelle|theater|teatteri|platz|strasse|garten|puisto|markt|brucke|turm|bahnhof)$/;
const FILLERS = new Set(
  `the of and at in on by a an s de del della dels di da do das dos des du d l la le les el els los las il o os
  der die den am im zum zur von und et e y i ta tal international`.split(/\s+/),
);
/** Words that translations of one name commonly differ in. */
const EQUIVALENTS = new Map(
  [
    "saint st san sant santa santo sao sankt sainte ste",
    "national nacional nazionale nationale",
    "centre center centro zentrum",
    "house casa haus maison",
    "art arts arte artes",
    "mount mt monte mont",
  ].flatMap((list) => list.split(" ").map((word, _, [usual]) => [word, usual as string])),
);
const WEAK = new Set(
  `saint national centre house art old new city town central main grand great royal public municipal general
  tourist information office club hall bus ferry port north south east west`.split(/\s+/),
);

/** A name, taken apart for comparing. */
export interface Name {
  /** All its letters and digits. */
  key: string;
  /** The words that tell it from other places of its sort. */
  core: string[];
  /** What its generic words say that it is: `museum`, `lodging`… */
  sorts: string[];
}

/** The sort of place that a folded word names, in any of several languages. */
export function sortOfWord(word: string): string | undefined {
  return SORT_OF_WORD.get(word);
}

export function parseName(name: string): Name {
  const all = words(name.replace(/\bguest house\b/i, "guesthouse"));
  const core: string[] = [];
  const sorts: string[] = [];
  for (const whole of all) {
    for (const word of JOINED.exec(whole)?.slice(1) ?? [whole]) {
      const sort = SORT_OF_WORD.get(word);
      if (!sort && !FILLERS.has(word)) core.push(EQUIVALENTS.get(word) ?? word);
      else if (sort && !sorts.includes(sort)) sorts.push(sort);
    }
  }
  return { key: all.join(""), core, sorts };
}

/** The words of a name that could single a place out, leaving aside those of its town. */
export function tellingWords({ core }: Name, town: string[] = []): string[] {
  return core.filter((word) => !WEAK.has(word) && !town.includes(word));
}

/** Equal for names that differ only in word order, generic words or romanisation. */
export function signatureOf({ key, core }: Name): string {
  return core.map(soundKey).sort().join("") || key;
}

function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  const shorter = a.length < b.length ? a : b;
  if (shorter.length < 3 || /\d/.test(a + b)) return false;
  const limit = shorter.length < 5 ? 0 : allowedEdits(shorter);
  if (`${a}s` === b || `${b}s` === a || soundKey(a) === soundKey(b)) return true;
  if (shorter.length >= 7 && Math.abs(a.length - b.length) <= 2 && (a.startsWith(b) || b.startsWith(a)))
    return true;
  return limit > 0 && a[0] === b[0] && editDistance(a, b, limit) <= limit;
}

function sortAgreement({ sorts: a }: Name, { sorts: b }: Name): "same" | "unsaid" | "overlap" | "differ" {
  const shared = a.filter((sort) => b.includes(sort)).length;
  if (shared === a.length && shared === b.length) return "same";
  if (a.length === 0 || b.length === 0) return "unsaid";
  return shared ? "overlap" : "differ";
}

/**
 * From 0 to 1. At least 0.85 when only generic words, order, spelling or the town's name differ; about 0.7 when
 * one name holds the other; about 0.55 when they merely overlap. `town` has the folded words of the town's name.
 */
export function nameSimilarity(a: Name, b: Name, town: string[] = []): number {
  if (a.key === b.key) return a.key ? 1 : 0;
  const sorts = sortAgreement(a, b);
  const onlyIn = (one: Name, other: Name) =>
    one.core.filter((word) => !town.includes(word) && !other.core.some((each) => isSameWord(word, each)));
  const isRespaced = a.core.length > 0 && soundKey(a.core.join("")) === soundKey(b.core.join(""));
  const [extraA, extraB] = isRespaced ? [[], []] : [onlyIn(a, b), onlyIn(b, a)];
  const shared = tellingWords(a, town).filter((word) => !extraA.includes(word));
  const extras = extraA.length + extraB.length;
  if (shared.length === 0) {
    // "Tourist Information" or "Cathedral" can be short for a longer name; "Hotel" cannot.
    const isHeld = extraA.length === 0 || extraB.length === 0;
    const inCommon = a.core.filter((word) => !extraA.includes(word) && !town.includes(word));
    if (isHeld && inCommon.length >= 2 && sorts !== "differ") return 0.6;
    if (sorts !== "same" || a.sorts.length === 0) return 0;
    if (extras === 0) return 0.8;
    const isBusiness = a.sorts.some((sort) => ["lodging", "food", "shop", "mission"].includes(sort));
    return isHeld && !isBusiness ? 0.55 : 0;
  }
  if (extras === 0) return { same: 0.95, unsaid: 0.85, overlap: 0.75, differ: 0.4 }[sorts];
  if (sorts === "differ" || shared.join("").length < 4) return 0;
  const share = (2 * shared.length) / (2 * shared.length + extras);
  if (extraA.length === 0 || extraB.length === 0) return 0.55 + 0.2 * share + (sorts === "same" ? 0.05 : 0);
  const isRenumbered = [extraA, extraB].every((extra) => extra.some((word) => /\d/.test(word)));
  return share >= 0.6 && !isRenumbered ? 0.55 : 0.35;
}
