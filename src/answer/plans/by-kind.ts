import { kindPhrase } from "../../kinds/catalog.ts";
import type { Place } from "../../pack/records.ts";
import { describeHours } from "../../search/hours/status.ts";
import { LATE } from "../../search/journey/by-travel.ts";
import { isOnMap } from "../../search/merge.ts";
import { findNearby, type Match, type Surroundings, UNMET } from "../../search/nearby/find-nearby.ts";
import type { KindSearch } from "../../search/nearby/kind-search.ts";
import { openingOf, snippetsOf } from "../../search/read/snippets.ts";
import { escapeMarkup } from "../../text/markup.ts";
import { passedOverSentence, timingPhrase } from "../journeys/timing-words.ts";
import { absent, type Reply, type Turn } from "../reply.ts";
import { hoursClause, settledWishes, unsettledWishes } from "../wording/checks.ts";
import {
  capitalised,
  clipped,
  listOf,
  MOST_CHARACTERS,
  paragraph,
  quoted,
  visibleLength,
} from "../wording/phrases.ts";
import {
  citePlace,
  fullNameOf,
  hasName,
  identityOf,
  mainKind,
  nameOf,
  offsetOf,
  withCommas,
} from "../wording/places.ts";
import { isProse, quotation, statement } from "../wording/quotes.ts";

// Words the result of a search by kind: the nearest, a few, or a count.

/** When nothing lies within a stated limit, the nearest within this distance is mentioned instead. */
const BEYOND_LIMIT = 20_000;

function originName({ origin }: Surroundings): string {
  return typeof origin === "object" ? nameOf(origin) : "you";
}

/** "within 500 m of you", "near the Louvre", "in Porto". */
function scopePhrase(around: Surroundings, { request }: Turn): string {
  if (around.origin && request.reach) return `within ${request.reach.words} of ${originName(around)}`;
  if (around.area) return `in ${escapeMarkup(around.area.name)}`;
  return around.origin ? `near ${originName(around)}` : "in this area";
}

/** "serves pizza" as "serve pizza". */
function inPlural(statement: string): string {
  const irregular: Record<string, string> = { is: "are", has: "have", does: "do" };
  return statement.replace(/^\w+/, (verb) => irregular[verb] ?? verb.replace(/s$/, ""));
}

function thing({ brand, label, plural, wishes }: KindSearch, count: number): string {
  const noun = brand
    ? count === 1
      ? brand.name
      : `branches of ${brand.name}`
    : count === 1
      ? label
      : plural;
  const conditions = wishes.filter((wish) => wish.hard).map((wish) => wish.label);
  const clause = listOf(count === 1 ? conditions : conditions.map(inPlural));
  return escapeMarkup(clause ? `${noun} that ${clause}` : noun);
}

function guessOf({ guessed, plural }: KindSearch): string {
  return guessed ? `I took this to be about ${escapeMarkup(plural)}.` : "";
}

function described(match: Match, around: Surroundings, { ledger }: Turn, how?: "with its kind"): string {
  const { place, facility } = match;
  const name = hasName(place) ? fullNameOf(place) : kindPhrase(mainKind(place));
  const saysKind = facility || (how && around.origin && isOnMap(place));
  const host = saysKind && hasName(place) ? kindPhrase(mainKind(place)) : "";
  const where = around.origin
    ? offsetOf(place, around.center, originName(around), ledger)
    : hasName(place) && !facility
      ? identityOf(place, ledger)
      : "";
  return withCommas(facility ? `inside ${name}` : name, host, where, timingPhrase(match, ledger));
}

function leadSentence(
  search: KindSearch,
  matches: [Match, ...Match[]],
  around: Surroundings,
  turn: Turn,
): string {
  const [best] = matches;
  const link = citePlace(best.place, turn.ledger, best.facility ? [best.facility] : []);
  const what = described(best, around, turn);
  const scope = scopePhrase(around, turn);
  if (search.wants === "count") {
    const count = matches.filter((match) => match.shortfall === 0 && !match.facility).length;
    const counted = `${count} ${thing(search, count)} ${scope}`;
    const source = matches.some(({ place }) => isOnMap(place)) ? "mapped" : "listed";
    const handle = turn.ledger.computed(
      `Counted among ${source} places`,
      `${counted}, counting ${source} places only`,
    );
    const all = search.wishes.some((wish) => !wish.hard) || best.open ? " known to fit" : "";
    return `I count [${counted}](${handle})${all}; that counts ${source} places, and there may be more. ${count > 0 ? "One is" : "The closest fit is"} ${what} (${link}).`;
  }
  if (best.shortfall === LATE)
    return `I found no ${thing(search, 1)} ${scope}${search.wishes.length > 0 || best.open ? " that fits" : ""}; the nearest is ${what} (${link}).`;
  if (best.shortfall > 0)
    return `No ${thing(search, 1)} ${scope} is known to fit all of that; the best match is ${what} (${link}).`;
  if (search.wants === "nearest" || (around.origin && !hasName(best.place))) {
    const fits = search.wishes.some(({ hard }) => hard) ? " and fits" : " that fits";
    const noun = `${thing(search, 1)}${search.wishes.some(({ hard }) => !hard) || best.open ? fits : ""}`;
    const verb = /[^s]s$/.test(search.label) && !search.brand ? "are" : "is";
    const isNamesake = nameOf(best.place).toLowerCase() === noun.toLowerCase();
    if ((hasName(best.place) && !isNamesake) || best.facility || !around.origin)
      return `The nearest ${noun} ${verb} ${what} (${link}).`;
    return `The nearest ${noun} ${verb} ${withCommas(offsetOf(best.place, around.center, originName(around), turn.ledger), timingPhrase(best, turn.ledger))} (${link}).`;
  }
  return hasName(best.place) && !best.facility
    ? `Try ${described(best, around, turn, "with its kind")} (${link}).`
    : `The map has ${thing(search, 2)} ${scope}: ${what} (${link}).`;
}

