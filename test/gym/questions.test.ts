import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { minBy } from "../../src/base/collections.ts";
import { distance } from "../../src/geo/point.ts";
import { readBank } from "../../src/gym/bank.ts";
import type { Row } from "../../src/gym/questions/draft.ts";
import { instantAt, timetableOf } from "../../src/gym/questions/map/clock.ts";
import { SAMPLE_PACK } from "../../src/node/paths.ts";
import type { Place } from "../../src/pack/records.ts";
import { godwit, jsonLines } from "./fixtures.ts";
import { BRANCHES, HOTEL, PEAK, PHARMACIES, TOWER, WIFI_CAFE, withMarketTown } from "./market-town.ts";

const { file, packs, bank } = withMarketTown();
const anchorOf = ({ anchor }: Row) => ({ lat: anchor?.[0] ?? 0, lng: anchor?.[1] ?? 0 });

/** The rows of a category whose question matches, of which there must be some. */
async function rowsOn(category: string, pattern = /./, count = 30, pack = packs.town) {
  const rows = (await bank([category], { count }, pack)).rows.filter(({ question }) =>
    pattern.test(question),
  );
  expect(rows.length).toBeGreaterThan(0);
  return rows;
}

describe("gold", () => {
  test("the nearest is the nearest to the asker", async () => {
    const rows = (await rowsOn("nearest", /pharmacy|chemist/i)).filter(({ anchor }) => anchor);
    expect(rows.length).toBeGreaterThan(1);
    for (const row of rows)
      expect(row.gold_refs[0]).toBe(minBy(PHARMACIES, (place) => distance(place, anchorOf(row)))?.ref);
  });

  test("a wish is met only by the place that is tagged so", async () => {
    for (const row of await rowsOn("constraints")) {
      expect(row.question).toMatch(/wifi/);
      expect(row.gold_refs).toEqual([WIFI_CAFE.ref]);
    }
  });

  test("a partial match names a wish that nothing in reach meets", async () => {
    for (const { partial, question } of await rowsOn("partial")) {
      expect(partial?.constraint).toMatch(/wifi|wheelchair access|outdoor seating|takeaway/);
      expect(question).not.toMatch(/veg/);
    }
  });

  test("open now goes by the town's clock, and a closing time by the tag", async () => {
    for (const { now, gold_refs } of await rowsOn("hours", /open now|right now|still open/)) {
      expect(now).toMatch(/T(?:13|18|19|20|21|22):\d0:00\+02:00$/);
      expect(gold_refs).toEqual([PHARMACIES[1]?.ref]);
    }
    for (const { question, answer_contains } of await rowsOn("hours", /ottokar/i))
      expect(answer_contains).toEqual(
        /clos/i.test(question) ? ["12:00", "12 pm", "12pm"] : ["08:00", "8 am", "8am"],
      );
  });

  test("a journey is as long as the street between its ends", async () => {
    for (const row of [...(await rowsOn("route", /here/)), ...(await rowsOn("hike", /here/))]) {
      const [lat = 0, lng = 0] = Object.values(row.gold_coords)[0] ?? [];
      expect(Math.abs((row.expected_meters ?? 0) - distance(anchorOf(row), { lat, lng }))).toBeLessThan(25);
    }
    expect((await rowsOn("hike")).every(({ gold_refs }) => gold_refs[0] === PEAK.ref)).toBe(true);
  });

  test("facts come from tags, fields and prose, and a fact that is there is never unknown", async () => {
    const facts = (await rowsOn("attribute")).flatMap(({ answer_contains }) => answer_contains);
    expect(facts).toEqual(expect.arrayContaining(["1612", "15:00", "4", "5 0142"]));
    const onHotel = await rowsOn("unknown", /kranich/i, 60);
    expect(onHotel.every(({ expect, gold_refs }) => expect === "unknown" && gold_refs[0] === HOTEL.ref)).toBe(
      true,
    );
    expect(onHotel.filter(({ question }) => /check/i.test(question))).toEqual([]);
  });

  test("a shared name is asked for only with its street", async () => {
    expect((await rowsOn("name")).filter(({ question }) => /frischko/i.test(question))).toEqual([]);
    for (const { question, gold_refs } of await rowsOn("namesake", /frischko/i))
      expect(gold_refs).toEqual([BRANCHES[Number(/bergstraße/i.test(question))]?.ref]);
  });

  test("a place named after a country, or mapped twice, is not asked for by name", async () => {
    const names = (await rowsOn("name")).flatMap(({ expected_places }) => expected_places);
    expect(names.filter((name) => /Mongolia|Pelikan/.test(name))).toEqual([]);
  });

  test("a description uses a detail that no other place has, and no name", async () => {
    for (const { question, gold_refs } of await rowsOn("description")) {
      expect(question).toMatch(/gilded dome/);
      expect(question).not.toMatch(/wenzel/i);
      expect(gold_refs[0]).toBe(TOWER.ref);
    }
  });

  test("a follow-up names no place, and an absent place has no gold", async () => {
    for (const { history, question, expected_places } of await rowsOn("follow-up")) {
      expect(history).toHaveLength(1);
      expect(expected_places.filter((name) => question.includes(name))).toEqual([]);
    }
    for (const row of await rowsOn("absent")) expect(row).toMatchObject({ expect: "absent", gold_refs: [] });
  });

  test("hours that could be read in two ways give no gold, and a clock has its zone's offset", () => {
    const place = (opening_hours: string) =>
      ({ tags: { opening_hours }, zone: "America/St_Johns" }) as unknown as Place;
    expect(timetableOf(place("Mo-Fr 09:00-17:00; PH off"))).toBeUndefined();
    expect([60, 180].map((time) => timetableOf(place("Su 20:00-02:00"))?.(time))).toEqual([true, false]);
    expect(instantAt(place(""), 25 * 60)).toBe("2026-06-16T01:00:00-02:30");
  });
});

