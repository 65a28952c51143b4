import type { Place } from "../pack/records.ts";
import { type Amenity, checkAmenity } from "./amenity-check.ts";
import { chainOf } from "./brands.ts";
import { type Askable, byGuide, byTag, type WishCheck } from "./condition.ts";
import { PAYMENTS } from "./payments.ts";

const WIFI = "(?:wi ?fi|wlan|wireless internet|internet(?: access| connection)?(?! cafe)|get online)";
const WHEELCHAIR =
  "(?:wheel ?chairs?(?: (?:accessible|access|friendly|users?))?|(?:disabled|handicap(?:ped)?) (?:access|accessible|friendly)|(?:step|barrier) free|mobility (?:scooter|impaired|issues)|accessibility|(?<!easily )accessible(?! (?:by|from|on|via|to the public|only|in|all|at|during|without)\\b)(?: (?:for|to|by|in|with)(?: a)? wheel ?chairs?)?)";
const WHEELCHAIR_VALUES: Amenity["values"] = {
  limited: [false, "is only partly wheelchair accessible"],
  bad: [false, "is not wheelchair accessible"],
};
const SEATS = "(?:seat(?:s|ing)?|tables?|dining|area|terrace|patio)";
const TOILET = "(?:toilets?|restrooms?|bathrooms?|loos?|washrooms?|wc)";

const wifi = {
  keys: ["internet_access", "wifi"],
  values: {
    yes: [true, "has internet access"],
    terminal: [false, "has only an internet terminal"],
    wired: [false, "has only wired internet"],
  },
  guide: /\b(?:wi-?\s?fi|wlan|wireless internet)\b/i,
} satisfies Partial<Amenity>;

function freeWifi(place: Place): WishCheck {
  const has = checkAmenity({ asked: "", yes: "has wifi", no: "has no wifi", ...wifi }, place);
  const fee = place.tags["internet_access:fee"];
  if (has.verdict === "unmet") return has;
  if (fee === "yes") return byTag(false, "charges for wifi", "internet_access:fee");
  if (fee === "customers") return byTag(true, "has free wifi for customers", "internet_access:fee");
  if (fee === "no") return byTag(true, "has free wifi", "internet_access:fee");
  if (place.tags.wifi === "free") return byTag(true, "has free wifi", "wifi");
  const guide = byGuide(place, /\b(?:free|complimentary) wi-?\s?fi\b/i, "has free wifi", "has no free wifi");
  return guide ?? { ...has, verdict: "unknown" };
}

function freeEntry(place: Place): WishCheck | undefined {
  if (place.tags.fee) return undefined;
  if (place.tags.charge) return byTag(false, "charges a fee", "charge");
  for (const excerpt of place.listings ?? []) {
    const text = excerpt.price ?? "";
    const quote = { excerpt, text };
    // "Free for children, adults €5" is not free.
    if (/[1-9]/.test(text)) return { verdict: "unmet", says: "charges a fee", quote };
    if (/^(?:(?:admission|entry|entrance)(?: is|:)? )?free\b(?! (?:for|on|with))/i.test(text)) {
      return { verdict: "met", says: "is free", quote };
    }
  }
  return undefined;
}

