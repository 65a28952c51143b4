import { BREAK, type Template } from "./markup.ts";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const QUICKBAR_ROWS = {
  capital: "Capital",
  government: "Government",
  currency: "Currency",
  area: "Area",
  population: "Population",
  language: "Language",
  religion: "Religion",
  electricity: "Electricity",
  callingcode: "Country code",
  tld: "Internet TLD",
  timezone: "Time zone",
  emergencies: "Emergencies",
  drivingside: "Driving side",
};

/** A paragraph of its own, with a line for each part. */
function box(...lines: (string | undefined)[]): string {
  return `\n\n${lines.filter(Boolean).join(BREAK)}\n\n`;
}

function notice(label: string) {
  return ({ args, named }: Template) => {
    const text = args[0] ?? named.get("text");
    const updated = named.get("lastedit");
    return text ? box(`${label}${text}`, updated && `(Information last updated ${updated})`) : "";
  };
}

function priceRanges({ args }: Template): string {
  return box(...["Budget", "Mid-range", "Splurge"].map((band, i) => args[i] && `${band}: ${args[i]}`));
}

function regionList({ named }: Template): string {
  const items = [...named.keys()]
    .filter((key) => /^region\d+name$/.test(key))
    .map((key) => {
      const [name, towns, about] = ["name", "items", "description"].map((part) =>
        named.get(key.replace("name", part))?.replaceAll("\n", " "),
      );
      return `* ${name}${towns ? ` (${towns})` : ""}${about ? `: ${about}` : ""}`;
    });
  return `\n${items.join("\n")}\n\n`;
}

function exchangeRates({ named }: Template): string {
  const [before = "", after = ""] = [named.get("currencycode"), named.get("currencycodeafter")];
  const rates = [...named]
    .filter(([key, rate]) => key.length === 3 && /^[\d.,]+$/.test(rate))
    .map(([code, rate]) => `1 ${code.toUpperCase()} ≈ ${before}${rate}${after}`);
  const date = named.has("date") ? `, as of ${named.get("date")}` : "";
  return rates.length
    ? box(`Exchange rates for ${named.get("currency") ?? "the currency"}${date}:`, ...rates)
    : "";
}

function climate({ args, named }: Template): string {
  const imperial = named.get("units")?.toLowerCase() === "imperial";
  const [degrees, depth] = imperial ? ["°F", "in"] : ["°C", "mm"];
  const rows = MONTHS.flatMap((month, i) => {
    const [low, high, rain] = ["low", "high", "precip"].map(
      (part, j) => named.get(month.toLowerCase() + part) ?? args[1 + 3 * i + j],
    );
    return low && high
      ? `${month} | ${low} ${degrees} | ${high} ${degrees}${rain ? ` | ${rain} ${depth}` : ""}`
      : [];
  });
  const header = "Month | Average min. temperature | Average max. temperature | Precipitation";
  return box(...(rows.length ? [header, ...rows] : []), named.get("description"));
}

function quickbar({ named }: Template): string {
  return box(
    ...Object.entries(QUICKBAR_ROWS).map(([key, row]) => (named.has(key) ? `${row}: ${named.get(key)}` : "")),
  );
}

function quotation({ args, named }: Template): string {
  const author = named.get("author") ?? args[1];
  return box(`“${args[0] ?? named.get("text") ?? ""}”${author ? ` —${author}` : ""}`);
}

/** Templates that readers see as a box or a table, by name. */
export const BOXES = new Map<string, (template: Template) => string>([
  ["infobox", ({ args }) => box(args[0], args[1])],
  ["warningbox", notice("WARNING: ")],
  ["cautionbox", notice("Note: ")],
  ["disclaimerbox", notice("")],
  ["visarestriction", notice("Visa restrictions: ")],
  ["covid-19 box", notice("COVID-19 information: ")],
  ["sleeppricerange", priceRanges],
  ["eatpricerange", priceRanges],
  ["drinkpricerange", priceRanges],
  ["regionlist", regionList],
  ["exchange rates", exchangeRates],
  ["climate", climate],
  ["climate chart", climate],
  ["quickbar", quickbar],
  ["quote", quotation],
]);
