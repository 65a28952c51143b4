import { existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import type { Answer, AskOptions, Source } from "../../src/answer/answer.ts";
import { evaluate, type OpenSystem } from "../../src/gym/evaluate.ts";
import { quoteChecker } from "../../src/gym/quotes.ts";
import { summaryText } from "../../src/gym/report.ts";
import { writePack } from "../../src/import/pack/writer.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { Library } from "../../src/pack/library.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
const PAGE = "https://en.wikivoyage.org/wiki/Alder";
const OSM = "https://www.openstreetmap.org";
const FORT = { ref: "W1", name: "Fort", lat: 1, lng: 1 };
const source = (url: string | null, quote: string, handle = "w1"): Source => ({
  handle,
  title: "Alder",
  url,
  quote,
});

beforeAll(async () => {
  for (const name of ["alder", "birch"]) {
    await writePack(file(`${name}.godwit`), async (writer) => {
      const listing = {
        page: PAGE,
        section: [],
        type: "see",
        name: "Fort",
        text: "Built in 1850. Fine views.",
        price: "€5",
      };
      const tags = { opening_hours: "Mo 10:00-12:00; Tu off", height: "75" };
      await writer.addShelf("places", [
        { ...FORT, kinds: [], fame: 0, tags, listings: [listing] },
        { ...FORT, ref: "N-5", name: "Old Mill", kinds: [], fame: 0, tags: { fee: "no" } },
        { lat: 1, lng: 1, ref: "N-6", kinds: [], fame: 0, tags: { amenity: "bench" } },
      ]);
      await writer.addShelf("passages", [
        { lat: 1, lng: 1, page: PAGE, section: [], text: "Tap water is safe." },
      ]);
      await writer.addShelf("addresses", [
        { lat: 1, lng: 1, street: "Mill Lane", numbers: [["4", "N4", 1, 1]] },
      ]);
      return { name, built: "2026-01-01T00:00:00Z", sources: [] };
    });
  }
});

test.each<[Source, boolean]>([
  [source(`${PAGE}#See`, "Built in 1850."), true],
  [source(PAGE, "€5"), true],
  [source(PAGE, "Tap water … safe."), true],
  [source(PAGE, "Built in 1851."), false],
  [source(PAGE, ""), false],
  [source(`${PAGE}ney`, "Built in 1850."), false],
  [source(`${OSM}/way/1`, "name=Fort; opening_hours=Mo 10:00-12:00; Tu off; height=75"), true],
  [source(`${OSM}/way/1`, "opening_hours=Mo 10:00-12:00"), false],
  [source(`${OSM}/way/1`, "height=7"), false],
  [source(`${OSM}/node/1`, "height=75"), false],
  [source(`${OSM}/node/4`, "addr:street=Mill Lane; addr:housenumber=4"), true],
  [source(null, "410 m north", "c1"), true],
  [source(null, "Built in 1851."), false],
  [source(null, "name=Old Mill; fee=no", "o1"), true],
  [source(null, "name=Old Mill; fee=yes", "o1"), false],
  [source(null, "name=Fort; height=75", "o1"), false],
  [{ ...source(null, "amenity=bench", "o1"), title: "node -6 – OpenStreetMap" }, true],
])("the quote in %j is %s", (quoted, expected) => {
  const library = new Library([openPackFile(file("alder.godwit"))]);
  expect(quoteChecker(library)(quoted)).toBe(expected);
  library.close();
});

const right = {
  status: "answered",
  text: "[Built in 1850](w1).",
  pins: [FORT],
  considered: [FORT],
  sources: [source(PAGE, "Built in 1850.")],
  ms: 1,
} satisfies Answer;
const SCRIPT: Record<string, Answer> = {
  right,
  misquoted: { ...right, sources: [source(PAGE, "Razed in 1850.")] },
  "second <b>": { ...right, pins: [], considered: [{ ...FORT, ref: "N2", name: "Mill" }, FORT] },
  absent: { ...right, status: "absent", text: "No such place.", pins: [], sources: [] },
};
const gold = { category: "name", gold_refs: ["W1"] };
const BANK = [
  {
    ...gold,
    id: "a",
    region: "alder",
    question: "right",
    anchor: [1, 2],
    now: "2026-06-01T12:00:00Z",
    history: ["earlier"],
  },
  { ...gold, id: "b", region: "birch", question: "misquoted" },
  { ...gold, id: "c", region: "alder", question: "second <b>" },
  { ...gold, id: "d", region: "birch", question: "crash" },
  { id: "e", region: "alder", question: "absent", category: "absent", expect: "absent" },
];

function scripted() {
  const events: string[] = [];
  const asked: [string, AskOptions][] = [];
  const open: OpenSystem = async ({ packs }) => {
    events.push(...packs);
    const ask = async (question: string, options: AskOptions) => {
      asked.push([question, options]);
      return SCRIPT[question] ?? Promise.reject(new Error("It broke."));
    };
    return { ask, close: () => events.push("close") };
  };
  const bank = file("bank.jsonl", BANK.map((row) => JSON.stringify(row)).join("\n"));
  return { open, events, asked, settings: { bank, packDir: file("") } };
}

test("a bank is asked region by region, scored and written in its own order", async () => {
  const { open, events, asked, settings } = scripted();
  const summary = await evaluate({ ...settings, output: file("run"), quick: true }, open);
  expect(events).toEqual([file("alder.godwit"), "close", file("birch.godwit"), "close"]);
  expect(asked[0]).toEqual([
    "right",
    { at: { lat: 1, lng: 2 }, now: new Date("2026-06-01T12:00Z"), history: ["earlier"], quick: true },
  ]);
  expect(summary.overall).toMatchObject({
    failed: 1,
    right: { count: 3, of: 5, interval: [0.2307, 0.8824] },
    firstPin: { count: 2, of: 4 },
    reach: { count: 3, of: 4 },
    grounded: { count: 3, of: 5 },
    trust: { count: 2, of: 3 },
    confident: { count: 3, of: 4 },
    unknownAndAbsent: { count: 1, of: 1 },
  });
  expect(summary.categories.absent?.firstPin.share).toBeNull();
  expect(summaryText(summary)).toMatch(/right +\.60 \(\.23–\.88\) +3 of 5/);

  const written = (name: string) => readFileSync(file(`run/${name}`), "utf8");
  const rows = (name: string) =>
    written(name)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  expect(rows("verdicts.jsonl").map(({ id, correct }) => `${id} ${correct}`)).toEqual([
    "a true",
    "b true",
    "c false",
    "d false",
    "e true",
  ]);
  expect(rows("rollouts.jsonl")[0]).toMatchObject({
    protocol: "ok",
    final: right.text,
    answer: right,
    handles: { w1: { url: PAGE } },
  });
  expect(rows("rollouts.jsonl")[3]).toMatchObject({ protocol: "no_answer", error: "It broke." });
  expect(JSON.parse(written("summary.json"))).toEqual(summary);
  expect(JSON.parse(written("run.json")).packs).toMatchObject([{ name: "alder" }, { name: "birch" }]);
  for (const part of ["# Misses: 3 of 5", "second \\<b\\>", "Gold's rank: 2", "Razed in 1850", "It broke."]) {
    expect(written("misses.md")).toContain(part);
  }
});

test("one region can be run alone", async () => {
  const { open, asked, settings } = scripted();
  await evaluate({ ...settings, output: file("birch"), region: "birch" }, open);
  expect(asked.map(([question]) => question)).toEqual(["misquoted", "crash"]);
});

test("a wrong region, pack or folder stops the run before any question", async () => {
  const { open, events, settings } = scripted();
  const run = (more: object) => evaluate({ ...settings, output: file("never"), ...more }, open);
  await expect(run({ region: "cedar" })).rejects.toThrow("its regions are alder, birch");
  await expect(run({ packs: [file("world.godwit")] })).rejects.toThrow("There is no pack");
  await expect(run({ output: settings.bank })).rejects.toThrow("is a file");
  expect([events, existsSync(file("never"))]).toEqual([[], false]);
});
