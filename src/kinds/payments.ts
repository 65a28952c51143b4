import type { Place } from "../pack/records.ts";
import type { Amenity } from "./amenity-check.ts";
import { byTag, type WishCheck } from "./condition.ts";

const PAY = "(?:(?:takes?|taking|accepts?|accepting|pay(?:ing)?(?: (?:by|with|in))?|use) (?:an? |my )?)";

const CARD_KEYS = [
  "credit_cards",
  "cards",
  "debit_cards",
  "visa",
  "mastercard",
  "maestro",
  "american_express",
];

function anyCard({ tags }: Place): WishCheck | undefined {
  const taken = CARD_KEYS.map((card) => `payment:${card}`).find((key) =>
    /^(?:yes|only)$/.test(tags[key] ?? ""),
  );
  if (taken) return byTag(true, taken.endsWith("debit_cards") ? "takes debit cards" : "takes cards", taken);
  return tags["payment:cash"] === "only" ? byTag(false, "takes only cash", "payment:cash") : undefined;
}

/** That a place takes cards does not say which; that it takes none does. */
function payment(asked: string, name: string, key: string, isCredit = true): Amenity {
  const special = ({ tags }: Place) => {
    if (tags[`payment:${key}`]) return undefined;
    if (tags["payment:cash"] === "only") return byTag(false, "takes only cash", "payment:cash");
    if (tags["payment:cards"] === "no") return byTag(false, "does not take cards", "payment:cards");
    const refused = isCredit && tags["payment:credit_cards"] === "no";
    return refused ? byTag(false, "does not take credit cards", "payment:credit_cards") : undefined;
  };
  const guide = new RegExp(`\\b(?:accepts?|takes?) ${name}\\b|\\b${name}(?= (?:\\w+ ){0,2}accepted)`, "i");
  const [yes, no] = [`takes ${name}`, `does not take ${name}`];
  return { asked, yes, no, keys: [`payment:${key}`], guide, guideAgainst: /\bcash[ -]only\b/i, special };
}

export const PAYMENTS: Amenity[] = [
  payment(`${PAY}?(?:amex|american express)(?: cards?)?`, "American Express", "american_express"),
  payment(`${PAY}visa(?: cards?)?|visa cards?`, "Visa", "visa"),
  payment(`${PAY}?master ?card`, "Mastercard", "mastercard"),
  payment(`${PAY}maestro`, "Maestro", "maestro", false),
  payment(`${PAY}?diners club`, "Diners Club", "diners_club"),
  payment(`${PAY}?jcb`, "JCB", "jcb"),
  payment(`${PAY}?union ?pay`, "UnionPay", "unionpay", false),
  payment(`${PAY}?apple pay`, "Apple Pay", "apple_pay", false),
  payment(`${PAY}?google pay`, "Google Pay", "google_pay", false),
  payment(`${PAY}?contactless|tap to pay`, "contactless payment", "contactless", false),
  payment(`${PAY}?bitcoin`, "bitcoin", "bitcoin", false),
  {
    asked: `${PAY}(?:credit |debit |bank )?cards?|(?:credit|debit) cards?|cards? (?:payments?|accepted)`,
    opposite: "cash only|only (?:takes? |accepts? )?cash",
    yes: "takes cards",
    no: "does not take cards",
    keys: ["payment:cards", "payment:credit_cards"],
    special: anyCard,
    guide: /\b(?:(?:accepts?|takes?|no) (?:\w+ ){0,2}cards|cards(?= (?:are )?(?:not )?accepted))\b/i,
    guideAgainst: /\b(?:cash[ -]only|only (?:accepts? |takes? )?cash)\b/i,
  },
  {
    asked:
      "(?:takes|accepts?|accepting|pay(?:ing)?(?: (?:by|with|in))?|(?<=(?:they|it|that|does(?: \\w+){1,4}) )take) cash(?! out)",
    opposite: "cashless|cards? only",
    yes: "takes cash",
    no: "does not take cash",
    keys: ["payment:cash", "payment:notes", "payment:coins"],
    values: { only: [true, "takes only cash"] },
    guide: /\bcash[ -]only\b/i,
    guideAgainst: /\b(?:cashless|cards? only)\b/i,
  },
];