/** Earlier rows claim their words first: "free wifi" is neither "free" nor "wifi". */
const AMENITIES: Amenity[] = [
  {
    asked: `free ${WIFI}|${WIFI} (?:is |for )?free`,
    yes: "has free wifi",
    no: "has no free wifi",
    special: freeWifi,
  },
  { asked: WIFI, yes: "has wifi", no: "has no wifi", ...wifi },
  {
    asked: `(?:${WHEELCHAIR}|disabled|handicapped)(?= (?:public )?${TOILET}\\b)`,
    yes: "has a wheelchair-accessible toilet",
    no: "has no wheelchair-accessible toilet",
    keys: ["toilets:wheelchair"],
    values: WHEELCHAIR_VALUES,
    special: ({ kinds, tags: { wheelchair } }) => {
      if (!wheelchair || !kinds[0]?.startsWith("amenity/toilets")) return undefined;
      const degree = { no: "not ", limited: "only partly " }[wheelchair] ?? "";
      return byTag(!degree, `is ${degree}wheelchair accessible`, "wheelchair");
    },
  },
  {
    asked: WHEELCHAIR,
    yes: "is wheelchair accessible",
    no: "is not wheelchair accessible",
    keys: ["wheelchair"],
    values: WHEELCHAIR_VALUES,
    guide:
      /(?<!part(?:ly|ially) |limited )\b(?:wheelchair[ -](?:access\w*|friendly)|accessible (?:to|for|by) wheelchair|disabled access|step-free)/i,
    guideAgainst: /\binaccessible (?:to|for|by) wheelchair/i,
  },
  {
    asked: `(?:outdoor|outside|open air|garden|terrace|pavement|sidewalk|patio) ${SEATS}|${SEATS} (?:outside|outdoors)|(?:sit|sitting|eat|eating|dine|drink) (?:outside|outdoors)|al ?fresco|(?<=(?:with|has|have|got|on) (?:an? |the )?(?:\\w+ )?)(?:terrace|patio)`,
    yes: "has outdoor seating",
    no: "has no outdoor seating",
    keys: ["outdoor_seating"],
    guide:
      /\b(?:(?:outdoor|outside) (?:seat\w*|tables|dining|terrace|patio)|(?:tables|seating|sit) outside|al ?fresco|(?:a|roof(?:top)?|large|sunny) (?:terrace|patio))\b/i,
  },
  {
    asked:
      "(?:dog|pet) friendly|(?:dogs?|pets?) (?:are )?(?:allowed|welcome|ok|permitted)|(?:allows?|accepts?|welcomes?|takes?|bring|taking|bringing|with) (?:(?:a|my|our|the) )?(?:dogs?|pets?|puppy)|(?<=no )(?:dogs|pets)",
    yes: "allows dogs",
    no: "does not allow dogs",
    keys: ["dog", "dogs", "pets_allowed", "pets"],
    values: { leashed: [true, "allows dogs on a lead"], outside: [false, "allows dogs only outside"] },
    guide:
      /\b(?:(?:dog|pet)[ -]friendly|(?:dogs|pets)(?= (?:are )?(?:not )?(?:allowed|welcome|permitted))|(?<=no )(?:dogs|pets))\b/i,
  },
  {
    asked:
      "take ?aways?|take ?out(?! (?:some |a bit of )?(?:cash|money))|carry ?out|(?<=(?:food|coffee|lunch|pizza|it) )to go(?! (?:to|with|for)\\b)",
    yes: "does takeaway",
    no: "does not do takeaway",
    keys: ["takeaway"],
    values: { only: [true, "is takeaway only"] },
    guide: /\btake[ -]?(?:away|out)\b/i,
  },
  {
    asked: "(?:local|regional|traditional)(?= (?:food|cuisine|cooking|dish|fare|special))",
    yes: "serves local food",
    no: "does not serve local food",
    special: ({ tags }) =>
      /\b(?:regional|local)\b/.test(tags.cuisine ?? "")
        ? byTag(true, "serves local food", "cuisine")
        : undefined,
    guide: /\b(?:local|regional|traditional) (?:\w+ )?(?:food|cuisine|cooking|dishes|fare|special)/i,
  },
  {
    asked: "deliver(?:s|y|ed|ing)?",
    yes: "delivers",
    no: "does not deliver",
    keys: ["delivery"],
    guide: /\b(?:delivery|they deliver)\b/i,
  },
  {
    asked: "drive ?thru|(?<!(?:to|we|i|you) )drive ?through(?! the)",
    yes: "has a drive-through",
    no: "has no drive-through",
    keys: ["drive_through"],
    guide: /\bdrive-(?:thru|through)\b/i,
  },
  ...PAYMENTS,
  {
    asked: "smoking(?: (?:is )?(?:allowed|area|room|section))?|(?<=(?:can|to|i|we) )smoke|smokers?|smoky",
    opposite: "smoke ?free|nonsmoking",
    yes: "allows smoking",
    no: "is non-smoking",
    keys: ["smoking"],
    values: {
      outside: [false, "allows smoking only outside"],
      separated: [true, "has a smoking area"],
      isolated: [true, "has a separate smoking room"],
    },
    guide:
      /\bsmoking(?= (?:is )?(?:not )?(?:allowed|permitted))|(?<!non?[ -])\bsmoking (?:area|room|section)\b/i,
    guideAgainst: /\b(?:non?[ -]?smoking|smoke[ -]free)\b(?! (?:rooms?|areas?|sections?|floors?))/i,
  },
  {
    asked: "air ?con(?:ditioning|ditioned|ditioner)?|a ?c(?<=(?:with|has|have|and|no) a ?c)",
    yes: "has air conditioning",
    no: "has no air conditioning",
    keys: ["air_conditioning"],
    guide: /\b(?:[Aa]ir[ -]?[Cc]on(?:dition\w+)?|A\/?C|a\/c)\b/,
  },
  {
    asked:
      "(?:baby|nappy|diaper) chang(?:e|ing)(?: (?:table|room|facilities))?|changing tables?|change (?:(?:a|my|the|our) )?(?:babys? )?(?:baby|nappy|diaper)",
    yes: "has a baby changing table",
    no: "has no baby changing table",
    keys: ["changing_table", "diaper"],
    guide: /\b(?:baby[ -]chang\w+|changing tables?)\b/i,
  },
  {
    asked: "high ?chairs?|(?:baby|booster) (?:chairs?|seats?)",
    yes: "has high chairs",
    no: "has no high chairs",
    keys: ["highchair"],
    guide: /\bhigh[ -]?chairs?\b/i,
  },
  {
    asked:
      "(?:need|have|having) to (?:book|reserve)(?! (?:a|an) (?!table))|(?:needs?|requires?) (?:a )?(?:reservations?|booking)|(?:reservations?|booking) (?:is )?(?:required|needed|necessary)|(?<=(?:no|without|without a) )(?:reservations?|booking)",
    opposite: "walk ins",
    yes: "requires a reservation",
    no: "does not require a reservation",
    keys: ["reservation"],
    values: {
      yes: [false, "takes reservations"],
      no: [false, "does not take reservations"],
      recommended: [false, "recommends a reservation"],
    },
    guide:
      /\b(?:(?:reservations?|bookings?)(?= (?:is |are )?(?:not )?(?:required|essential|necessary|needed|a must))|by (?:appointment|reservation) only|must (?:book|reserve))/i,
  },
  {
    asked: "reservations?|(?:takes?|accepts?) bookings?|(?:book|reserve) (?:a table|ahead|in advance)",
    yes: "takes reservations",
    no: "does not take reservations",
    keys: ["reservation"],
    values: { required: [true, "requires a reservation"], recommended: [true, "recommends a reservation"] },
    guide:
      /\b(?:reservations?(?! (?:is |are )?(?:not )?(?:required|necessary|needed))|book ahead|book in advance)\b/i,
  },
  {
    asked: `(?<=(?:with|has|have|got|without) (?:an? |any |its own )?(?:customer |public |clean )?)${TOILET}|${TOILET} (?:on ?site|inside)`,
    yes: "has toilets",
    no: "has no toilets",
    keys: ["toilets"],
    special: ({ kinds, tags }) => {
      if (kinds.includes("amenity/toilets")) return byTag(true, "has toilets", "amenity");
      const implied = !tags.toilets && tags["toilets:wheelchair"] === "yes";
      return implied ? byTag(true, "has toilets", "toilets:wheelchair") : undefined;
    },
    guide: /\b(?:toilets|restrooms)\b/i,
  },
  {
    asked:
      "free (?:of charge|entry|entrance|admission)|for free|(?:costs?|pay) nothing|(?<!(?:feel|am|im|were|duty|car|sugar|nut|alcohol|traffic|tax|hands|with|has|have|a few) )free(?! (?:time|day|afternoon|morning|evening|hours?|breakfast|ice cream|coffee|beer|wine|food|tapas|samples?|range|refills?|shuttle|drinks?|spaces?|rooms?|tables?|wi ?fi)\\b)",
    opposite:
      "(?<!(?:corkage|service|resort|booking|cleaning|cancellation|membership|pet) )(?:(?:entry|entrance|admission) )?fees?|(?:have|need|having) to pay|(?<=(?:without|not) )paying|paid(?= (?:parking|toilets?|entry))|(?<=(?:no|a|any) )(?:(?:entry|entrance|admission) )?(?:charge|cost)(?! point)|(?<=(?:doesnt|dont|not) )(?:charge|cost)(?! (?:much|a|too|the|more))",
    yes: "is free",
    no: "charges a fee",
    special: (place) => {
      const { fee } = place.tags;
      if (!fee || fee === "unknown") return freeEntry(place);
      if (fee === "donation") return byTag(true, "asks for a donation", "fee");
      const says = { no: "is free", yes: "charges a fee" }[fee] ?? "charges a fee at least some of the time";
      return byTag(fee === "no", says, "fee");
    },
    guide:
      /(?<!(?:child|student|\d)[^.]{0,60})\b(?:free (?:entry|entrance|admission)|(?:entry|entrance|admission) is free)\b(?! (?:for|on|with|every|the first|to (?:child|stud)))/i,
  },
  {
    asked:
      "(?<!(?:mountain|island|bike|to|the|my) )chains?(?! (?:bridge|of|up|my|snapped|broke\\w*|came|fell|keeps|has|is))|franchise",
    opposite:
      "independent(?:ly owned)?|indie(?= (?:cafe|coffee|shop|store|book))|family (?:run|owned)|locally owned|mom and pop",
    yes: "is part of a chain",
    no: "is not a chain",
    special: (place) => {
      const chain = chainOf(place);
      return chain
        ? byTag(true, `is part of the ${chain} chain`, place.tags.brand ? "brand" : "name")
        : undefined;
    },
    guide: /\b(?:chain|franchise)\b/i,
    guideAgainst: /\b(?:independent(?:ly[ -]owned)?|family[ -](?:run|owned)|locally[ -]owned)\b/i,
  },
];

export const AMENITY_PATTERNS: Askable[] = AMENITIES.map((amenity) => ({
  asked: amenity.asked,
  opposite: amenity.opposite,
  condition: { yes: amenity.yes, no: amenity.no, check: (place) => checkAmenity(amenity, place) },
}));
