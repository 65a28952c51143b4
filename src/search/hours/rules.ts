import QuickLRU from "quick-lru";
import type { Syntax } from "./syntax.ts";

/** One rule of an `opening_hours` value. */
export interface Rule {
  /** The days that it picks; empty for every day. */
  selector: string;
  /** As written: `09:00-12:00`, `18:00+`, `sunrise-sunset`. */
  times: string[];
  state: "open" | "closed" | "unknown";
  /** A rule replaces the day's earlier ones, adds to them, or stands in where they leave the day closed. */
  joins: "replace" | "add" | "fallback";
  comment?: string;
}

const TIME = String.raw`(?:\d\d:\d\d|sunrise|sunset|dawn|dusk|\((?:sunrise|sunset|dawn|dusk)[+-]\d\d:\d\d\))`;
const RANGE = String.raw`${TIME}(?:-${TIME}\+?|\+)`;
const RULE = new RegExp(
  String.raw`^(?<fallback>\|\| )?(?<selector>[^"]*?):? ?(?<times>${RANGE}(?:,${RANGE})*|24/7)? ?(?<state>open|closed|off|unknown)? ?(?:"(?<comment>[^"]*)")?(?<separator>[;,])?$`,
);
/** Most values need no tidying, which is by far the slowest step. */
const PLAIN_RULE =
  /^(?:(?:Mo|Tu|We|Th|Fr|Sa|Su)(?:-(?:Mo|Tu|We|Th|Fr|Sa|Su))?(?:,(?=[A-Z])| )|PH(?:,(?=[A-Z])| ))*(?:off|(?:[01]\d|2[0-3]):[0-5]\d-(?:[01]\d|2[0-4]):[0-5]\d(?:,(?=\d)|$))+$/;
/** "9-5" and "9:00-5:00" are read by the library as running to five in the morning. */
const TWELVE_HOUR = /(?<![\d:])(?:[6-9]|1[01])(?::\d\d)? ?- ?[4-9](?::\d\d)?(?![\d:]| ?[ap]\.?m)/i;
const MISSING_SEPARATOR = /(?<=\d\d:\d\d) (?=(?:Mo|Tu|We|Th|Fr|Sa|Su|PH)\b)/g;
const MAX_VALUE_LENGTH = 1000;

function linesOf(value: string, syntax: Syntax): string[] | undefined {
  const parts = value.split(/; ?/);
  if (parts.every((part) => PLAIN_RULE.test(part))) return parts;
  if (value.length > MAX_VALUE_LENGTH || TWELVE_HOUR.test(value)) return undefined;
  return syntax.tidy(value)?.replace(MISSING_SEPARATOR, ";\n").split("\n");
}

function parse(value: string, syntax: Syntax): Rule[] | undefined {
  const rules: Rule[] = [];
  let added = false;
  for (const line of linesOf(value, syntax) ?? []) {
    const groups = RULE.exec(line)?.groups;
    if (!groups || /\d:\d|sun|dawn|dusk|24\/7|open|closed|off/.test(groups.selector ?? "")) return undefined;
    const { fallback, comment, state = comment ? "unknown" : "open" } = groups;
    const times = groups.times?.replace("24/7", "00:00-24:00").split(",") ?? [];
    const previous = rules.at(-1);
    // Mappers write a day's second sitting as a rule of its own, with the same days or with none.
    const continues =
      !fallback &&
      times.length > 0 &&
      previous?.times.length &&
      ["", previous.selector].includes(groups.selector ?? "");
    rules.push({
      selector: (continues ? previous.selector : groups.selector) ?? "",
      times,
      state: state === "open" || state === "unknown" ? state : "closed",
      joins: fallback ? "fallback" : added || continues ? "add" : "replace",
      ...(comment && { comment }),
    });
    added = groups.separator === ",";
  }
  return rules.length > 0 ? rules : undefined;
}

const parsed = new QuickLRU<string, Rule[] | undefined>({ maxSize: 5000 });

/** The rules of an `opening_hours` value, unless it cannot be read. */
export function rulesOf(value: string, syntax: Syntax): Rule[] | undefined {
  if (!parsed.has(value)) parsed.set(value, parse(value.trim(), syntax));
  return parsed.get(value);
}