describe("a bank", () => {
  const ALL = ["name", "attribute", "unknown", "absent", "follow-up", "nearest"];

  test("is the same for a seed, and another for another", async () => {
    const [first, again, other] = [await bank(ALL), await bank(ALL), await bank(ALL, { seed: 2 })];
    expect(again.rows).toEqual(first.rows);
    expect(other.rows).not.toEqual(first.rows);
  });

  test("ends when the questions run out, and repeats none", async () => {
    const { rows, dropped } = await bank(["name"], { count: 500 });
    expect(new Set(rows.map(({ gold_refs }) => gold_refs[0])).size).toBe(rows.length);
    expect(rows.length).toBeLessThan(10);
    expect(dropped.get("duplicate")).toBeGreaterThan(0);
  });

  test("leaves out the questions of a held-out bank", async () => {
    const { rows } = await bank(ALL);
    const later = await bank(ALL, { heldOut: [file("kept.jsonl", jsonLines(...rows))] });
    expect(later.rows.filter(({ id }) => rows.some((row) => row.id === id))).toEqual([]);
    expect(later.dropped.get("held out")).toBeGreaterThan(0);
  });

  test("comes from a guide alone, with whole towns held out", async () => {
    const of = async (split: "train" | "test") =>
      (await bank(ALL, { split, testAreas: ["moordorf"], count: 10 }, packs.guide)).rows;
    const [train, tested] = [await of("train"), await of("test")];
    expect(train.every(({ question, history }) => /erlenau/i.test(`${history} ${question}`))).toBe(true);
    expect(tested.every(({ question, history }) => /moordorf/i.test(`${history} ${question}`))).toBe(true);
    expect(new Set(train.map(({ expect }) => expect))).toEqual(new Set(["place", "unknown", "absent"]));
    await expect(bank(ALL, { testAreas: ["Atlantis"] })).rejects.toThrow('is called "Atlantis"');
  });

  test("keeps every place in one split, whatever the seed", async () => {
    const of = async (split: "train" | "test", seed: number) =>
      (await bank(ALL, { split, seed, testAreas: [], count: 40 }, SAMPLE_PACK)).rows;
    const [train, tested] = [await of("train", 1), await of("test", 2)];
    expect([train.length, tested.length]).toEqual([40, 40]);
    const trained = new Set(train.flatMap(({ gold_refs, area }) => [...gold_refs, area]));
    expect(
      tested.flatMap(({ gold_refs, area }) => [...gold_refs, area]).filter((key) => trained.has(key)),
    ).toEqual([]);
  });
});

test("the command writes 200 rows that eval reads, and names the cause of a mistake", async () => {
  const { stdout, status } = await godwit("questions", "--pack", SAMPLE_PACK);
  const rows = await readBank(file("bank.jsonl", stdout));
  expect([status, rows.length]).toEqual([0, 200]);
  expect(rows.some(({ unmet }) => unmet)).toBe(true);

  const output = file("none.jsonl");
  const empty = await godwit("questions", "--pack", packs.guide, "--category", "route", "-o", output);
  expect(empty).toMatchObject({ status: 1, stderr: expect.stringContaining("No fair question") });
  expect(existsSync(output)).toBe(false);
  const weighed = ["--category", "absent=3", "--category", "name=1", "-n", "8", "-o", output];
  await godwit("questions", "--pack", packs.town, ...weighed);
  expect(readFileSync(output, "utf8").match(/"category":"absent"/g)).toHaveLength(6);
}, 180_000);
