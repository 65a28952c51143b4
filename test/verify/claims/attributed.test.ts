import { expect, test } from "vitest";
import { checkAttributed, type EvidenceItem } from "../../../src/verify/claims/check.ts";
import { lexicon } from "./lexicon.ts";

const HERON = { ref: "N1", names: ["Heron Café"] };
const OTTER = { ref: "N2", names: ["Otter Bar"] };
const PEAK = { ref: "N3", names: ["Pic 2000"] };

const EVIDENCE: EvidenceItem[] = [
  {
    text: "N1 | Heron Café | cafe | Alder | 412m | (47.37402, 8.5459)\nN2 | Otter Bar | bar | Alder | 950m | (47.1, 8.1)\nN3 | Pic 2000 | peak | — | 3016m | (47.2, 8.2)",
    about: [HERON, OTTER, PEAK],
  },
  {
    text: JSON.stringify({
      N1: { name: "Heron Café", opening_hours: "Tu-Su 07:00-15:00", wheelchair: "yes" },
      N2: { name: "Otter Bar", phone: "+41 44 123 45 67", opening_hours: "Mo-Su 18:00-02:00" },
    }),
    about: [HERON, OTTER],
  },
  {
    handle: "w1",
    text: "Slow Miles\nHeron Café bakes cardamom buns. They sell out early.\nOtter Bar pours a beer for €6.",
  },
  { handle: "w2", text: "Cheap Trails\nA bun at Heron Café costs €4." },
  { handle: "o1", text: "name=Heron Café; opening_hours=Tu-Su 07:00-15:00", about: [HERON] },
  { handle: "o2", text: "name=Otter Bar; amenity=bar", about: [OTTER] },
  { handle: "o3", text: "name=Heron Café; amenity=cafe", about: [HERON] },
  { handle: "c1", text: "As of Tuesday 2 June 2026, 09:30, it is open now, until 15:00" },
  { handle: "c2", text: "410 m north-east of you in a straight line" },
];

function faults(text: string, question = "where can I get a bun?", subjects = ["N1"], evidence = EVIDENCE) {
  const found = checkAttributed(text, evidence, { question, subjects, lexicon });
  for (const fault of found)
    expect(text.slice(fault.start, fault.start + fault.text.length)).toBe(fault.text);
  return found.map((fault) => `${fault.text}: ${fault.reason}`);
}

test.each([
  "Heron Café is open Tuesday to Sunday, 7 am to 3 pm. It is wheelchair accessible.",
  "Heron Café, 410 m north-east of you, is open now, until 15:00 ([OpenStreetMap](o1)).",
  "[Cheap Trails](w2) says a bun at Heron Café is 4 euros, and [Slow Miles](w1) says a beer at Otter Bar is €6.",
  "A bun at Heron Café is €4 ([Cheap Trails](w2)) and a beer at Otter Bar is €6 ([Slow Miles](w1)).",
  "Heron Café opens at 7 am, and [Slow Miles](w1) says “Heron Café bakes cardamom buns. They sell out early.”",
  "Heron Café, near Otter Bar, closes at 3 pm.",
  "Otter Bar is in Alder. Its number is +41 44 123 45 67.",
  "Pic 2000 is about 3 km away.",
])("passes: %s", (text) => expect(faults(text)).toEqual([]));

test("an invented fee fails", () => {
  expect(faults("Heron Café charges €5.")).toEqual(["€5: absent"]);
});

test("one café's hours given for three fail", () => {
  expect(faults("Heron Café, Otter Bar and Pic 2000 are open 07:00–15:00.")).toEqual([
    "07:00–15:00: another-place",
  ]);
  expect(faults("Try Heron Café or Otter Bar. Both open at 7 am.")).toEqual(["7 am: another-place"]);
});

test("a price credited to the wrong page fails", () => {
  expect(faults("[Slow Miles](w1) says a bun costs €4.")).toEqual(["€4: another-page"]);
  expect(faults("A bun is €4 ([A](w1)) and a beer at Otter Bar is €6 ([B](w2)).")).toEqual([
    "€4: another-page",
    "€6: another-page",
  ]);
});

test("another place's price on the cited page fails", () => {
  expect(faults("A bun at Heron Café is €6 ([Slow Miles](w1)).")).toEqual(["€6: another-place"]);
});

test("a row's distance is not an altitude, nor another row's distance", () => {
  expect(faults("Pic 2000 is 3016 m high.")).toEqual(["3016 m: absent"]);
  expect(faults("Heron Café is 950 m away.")).toEqual(["950 m: another-place"]);
  expect(faults("Heron Café is 410 m south of you.", "", ["N1"], EVIDENCE.slice(4))).toEqual([
    "410 m: absent",
  ]);
});

test("another place's phone number fails, whether the place is named or pinned", () => {
  expect(faults("Call Heron Café on +41 44 123 45 67.")).toEqual(["+41 44 123 45 67: another-place"]);
  expect(faults("Call +41 44 123 45 67.")).toEqual(["+41 44 123 45 67: another-place"]);
  expect(faults("Call +41 44 123 45 67.", "phone?", ["N2"])).toEqual([]);
});

test("computed hours must cite the page that has the hours", () => {
  expect(faults("It closes at 15:00 ([OpenStreetMap](o3)).")).toEqual(["15:00: another-page"]);
});

test("a citation of no page, or of another place's, fails", () => {
  expect(faults("Try Heron Café ([guide](w9)).")).toEqual(["guide: absent"]);
  expect(faults("Try Heron Café ([map](o2)).")).toEqual(["map: another-place"]);
});

test("parts of one page may be cited by either handle", () => {
  const parts = ["Buns are €4.", "Tea is €2."].map((text, index) => ({
    text,
    handle: `w${index + 1}`,
    url: "https://alder.example",
  }));
  expect(faults("Buns are €4 and tea €2 ([guide](w1)).", "", [], parts)).toEqual([]);
});

test("the question may be repeated but supports nothing", () => {
  expect(faults("It has a pool.", "does it have a pool?")).toEqual(["pool: absent"]);
  expect(faults("It has a planetarium.", "does it have a planetarium?")).toEqual(["planetarium: absent"]);
  expect(faults("It costs €9.", "is it €9?")).toEqual(["€9: absent"]);
  expect(faults("It was designed by Gaudí.", "is it by Gaudí?")).toEqual(["Gaudí: absent"]);
  expect(faults("The data does not say whether it has a pool or costs €9.", "a pool for €9?")).toEqual([]);
  expect(faults("I found no bakery within 300 m of Birchwood.", "bakery within 300 m of Birchwood")).toEqual(
    [],
  );
});

test("offsets survive escapes and labels, and a label cannot hide a price", () => {
  expect(faults("\\[Note\\] [Slow Miles](w1) says [buns cost €9](w2).")).toEqual(["€9: absent"]);
});
