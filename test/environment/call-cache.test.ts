import { expect, test, vi } from "vitest";
import { cacheCalls } from "../../src/agent/call-cache.ts";
import { runEpisode } from "../../src/agent/loop.ts";
import { startEpisode } from "../../src/agent/start.ts";
import { call, final, scriptedModel } from "../agent/scripted-model.ts";
import { ASKING, BAKERY, BUNS, search, TOWER, withTown } from "../agent/town.ts";

const town = withTown();
const ends = { from_location: [TOWER.lng, TOWER.lat], to_location: [BAKERY.lng, BAKERY.lat] };
const turnsBy = (mode: string) => [
  search("bakery") +
    call("nearest_places", { lat: TOWER.lat, lng: TOWER.lng }) +
    call("web_search", { query: "buns" }),
  call("web_fetch", { url: "w1" }) + call("calculate_route", { ...ends, mode }),
  final("Try Reiher Bakery, where [Erlenau](w1) says the cardamom buns sell out by noon.", BAKERY.ref),
];

test("repeated calls are not run again, and change nothing that a model sees or earns", async () => {
  const context = { ...town.context };
  cacheCalls(context, 100);
  const play = async (on: typeof context, mode: string) => {
    const episode = await startEpisode(BUNS, { ...ASKING, protocol: "finch", repairs: false }, on);
    const { outcome } = await runEpisode(episode, scriptedModel(...turnsBy(mode)));
    return { outcome, messages: episode.messages };
  };
  const [walk, drive] = [await play(town.context, "walk"), await play(town.context, "car")];
  expect(walk.outcome).toMatchObject({ verdict: { passed: true } });
  const route = vi.spyOn(context.router, "route").mockImplementationOnce(() => {
    throw new Error("The disk is gone.");
  });
  expect((await play(context, "walk")).outcome.ending).toBe("backend_error");
  expect([await play(context, "walk"), await play(context, "walk"), await play(context, "car")]).toEqual([
    walk,
    walk,
    drive,
  ]);
  expect(route).toHaveBeenCalledTimes(3);
});
