import { CUISINES, valuesWithin } from "../../../kinds/cuisines.ts";
import type { Stance } from "../stance.ts";

/** Something that a place has, allows or is, which can be affirmed or denied. */
export interface Attribute {
  /** The ways of saying it. */
  said: RegExp;
  /** Ways of saying that it is not so, without a word of denial. */
  against?: RegExp | undefined;
  /** Further words that bear it out in evidence, though they do not claim it. */
  implied?: RegExp | undefined;
  /** Matches the whole of a key, as words, whose value settles it. */
  key: RegExp;
  /** Matches a key that says whether it is charged for, and so denies that it is free. */
  feeKey?: RegExp | undefined;
  /** Values of its key that are not a plain yes or no; `*` is any other, and is yes by default. */
  values?: Record<string, Stance> | undefined;
}

interface Row {
  against?: string;
  implied?: string;
  /** Keys beyond those that end in a way of saying it. */
  key?: string;
  feeKey?: RegExp;
  values?: Record<string, Stance>;
}

/** A space in a row also stands for a hyphen. */
const phrase = (source: string) => new RegExp(String.raw`\b(?:${source.replaceAll(" ", "[ -]")})\b`, "gi");

function attribute(said: string, { against, implied, key, feeKey, values }: Row = {}): Attribute {
  return {
    said: phrase(said),
    against: against ? phrase(against) : undefined,
    implied: implied ? phrase(implied) : undefined,
    key: new RegExp(`(?:^| )(?:${said}${key ? `|${key}` : ""})$`, "i"),
    feeKey,
    values,
  };
}

const WIFI = "wi ?fi|wlan|wireless internet|internet(?: access)?(?! caf| terminal)";
const WHEELCHAIR =
  "wheelchairs?(?: (?:access\\w*|friendly))?|step free|barrier free|disabled access|handicap(?:ped)? access\\w*";
const TOILET = "toilets?|restrooms?|washrooms?";
const ACCESS: Record<string, Stance> = { limited: "partly", bad: "no" };
const BOOKING = "reservations?|bookings?";

