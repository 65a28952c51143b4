import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dict, Float, pyFloat, pyJson, pyRound, pySlice } from "../../src/agent/finch/python.ts";
import * as results from "../../src/agent/finch/results.ts";
import { parseTurn } from "../../src/agent/finch/syntax.ts";
import { inertLine, inertText } from "../../src/agent/inert.ts";
import { ownRef, shownRef } from "../../src/agent/services/refs.ts";
import { call } from "./scripted-model.ts";

const ANCHOR = { lat: 47.3712, lng: 8.5423 };
const row = (fields) => ({ osm_type: "node", name_en: null, fame: 0, ...fields });
const HERON = row({
  osm_id: 900000001,
  name: "Reiher",
  name_en: "Heron Bakery",
  category: "bakery",
  neighbourhood: "Mill Quarter",
  street: "Mill Lane",
  locality: "Alder",
  distance_meters: 412,
  lat: 47.374021,
  lng: 8.5459,
});
const hit = (handle, page_title, page_url, context, content) => ({
  handle,
  row: { page_title, page_url, context, content },
});

describe("result text", () => {
  test("a places search", () => {
    const where = { distance_meters: 183204, lat: 46, lng: 7.0123 };
    const park = row({ osm_type: "way", osm_id: 900000002, name: "Heron Park", category: "park", ...where });
    expect(results.searchText("Heron Bakery", ANCHOR, [HERON, park]).split("\n")).toEqual([
      'SEARCH RESULTS (query: "Heron Bakery", anchor: 47.3712, 8.5423):',
      "N900000001 | Heron Bakery | bakery | Mill Quarter, Alder | 412m | (47.37402, 8.5459)",
      "W900000002 | Heron Park | park | — | 183204m | (46.0, 7.0123)",
    ]);
    expect(results.searchText("x", { lat: 47, lng: 8 }, [])).toBe(
      'SEARCH RESULTS (query: "x", anchor: 47.0, 8.0):\n(no results)',
    );
    expect(results.searchText("x", ANCHOR, [HERON], true)).toContain("| 412m | hours unknown | (47.37402");
  });

  test("the nearest places", () => {
    expect(results.nearestText(ANCHOR, [{ ...HERON, neighbourhood: "Alder", fame: 0.6 }])).toBe(
      "NEAREST PLACES (around 47.3712, 8.5423):\nN900000001 | Heron Bakery | bakery | Alder | 412m NE | fame 0.60",
    );
    expect(results.nearestText(ANCHOR, [])).toMatch(/:\n\(no places found\)$/);
  });

  test("a web search names each site once, and lists handles in numeric order", () => {
    const text = results.webText([
      hit(
        "w10",
        "Two Days in Alder - Slow Miles",
        "https://slowmiles.example/a",
        "Breakfast.",
        "Buns\n at noon.",
      ),
      hit("w2", "Alder | Best of 2024", "https://www.trails.example/b", "Cheap meals.", "Cheap meals."),
    ]);
    expect(text.split("\n")).toEqual([
      "WEB RESULTS:",
      "[w10] Two Days in Alder - Slow Miles",
      "  Breakfast.",
      "  Buns at noon.",
      "[w2] Alder | Best of 2024 — trails.example",
      "  Cheap meals.",
      "HANDLES:",
      "w2: https://www.trails.example/b",
      "w10: https://slowmiles.example/a",
    ]);
    expect(results.webText([])).toBe("(no web results)");
  });

  test("titles, summaries, passages and pages are cut in code points", () => {
    const long = hit(
      "w1",
      "🦆".repeat(150),
      "https://a.example",
      "🦆".repeat(250),
      "🦆🦆🦆🦆🦆🦆 ".repeat(400),
    );
    const [, title, summary, passage] = results.webText([long]).split("\n");
    expect(title).toBe(`[w1] ${"🦆".repeat(100)} — a.example`);
    expect(summary).toBe(`  ${"🦆".repeat(200)}`);
    expect(passage).toBe(`  ${"🦆🦆🦆🦆🦆🦆 ".repeat(371)}…`);
    expect(results.pageText("w1", "T", "🦆".repeat(13_000))).toBe(`[w1] T\n${"🦆".repeat(12_000)}`);
  });

  test("a route", () => {
    const found = { duration_seconds: 754.2, distance_meters: 1068, mode: "walk" as const };
    expect(results.routeText("r1", ANCHOR, { lat: 47.37402, lng: 8.5459 }, found)).toBe(
      '[r1] {"duration_seconds": 754.2, "distance_meters": 1068.0, "duration_formatted": "12 min", "mode": "walk", "route_id": "route_8.5423_47.3712_8.5459_47.37402_walk"}',
    );
    expect([45, 3900, 7200].map(results.durationText)).toEqual(["45 sec", "1h 5m", "2h"]);
  });

  test("numbers and JSON are Python's", () => {
    expect([47, 8.5423, 0.00005, -0].map(pyFloat)).toEqual(["47.0", "8.5423", "5e-05", "-0.0"]);
    expect([pyRound(0.125, 2), pyRound(0.375, 2), pyRound(2.675, 2)]).toEqual([0.12, 0.38, 2.67]);
    expect(pyJson(dict({ a: "Zürich", b: undefined, c: new Float(3), d: 3 }))).toBe(
      '{"a": "Zürich", "c": 3.0, "d": 3}',
    );
    expect(pySlice("a🦆b", 2)).toBe("a🦆");
  });

  test("a listing's ref is shown as a node that no OSM object has, and maps back", () => {
    const isReversible = (id: number) =>
      /^N\d{14}$/.test(shownRef(`G${id}`)) && ownRef(shownRef(`G${id}`)) === `G${id}`;
    fc.assert(fc.property(fc.integer({ min: 0, max: 2 ** 44 - 1 }), isReversible), { seed: 1 });
    expect(ownRef("N13000000000")).toBe("N13000000000");
  });
});

