import type { Place } from "../pack/records.ts";
import { tagValues, term } from "../pack/terms.ts";
import { contentStems } from "../text/words.ts";
import {
  type Askable,
  byGuide,
  byTag,
  type Condition,
  listOf,
  UNKNOWN,
  type WishCheck,
} from "./condition.ts";

const WORSHIP = "amenity/place_of_worship";
/** A faith is a wish only beside such a word: not in "Jewish Museum" or "Christian Dior". */
const OF_WORSHIP =
  "(?= (?:or \\w+ )?(?:church|cathedral|chapel|temple|shrine|mosque|synagogue|monaster|place|house of|cemeter|grave|mass|service|prayer|worship|parish|site))";

const capitalised = (word: string) => word.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

function religion(value: string, asked = value): Askable {
  const yes = `is ${capitalised(value)}`;
  const kind = `${WORSHIP}/${value}`;
  const check = ({ tags, kinds }: Place): WishCheck => {
    const faiths = tagValues(tags.religion);
    if (faiths.includes(value)) return byTag(true, yes, "religion");
    if (faiths.length > 0) return byTag(false, `is not ${capitalised(value)}`, "religion");
    return kinds.some((each) => each.startsWith(kind)) ? { verdict: "met", says: yes } : UNKNOWN;
  };
  const terms = [term.tag("religion", value), term.kind(kind)];
  const no = `is not ${capitalised(value)}`;
  const condition = { yes, no, family: "faith", hard: true, impliedKinds: [WORSHIP], terms, check };
  return { asked: `(?:${asked})${OF_WORSHIP}`, condition };
}

function denomination(name: string, values = name): Askable {
  const [yes, no] = [`is ${capitalised(name)}`, `is not ${capitalised(name)}`];
  const [accepted, inText] = [new RegExp(values), new RegExp(String.raw`\b${name}\b`, "i")];
  const check = (place: Place): WishCheck => {
    const { denomination: actual } = place.tags;
    if (actual) return byTag(accepted.test(actual), accepted.test(actual) ? yes : no, "denomination");
    if (inText.test(place.name ?? "")) return byTag(true, yes, "name");
    return byGuide(place, inText, yes, no) ?? UNKNOWN;
  };
  const condition = { yes, no, family: "faith", hard: true, impliedKinds: [WORSHIP], check };
  return { asked: `(?:roman )?${name}${OF_WORSHIP}`, condition };
}

const SPORTS_GROUNDS = ["leisure/pitch", "leisure/sports_centre", "leisure/sports_hall", "leisure/stadium"];

function sport(name: string, values = name.replace(" ", "_"), asked = name): Askable {
  const accepted = values.split(" ");
  const [yes, no] = [`is a place for ${name}`, `is not listed for ${name}`];
  const inText = new RegExp(String.raw`(?<!table )\b${name}\b`, "i");
  const check = (place: Place): WishCheck => {
    const played = tagValues(place.tags.sport);
    if (played.some((each) => accepted.includes(each))) return byTag(true, yes, "sport");
    const guide = byGuide(place, inText, yes, no);
    if (guide || played.length === 0 || played.includes("multi")) return guide ?? UNKNOWN;
    return byTag(false, `is a place for ${listOf(played.slice(0, 3), "and").replaceAll("_", " ")}`, "sport");
  };
  const terms = [
    ...accepted.map((each) => term.tag("sport", each)),
    ...contentStems(name).slice(-1).map(term.text),
  ];
  const condition = { yes, no, family: "sport", hard: true, impliedKinds: SPORTS_GROUNDS, terms, check };
  // Watching it in a bar, or reading of it in a museum, needs no pitch.
  const onlooker = "(?<!(?:watch|watching|shows?|showing|screens?) (?:the |some |live )?)";
  return {
    asked: `${onlooker}(?:${asked})(?! (?:museum|shirts?|shop|shoes|racket|on tv|hall of|fans?|teams?|side|players?))`,
    condition,
  };
}

