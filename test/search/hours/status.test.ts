import fc from "fast-check";
import OpeningHours from "opening_hours";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { Place } from "../../../src/pack/records.ts";
import { describeHours, openAt } from "../../../src/search/hours/status.ts";
import { findWhen, type When } from "../../../src/search/hours/when.ts";
import { unsupportedFigures } from "../../../src/text/figures.ts";

const WEDNESDAY = "2026-06-10T13:30+02:00";
const SHOP = "Tu-Fr 09:00-13:00,15:00-20:00; Sa 10:00-14:00; PH off";
const BAR = "We-Su 18:00-03:00";

function place(hours: string | undefined, more: Partial<Place> = {}): Place {
  const tags: Place["tags"] = hours ? { opening_hours: hours } : {};
  return {
    ref: "N1",
    kinds: [],
    fame: 0,
    lat: 48.14,
    lng: 11.58,
    zone: "Europe/Berlin",
    country: "DE",
    tags,
    ...more,
  };
}
const ask = (where: Place, question: string, now = WEDNESDAY) =>
  describeHours(where, findWhen(question), new Date(now));
const state = (where: Place, question: string, now = WEDNESDAY) =>
  openAt(where, findWhen(question) as When, new Date(now));

afterEach(() => vi.unstubAllEnvs());

test.each([
  [SHOP, "open now", "closed", "is closed now, and opens at 15:00"],
  [SHOP, "when does it reopen", "closed", "opens at 15:00, until 20:00, and is closed now"],
  [SHOP, "at 7 this evening", "open", "will be open at 19:00, until 20:00"],
  [SHOP, "open in 2 hours", "open", "will be open at 15:30, until 20:00"],
  [SHOP, "open on Sunday", "closed", "is closed on Sunday, and opens Tuesday 09:00"],
  [SHOP, "open on mondays", "closed", "is closed on Mondays, and open Tuesday to Saturday"],
  [SHOP, "how late is it open on saturdays", "open", "is open on Saturdays 10:00–14:00"],
  [SHOP, "on 25 December", "closed", "is closed on Friday 25 December, and opens 29 December 09:00"],
  [SHOP, "what time do they shut today", "open", "closes at 20:00 today (open 09:00–13:00 and 15:00–20:00)"],
  [SHOP, "open at the weekend", "open", "is open Saturday 10:00–14:00, and closed Sunday"],
  [BAR, "2:30am tonight", "open", "will be open at 02:30, until 03:00"],
  [BAR, "open after 10pm", "open", "is open today (Wednesday) 18:00–03:00"],
  [BAR, "open until 2", "open", "will be open until 03:00"],
  [BAR, "open on Monday", "closed", "is closed on Monday, and opens Wednesday 18:00"],
  [BAR, "open 24 hours?", "closed", "is not open 24 hours: it is open Wednesday to Sunday 18:00–03:00"],
  ["24/7", "when does it close", "open", "is open now, 24 hours a day"],
  [
    "Mo-Fr 08:00-18:00; Sa 09:00-13:00",
    "opening hours",
    "open",
    "is open Monday to Friday 08:00–18:00, and Saturday 09:00–13:00",
  ],
  ["Mo-Fr 8-12, 13-18, Sa 9am-1pm; PH closed", "open now", "open", "is open now, until 18:00"],
  ["Mo-Su 08:00-20:00; We 13:00-14:00 off", "open now", "closed", "is closed now, and opens at 14:00"],
  ["Oct-Mar 10:00-16:00", "open now", "closed", "is closed now, and opens 1 October 10:00"],
  ["Nov-Mar off", "open now", "unknown", "has no hours listed for that time"],
  ["Nov-Mar off", "open in January", "closed", "is closed in January"],
  ["Mo-Fr", "open now", "unknown", "may be open now, but its times are not listed"],
  ["11:00+", "open at 11pm", "unknown", "may be open at 23:00, from 11:00 with no set closing time"],
  ['Mo-Fr 10:00-16:00 "by appointment"', "open now", "unknown", "may be open now, until 16:00"],
])("%s, asked %j", async (hours, question, expected, says) => {
  const answer = await ask(place(hours), question);
  expect(answer).toMatchObject({ state: expected, says, basis: { tag: "opening_hours" } });
  expect(await state(place(hours), question)).toBe(expected);
  expect(answer?.computed).toContain("Wednesday 10 June 2026, 13:30 (Europe/Berlin)");
  expect(unsupportedFigures(says, [answer?.computed ?? ""])).toEqual([]);
});

test("a night runs past midnight, whatever the next day's rule", async () => {
  const bar = place("Fr 18:00-03:00; Sa 10:00-14:00");
  const now = "2026-06-13T01:00+02:00";
  expect((await ask(bar, "still open?", now))?.says).toBe("is open now, until 03:00");
  expect((await ask(bar, "when does it close tonight", now))?.says).toBe("closes at 03:00, and is open now");
  expect(await state(bar, "open at 2:30 tonight", now)).toBe("open");
});

test("hours that are missing or cannot be read are unknown", async () => {
  for (const hours of [undefined, "whenever we like", "9-5"]) {
    expect(await state(place(hours), "open now")).toBe("unknown");
    expect(await ask(place(hours), "open now")).toBeUndefined();
  }
});