const FACILITIES = [
  attribute(`(?:free|complimentary) (?:${WIFI})|(?:${WIFI}) is free`, {
    against: `(?:charges for|paid) (?:${WIFI})`,
    key: WIFI,
    feeKey: /(?:internet access|wi ?fi) fee$/,
    values: { free: "yes", paid: "no", yes: "unknown", true: "unknown", "*": "unknown" },
  }),
  attribute(WIFI, { values: { terminal: "no", wired: "no" } }),
  attribute(`(?:wheelchair accessible|accessible|disabled) (?:${TOILET})`, {
    key: "toilets wheelchair",
    values: ACCESS,
  }),
  attribute(WHEELCHAIR, { against: "inaccessible (?:to|for|by) wheelchairs?", values: ACCESS }),
  attribute(
    "(?:outdoor|outside|open air|patio|terrace) (?:and indoor )?(?:seat\\w*|tables?|dining|patio|terrace)|(?:seating|tables|sit|eat|dine) (?:outside|outdoors)|al ?fresco",
    {
      implied:
        "patio|terrace|beer garden|(?:sat|sitting|seated|ate|eating|dining|table) out(?:side|doors)|outdoor (?:area|space)",
    },
  ),
  attribute(
    `(?:requires?|needs?) (?:an? )?(?:${BOOKING})|(?:${BOOKING})(?= (?:is |are )?(?:not )?(?:required|needed|necessary|essential))`,
    {
      implied:
        "(?:must|have to|need to|essential to|necessary to) (?:book|reserve)|by (?:appointment|reservation) only",
      key: BOOKING,
      values: { required: "yes", yes: "no", recommended: "no", true: "unknown", "*": "unknown" },
    },
  ),
  attribute(`${BOOKING}|(?:book|reserve) (?:a table|ahead|in advance)`, { against: "walk ins? only" }),
  attribute(
    "take ?aways?|takeouts?|take-out|(?<!to )take out(?! (?:the|a|an|your|some|cash|money))|carry-?out",
    { implied: "to go|pick ?up" },
  ),
  attribute("delivery|delivers(?=[.,;)]| \\(| and| to|$)|(?<=not )deliver", { implied: "deliver\\w*" }),
  attribute("drive thru|(?<!(?:you|to|we|can) )drive through(?! the)"),
  attribute("free parking|parking is free", { against: "paid parking", feeKey: /^(?:parking )?fee$/ }),
  ...["pool", "breakfast", "shuttle"].map((extra) =>
    attribute(`(?:free|complimentary) (?:\\w+ ){0,2}${extra}|${extra} is (?:free|included)`, {
      implied: `${extra} included|(?:includes?|including) ${extra}`,
    }),
  ),
  attribute("parking|car park", { implied: "parked|valet" }),
  attribute(
    "(?:good|great|suitable|ideal|perfect|suited|suitability|option|spot|place|choice|destination) for (?:\\w+ ){0,2}groups?|group friendly|(?:accommodates?|caters? to|welcomes?) (?:\\w+ )?groups",
  ),
  attribute("(?:kid|child|family) friendly|(?:good|great|suitable) for (?:kids|children|families)", {
    implied: "kids?|child(?:ren)?|famil(?:y|ies)",
  }),
  attribute(
    "(?:dog|pet) friendly|(?<=(?:allows?|welcomes?|accepts?|no) )(?:dogs|pets)|(?:dogs|pets)(?= are (?:not )?(?:allowed|welcome|permitted))",
    {
      key: "dogs?|pets?|(?:dogs|pets) allowed",
      values: { outside: "partly" },
    },
  ),
  attribute("(?<!non )smoking", { against: "non ?smoking|smoke free", values: { outside: "partly" } }),
  attribute("air ?con(?:ditioning|ditioned)?", { implied: "a/?c" }),
  attribute("(?:baby )?changing tables?|baby chang\\w+", { key: "diaper" }),
  attribute("high ?chairs?"),
  attribute("(?<=(?:has|have|with|no) )(?:toilets|restrooms)", { implied: TOILET, key: "toilets" }),
  attribute("(?:credit|debit) cards?|(?<=(?:takes?|accepts?|by) )cards?", {
    against: "cash only|only (?:accepts |takes )?cash",
    implied: "visa|mastercard",
    key: "payment (?:cards|visa|mastercard|maestro|american express)",
  }),
  attribute(
    "free (?:entry|entrance|admission|of charge|to (?:enter|visit))|(?<=(?:is|are|s) (?:not )?)free(?=[.,;)]| \\(| and| for| on|$)|costs nothing",
    {
      against:
        "(?:charges?|is|has) an? (?:\\w+ )?fee|(?:entry|entrance|admission) (?:fee|charge)(?! (?:is|of))",
      implied: "(?<![a-z] )free(?! [a-z])|for free|gratis",
      key: "^fee",
      values: {
        no: "yes",
        false: "yes",
        none: "yes",
        free: "yes",
        donation: "yes",
        yes: "no",
        true: "no",
        "*": "no",
      },
    },
  ),
  attribute("(?:swimming )?pool(?! table)"),
  attribute("live (?:music|bands?|entertainment)", {
    implied: "bands?|concerts?|musicians?|gigs?",
    key: "music live",
  }),
  attribute("open now|currently open", { against: "closed now|currently closed" }),
  attribute("permanently closed|closed (?:for good|permanently|down)", {
    implied: "disused|abandoned|demolished|razed|out of business",
    key: "(?:disused|abandoned|demolished|razed|removed|was)(?: \\w+)*",
  }),
  attribute("(?:locally|family|independently) (?:owned|run|operated)", {
    implied: "family business|mom and pop",
  }),
];

const DIETS = ["vegan", "gluten free", "halal", "kosher", "lactose free|dairy free", "organic"].map((diet) =>
  attribute(diet),
);

/** Each is a set of words that say the same of a place. */
const QUALITIES = `romantic|intimate|co[sz]y,snug,homey,homely|trendy,fashionable,stylish|upscale,upmarket,high end,fine dining,luxur\\w+
  |casual,informal,laid back|classy,elegant|touristy|rustic|lively,bustling|quiet,peaceful,tranquil,calm|noisy,loud
  |cheap,inexpensive,affordable,budget,reasonably priced|expensive,pricey,pricy,overpriced
  |oldest|newest|largest,biggest|smallest|tallest,highest(?! (?:rat|prais|qual))|longest|deepest|cheapest|busiest|most (?:visited|expensive)
  |michelin|unesco,world heritage|award winning`;

function cuisines(): Attribute[] {
  const named = (value: string) => CUISINES.get(value)?.words ?? [value.replaceAll("_", " ")];
  return [...CUISINES.values()]
    .filter(({ isDish }) => !isDish)
    .map(({ value, words }) =>
      attribute(
        `(?:${words.join("|")})(?=(?: style| inspired)? (?:food|cuisine|cooking|dishes|fare|restaurant))`,
        {
          implied: [...valuesWithin(value)].flatMap(named).join("|"),
        },
      ),
    );
}

/** Earlier rows claim their words first: "free wifi" is neither "free" nor "wifi". */
export const ATTRIBUTES: Attribute[] = [
  ...FACILITIES,
  attribute("vegetarians?", { implied: "vegan|veggie|meatless" }),
  ...DIETS,
  ...QUALITIES.split(/\s*\|(?![^(]*\))/).map((row) => attribute(row.replaceAll(",", "|"))),
  ...cuisines(),
];
