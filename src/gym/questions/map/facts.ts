import type { Listing, Place } from "../../../pack/records.ts";
import { familyOf } from "../../../pack/same-place.ts";
import { descriptionsOf } from "../../../pack/terms.ts";
import { WEEKDAYS } from "../../../search/hours/clock.ts";
import type { Dice } from "../../dice.ts";
import type { Draft } from "../draft.ts";
import type { Survey } from "../survey.ts";
import { voiced } from "../voice.ts";
import { DAY, spokenTime, timeText, timetableOf } from "./clock.ts";

// Facts about a named place, read straight from its tags and its listings' fields.

/** A question about one place, in words that name it and in words that lean on an earlier turn. */
export interface Asking extends Pick<Draft, "expect" | "contains" | "notes"> {
  byName(name: string): string[];
  byPronoun: string[];
}

interface Fact {
  label: string;
  keys: string[];
  field?: keyof Listing;
  /** The parts of a value, one of which any right answer has. */
  marks(value: string): (string | undefined)[];
  /** With `#` for the place's name. */
  byName: string[];
  byPronoun: string[];
  /** Set where the fact's absence is worth asking about: of whom, and what in any tag or prose could give it. */
  missing?: { families: string[]; trace: RegExp };
}

const BUSINESSES = ["lodging", "food", "shop"];
const clockMarks = (value: string) => [/^\d{1,2}(?::\d\d| ?[AP]M)/i.exec(value)?.[0]];

