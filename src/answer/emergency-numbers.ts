/** Numbers to dial from inside a country. `general` reaches every service. */
export interface EmergencyNumbers {
  general?: string;
  police?: string;
  ambulance?: string;
  fire?: string;
}

// A wrong number is far worse than none, so a country or service in any doubt is left out.

/** Countries, as ISO 3166-1 codes, by the one number that reaches every service. */
const GENERAL: Record<string, string> = {
  112: `AD AL AT AX BE BG CH CY CZ DE DK EE ES FI FO FR GE GF GL GP GR HR HU IE IN IS IT KZ LI LT LU LV MC MD ME
    MK MQ MT NL NO PL PT RE RO RU SE SI SK SM TR UA VA XK YT`,
  911: "AI AM AR AS BM BS BZ CA CR DO EC FM GU JO KY MP MX PA PH PR PY SV TC US UY VI",
  999: "BD BH GB GG GI HK IM JE KE MO MY QA",
  111: "NZ",
  "000": "AU",
  9999: "OM",
  123: "CO",
};

const SERVICES: Record<string, [police?: string, ambulance?: string, fire?: string]> = {
  AD: ["110", "116", "118"],
  AE: ["999", "998", "997"],
  AR: ["911", "107", "100"],
  AT: ["133", "144", "122"],
  BA: ["122", "124", "123"],
  BB: ["211", "511", "311"],
  BR: ["190", "192", "193"],
  BY: ["102", "103", "101"],
  CH: ["117", "144", "118"],
  CL: ["133", "131", "132"],
  CN: ["110", "120", "119"],
  CU: ["106", "104", "105"],
  CZ: ["158", "155", "150"],
  DE: ["110", "112", "112"],
  EG: ["122", "123", "180"],
  FR: ["17", "15", "18"],
  GR: ["100", "166", "199"],
  ID: ["110", "119", "113"],
  IL: ["100", "101", "102"],
  IR: ["110", "115", "125"],
  JM: ["119", "110", "110"],
  JP: ["110", "119", "119"],
  KH: ["117", "119", "118"],
  KR: ["112", "119", "119"],
  LI: ["117", "144", "118"],
  LK: ["119", "1990", "110"],
  MA: ["19", "15", "15"],
  MC: ["17", "18", "18"],
  MN: ["102", "103", "101"],
  MV: ["119", "102", "118"],
  NO: ["112", "113", "110"],
  NP: ["100", "102", "101"],
  PE: ["105", "106", "116"],
  RS: ["192", "194", "193"],
  RU: ["102", "103", "101"],
  SA: ["999", "997", "998"],
  SG: ["999", "995", "995"],
  TH: ["191", "1669", "199"],
  TN: ["197", "190", "198"],
  TT: ["999", "811", "990"],
  TW: ["110", "119", "119"],
  UA: ["102", "103", "101"],
  UZ: ["102", "103", "101"],
  VN: ["113", "115", "114"],
  ZA: ["10111", "10177"],
};

/** The emergency numbers of a country, given as its ISO 3166-1 alpha-2 code. */
export function emergencyNumbers(country: string): EmergencyNumbers | undefined {
  const code = country.toUpperCase();
  const general = Object.entries(GENERAL).find(([, codes]) => codes.split(/\s+/).includes(code))?.[0];
  const [police, ambulance, fire] = SERVICES[code] ?? [];
  const known = Object.entries({ general, police, ambulance, fire }).filter(([, number]) => number);
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}