test("a place that has closed for good is closed whatever its hours", async () => {
  expect(await state(place("24/7", { closed: true }), "open now")).toBe("closed");
  expect((await ask(place("24/7", { closed: true }), "hours"))?.says).toBe("is permanently closed");
});

test("a listing's hours stand in for the map's", async () => {
  const listing = { page: "p", section: [], text: "", type: "see", name: "Fort", hours: "Tu-Sa 10AM-4:30PM" };
  const answer = await ask(place(undefined, { listings: [listing] }), "open now");
  expect(answer).toMatchObject({ says: "is open now, until 16:30", basis: { listing } });
});

test("a week too varied to list starts from today and stays short", async () => {
  const hours = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"].map(
    (day, index) => `${day} 0${index + 1}:00-12:00,14:00-18:00`,
  );
  const says = (await ask(place(hours.join("; ")), "opening hours"))?.says;
  expect(says).toMatch(/^is open Wed 03:00–12:00 .*; other days differ$/);
  expect(says?.length).toBeLessThanOrEqual(130);
});

describe("holidays", () => {
  const office = "Mo-Fr 08:00-16:00; PH off";
  const easterMonday = "2026-04-06T10:00+02:00";

  test("close a place whose hours say so, in either order, but not on a usual such day", async () => {
    expect(await state(place(office), "open now", easterMonday)).toBe("closed");
    expect(await state(place("PH off; Mo-Fr 08:00-16:00"), "open now", easterMonday)).toBe("closed");
    expect(await state(place(office, { country: "GB" }), "open on 25 December")).toBe("closed");
    expect(await state(place(office), "open on Mondays", easterMonday)).toBe("open");
    expect(await state(place("Mo-Sa 09:00-18:00; Su,PH off", { country: "TH" }), "on Sunday at noon")).toBe(
      "closed",
    );
    expect((await ask(place(office), "open now"))?.uncertain).toBeUndefined();
  });

  test.each([
    [office, "TH", easterMonday, "dates are not known"],
    [office, undefined, easterMonday, "dates are not known"],
    [office, "DE", "2026-01-06T10:00+01:00", "some regions"],
    ["Mo-Fr 08:00-16:00", "DE", easterMonday, "this public holiday"],
    ["Mo-Fr 08:00-16:00; SH off", "DE", WEDNESDAY, "school holidays"],
  ])("leave %s in %s flagged, and print nothing", async (hours, country, now, reason) => {
    const print = vi.spyOn(console, "error");
    expect(await ask(place(hours, { country }), "open now", now)).toMatchObject({
      state: "open",
      uncertain: expect.stringContaining(reason),
    });
    expect(print).not.toHaveBeenCalled();
  });
});

describe.each(["Europe/Lisbon", "America/New_York", "America/Santiago", "Pacific/Auckland"])(
  "on a device in %s",
  (device) => {
    test("the place's clock decides", async () => {
      vi.stubEnv("TZ", device);
      expect(Intl.DateTimeFormat().resolvedOptions().timeZone).toBe(device);
      const tokyo = { zone: undefined, lat: 35.68, lng: 139.77, country: "JP" };
      expect(await state(place("09:00-17:00", tokyo), "open now", "2026-06-10T10:00+01:00")).toBe("closed");
      expect(
        (await ask(place("sunrise-sunset", tokyo), "open today", "2026-06-10T10:00+09:00"))?.says,
      ).toMatch(/04:2\d–18:5\d/);
      // New York has no 02:15 on this day.
      expect((await ask(place("Sa 20:00-02:30", tokyo), "open now", "2026-03-08T02:15+09:00"))?.says).toBe(
        "is open now, until 02:30",
      );
      // Berlin's clocks went forward an hour before.
      expect(await state(place("Su 04:00-05:00"), "open now", "2026-03-29T02:00Z")).toBe("open");
      expect(await state(place("Su 02:30-04:00"), "open in 2 hours", "2026-10-25T01:00+02:00")).toBe(
        "closed",
      );
    });
  },
);

test("daytime rules give the same state as the library does in its own zone", async () => {
  vi.stubEnv("TZ", "UTC");
  const times = fc
    .tuple(fc.integer({ min: 10, max: 15 }), fc.integer({ min: 16, max: 24 }))
    .map(([from, to]) => `${from}:00-${to}:00`);
  const selectors = fc.shuffledSubarray(["Mo-Fr", "Sa,Su", "Fr-Tu", "We[1]", "Jun-Aug Th", "Su,PH"], {
    minLength: 1,
  });
  const value = fc
    .tuple(selectors, fc.array(fc.oneof(times, fc.constant("off")), { minLength: 6, maxLength: 6 }))
    .map(([days, hours]) =>
      ["Mo-Su 09:00-12:00", ...days.map((each, index) => `${each} ${hours[index]}`)].join("; "),
    );
  const instant = fc.date({ min: new Date("2026-01-01"), max: new Date("2028-01-01"), noInvalidDate: true });
  const property = fc.asyncProperty(value, instant, async (hours, now) => {
    const oracle = new OpeningHours(hours, { lat: 0, lon: 0, address: { country_code: "pt", state: "" } });
    expect(await state(place(hours, { zone: "UTC", country: "PT" }), "open now", now.toISOString())).toBe(
      oracle.getStateString(now, true),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
