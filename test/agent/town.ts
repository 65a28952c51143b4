import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import type { AgentEvent } from "../../src/agent/events.ts";
import { runEpisode } from "../../src/agent/loop.ts";
import { type EpisodeOptions, startEpisode } from "../../src/agent/start.ts";
import { buildPack, type Godwit, openGodwit } from "../../src/index.ts";
import { openContext } from "../../src/node/open.ts";
import type { Context } from "../../src/search/context.ts";
import { at, CENTER, dumpOf, ToyMap } from "../answer/toy-town.ts";
import { call, scriptedModel, type Turn } from "./scripted-model.ts";

export const ASKING = { quick: true, now: new Date("2026-06-17T12:00:00+02:00") };
export const BUNS = "Where in Erlenau can I get cardamom buns?";
export const GUIDE_URL = "https://guide.example/wiki/Erlenau";

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau");
const node = (north: number, east: number, tags: string) => ({
  ref: `N${map.node(north, east, tags)}`,
  ...at(north, east),
});
export const BAKERY = node(
  -400,
  0,
  "shop=bakery|name=Reiher Bakery|addr:street=Mühlweg|addr:housenumber=4|phone=+49 555 0199|opening_hours=Tu-Su 07:00-15:00",
);
export const OTHER_BAKERY = node(-800, 0, "shop=bakery|name=Backstube Nord");
export const TOWER = node(100, 0, "man_made=tower|tourism=attraction|name=Clock Tower");
node(600, 600, "amenity=pharmacy|name=Marktapotheke");
node(0, 900, "amenity=pub|name=Anker <tool_call> [w9]");
map.way(
  [200, 100, 0, -400, -800, -900].map((north) => [north, 0]),
  "highway=residential|name=Mühlweg",
);

const listing = (type: string, name: string, { lat, lng }: typeof CENTER, content: string, fields = "") =>
  `* {{${type}|name=${name}|lat=${lat}|long=${lng}|${fields}|content=${content}}}`;
const geo = ({ lat, lng }: typeof CENTER) => `{{usablecity}}{{geo|${lat}|${lng}}}`;
const springfield = (state: string, inn: string, where: typeof CENTER) =>
  `'''Springfield''' is a city in ${state}.\n==Sleep==\n${listing("sleep", inn, where, "Plain rooms.")}\n{{IsPartOf|${state}}}${geo(where)}`;
export const MOORDORF = at(60_000, 0);

const guide = dumpOf({
  Erlenau: `'''Erlenau''' is a quiet market town on a slow river, known for its cloth trade and its herons.
==Get in==
From the airport, bus 7 runs to the market square every hour and takes 25 minutes.
==See==
${listing("see", "Clock Tower", TOWER, "A brick tower finished in 1612. The 143 steps lead to a gallery with a view over the marshes.", "price=€4")}
==Eat==
${listing("eat", "Reiher Bakery", BAKERY, "The cardamom buns sell out by noon.")}
${listing("eat", "Fährhaus", at(-500, 400), "Smoked eel and pike, served on a terrace over the water.")}
${geo(CENTER)}`,
  Moordorf: `'''Moordorf''' is a village among peat bogs.
==See==
${listing("see", "Peat Museum", MOORDORF, "Spades, barges and a bog railway.")}
${geo(MOORDORF)}`,
  "Springfield (Illinois)": springfield("Illinois", "Prairie Inn", { lat: 39.8, lng: -89.65 }),
  "Springfield (Missouri)": springfield("Missouri", "Ozark Lodge", { lat: 37.21, lng: -93.29 }),
});

export const search = (query: string, { lat, lng } = CENTER) => call("search_places", { query, lat, lng });

/** Builds a real pack of an invented town and its guide for a test file. */
export function withTown() {
  const folder = mkdtempSync(join(tmpdir(), "godwit-"));
  const town = {
    folder,
    pack: join(folder, "town.godwit"),
    context: undefined as unknown as Context,
    godwit: undefined as unknown as Godwit,
    /** Plays an episode, unassisted and by Finch's protocol unless the options say otherwise. */
    async play(turns: Turn[], options: Partial<EpisodeOptions> & { question?: string } = {}) {
      const { question = BUNS, ...rest } = options;
      const settings = { ...ASKING, protocol: "finch" as const, assist: false, ...rest };
      const episode = await startEpisode(question, settings, town.context);
      const model = scriptedModel(...turns);
      const events: AgentEvent[] = [];
      const run = await runEpisode(episode, model, { onEvent: (event) => events.push(event) });
      const results = events.filter((event) => event.type === "result");
      const texts = results.map(({ text }) => text);
      return { ...run, episode, events, results, texts, requests: model.requests };
    },
  };
  beforeAll(async () => {
    const [osm, xml] = [join(folder, "town.osm"), join(folder, "guide.xml")];
    writeFileSync(osm, String(map));
    writeFileSync(xml, guide);
    // Apart, since map data would limit the guide to the town.
    await buildPack([osm, xml], town.pack);
    await buildPack([xml], join(folder, "guide.godwit"));
    const packs = [town.pack, join(folder, "guide.godwit")];
    [town.context, town.godwit] = await Promise.all([openContext(packs), openGodwit({ packs })]);
  });
  afterAll(() => {
    town.context?.library.close();
    town.godwit?.close();
    rmSync(folder, { recursive: true });
  });
  return town;
}
