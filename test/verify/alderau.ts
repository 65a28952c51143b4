import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { runEpisode } from "../../src/agent/loop.ts";
import { type EpisodeOptions, startEpisode } from "../../src/agent/start.ts";
import { buildPack } from "../../src/index.ts";
import { openContext } from "../../src/node/open.ts";
import type { Context } from "../../src/search/context.ts";
import type { Gate } from "../../src/verify/verdict.ts";
import { call, final, scriptedModel, type Turn } from "../agent/scripted-model.ts";
import { at, CENTER, dumpOf, ToyMap } from "../answer/toy-town.ts";

// An invented town with a map and a guide, and the means to play whole episodes in it.

type Point = typeof CENTER;

export const OSTRELAU = at(20_000, 0);
export const ILLINOIS = { lat: 39.8, lng: -89.65 };
const MISSOURI = { lat: 37.21, lng: -93.29 };

const map = new ToyMap();
const place = (north: number, east: number, tags: string) => ({
  ...at(north, east),
  ref: `N${map.node(north, east, tags)}`,
});
place(0, 10, "place=town|name=Alderau");
export const HERON = place(
  400,
  0,
  "amenity=cafe|name=Heron Café|opening_hours=Tu-Su 07:00-15:00|phone=+49 555 010 199|website=https://www.heron.example|addr:street=Mill Lane|addr:housenumber=4",
);
export const OTTER = place(900, 0, "amenity=cafe|name=Otter Café|opening_hours=Mo-Sa 10:00-18:00");
export const WREN = place(-1200, 0, "amenity=cafe|name=Wren Café");
export const TOWER = place(450, 60, "tourism=attraction|name=Clock Tower");
export const MUSEUM = place(-700, 0, "tourism=museum|name=Loom Museum");
export const PEAK = place(0, 3016, "natural=peak|name=Falkenhorn");
export const NEAR_SHOP = place(0, -300, "shop=supermarket|name=Korb|opening_hours=Mo-Sa 08:00-20:00");
export const FAR_SHOP = place(0, -1500, "shop=supermarket|name=Korb|opening_hours=Mo-Sa 06:00-23:00");
map.way(
  [-1200, -700, 0, 400, 900].map((north) => [north, 5]),
  "highway=residential|name=Mill Lane",
);
map.way(
  [
    [-2000, -2000],
    [2000, -2000],
    [2000, 4000],
    [-2000, 4000],
  ],
  "landuse=meadow",
  true,
);

const listing = (type: string, name: string, { lat, lng }: Point, content: string, price = "") =>
  `* {{${type}|name=${name}|lat=${lat}|long=${lng}|price=${price}|content=${content}}}`;
const town = ({ lat, lng }: Point, parent: string) =>
  `{{usablecity}}{{IsPartOf|${parent}}}{{geo|${lat}|${lng}}}`;
const HISTORY = Array.from(
  "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
  (letter) =>
    `Ledger ${letter} of the cloth guild tells of wet summers and hard winters, of flax that rotted in the fields, of barges that stuck in the river and of quarrels among the dyers and the fullers.`,
).join("\n\n");

const guide = dumpOf({
  Alderau: `'''Alderau''' is a market town on a slow river.
==Understand==
${HISTORY}
==See==
${listing("see", "Clock Tower", TOWER, "A brick tower finished in 1612. The 143 steps lead to a gallery over the marshes.", "€4")}
${listing("see", "Loom Museum", MUSEUM, "Working looms and a dye garden tell the story of linen.")}
==Eat==
${listing("eat", "Heron Café", HERON, "A cosy room with friendly staff, where the cardamom buns sell out by noon.")}
${listing("eat", "Otter Café", OTTER, "Cardamom buns too, and smoked eel on rye bread, served under chestnut trees.", "Eel €9")}
${town(CENTER, "Germany")}`,
  Ostrelau: `'''Ostrelau''' is a village among orchards.
==Get around==
Rowing boats can be hired at the jetty for €12.
==Eat==
${listing("eat", "Plum Bakery", OSTRELAU, "Cardamom buns and damson tarts.", "Buns €2")}
${town(OSTRELAU, "Germany")}`,
  "Springfield (Illinois)": `'''Springfield''' is the capital of Illinois.
==See==
${listing("see", "Clock Tower", ILLINOIS, "A limestone tower by the tracks.")}
${town(ILLINOIS, "Illinois")}`,
  "Springfield (Missouri)": `'''Springfield''' is a city in Missouri.
==Sleep==
${listing("sleep", "Ozark Lodge", MISSOURI, "Cabins round a pond.")}
${town(MISSOURI, "Missouri")}`,
});

export const search = (query: string, { lat, lng }: Point = CENTER) =>
  call("search_places", { query, lat, lng });
export const web = (query: string) => call("web_search", { query });
export const details = (...places: { ref: string }[]) =>
  call("place_details", { refs: places.map(({ ref }) => ref) });
export const route = (from: Point, to: Point, mode = "walk") =>
  call("calculate_route", { from_location: [from.lng, from.lat], to_location: [to.lng, to.lat], mode });
/** A final answer that pins places, or travels between them. */
export const answer = (prose: string, ...nodes: object[]) =>
  final(prose, ...nodes.map((node) => ("ref" in node ? { ref: node.ref } : node)));

/** Builds the town's pack, and one of the whole guide, for a test file. */
export function withAlderau() {
  const folder = mkdtempSync(join(tmpdir(), "godwit-"));
  const packs = [join(folder, "town.godwit"), join(folder, "guide.godwit")];
  let context: Context;
  beforeAll(async () => {
    const inputs = [join(folder, "map.osm"), join(folder, "guide.xml")];
    writeFileSync(inputs[0], String(map));
    writeFileSync(inputs[1], guide);
    await buildPack(inputs, packs[0]);
    await buildPack([inputs[1]], packs[1]);
    context = await openContext(packs);
  }, 60_000);
  afterAll(() => {
    context?.library.close();
    rmSync(folder, { recursive: true });
  });

  const start = (question: string, options: Partial<EpisodeOptions> = {}, within = context) =>
    startEpisode(question, { protocol: "finch", assist: false, repairs: false, ...options }, within);

  /** A question and the model's turns before its answer. */
  function scene(question: string, turns: Turn[], options: Partial<EpisodeOptions> = {}) {
    const play = async (...last: Turn[]) => {
      const episode = await start(question, options);
      const { outcome } = await runEpisode(episode, scriptedModel(...turns, ...last));
      if (outcome.ending === "backend_error") throw new Error(outcome.error);
      return { ...outcome, episode };
    };
    return {
      play,
      async passes(last: Turn) {
        const outcome = await play(last);
        expect(outcome.verdict.failures).toEqual([]);
        expect(outcome.answer).toBeDefined();
        return outcome;
      },
      /** The gate must be the one named, so that no test passes on some other fault. */
      async fails(last: Turn, gate: Gate, reason = /./) {
        const { verdict, answer: shown } = await play(last);
        expect(verdict.failures).toContainEqual(
          expect.objectContaining({ gate, reason: expect.stringMatching(reason) }),
        );
        expect([verdict.passed, shown]).toEqual([false, undefined]);
      },
    };
  }

  return { packs, scene, start, context: () => context };
}