/** What is known, and what is not, about how a place meets the wishes and the hour asked for. */
async function fitSentences(
  { place, checks, open, unverified }: Match,
  { request, ledger }: Turn,
): Promise<string[]> {
  const hours =
    request.when && open !== "unknown" ? await describeHours(place, request.when, request.now) : undefined;
  const settled = settledWishes(place, checks, ledger);
  const words = unverified.map(({ start, end }) => request.text.slice(start, end)).join(" ");
  const unsettled = [
    ...unsettledWishes(checks),
    ...(request.when && !hours ? ["is open then"] : []),
    ...(words ? [`fits ${quoted(clipped(words, 60))}`] : []),
  ];
  return [
    unsettled.length > 0 ? `My data does not say whether it ${listOf(unsettled, "or")}.` : "",
    hours ? `It ${hoursClause(place, hours, ledger)}` : "",
    settled ? `It ${settled}.` : "",
  ];
}

/** The fact in "the phone number of the nearest pharmacy". */
function factSentence(place: Place, { request, ledger }: Turn): string | undefined {
  const kind = request.fact?.kind;
  if (!kind || !/^(?:phone|website|email|address|price)$/.test(kind)) return undefined;
  const snippet = snippetsOf(place).find(({ answers }) => answers === kind);
  return snippet && !isProse(snippet) ? statement(place, snippet, ledger) : "";
}

async function nothingNearby(search: KindSearch, around: Surroundings, turn: Turn): Promise<Reply> {
  const { request, context, ledger } = turn;
  const scope = scopePhrase(around, turn);
  ledger.computed("Searched in the installed packs", `No ${thing(search, 1)} ${scope}`);
  const wider = { ...around, meters: around.meters + BEYOND_LIMIT };
  const [farther] =
    around.origin && request.reach
      ? await findNearby({ ...search, wants: "nearest" }, wider, request, context)
      : [];
  if (farther?.timing?.over === "just") return answerByKind(search, [farther], around, turn);
  const text = paragraph(
    guessOf(search),
    `My data has no ${thing(search, 1)} ${scope}.`,
    farther
      ? `The nearest is ${described(farther, around, turn)} (${citePlace(farther.place, ledger)}).`
      : "There may be one that is not mapped.",
  );
  return absent(text);
}

export async function answerByKind(
  search: KindSearch,
  found: Match[],
  around: Surroundings,
  turn: Turn,
): Promise<Reply> {
  const [best, ...rest] = found;
  if (!best) return nothingNearby(search, around, turn);
  const { place, shortfall } = best;
  if (typeof around.origin === "object") citePlace(around.origin, turn.ledger);
  const fact = factSentence(place, turn);
  let text = paragraph(
    fact,
    guessOf(search),
    leadSentence(search, [best, ...rest], around, turn),
    fact === "" && `My data does not give its ${turn.request.fact?.kind}.`,
    ...(await fitSentences(best, turn)),
    passedOverSentence(best, turn.ledger),
  );
  const opening = openingOf(place);
  const room = MOST_CHARACTERS - visibleLength(text) - 130;
  const isListed = search.wants === "list" && turn.request.cues.list.length > 0;
  if (opening && room > 90 && !around.origin && search.wants !== "count" && !isListed) {
    const quote = quotation([{ snippet: opening, chance: 1 }], room, "whole", turn.ledger);
    text = paragraph(text, quote && `${quote.link} says ${quote.words}`);
  }
  const isAlike = (match: Match) =>
    match.shortfall === shortfall && shortfall < UNMET && hasName(match.place) && !match.facility;
  const others =
    search.wants === "nearest" || fact !== undefined ? [] : rest.filter(isAlike).slice(0, isListed ? 5 : 2);
  const names = others.map((match) => {
    citePlace(match.place, turn.ledger);
    const offset =
      around.origin && offsetOf(match.place, around.center, originName(around), turn.ledger).split(" of ")[0];
    return offset ? `${nameOf(match.place)} (${offset})` : nameOf(match.place);
  });
  const full = paragraph(
    text,
    names.length > 0 && `${names.length > 1 ? "Others are" : "Another is"} ${listOf(names)}.`,
  );
  return {
    status: fact === "" ? "unknown" : shortfall > 0 || search.guessed ? "partial" : "answered",
    text: capitalised(full),
    places: [place, ...(full === text ? [] : others.map((match) => match.place))],
    considered: found.map((match) => match.place),
  };
}
