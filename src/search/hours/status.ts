import { sortedBy } from "../../base/collections.ts";
import type { Listing, Place } from "../../pack/records.ts";
import { calendarOf, clockTime, DAY, dateName, dayAt, wallMinutes, weekdayName } from "./clock.ts";
import { listingHours } from "./listing-hours.ts";
import { isHabitual, type Moment, momentsOf } from "./moments.ts";
import { rulesOf } from "./rules.ts";
import { Schedule } from "./schedule.ts";
import { loadSyntax } from "./syntax.ts";
import { type OpenState, stateDuring } from "./timeline.ts";
import type { When } from "./when.ts";
import { Wording } from "./wording.ts";

export interface HoursAnswer {
  /** At the time asked about; now, when none was. */
  state: OpenState;
  /** Follows the place's name: "is closed now, and opens Tuesday 10:00". */
  says: string;
  /** A sentence that says why the answer may not hold: "Hours may differ on this public holiday." */
  uncertain?: string;
  /** `tag` is a key of the place's tags: `opening_hours`, or the one that marks it as closed for good. */
  basis: { tag: string } | { listing: Listing };
  /** The text of a computed source. It has every figure of `says`, and the local time and zone. */
  computed: string;
}

const CLOSURE_KEY = /^(?:disused|abandoned|demolished|razed|removed|was)(?::|$)/;
const ALL_HOURS: When = { spans: [], ask: "hours", namesTime: false };

async function zoneOf({ zone, lat, lng }: Place): Promise<string> {
  return zone ?? (await import("@photostructure/tz-lookup")).default(lat, lng);
}

/** The map's hours if they can be read, else those of the most recently checked listing. */
async function readHours(
  place: Place,
): Promise<{ schedule: Schedule; basis: HoursAnswer["basis"] } | undefined> {
  const tag = place.tags.opening_hours;
  const listings = sortedBy(place.listings ?? [], ({ edited }) => -(Date.parse(edited ?? "") || 0));
  const stated = [
    { value: tag, basis: { tag: "opening_hours" } },
    ...listings.map((listing) => ({
      value: listing.hours && listingHours(listing.hours),
      basis: { listing },
    })),
  ];
  for (const { value, basis } of stated) {
    if (!value) continue;
    const syntax = await loadSyntax();
    const rules = rulesOf(value, syntax);
    if (rules)
      return { schedule: new Schedule(rules, { ...place, zone: await zoneOf(place) }, syntax), basis };
  }
  return undefined;
}

function evaluate(
  schedule: Schedule,
  when: When,
  now: Date,
): { local: number; moments: Moment[]; state: OpenState } {
  const local = wallMinutes(new Date(now.getTime() + (when.delay ?? 0) * 60_000), schedule.site.zone);
  const moments = momentsOf(when, local);
  const states = moments.map((moment) => stateDuring(schedule, moment, isHabitual(when)));
  const state = states.includes("open") ? "open" : states.includes("unknown") ? "unknown" : "closed";
  return { local, moments, state };
}

/** Whether a place is open at the time asked about. Of several days, one is enough. */
export async function openAt(place: Place, when: When, now: Date): Promise<OpenState> {
  if (place.closed) return "closed";
  const hours = await readHours(place);
  return hours ? evaluate(hours.schedule, when, now).state : "unknown";
}

function holidayDoubt(schedule: Schedule, day: number, state: OpenState): string | undefined {
  const holidayRules = schedule.rules.filter(({ selector }) => selector.includes("PH"));
  const holiday = schedule.holiday(day);
  if (holidayRules.length === 0) {
    const neverCloses = schedule.on(day)?.some(({ from, to }) => to - from >= DAY);
    const planned = JSON.stringify(schedule.on(day)) !== JSON.stringify(schedule.on(day, true));
    return holiday === "yes" && state !== "closed" && !neverCloses && !planned
      ? "Hours may differ on this public holiday."
      : undefined;
  }
  if (state === "closed" && holidayRules.every((rule) => rule.state === "closed")) return undefined;
  if (holiday === "unknown") return "Hours differ on public holidays, whose dates are not known here.";
  return holiday === "regional"
    ? "Hours differ on public holidays, and this is one in some regions."
    : undefined;
}

function doubtOf(schedule: Schedule, when: When, moments: Moment[], state: OpenState): string | undefined {
  const periods = moments.flatMap(({ day }) => schedule.on(day, isHabitual(when)) ?? []);
  const remark = schedule.rules.find(
    ({ selector, times, comment }) => comment && !selector && times.length === 0,
  );
  const comment = periods.find((period) => period.comment)?.comment ?? remark?.comment;
  if (comment) return `The hours come with the note “${comment}”.`;
  if (schedule.rules.some(({ selector }) => selector.includes("SH")))
    return "Hours differ in school holidays.";
  if (isHabitual(when) || (when.ask === "hours" && !when.days)) {
    return schedule.seasonal && when.days?.kind !== "month" ? "Hours change during the year." : undefined;
  }
  return moments.map(({ day }) => holidayDoubt(schedule, day, state)).find(Boolean);
}

/** Answers a question about one place's hours; with no `when`, gives its week. Undefined if none can be read. */
export async function describeHours(
  place: Place,
  when: When | undefined,
  now: Date,
): Promise<HoursAnswer | undefined> {
  if (place.closed) {
    const computed = "Mapped as disused, abandoned or demolished, so any listed hours no longer apply";
    const tag = Object.keys(place.tags).find((key) => CLOSURE_KEY.test(key)) ?? "name";
    return { state: "closed", says: "is permanently closed", basis: { tag }, computed };
  }
  const hours = await readHours(place);
  if (!hours) return undefined;
  const { schedule, basis } = hours;
  const asked = when ?? ALL_HOURS;
  const { local, moments, state } = evaluate(schedule, asked, now);
  const says = new Wording(schedule, asked, local).say(moments, state) ?? "has no hours listed for that time";
  const dayless =
    "listing" in basis &&
    schedule.rules.every(({ selector, times }) => !selector && times[0] !== "00:00-24:00");
  const uncertain =
    doubtOf(schedule, asked, moments, state) ??
    (dayless ? "The guide does not say on which days." : undefined);
  const clock = wallMinutes(now, schedule.site.zone);
  const today = dayAt(clock);
  const time = `${weekdayName(today)} ${dateName(today)} ${calendarOf(today).year}, ${clockTime(clock)} (${schedule.site.zone})`;
  return { state, says, ...(uncertain && { uncertain }), basis, computed: `As of ${time}, it ${says}` };
}