export function affiliationPatterns(): Askable[] {
  return [
    ...["christian", "buddhist", "hindu", "sikh", "shinto", "taoist", "jewish", "jain"].map((each) =>
      religion(each),
    ),
    religion("muslim", "muslim|islamic"),
    denomination(
      "protestant",
      "protestant|lutheran|evangelical|reformed|methodist|baptist|presbyterian|anglican",
    ),
    ...["catholic", "orthodox", "anglican", "lutheran", "methodist", "baptist", "presbyterian"].map((each) =>
      denomination(each),
    ),
    sport("table tennis", "table_tennis", "table tennis|ping ?pong"),
    sport("beach volleyball", "beachvolleyball"),
    sport("American football", "american_football", "american football"),
    sport("football", "soccer football futsal", "(?<!table )football|soccer|five a side"),
    sport("volleyball", "volleyball beachvolleyball"),
    sport("hockey", "ice_hockey field_hockey hockey", "(?:ice |field )?hockey"),
    sport("rugby", "rugby rugby_union rugby_league"),
    sport("boules", "boules petanque", "boules|petanque|bocce"),
    sport("skateboarding", "skateboard", "skateboard(?:ing)?"),
    sport("squash", "squash", "(?<=play )squash|squash(?= court)"),
    ..."tennis basketball baseball badminton cricket handball padel pickleball archery"
      .split(" ")
      .map((each) => sport(each)),
  ];
}

const NUMBERS = ["one", "two", "three", "four", "five"];
const COUNT = `(?:[1-5]|${NUMBERS.join("|")})`;

export const STARS_ASKED = `(?<!michelin )(?:(?:at least|minimum|min) )?${COUNT}(?: (?:or |to )?${COUNT})?(?: plus)? ?stars?(?: (?:or (?:more|better|above|higher)|and (?:up|above)|plus))?(?! (?:michelin|review|restaurant))|how many stars|star rating`;

/** The condition in words that matched `STARS_ASKED`, as they were typed. */
export function starsCondition(typed: string): Condition {
  const asked = typed.toLowerCase();
  const counts = (asked.match(new RegExp(COUNT, "g")) ?? []).map(
    (each) => NUMBERS.indexOf(each) + 1 || Number(each),
  );
  const orMore = /least|min|more|better|above|higher|up|plus|\+/.test(asked);
  const least = counts.length > 0 ? Math.min(...counts) : 0;
  const most = orMore || counts.length === 0 ? Number.POSITIVE_INFINITY : Math.max(...counts);
  const stars = (count: string | number) => `${count} ${Number(count) === 1 ? "star" : "stars"}`;
  const range = orMore ? `at least ${stars(least)}` : `${most > least ? `${least} to ` : ""}${stars(most)}`;
  const rating = counts.length > 0 ? range : "a star rating";
  const inText = new RegExp(String.raw`\b(${COUNT})[ -]?(?:stars?\b|\*)`, "i");
  const check = (place: Place): WishCheck => {
    const fits = (count: number) => count >= least && Math.floor(count) <= most;
    const tagged = /^\d(?:\.5)?/.exec(place.tags.stars ?? "")?.[0];
    if (tagged) return byTag(fits(Number(tagged)), `has ${stars(tagged)}`, "stars");
    // A restaurant's stars are another matter.
    if (!place.listings?.some(({ type }) => type === "sleep")) return UNKNOWN;
    const { quote, verdict } = byGuide(place, inText, "", "") ?? UNKNOWN;
    const count = quote && verdict === "met" && inText.exec(quote.text)?.[1]?.toLowerCase();
    if (!count) return UNKNOWN;
    const met = fits(NUMBERS.indexOf(count) + 1 || Number(count));
    return { verdict: met ? "met" : "unmet", says: `is described as ${count}-star`, quote };
  };
  return { yes: `has ${rating}`, no: `does not have ${rating}`, impliedKinds: ["tourism/hotel"], check };
}
