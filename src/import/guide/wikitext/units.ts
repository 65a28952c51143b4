import type { Template } from "./markup.ts";

interface Unit {
  symbol: string;
  plural: string;
  /** Its size in the base unit of its dimension. */
  size: number;
  /** The unit shown beside it unless the template names another. */
  partner: string;
}

const UNITS = new Map<string, Unit>(
  (
    [
      ["mm", "mm", "millimetres", 0.001, "in"],
      ["cm", "cm", "centimetres", 0.01, "in"],
      ["m meter metre", "m", "metres", 1, "ft"],
      ["km kilometer kilometre", "km", "kilometres", 1000, "mi"],
      ["in inch", "in", "inches", 0.0254, "mm"],
      ["ft foot feet", "ft", "feet", 0.3048, "m"],
      ["yd yard", "yd", "yards", 0.9144, "m"],
      ["mi mile miles", "mi", "miles", 1609.344, "km"],
      ["nmi", "nmi", "nautical miles", 1852, "km"],
      ["m2 sqm", "m²", "square metres", 1, "sqft"],
      ["ha hectare", "ha", "hectares", 1e4, "acre"],
      ["km2 sqkm", "km²", "square kilometres", 1e6, "sqmi"],
      ["sqft ft2 squarefeet", "sq ft", "square feet", 0.09290304, "m2"],
      ["acre acres", "acres", "acres", 4046.8564224, "ha"],
      ["sqmi mi2 squaremile", "sq mi", "square miles", 2589988.110336, "km2"],
      ["g", "g", "grams", 0.001, "oz"],
      ["kg kilogram", "kg", "kilograms", 1, "lb"],
      ["oz", "oz", "ounces", 0.028349523125, "g"],
      ["lb lbs pound", "lb", "pounds", 0.45359237, "kg"],
      ["km/h kmh kph", "km/h", "kilometres per hour", 1, "mph"],
      ["mph", "mph", "miles per hour", 1.609344, "km/h"],
      ["kn knot", "kn", "knots", 1.852, "km/h"],
      ["l litre liter", "L", "litres", 1, "usgal"],
      ["usgal gal", "US gal", "US gallons", 3.785411784, "l"],
      ["c °c celsius", "°C", "°C", 1, "f"],
      ["f °f fahrenheit", "°F", "°F", 5 / 9, "c"],
    ] as const
  ).flatMap(([names, symbol, plural, size, partner]) =>
    names.split(" ").map((name) => [name, { symbol, plural, size, partner }] as const),
  ),
);

const AMOUNTS = /^([-−+]?[\d,]*\.?\d+)(?:(–| to | and | or | by | x )([-−+]?[\d,]*\.?\d+))?$/;
const RANGE_WORD = /^(?:-|–|&ndash;|to|and|or|by|x)$/;

function toNumber(amount: string): number {
  return Number(amount.replaceAll(",", "").replace("−", "-"));
}

function format(value: number, decimals: number): string {
  const step = 10 ** -decimals;
  const [whole = "", fraction] = (Math.round(value / step) * step).toFixed(Math.max(0, decimals)).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",").replace("-", "−") + (fraction ? `.${fraction}` : "");
}

/** Rounds as MediaWiki does: about as precise as the input, and to two significant figures at least. */
function converted(amount: string, from: Unit, to: Unit, precision?: number): string {
  const value = toNumber(amount);
  const written = amount.split(".")[1]?.length ?? 0;
  if (from.symbol.startsWith("°")) {
    const celsius = from.symbol === "°F" ? (value - 32) * from.size : value;
    return format(to.symbol === "°F" ? celsius / to.size + 32 : celsius, precision ?? written);
  }
  if (value === 0) return "0";
  const result = (value * from.size) / to.size;
  const decimals = written || -(/0*$/.exec(amount.replaceAll(",", ""))?.[0].length ?? 0);
  const keepsPrecision = to.symbol === "ft" && written === 0;
  const alike = keepsPrecision ? decimals : Math.floor(decimals + Math.log10((2 * to.size) / from.size));
  return format(result, precision ?? Math.max(alike, 1 - Math.floor(Math.log10(Math.abs(result)))));
}