describe("tool calls", () => {
  const heron = { name: "search_places", arguments: { query: "Heron Bakery", lat: 47.3712 } };
  const written = call(heron.name, heron.arguments);

  test.each([
    ["Qwen's syntax", written],
    ["no closing tags", written.replace("</parameter>\n</function>\n</tool_call>", "")],
    ["no wrapper", written.replace(/<\/?tool_call>/g, "")],
    ["CRLF", written.replaceAll("\n", "\r\n")],
    ["an empty thought", `<think>\n\n</think>\n\n${written}`],
    ["a call inside a thought", `<think>${call("web_search")}</think>${written}`],
    ["Hermes's JSON", `<tool_call>${JSON.stringify(heron)}</tool_call>`],
  ])("%s", (_, text) => {
    expect(parseTurn(text)).toEqual({ prose: "", calls: [heron] });
  });

  test("several calls share a turn with prose", () => {
    const details = { name: "place_details", arguments: { refs: ["N1", "W2"] } };
    expect(parseTurn(`Looking.\n${written}\n${call(details.name, details.arguments)}`)).toEqual({
      prose: "Looking.",
      calls: [heron, details],
    });
  });

  test("any arguments survive being written and read", () => {
    const value = fc.oneof(
      fc.integer(),
      fc.stringMatching(/^[A-Z][a-zé ,'&]{0,20}[a-z]$/),
      fc.array(fc.nat()),
    );
    const values = fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), value, { noNullPrototype: true });
    const survives = (given) =>
      expect(parseTurn(call("tool", given)).calls).toEqual([{ name: "tool", arguments: given }]);
    fc.assert(
      fc.property(values, (given) => void survives(given)),
      { seed: 1 },
    );
  });

  test("a source's words never read as a call, a chat token or a line of the tool's own", () => {
    const pieces = ["<tool_call>", "<function=web_fetch>", "<|im_end|>", "[w7]", '{"map": []}', "\nHANDLES:"];
    const texts = fc.array(fc.constantFrom(...pieces, "<", "\u0000", " ", "tea"), { maxLength: 8 });
    const staysText = (parts: string[]) => {
      for (const text of [inertText(parts.join("")), inertLine(parts.join(""))]) {
        expect(parseTurn(text).calls).toEqual([]);
        expect(text).not.toMatch(/<\||\[w7\]|\{"map"|^HANDLES:/m);
      }
    };
    fc.assert(fc.property(texts, staysText), { seed: 1 });
    expect(inertText("Under <5 km, €3 [cash]")).toBe("Under <5 km, €3 [cash]");
  });
});
