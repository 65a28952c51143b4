/** What a figure measures, and how many of the dimension's base unit one of it is. */
export interface Unit {
  dimension: string;
  factor: number;
  /** Added after scaling: only temperatures have one. */
  offset?: number;
  /** Degrees, on a scale that is not named. */
  unscaled?: boolean;
  /** The currencies that a price may be in: "$" stands for many. */
  currencies?: string[];
}

const MEASURES: Record<string, string> = {
  length: `1 m meter metre|1000 km kilometer kilometre|0.01 cm centimeter centimetre|0.001 mm millimeter millimetre
    |1609.344 mi mile|0.3048 ft foot feet|0.9144 yd yard|0.0254 inch inches`,
  duration: "1 sec second|60 min minute|3600 h hr hour|86400 day|604800 week|2629800 month|31557600 year yr",
  mass: "1 g gram|0.001 mg milligram|1000 kg kilo kilogram|453.592 lb|28.3495 oz ounce|1000000 tonne ton",
  area: "1 m² m2 sqm square_meter square_metre|1000000 km² km2 square_kilometer square_kilometre square_km|10000 ha hectare|4046.86 acre|0.092903 square_foot square_feet sq_ft|2589988 square_mile sq_mi",
  volume:
    "1 l liter litre|0.001 ml milliliter millilitre|3.78541 gallon|0.236588 cup|0.0147868 tbsp tablespoon|0.00492892 tsp teaspoon",
  speed: "1 km/h kph kmh|1.609344 mph",
  share: "1 % percent per_cent",
};

/** A code, then its signs and names. */
const CURRENCIES = `EUR € euro|USD $ us$ dollar buck|CAD $ c$ ca$ dollar|AUD $ a$ au$ dollar|NZD $ nz$ dollar
  |SGD $ s$ dollar|HKD $ hk$ dollar|TWD $ nt$ dollar|MXN $ mx$ peso|ARS $ peso|CLP $ peso|COP $ peso|PHP ₱ peso
  |GBP £ pound quid|EGP e£ le pound|CHF fr sfr franc swiss_franc|JPY ¥ 円 yen|CNY ¥ 元 yuan rmb|KRW ₩ won|THB ฿ baht
  |VND ₫ đ dong|INR ₹ rs rupee|NPR rs rupee|LKR rs rupee|IDR rp rupiah|MYR rm ringgit|BRL r$ reais|RUB ₽ руб rub ruble rouble
  |TRY ₺ tl lira|PLN zł zloty|CZK kč koruna|HUF forint|SEK kr krona kronor|NOK kr krone kroner|DKK kr krone kroner
  |ISK kr krona|ILS ₪ shekel|MAD dh dirham|AED dh dirham|ZAR rand|GEL ₾ lari|UAH ₴ hryvnia|RON lei|MVR rf rufiyaa`;

const UNITS = new Map<string, Unit>();
for (const [dimension, rows] of Object.entries(MEASURES)) {
  for (const [factor, ...names] of rows.split("|").map((row) => row.trim().split(" ")))
    for (const name of names) UNITS.set(name.replaceAll("_", " "), { dimension, factor: Number(factor) });
}
for (const name of ["°c", "° c", "degrees celsius", "degrees c", "celsius"])
  UNITS.set(name, { dimension: "temperature", factor: 1 });
for (const name of ["°f", "° f", "degrees fahrenheit", "degrees f", "fahrenheit"])
  UNITS.set(name, { dimension: "temperature", factor: 5 / 9, offset: -160 / 9 });
for (const name of ["°", "degree"]) UNITS.set(name, { dimension: "temperature", factor: 1, unscaled: true });
for (const [code = "", ...names] of CURRENCIES.split("|").map((row) => row.trim().split(" "))) {
  for (const name of [code, ...names].map((each) => each.replaceAll("_", " "))) {
    const currencies = [...(UNITS.get(name)?.currencies ?? []), code];
    UNITS.set(name, { dimension: "money", factor: 1, currencies });
  }
}
const CODES = new Set(Intl.supportedValuesOf("currency"));

const NAMES = [...UNITS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((name) => name.replaceAll("$", "\\$"));
const UNIT_AFTER = new RegExp(
  String.raw`^(?:[.,]-|\+)?[ \u00a0-]?((?:${NAMES.join("|")})s?|[a-z]{3})(?![\p{L}\d])`,
  "iu",
);
const MONEY_BEFORE = /(?<![\p{L}\d])(\p{L}{0,2}\p{Sc}|\p{L}{2,3})\.?[ \u00a0]?$/u;
/** Currency words that are written before the amount; the others, there, are ordinary words. */
const LEADING = /\p{Sc}|^(?:[A-Z]{3}|Rs|Rp|RM|S?Fr|kr|LE|Rf)$/u;

/** A code counts only in capitals, since "try", "all" and "top" are codes too. */
export function unitNamed(name: string): Unit | undefined {
  const lower = name.toLowerCase();
  const unit = UNITS.get(name) ?? UNITS.get(lower) ?? UNITS.get(lower.replace(/(?<=..)s$/, ""));
  return unit ?? (CODES.has(name) ? { dimension: "money", factor: 1, currencies: [name] } : undefined);
}

/** The unit at the start of a text, and how many characters it takes. */
export function unitAfter(text: string): { unit: Unit; length: number } | undefined {
  const [whole = "", name = ""] = UNIT_AFTER.exec(text) ?? [];
  const unit = unitNamed(name);
  return unit && { unit, length: whole.length };
}

/** The currency at the end of a text, and how many characters it takes. */
export function currencyBefore(text: string): { unit: Unit; length: number } | undefined {
  const [whole = "", name = ""] = MONEY_BEFORE.exec(text) ?? [];
  if (!LEADING.test(name)) return undefined;
  const sign = /\p{Sc}/u.exec(name)?.[0];
  const unit =
    unitNamed(name) ??
    (sign ? (unitNamed(sign) ?? { dimension: "money", factor: 1, currencies: [sign] }) : undefined);
  return unit?.currencies && { unit, length: whole.length };
}
