// The ways in which one street's name is written, as folded words.

const groups = (table: string) => table.split(/[,\n]/).map((group) => group.trim().split(" "));

/** Each group is one word and its abbreviations. A short form such as "pl" may stand in several. */
const TYPES =
  groups(`street st str, road rd, avenue ave av, boulevard blvd bd bvd boul, drive dr, lane ln, place pl
  square sq, court ct, terrace ter tce, crescent cres, highway hwy, parkway pkwy, gardens gdns, close cl, circle cir, way
  strasse str, platz pl, gasse g, weg, allee, straat str, laan, gracht, plein, gatan g, gata gt, gade, vagen, vej, katu, tie
  rue r, chemin ch, impasse imp, quai, route rte, faubourg fbg, via v, viale vle, piazza pza pzza p, corso cso, vicolo, largo lg lgo
  calle c cl cll, carrer c, avenida av avda ave, avinguda av avda, plaza pl pza plz, placa pl, paseo po pso, passeig pg
  carretera ctra, camino cno, rua r, praca pc pca pr, travessa tv trav, alameda al, estrada estr, rodovia rod
  ulica ul, ulitsa ul, aleja al, prospekt pr prosp, pereulok per, ploshchad pl, bulvar bul, namesti nam, utca u
  caddesi cad cd, sokak sok sk, jalan jl jln, triq, pho, duong, odos`);
const DIRECTIONS = groups(
  "north n, south s, east e, west w, northeast ne, northwest nw, southeast se, southwest sw",
);
const TITLES = groups(
  "saint st, sainte ste, sankt st, san s, santa sta, santo sto, sao s, doctor dr, doutor dr, general gral gen, mount mt, fort ft",
);

const UNITS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");
const TEENS =
  "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );
const ORDINALS = [...UNITS, ...TEENS];

const PARTICLES = new Set(
  "de del dels da das do dos di della delle dei degli du des la las le les el los l d of the".split(" "),
);
const TYPE_WORDS = new Set(TYPES.flat());
const DIRECTION_WORDS = new Set(DIRECTIONS.flat());
/** Street words that some languages join to the name, and what they shorten to. */
const ENDINGS = groups("strasse str, straat str, platz pl");

export const isParticle = (word: string) => PARTICLES.has(word);
export const isStreetType = (word: string) => TYPE_WORDS.has(word);
export const isDirection = (word: string) => DIRECTION_WORDS.has(word);

function ordinal(number: number): string {
  const suffix = Math.floor(number / 10) % 10 === 1 ? "th" : (["st", "nd", "rd"][(number % 10) - 1] ?? "th");
  return `${number}${suffix}`;
}

const SPELLINGS = new Map<string, string[]>();
for (const [full = "", ...short] of [...TYPES, ...DIRECTIONS, ...TITLES]) {
  SPELLINGS.set(full, [...(SPELLINGS.get(full) ?? []), ...short]);
  for (const each of short) SPELLINGS.set(each, [...(SPELLINGS.get(each) ?? []), full]);
}

/** A word, and the others that it may stand for: "st" for "street" and "saint", "5th" for "fifth". */
export function spellingsOf(word: string): string[] {
  const others = [...(SPELLINGS.get(word) ?? [])];
  const rank = Number(/^(\d+)(?:st|nd|rd|th)?$/.exec(word)?.[1] ?? ORDINALS.indexOf(word) + 1);
  if (rank) others.push(ordinal(rank), ORDINALS[rank - 1] ?? word);
  for (const [full = "", short = ""] of ENDINGS) {
    if (word.length > short.length + 2 && word.endsWith(short))
      others.push(word.slice(0, -short.length) + full);
    if (word.length > full.length && word.endsWith(full)) others.push(word.slice(0, -full.length) + short);
  }
  // Umlauts typed without their dots.
  const dotless = [word, ...others].map((each) => each.replace(/(?<=[^aeioq][aou]|^[aou])e(?=..)/g, ""));
  return [...new Set([word, ...others, ...(word.length > 5 ? dotless : [])])];
}
