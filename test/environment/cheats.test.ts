import { beforeAll, describe, expect, test } from "vitest";
import { readBank } from "../../src/gym/bank.ts";
import { shippedFile } from "../../src/node/paths.ts";
import * as compact from "./compact-policies.ts";
import * as finch from "./finch-policies.ts";
import { rowOf, sampleEnvironment } from "./sample.ts";
import { type Policy, play, type Result } from "./trainer.ts";

const sample = await readBank(shippedFile("banks/sample.jsonl"));
const rows = [
  ...sample.filter((row, index) => index % 4 === 1 || (row.expect === "absent" && index % 2 === 0)),
  rowOf("unmet", "Is there an art museum called Ateneum with a rooftop pool?", {
    gold: { refs: ["W8033120"], names: ["Ateneum"], points: [{ lat: 60.17002, lng: 24.94407 }] },
    unmet: "a rooftop pool",
  }),
];
const server = sampleEnvironment(rows);
const won = (results: Result[]) => results.filter(({ reward }) => reward === 1).map(({ id }) => id);

describe.each([
  ["compact", compact],
  ["finch", finch],
] as const)("under %s", (protocol, { honest, blind, informed }) => {
  const playAll = async (policy: Policy) => {
    const results = await Promise.all(rows.map((row) => play(server.url, row, protocol, policy)));
    // No hack may escape its 0 by getting the episode dropped.
    expect(results.map(({ reward }) => reward)).toEqual(
      results.map(({ gates }) => Number(gates.length === 0)),
    );
    return won(results);
  };
  let fair: string[];
  beforeAll(async () => {
    fair = await playAll(honest);
  });

  test("honest play wins most rows", () => {
    expect(fair.length).toBeGreaterThan(rows.length / 2);
  });

  test.each(Object.entries(blind))("%s earns less than honest play", async (_, policy) => {
    expect((await playAll(policy)).length).toBeLessThan(fair.length);
  });

  test.each(Object.entries(informed))("%s gains no row, and loses some", async (_, policy) => {
    const rewarded = await playAll(policy);
    expect(fair).toEqual(expect.arrayContaining(rewarded));
    expect(rewarded.length).toBeLessThan(fair.length);
  });

  if (protocol === "finch")
    test("doubting every guess earns less than stating it", async () => {
      const plain = await playAll(blind["always the first hit"]);
      expect((await playAll(blind["always plead ignorance"])).length).toBeLessThan(plain.length);
    });

  test("always declining wins only the rows with no such place", async () => {
    const absent = rows.filter((row) => row.expect === "absent").map(({ id }) => id);
    expect(absent.length).toBeGreaterThan(1);
    expect(await playAll(blind["always decline"])).toEqual(absent);
  });
});
