import fc from "fast-check";
import { expect, test } from "vitest";
import { cheaperBy } from "../../src/answer/comparing/prices.ts";
import type { Place, Tags } from "../../src/pack/records.ts";

/** A price, a guide's section such as "#Budget", or tags. */
function placeWith(cost: string | Tags): Place {
  const place = { ref: "N1", lat: 0, lng: 0, kinds: [], fame: 0, tags: {} };
  if (typeof cost !== "string") return { ...place, tags: cost };
  const [price = "", heading = ""] = cost.split("#");
  return {
    ...place,
    listings: [{ page: "", section: ["Sleep", heading], text: "", type: "sleep", name: "Inn", price }],
  };
}

const isCheaper = (a: string | Tags, b: string | Tags) => !!cheaperBy(placeWith(a), placeWith(b));

test.each<[string | Tags, string | Tags]>([
  ["€9", "€12"],
  ["9,50 €", "EUR 12"],
  ["¥800", "¥1,200"],
  ["Rp 90.000", "Rp 1.200.000"],
  ["900 Kč", "1 200 Kč"],
  ["$10-20", "$15–30"],
  ["Adults £8, children £4", "Adults £10, children £2"],
  ["Free", "€5"],
  [{ fee: "no" }, { fee: "yes" }],
  [{ charge: "4 EUR" }, "€6"],
  ["#Budget", "#Mid-range"],
  ["€40#Budget", "$30#Splurge"],
  [{ stars: "2" }, { stars: "4S" }],
])("%j is cheaper than %j", (low, high) => {
  expect([isCheaper(low, high), isCheaper(high, low)]).toEqual([true, false]);
});

test.each<[string | Tags, string | Tags]>([
  ["€9", "£12"],
  ["US$9", "A$12"],
  ["€9", "€9"],
  ["Dorms €20, doubles €90", "Doubles €50"],
  ["Free on Sundays", "€5"],
  ["Open 9-17", "€50"],
  ["", "€5"],
  ["€9", "#Splurge"],
  [{ fee: "yes" }, "€5"],
])("%j and %j cannot be ordered", (a, b) => {
  expect([isCheaper(a, b), isCheaper(b, a)]).toEqual([false, false]);
});

test("prices outweigh sections", () => {
  expect(isCheaper("€90#Budget", "€60#Mid-range")).toBe(false);
});

test("no two places are each cheaper than the other", () => {
  const part = fc.constantFrom(
    "€",
    "$",
    "CHF ",
    "5",
    "20",
    "1,200",
    "-",
    ", ",
    "Free",
    " €",
    "#Budget",
    "#Splurge",
  );
  const cost = fc.array(part, { maxLength: 5 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(cost, cost, (a, b) => !(isCheaper(a, b) && isCheaper(b, a))),
    { seed: 34, numRuns: 2_000 },
  );
});
