import type { Pin, Status } from "../answer/answer.ts";
import { minBy, sumBy, unique } from "../base/collections.ts";
import { distance } from "../geo/point.ts";
import { visibleText } from "../text/markup.ts";
import { nameKey, words } from "../text/words.ts";
import type { Failure } from "../verify/verdict.ts";
import type { BankRow } from "./bank.ts";
import type { Verdict } from "./verdict.ts";

// The mechanical judge: fixed rules, and no model.

export const RULES = "rules-2";
export const NAME_METERS = 400;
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
  | "no answer"
  | "pinned a ref never retrieved"
  | "gold not found"
  | "gold found, not pinned first"
  | "wrong status"
  | "pinned an absent place"
  | "fact missing"
  | "wrong stops"
  | "wrong length or time"
  | "too long";

/** What an answerer said and what it had retrieved. */
export interface Attempt {
  /** Missing when no answer came. */
  status?: Status;
  text: string;
  pins: Pin[];
  legs: { meters: number; seconds: number }[];
  considered: Pin[];
  /** What the first search returned. */
  firstSearch: { pins: Pin[]; text: string };
  /** All that the answer may rest on. */
  evidence: string[];
  /** Why it is not grounded. */
  faults: Failure[];
  badRefs: string[];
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

function measuresUp({ legs }: Attempt, row: BankRow): boolean {
  return (["meters", "seconds"] as const).every((measure) => {
    const [expected, found] = [row[measure], sumBy(legs, (leg) => leg[measure])];
    return expected === undefined || Math.abs(found - expected) <= expected * TOLERANCE[measure];
  });
}

/** Whether a text has one of the gold place's names, as whole words. */
export function namesGold(text: string, { gold }: Pick<BankRow, "gold">): boolean {
  const spaced = (some: string) => ` ${words(some).join(" ")} `;
  const said = spaced(text);
  return gold?.names.some((name) => nameKey(name) !== "" && said.includes(spaced(name))) ?? false;
}

export function lengthText(meters: number): string {
  return meters < 1_000 ? `${Math.round(meters)} m` : `${(meters / 1_000).toFixed(1)} km`;
}

function pinnedInstead({ pins: [pin] }: Attempt, { gold }: BankRow): string {
  if (!pin) return "It pins nothing";
  const nearest = minBy(gold?.points ?? [], (point) => distance(point, pin));
  return `It pins ${pin.name}${nearest ? `, ${lengthText(distance(nearest, pin))} from the gold place` : ""}`;
}

export function journeyText(meters: number | undefined, seconds: number | undefined): string {
  return [meters && lengthText(meters), seconds && `${Math.round(seconds / 60)} min`]
    .filter(Boolean)
    .join(" in ");
}

const faultText = ({ reason, text }: Failure) => `The answer ${reason}${text ? `: “${text}”` : ""}.`;

/** Why an answer is not right, as a cause and a sentence; undefined when it is. */
function missOf(row: BankRow, attempt: Attempt): [Cause, string] | undefined {
  const { status, text, pins, legs, considered, faults, badRefs } = attempt;
  if (!status) return ["no answer", faults.map(faultText).join(" ")];
  if (badRefs.length > 0) return ["pinned a ref never retrieved", `No tool returned ${badRefs.join(", ")}.`];
  if (row.gold && !(pins[0] && isGold(pins[0], row))) {
    return [...pins, ...considered].some((pin) => isGold(pin, row))
      ? [
          "gold found, not pinned first",
          `${pinnedInstead(attempt, row)}, though the gold place was retrieved.`,
        ]
      : ["gold not found", `${pinnedInstead(attempt, row)}, and the gold place was never retrieved.`];
  }
  const accepted: Status[] = row.unmet && row.expect === "place" ? ["partial"] : ACCEPTED[row.expect];
  if (!accepted.includes(status))
    return ["wrong status", `Its status is ${status}, and should be ${accepted.join(" or ")}.`];
  if (row.expect === "absent" && pins.length > 0)
    return ["pinned an absent place", `${pinnedInstead(attempt, row)}, where there is no such place.`];
  if (row.answerContains.length > 0 && !holdsAnswer(text, row))
    return ["fact missing", `It does not open with “${row.answerContains.join("” or “")}”.`];
  if (!pinsStops(pins, row)) return ["wrong stops", "It does not pin the expected stops in order."];
  if (!measuresUp(attempt, row)) {
    const found = journeyText(
      sumBy(legs, ({ meters }) => meters),
      sumBy(legs, ({ seconds }) => seconds),
    );
    const expected = journeyText(row.meters, row.seconds);
    return ["wrong length or time", `Its journey is ${found || "missing"}, and should be about ${expected}.`];
  }
  const { length } = charactersOf(text);
  if (length > MAX_CHARACTERS)
    return ["too long", `It has ${length} characters, and the limit is ${MAX_CHARACTERS}.`];
  return undefined;
}

/** Gives an attempt both its verdicts. `crash` is the error that came in place of an answer. */
export function judge(row: BankRow, attempt: Attempt, crash?: string): Omit<Verdict, "in_packs"> {
  const { pins, considered, firstSearch, faults, badRefs } = attempt;
  const [cause, detail] = crash ? ["failed", crash] : (missOf(row, attempt) ?? []);
  const hasGold = (some: Pin[]) => some.some((pin) => isGold(pin, row));
  const fails = (gate: Failure["gate"]) => faults.some((fault) => fault.gate === gate);
  return {
    id: row.id,
    pass: 0,
    correct: !cause,
    reason: cause ?? "right",
    votes: cause ? "0/1" : "1/1",
    judge_version: RULES,
    judge_error: false,
    gradable: true,
    primary_ref: pins[0]?.ref ?? null,
    unsupported: unique(faults.flatMap(({ text }) => text ?? [])),
    mech: {
      refs_ok: badRefs.length === 0,
      bad_refs: badRefs,
      cites_gold: hasGold(pins),
      distances: [],
      flagged: faults.length > 0,
      prose_before_first_call_chars: null,
      compile_fail: fails("object"),
      memory_first: fails("memory-first"),
      spatial: fails("spatial") ? "fail" : null,
    },
    detail:
      detail ??
      (row.gold ? "It pins the gold place first, and says what was expected." : "It says what was expected."),
    grounded: faults.length === 0,
    grounding_reason:
      unique(faults.map(faultText)).join(" ") || "Every specific stands in what was retrieved.",
    status: attempt.status ?? null,
    pins,
    first_pin: hasGold(pins.slice(0, 1)),
    gold_rank: considered.findIndex((pin) => isGold(pin, row)) + 1 || null,
    first_search_gold: hasGold(firstSearch.pins) || namesGold(firstSearch.text, row),
    untrue_quotes: attempt.untrueQuotes,
  };
}
