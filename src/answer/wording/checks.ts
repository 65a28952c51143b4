import type { Wish, WishCheck } from "../../kinds/wishes.ts";
import type { Place } from "../../pack/records.ts";
import type { HoursAnswer } from "../../search/hours/status.ts";
import { escapeMarkup } from "../../text/markup.ts";
import type { Ledger } from "../ledger.ts";
import { listOf, quoted } from "./phrases.ts";

export interface Checked {
  wish: Wish;
  check: WishCheck;
}

/** "has wifi and is not wheelchair accessible (source)", for the wishes that the data settles. */
export function settledWishes(place: Place, checks: Checked[], ledger: Ledger): string | undefined {
  const settled = checks
    .map(({ check }) => check)
    .filter(({ verdict, says }) => verdict !== "unknown" && says);
  if (settled.length === 0) return undefined;
  const keys = settled.flatMap(({ tags = [] }) => tags);
  const quotes = settled.flatMap(({ quote }) => (quote ? [ledger.excerpt(quote.excerpt, quote.text)] : []));
  const links = [
    ...(keys.length > 0 || quotes.length === 0 ? [ledger.tags(place, keys)] : []),
    ...quotes.slice(0, 1),
  ];
  return `${escapeMarkup(listOf(settled.map(({ says }) => says as string)))} (${links.join(", ")})`;
}

/** What fits "The data does not say whether it ___". */
export function unsettledWishes(checks: Checked[]): string[] {
  return checks
    .filter(({ check }) => check.verdict === "unknown")
    .map(({ wish }) => escapeMarkup(wish.label));
}

/** "is closed now, and opens Tuesday 10:00 (source)." */
export function hoursClause(
  place: Place,
  { says, basis, computed, uncertain }: HoursAnswer,
  ledger: Ledger,
): string {
  ledger.computed("Computed from the opening hours", computed);
  const link =
    "tag" in basis
      ? ledger.tags(place, [basis.tag], true)
      : ledger.excerpt(basis.listing, basis.listing.hours ?? "", true);
  const written =
    "listing" in basis && (basis.listing.hours?.length ?? 0) < 80
      ? `: ${quoted(basis.listing.hours ?? "")}`
      : "";
  return `${escapeMarkup(says)}${written} (${link}).${uncertain ? ` ${escapeMarkup(uncertain)}` : ""}`;
}
