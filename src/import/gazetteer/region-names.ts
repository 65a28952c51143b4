import { unique } from "../../base/collections.ts";

// GeoNames names a region as its government does. People leave out the word for its rank.

const RANK_BEFORE =
  /^(?:(?:Provi[nc]+[ie]a|Província|Provincie|Province|Departamento|Département|Department|Municipio|Município|Municipality|Municipiul|Comuna|Commune|Partido|Distrito|District|Cantón|Canton|Kanton|Région|Región|Regione|Region|State|Estado|County|City|Borough|Parish|Emirate|Republic|Arrondissement|Daïra|Wilaya|Caza|Cercle|Città metropolitana|(?:Royal|London|Metropolitan) Borough|Politischer Bezirk|Regierungsbezirk|Landkreis|Bezirk|Gemeente|Powiat|Okres|Obshtina|Općina|Opština|Grad|Oraş|Bashkia|Komuna|Nomós|Amphoe|Changwat|Muang|Huyện|Quận|Thành [Pp]hố|Thị [Xx]ã|Tỉnh|Kabupaten|Kota|Markaz|Shahrestān-e|Srŏk|Liwā’|Nohiyai|Sir)) (?:de l['’]|dell['’]|d['’]|(?:of|di|del?|della|d[ou]|des|da) )?/u;
const RANK_AFTER =
  /[ -](?:(?:Autonomous|Metropolitan|Regional|Capital|Special|County|City and) )?(?:County|Parish|Borough|Census Area|District|Division|Province|Region|State|Department|Governorate|Prefecture|Municipality|Voivodeship|Oblast|Kra[iy]|Republic|Okrug|Ra[iy]on|Subregion|Canton|Kommune?|Járás|Tumani|İlçesi|pagasts|vald|Shi|Gun|Diqu)$/iu;

/** What a region is called beyond GeoNames' one name for it: the local name, or the usual English one. */
const ALSO_CALLED: Record<string, string> = {
  AT: "Tyrol=Tirol;Styria=Steiermark;Carinthia=Kärnten;Upper Austria=Oberösterreich;Lower Austria=Niederösterreich",
  BE: "Wallonia=Wallonie;Flanders=Vlaanderen",
  CH: "Grisons=Graubünden;Valais=Wallis;Ticino=Tessin",
  DE: "Bavaria=Bayern;Thuringia=Thüringen;Saxony=Sachsen;Saxony-Anhalt=Sachsen-Anhalt;Lower Saxony=Niedersachsen;Hesse=Hessen;Rheinland-Pfalz=Rhineland-Palatinate;North Rhine-Westphalia=Nordrhein-Westfalen,NRW;Mecklenburg-Vorpommern=Mecklenburg-Western Pomerania;Baden-Wurttemberg=Baden-Wuerttemberg;Unterfranken=Lower Franconia;Mittelfranken=Middle Franconia;Oberfranken=Upper Franconia",
  ES: "Andalusia=Andalucía;Catalonia=Catalunya,Cataluña;Balearic Islands=Balearics,Baleares;Canary Islands=Canaries,Canarias;Basque Country=Euskadi,País Vasco;Navarre=Navarra;Castille-La Mancha=Castile-La Mancha,Castilla-La Mancha;Castille and León=Castile and León,Castilla y León",
  FR: "Brittany=Bretagne;Normandy=Normandie;Corsica=Corse;New Aquitaine=Nouvelle-Aquitaine,Aquitaine;Provence-Alpes-Côte d'Azur=Provence;Bourgogne-Franche-Comté=Burgundy,Bourgogne;Occitanie=Occitania",
  GR: "Crete=Kriti",
  IT: "Sicily=Sicilia;Sardinia=Sardegna;Tuscany=Toscana;Apulia=Puglia;Piedmont=Piemonte;Lombardy=Lombardia;The Marches=Marche,Le Marche;Basilicate=Basilicata;Aosta Valley=Valle d'Aosta;Bolzano=South Tyrol,Südtirol,Alto Adige;Trento=Trentino",
  PT: "Faro=Algarve;Azores=Açores",
  US: "District of Columbia=Washington DC;New York=New York State;Washington=Washington State",
  CA: "Newfoundland and Labrador=Newfoundland",
};

/** Postal abbreviations by GeoNames' code. For the United States the code is the abbreviation. */
const POSTAL: Record<string, string> = {
  ...{ "CA.01": "AB", "CA.02": "BC", "CA.03": "MB", "CA.04": "NB", "CA.05": "NL", "CA.07": "NS" },
  ...{ "CA.08": "ON", "CA.09": "PEI", "CA.10": "QC", "CA.11": "SK", "CA.12": "YT", "CA.13": "NWT" },
  ...{ "CA.14": "NU", "AU.01": "ACT", "AU.02": "NSW", "AU.03": "NT", "AU.04": "QLD", "AU.05": "SA" },
  ...{ "AU.06": "TAS", "AU.07": "VIC", "AU.08": "WA" },
};

/** "Lecce" for "Provincia di Lecce", "Washtenaw" for "Washtenaw County". */
export function withoutRank(name: string): string {
  const bare = name.replace(RANK_BEFORE, "").replace(RANK_AFTER, "");
  // What is left of "Northern Region" or "District 9" names nothing.
  const empty =
    /^(?:(?:(?:north|south|east|west)(?:ern)?[ -]?)+|central|centre|capital|the|\P{L}*|.{0,2})$/iu;
  return empty.test(bare) ? name : bare;
}

/** Other names of the region with a GeoNames code such as `US.MI` or `IT.13.LE`. */
export function regionNames(code: string, name: string): string[] {
  const [country = "", state = "", county] = code.split(".");
  const bare = withoutRank(name);
  const entries = ALSO_CALLED[country]?.split(";").map((entry) => entry.split(/[=,]/)) ?? [];
  const also = entries.find(([known]) => known === (country === "US" ? name : bare))?.slice(1) ?? [];
  const postal = country === "US" && !county ? state : POSTAL[code];
  const english =
    /^Prov[ií]nc/.test(name) && bare !== name ? [`Province of ${bare}`, `${bare} Province`] : [];
  return [bare, ...also, ...english, ...(postal ? [postal] : [])];
}

/** The usual name first, where Unicode's differs or others are common. */
const COUNTRY_NAMES: Record<string, string> = {
  AE: "United Arab Emirates,UAE,Emirates",
  BA: "Bosnia and Herzegovina,Bosnia",
  CD: "Democratic Republic of the Congo,DR Congo,DRC",
  CG: "Republic of the Congo,Congo",
  CI: "Ivory Coast",
  CV: "Cape Verde,Cabo Verde",
  CZ: "Czech Republic",
  FO: "Faroe Islands,Faroes",
  FK: "Falkland Islands,Falklands",
  GB: "United Kingdom,UK,Britain,Great Britain",
  HK: "Hong Kong",
  IE: "Ireland,Republic of Ireland",
  KR: "South Korea,Korea",
  MK: "North Macedonia,Macedonia",
  MM: "Myanmar,Burma",
  MO: "Macau,Macao",
  NL: "Netherlands,Holland",
  NZ: "New Zealand,NZ",
  PS: "Palestine",
  SJ: "Svalbard",
  SZ: "Eswatini,Swaziland",
  TL: "East Timor",
  TR: "Turkey",
  US: "United States,USA,US,United States of America,America",
  VA: "Vatican City,Vatican",
  VG: "British Virgin Islands,BVI",
  VI: "US Virgin Islands,United States Virgin Islands,USVI,Virgin Islands",
};

const IN_ENGLISH = new Intl.DisplayNames("en", { type: "region" });

/** A country's names by its ISO code, the usual English one first. */
export function countryNames(code: string): [string, ...string[]] {
  const english = (IN_ENGLISH.of(code) ?? code).replace(" & ", " and ");
  const { language } = new Intl.Locale(`und-${code}`).maximize();
  const local = new Intl.DisplayNames([language, "en"], { type: "region" }).of(code) ?? english;
  const names = [
    ...(COUNTRY_NAMES[code]?.split(",") ?? []),
    english.replace("St. ", "Saint "),
    english,
    local,
  ];
  return unique(names) as [string, ...string[]];
}