function measure(amount: string, unitName: string, rest: string[], named: Template["named"], spell: boolean) {
  const from = UNITS.get(unitName.toLowerCase());
  const range = amount.replace(/(?<=\d) ?(?:-|–|&ndash;) ?/, "–");
  const [, low, joiner = "", high] = (range.length <= 30 && AMOUNTS.exec(range)) || [];
  if (!from || !low) return `${amount} ${from?.symbol ?? unitName}`;
  const asked = rest.map((name) => UNITS.get(name.toLowerCase().split(" ")[0] as string)).find(Boolean);
  const to = asked && asked.symbol !== from.symbol ? asked : (UNITS.get(from.partner) as Unit);
  const precision = rest.filter((arg) => /^-?\d$/.test(arg)).map(Number)[0];
  const amounts = high ? [low, high] : [low];
  const figures = amounts.map((one) => format(toNumber(one), one.split(".")[1]?.length ?? 0)).join(joiner);
  const adjective = named.get("adj") === "on" || rest.includes("adj");
  const singular = from.plural.replace("feet", "foot").replace(/(?<=ch)es$|s(?= per|$)/, "");
  const name = adjective || figures === "1" ? singular : from.plural;
  const given = spell ? `${figures}${adjective ? "-" : " "}${name}` : `${figures} ${from.symbol}`;
  const other = `${amounts.map((one) => converted(one, from, to, precision)).join(joiner)} ${to.symbol}`;
  const display = named.get("disp") ?? named.get("order");
  if (display === "or") return `${given} or ${other}`;
  if (display === "out" || display === "output only") return other;
  return display === "flip" ? `${other} (${given})` : `${given} (${other})`;
}

/** `{{convert}}` and its short forms such as `{{km|3}}`, which show a measure in two systems. */
export function renderMeasure({ name, args, named }: Template): string | undefined {
  const [first, ...rest] = args;
  if (!first) return undefined;
  const isRange = RANGE_WORD.test(rest[0] ?? "");
  const [word = "", second] = isRange ? rest.splice(0, 2) : [];
  const amount = isRange ? first + (/^[a-z]/.test(word) ? ` ${word} ` : "–") + second : first;
  if (name !== "convert" && name !== "cvt") {
    return UNITS.has(name) && /\d/.test(first) ? measure(amount, name, rest, named, false) : undefined;
  }
  const spell = name === "convert" && !["on", "in"].includes(named.get("abbr") ?? "");
  return measure(amount, rest.shift() ?? "", rest, named, spell);
}

/** How Wikivoyage writes amounts, `#` being the figure. Any other currency keeps its code. */
const MONEY = new Map(
  `EUR €#,USD US$#,GBP £#,JPY ¥#,CNY ¥#,RMB ¥#,INR ₹#,KRW ₩#,PHP ₱#,ILS ₪#,NGN ₦#,THB # baht,MAD # dirham,AED # dirham,
  VND # dong,IDR Rp #,MYR RM#,SGD S$#,HKD HK$#,TWD NT$#,AUD A$#,CAD C$#,NZD NZ$#,MXN M$#,BRL R$#,ZAR R#,PKR Rs #,
  LKR Rs #,NPR Rs #,CHF # Fr.,CZK # Kč,PLN # zł,HUF # Ft,RON # lei,RUB # руб,UAH # грн,TRY # TL,SEK # kr,NOK # kr,
  DKK # kr,ISK # kr,EGP LE#,KES Ksh #,PEN S/#`
    .split(/,\s*/)
    .map((entry) => [entry.slice(0, 3), entry.slice(4)]),
);
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

/** `{{EUR|5}}` and its like. */
export function renderMoney({ name, args: [amount = ""] }: Template): string | undefined {
  const code = name.toUpperCase();
  const pattern = MONEY.get(code) ?? (CURRENCIES.has(code) ? `${code} #` : undefined);
  return pattern?.replace("#", () => amount).trim();
}
