import type OpeningHours from "opening_hours";
import QuickLRU from "quick-lru";
import { calendarOf } from "./clock.ts";

/** `regional` is a holiday in only some parts of the country. */
export type Holiday = "yes" | "regional" | "no" | "unknown";

/** Subdivisions that between them keep most of a country's regional holidays. */
const REGIONS: Record<string, string> = {
  AU: "NSW VIC QLD WA SA",
  BR: "SP RJ",
  CA: "BC ON QC AB",
  DE: "BY BE SN TH",
  ES: "MD AN CN GA PV",
  GB: "ENG SCT NIR",
};
/** The library's lists for these lack the lunar holidays. */
const INCOMPLETE = ["CN", "VN"];

/** The library throws strings, and prints them too. Either way the value is just one that it cannot read. */
function attempt<T>(call: () => T): T | undefined {
  const print = console.error;
  console.error = () => {};
  try {
    return call();
  } catch {
    return undefined;
  } finally {
    console.error = print;
  }
}

/**
 * All use of the `opening_hours` library. It works on the device's clock, which skips and repeats hours,
 * so it is asked only to tidy a value and to say which days a selector picks, always at noon.
 */
export class Syntax {
  readonly #Parser: typeof OpeningHours;
  readonly #parsed = new QuickLRU<string, OpeningHours | undefined>({ maxSize: 1000 });
  readonly #picked = new QuickLRU<string, boolean | undefined>({ maxSize: 20_000 });

  constructor(Parser: typeof OpeningHours) {
    this.#Parser = Parser;
  }

  /** A value in standard spelling, one rule a line. */
  tidy(value: string): string | undefined {
    const conf = { conf: { rule_sep_string: "\n", locale: "en" } };
    // A null location lets holidays parse. The library's types leave out the `conf` wrapper that it reads.
    return attempt(() => new this.#Parser(value, null).prettifyValue(conf as object));
  }

  /** Whether a selector such as `Apr-Oct Su[1]` picks a day. A region is a country or subdivision code. */
  picks(selector: string, day: number, region = "DE"): boolean | undefined {
    const key = `${region} ${selector}`;
    if (!this.#picked.has(`${key} ${day}`)) {
      if (!this.#parsed.has(key)) {
        const address = {
          country_code: region.slice(0, 2).toLowerCase(),
          state: "",
          "ISO3166-2-lvl4": region,
        };
        this.#parsed.set(
          key,
          attempt(() => new this.#Parser(selector, { lat: 0, lon: 0, address })),
        );
      }
      const { year, month, date } = calendarOf(day);
      this.#picked.set(
        `${key} ${day}`,
        attempt(() => this.#parsed.get(key)?.getState(new Date(year, month, date, 12))),
      );
    }
    return this.#picked.get(`${key} ${day}`);
  }

  holiday(country: string | undefined, day: number): Holiday {
    if (!country || INCOMPLETE.includes(country)) return "unknown";
    const regions = REGIONS[country]?.split(" ").map((region) => `${country}-${region}`) ?? [country];
    const kept = regions.map((region) => this.picks("PH", day, region));
    if (kept.includes(undefined)) return "unknown";
    if (kept.every(Boolean)) return "yes";
    return kept.some(Boolean) ? "regional" : "no";
  }
}

let loading: Promise<Syntax> | undefined;

/** The library is a megabyte of code, so it loads with the first question about hours. */
export function loadSyntax(): Promise<Syntax> {
  loading ??= import("opening_hours").then(
    (library) => new Syntax(library.default as unknown as typeof OpeningHours),
  );
  return loading;
}