const FACTS: Fact[] = [
  {
    label: "phone number",
    keys: ["phone", "contact:phone", "contact:mobile"],
    field: "phone",
    marks: (value) => value.split(/[;,]/).map((number) => /\d[\d -]{2,4}\d(?=\D*$)/.exec(number)?.[0]),
    byName: ["what's the phone number of #?", "# phone number", "I need to call #. What's the number?"],
    byPronoun: ["what's their phone number?", "do you have a phone number for it?", "phone?"],
    missing: { families: BUSINESSES, trace: /phone|mobile|whatsapp|\d{3}[ -]?\d{3}/i },
  },
  {
    label: "website",
    keys: ["website", "contact:website", "url"],
    field: "website",
    marks: (value) => [/^(?:https?:\/\/)?(?:www\.)?([\w.-]+\.[a-z]+)/i.exec(value)?.[1]],
    byName: ["what is the website of #?", "does # have a website?", "# website"],
    byPronoun: ["do they have a website?", "what's its website?"],
    missing: { families: BUSINESSES, trace: /website|url|http|www|facebook|instagram/i },
  },
  {
    label: "email address",
    keys: ["email", "contact:email"],
    field: "email",
    marks: (value) => [/[\w.+-]+@[\w.-]+/.exec(value)?.[0]],
    byName: ["what's the email address of #?", "how can I email #?", "email for #"],
    byPronoun: ["what's their email?", "can I email them?"],
    missing: { families: BUSINESSES, trace: /mail|@/i },
  },
  {
    label: "street",
    keys: ["addr:street"],
    field: "address",
    marks: (value) => value.split(",", 1).map((part) => /\p{L}[\p{L} '’.-]{4,}\p{L}/u.exec(part)?.[0]),
    byName: ["what's the address of #?", "what street is # on?", "address for #"],
    byPronoun: ["what's the address?", "which street is it on?"],
  },
  {
    label: "cuisine",
    keys: ["cuisine"],
    marks: (value) => value.split(/[;,]/).map((part) => /^(?!regional|local)[a-z]+$/.exec(part.trim())?.[0]),
    byName: ["what kind of food does # serve?", "what cuisine is #?"],
    byPronoun: ["what kind of food do they do?"],
  },
  {
    label: "price",
    keys: ["charge"],
    field: "price",
    marks: (value) => [/\d+(?:[.,]\d+)*/.exec(value)?.[0]],
    byName: ["how much does # cost?", "what are the prices at #?", "# prices"],
    byPronoun: ["how much does it cost?", "what are the prices like?"],
    missing: {
      families: ["lodging"],
      trace: /price|charge|fee|free|cost|cheap|expensive|budget|rate|\p{Sc}|\d/iu,
    },
  },
  {
    label: "check-in time",
    keys: [],
    field: "checkin",
    marks: clockMarks,
    byName: ["what time is check-in at #?", "when can we check in at #?"],
    byPronoun: ["when is check-in?"],
    missing: { families: ["lodging"], trace: /check|reception|opening_hours/i },
  },
  {
    label: "check-out time",
    keys: [],
    field: "checkout",
    marks: clockMarks,
    byName: ["what time is check-out at #?", "by when do we have to check out of #?"],
    byPronoun: ["when is check-out?"],
  },
  {
    label: "opening hours",
    keys: [],
    marks: () => [],
    byName: ["what are the opening hours of #?", "when is # open?", "what time does # close?"],
    byPronoun: ["what are its opening hours?", "when does it close?"],
    missing: { families: ["food", "shop"], trace: /hours|open|clos|daily|late|night|24|\d ?[ap]m|\d:\d\d/i },
  },
  {
    label: "architect",
    keys: ["architect"],
    marks: (value) => value.split(";").map((name) => /\p{L}{4,}$/u.exec(name)?.[0]),
    byName: ["who designed #?", "who was the architect of #?"],
    byPronoun: ["who designed it?"],
  },
  {
    label: "artist",
    keys: ["artist_name"],
    marks: (value) => value.split(";").map((name) => /\p{L}{4,}$/u.exec(name)?.[0]),
    byName: ["who is the artist behind #?", "which artist made #?"],
    byPronoun: ["who's the artist?"],
  },
  {
    label: "stars",
    keys: ["stars"],
    marks: (value) => (/^\d$/.test(value) ? [`${value} star`, `${value}-star`, `stars: ${value}`] : []),
    byName: ["how many stars does # have?", "what's the star rating of #?"],
    byPronoun: ["how many stars does it have?"],
  },
];

function valuesOf({ tags, listings = [] }: Place, { keys, field }: Fact): string[] {
  const values = [...keys.map((key) => tags[key]), ...listings.map((listing) => field && listing[field])];
  return values.filter((value) => typeof value === "string");
}

const wordingsOf = ({ byName, byPronoun }: Pick<Fact, "byName" | "byPronoun">) => ({
  byName: (name: string) => byName.map((wording) => wording.replace("#", () => name)),
  byPronoun,
});

/** Chooses a sort of question. What it returns puts that question to a place, if the place suits it. */
export type Topic = (dice: Dice) => (place: Place) => Asking | undefined;

export const knownFact: Topic = (dice) => {
  const fact = dice.pick(FACTS);
  return (place) => {
    const values = valuesOf(place, fact);
    const marks = values.map((value) => fact.marks(value).filter((mark) => mark !== undefined));
    if (marks.length === 0 || marks.some(({ length }) => length === 0)) return undefined;
    return {
      ...wordingsOf(fact),
      contains: marks.flat(),
      notes: `Its ${fact.label}: ${values.join(" or ")}`,
    };
  };
};

export const missingFact: Topic = (dice) => {
  const fact = dice.pick(FACTS.filter(({ missing }) => missing));
  return (place) => {
    const { families = [], trace } = fact.missing ?? {};
    if (!families.includes(familyOf(place.kinds[0] ?? "")) || valuesOf(place, fact).length > 0)
      return undefined;
    const fields = (place.listings ?? []).flatMap(Object.keys);
    const known = [...Object.keys(place.tags), ...fields, ...descriptionsOf(place)];
    if (known.some((text) => trace?.test(text))) return undefined;
    return { ...wordingsOf(fact), expect: "unknown", notes: `No tag or guide gives its ${fact.label}.` };
  };
};

/** Figures that a guide's prose gives of the place itself, as opposed to a part of it or a neighbour. */
const TOLD: (Pick<Fact, "byName" | "byPronoun"> & { pattern: RegExp })[] = [
  ...["built", "founded", "established"].map((verb) => ({
    pattern: new RegExp(String.raw`(?:^|\. )(?:It was |Originally )?${verb} in (\d{4})\b(?![-–/])`, "gi"),
    byName: [`when was # ${verb}?`, `in what year was # ${verb}?`, "how old is #?"],
    byPronoun: [`when was it ${verb}?`],
  })),
  {
    pattern: /(?:^|\. |\b(?:has|with|offers) )(\d{1,3}) (?:guest )?rooms\b(?! (?:and|with))/g,
    byName: ["how many rooms does # have?", "number of rooms at #"],
    byPronoun: ["how many rooms does it have?"],
  },
];

export const toldFact: Topic = (dice) => {
  const { pattern, ...wordings } = dice.pick(TOLD);
  return ({ listings = [] }) => {
    const [match, another] = listings.flatMap(({ text }) => [...text.matchAll(pattern)]);
    if (!match?.[1] || another) return undefined;
    return { ...wordingsOf(wordings), contains: [match[1]], notes: `Its listing says: ${match.input}` };
  };
};

const STEP = 15;

export const openingTime: Topic = (dice) => {
  const [day, closes] = [dice.below(7), dice.chance(0.6)];
  const [weekday, verb] = [WEEKDAYS[day], closes ? "close" : "open"];
  return (place) => {
    // A guide's hours may differ from the map's, and then either would be fair.
    const isOpen = !place.listings?.some(({ hours }) => hours) && timetableOf(place);
    if (!isOpen || /:(?!00|15|30|45)/.test(place.tags.opening_hours ?? "")) return undefined;
    const times = Array.from({ length: DAY / STEP + 1 }, (_, step) => day * DAY + step * STEP);
    const changes = times.filter((time) => isOpen(time) !== isOpen(time - STEP));
    const time = changes[Number(closes)];
    if (changes.length !== 2 || isOpen(day * DAY) || time === undefined || time % DAY === 0) return undefined;
    return {
      byName: (name) => [
        `what time does ${name} ${verb} on ${weekday}?`,
        `when does ${name} ${verb} on ${weekday}s?`,
        `${name} ${closes ? "closing" : "opening"} time on ${weekday}`,
      ],
      byPronoun: [`when does it ${verb} on ${weekday}?`, `what time do they ${verb} on ${weekday}?`],
      contains: [timeText(time), spokenTime(time), spokenTime(time).replace(" ", "")],
      notes: `Its opening_hours: ${place.tags.opening_hours}`,
    };
  };
};

/** Asks a topic of a place by its name. */
export function aboutNamed(topic: Topic): (survey: Survey) => Draft | undefined {
  return (survey) => {
    const ask = topic(survey.dice);
    const named = survey.drawNamed(ask);
    const asking = named && ask(named.place);
    if (!named || !asking) return undefined;
    const { byName, byPronoun: _, ...gold } = asking;
    const question = voiced(survey.dice, byName(named.name + named.where));
    return { ...gold, question, origin: named.place, gold: [named.place] };
  };
}
