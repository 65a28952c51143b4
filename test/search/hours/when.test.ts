import fc from "fast-check";
import { expect, test } from "vitest";
import { findWhen } from "../../../src/search/hours/when.ts";

// Words in brackets are the ones to be explained.
test.each<[string, string, boolean]>([
  ["any pharmacy [open] [now]", "state", true],
  ["is Heron [still open]?", "state", true],
  ["bars [open] [late]", "state", true],
  ["[24 hour] pharmacy", "state", true],
  ["cafe [open] [at 7:15] [tomorrow] [morning] near Mill Lane 4", "state", true],
  ["is İncir [closed] [on 25 December]", "state", true],
  ["where can I get noodles [after 10pm]", "state", true],
  ["and [on Sunday]?", "state", true],
  ["We arrive on Tuesday. Is the castle [open] [on thrusday]?", "state", true],
  ["the bar that [stays open] for the last guest", "state", false],
  ["[what time] do they [shut] [today]", "closes", true],
  ["[how late] is St. Anne's [open] [on fridays]", "closes", true],
  ["Heron [saturday] [closing time]", "closes", true],
  ["it's shut for lunch, [when] does it [reopen]", "opens", false],
  ["Heron [opening hours]", "hours", false],
  ["heron bakery [hours]", "hours", false],
  ["[which days] is it [closed]", "hours", false],
])("reads %s", (marked, ask, namesTime) => {
  const question = marked.replace(/[[\]]/g, "");
  const when = findWhen(question);
  expect(when).toMatchObject({ ask, namesTime });
  expect(when?.spans.map(({ start, end }) => `[${question.slice(start, end)}]`)).toEqual(
    marked.match(/\[.*?\]/g),
  );
});

test.each([
  "when was it built",
  "when did it open",
  "what year did the station close",
  "an open-air museum",
  "pub with an open fire",
  "cafe close to the station",
  "when we land, what is close by",
  "closest bank",
  "we arrive on Tuesday",
  "how many hours does the tour take",
  "24 hours in Lisbon",
  "price of a 24 hour ticket",
  "which fort fires a cannon at noon",
  "is there anything for a Saturday afternoon",
  "",
])("%j is not about hours", (question) => {
  expect(findWhen(question)).toBeUndefined();
});

test("any mix of time words gives spans inside the question and times in order", () => {
  const words =
    "open when at 7 9.30 25 12am midnight tonight until after between and friday may late 24/7 İ ?".split(
      " ",
    );
  const property = fc.property(fc.array(fc.constantFrom(...words), { maxLength: 8 }), (chosen) => {
    const question = `open ${chosen.join(" ")}`;
    const { spans = [], times } = findWhen(question) ?? {};
    for (const { start, end } of spans) expect(start < end && end <= question.length).toBe(true);
    if (times) expect(times.from).toBeLessThan(times.to);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
