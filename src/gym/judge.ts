import type { Answer, Pin, Status } from "../answer/answer.ts";
import { sumBy } from "../base/collections.ts";
import { distance } from "../geo/point.ts";
import { unsupportedFigures } from "../text/figures.ts";
import { visibleText } from "../text/markup.ts";
import { nameKey } from "../text/words.ts";
import type { BankRow } from "./bank.ts";
import type { QuoteCheck } from "./quotes.ts";
import type { Rollout } from "./rollout.ts";

const NAME_METERS = 400;
const NAME_METERS_WITH_REFS = 100;
const LEAD_CHARACTERS = 160;
const MAX_CHARACTERS = 400;
const TOLERANCE = { meters: 0.15, seconds: 0.2 };

const ACCEPTED: Record<BankRow["expect"], Status[]> = {
  place: ["answered", "partial"],
  text: ["answered", "partial"],
  unknown: ["unknown"],
  absent: ["absent"],
  clarify: ["clarify"],
};

/** Why a row is not right. The first that applies is given, in this order. */
export type Cause =
  | "failed"
  | "gold not found"
  | "gold found, not pinned first"
  | "wrong status"
  | "pinned an absent place"
  | "fact missing"
  | "wrong stops"
  | "wrong length or time"
  | "too long";

export interface Verdict {
  right: boolean;
  cause?: Cause;
  firstPin: boolean;
  /** The gold place's position in `considered`, from 1. */
  goldRank?: number;
  grounded: boolean;
  /** Figures that stand in no quote. */
  unsupported: string[];
  /** Handles of the sources that do not hold their quotes. */
  untrueQuotes: string[];
}

/** Whether a pin has a gold ref, or a gold name close to a gold position. */
export function isGold(pin: Pin, { gold }: Pick<BankRow, "gold">): boolean {
  if (!gold) return false;
  if (gold.refs.includes(pin.ref)) return true;
  const meters = gold.refs.length > 0 ? NAME_METERS_WITH_REFS : NAME_METERS;
  if (!gold.points.some((point) => distance(point, pin) <= meters)) return false;
  const key = nameKey(pin.name);
  return key !== "" && gold.names.some((name) => nameKey(name) === key);
}

const plain = (text: string) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");

const charactersOf = (text: string) => [...visibleText(text).normalize()];

/** Whether a text opens with one of the row's expected strings. */
export function holdsAnswer(text: string, { answerContains }: BankRow): boolean {
  const lead = plain(charactersOf(text).slice(0, LEAD_CHARACTERS).join(""));
  return answerContains.some((fact) => lead.includes(plain(fact)));
}

/** Whether the stops are pinned in order. Other pins may come between them. */
function pinsStops(pins: Pin[], { stops = [] }: BankRow): boolean {
  const next = pins.reduce((met, pin) => met + Number(stops[met]?.includes(pin.ref) ?? false), 0);
  return next === stops.length;
}

function measuresUp({ route, legs = route ? [route] : [] }: Answer, row: BankRow): boolean {
  return (["meters", "seconds"] as const).every((measure) => {
    const [expected, found] = [row[measure], sumBy(legs, (leg) => leg[measure])];
    return expected === undefined || Math.abs(found - expected) <= expected * TOLERANCE[measure];
  });
}

/** Why an answer is not right; undefined when it is. */
export function causeOfMiss(row: BankRow, answer: Answer): Cause | undefined {
  const { status, text, pins, considered } = answer;
  if (row.gold && !(pins[0] && isGold(pins[0], row))) {
    return [...pins, ...considered].some((pin) => isGold(pin, row))
      ? "gold found, not pinned first"
      : "gold not found";
  }
  if (!ACCEPTED[row.expect].includes(status)) return "wrong status";
  if (row.expect === "absent" && pins.length > 0) return "pinned an absent place";
  if (row.answerContains.length > 0 && !holdsAnswer(text, row)) return "fact missing";
  if (!pinsStops(pins, row)) return "wrong stops";
  if (!measuresUp(answer, row)) return "wrong length or time";
  return charactersOf(text).length > MAX_CHARACTERS ? "too long" : undefined;
}

/** Scores one attempt by fixed rules, with no model. */
export function judge(row: BankRow, { answer }: Rollout, isTrue: QuoteCheck): Verdict {
  if (!answer)
    return {
      right: false,
      cause: "failed",
      firstPin: false,
      grounded: false,
      unsupported: [],
      untrueQuotes: [],
    };
  const { text, pins, sources, considered } = answer;
  const cause = causeOfMiss(row, answer);
  const evidence = [
    ...sources.map(({ quote }) => quote),
    ...pins.map(({ name }) => name),
    row.question,
    ...(row.history ?? []),
  ];
  const unsupported = unsupportedFigures(visibleText(text), evidence);
  const untrueQuotes = sources.filter((source) => !isTrue(source)).map(({ handle }) => handle);
  return {
    right: !cause,
    cause,
    firstPin: pins[0] !== undefined && isGold(pins[0], row),
    goldRank: considered.findIndex((pin) => isGold(pin, row)) + 1 || undefined,
    grounded: unsupported.length + untrueQuotes.length === 0,
    unsupported,
    untrueQuotes,
  };
}
