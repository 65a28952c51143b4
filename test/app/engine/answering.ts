import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { openGodwit } from "../../../src/index.ts";
import { SAMPLE_PACK } from "../../../src/node/paths.ts";
import { readerFiles } from "../../../src/node/reader.ts";
import { negatingNetwork } from "../../package/negating-network.ts";
import { QUESTION, rig, SAMPLE, until, untilReady } from "./rig.ts";

const OPTIONS = { quick: true, at: { lat: 60.17, lng: 24.944 }, now: new Date("2026-06-17T10:00:00Z") };
const QUESTIONS = [
  "nearest pharmacy",
  "is Ateneum open now?",
  "walk from Ateneum to Kiasma",
  "cafés in Lisbon",
];
const essence = ({ status, text, pins, sources }) => ({ status, text, pins, sources });

export function answering(file) {
  test("installs a lone pack, then answers as Node does with no server, and stays on its origin", async () => {
    const { site, phone, open, restartPhone } = await rig({ app: file("app") });
    const requested: string[] = [];
    const listen = () => phone().on("request", (request) => requested.push(request.url()));
    listen();
    await phone().addInitScript(() => {
      navigator.storage.persist = async () => Object.assign(globalThis, { askedToPersist: true }) && false;
    });
    const first = await open();
    const { packs, offline, storage } = await untilReady(first);
    expect([packs[0].id, offline.message]).toEqual([SAMPLE, "Ready offline"]);
    expect(packs[0].coverage).toBeDefined();
    expect(storage.quota).toBeGreaterThan(0);
    const before = await first.evaluate(() =>
      states.slice(
        0,
        states.findIndex(({ offline }) => offline.ready),
      ),
    );
    const stages = before.flatMap(({ transfers }) => transfers.map(({ id, stage }) => `${id} ${stage}`));
    expect(stages).toEqual(expect.arrayContaining([`${SAMPLE} downloading`, "gazetteer checking"]));
    expect(await first.evaluate("[askedToPersist, crossOriginIsolated]")).toEqual([true, false]);

    await site.stop();
    await restartPhone();
    listen();
    const page = await open();
    await untilReady(page);
    const node = await openGodwit({ packs: [SAMPLE_PACK] });
    for (const question of QUESTIONS) {
      const answer = await page.evaluate((args) => godwit.ask(...args), [question, OPTIONS]);
      expect(essence(answer)).toEqual(essence(await node.ask(question, OPTIONS)));
    }
    const route = await page.evaluate(() => godwit.route("Ateneum", "Kiasma"));
    expect(route.meters).toBeCloseTo((await node.route("Ateneum", "Kiasma")).meters);
    node.close();

    const seen = await page.evaluate(async () => {
      const [overtaken, [row]] = await Promise.all([godwit.suggest("kia"), godwit.suggest("atene")]);
      return {
        overtaken,
        card: (await godwit.place(row.pin.ref)).name,
        tapped: (await godwit.placeAt(row.pin, { name: row.label })).name,
        found: (await godwit.search("Kiasma")).length > 0,
        examples: (await godwit.examples()).length > 1,
        tile: (await godwit.tile(14, 9327, 4742))?.length > 1_000,
        empty: await godwit.ask(" ").catch(({ message }) => message),
      };
    });
    const empty = "The question is empty.";
    const [found, examples, tile] = [true, true, true];
    expect(seen).toEqual({ overtaken: [], card: "Ateneum", tapped: "Ateneum", found, examples, tile, empty });
    expect(requested.filter((url) => url.includes("/data/")).length).toBeGreaterThan(0);
    expect(requested.filter((url) => !url.startsWith(site.url))).toEqual([]);
  });

  test("gives the quick answer first, and refines it offline as Node does", async () => {
    const { site, open } = await rig({ app: file("app"), encoder: true });
    const page = await open();
    expect((await untilReady(page)).refines).toBe(true);
    await site.stop();
    await page.reload();
    const question = "a peaceful wooden spot to escape the crowds";
    const { quick, refined, abandoned } = await page.evaluate(async (asked) => {
      const stop = new AbortController();
      const abandoned = await godwit
        .ask("somewhere to swim", { signal: stop.signal, onQuick: () => stop.abort() })
        .catch(({ name }) => name);
      const quick = [];
      return {
        abandoned,
        quick,
        refined: await godwit.ask(asked, { onQuick: (answer) => quick.push(answer) }),
      };
    }, question);
    const node = await openGodwit({ packs: [SAMPLE_PACK] });
    expect(abandoned).toBe("AbortError");
    expect(quick.map(essence)).toEqual([essence(await node.ask(question, { quick: true }))]);
    expect(refined.pins[0]).toEqual((await node.ask(question)).pins[0]);
    node.close();
    // The encoder has a thread, which ends if it fails to load.
    expect(page.workers().map((worker) => worker.url())).toContainEqual(expect.stringContaining("encoder"));
  });

  test("answers while it holds an earlier release's network, and refines once that is replaced", async () => {
    const { site, open } = await rig({ app: file("app"), encoder: true });
    mkdirSync(file("earlier"));
    copyFileSync(readerFiles().tokenizer, file("earlier/tokenizer.json"));
    writeFileSync(file("earlier/reader.onnx"), negatingNetwork());
    vi.stubEnv("GODWIT_READER", file("earlier"));
    await site.publish().finally(() => vi.unstubAllEnvs());
    const page = await open();
    const pinned = () => page.evaluate(async (asked) => (await godwit.ask(asked)).pins[0].name, QUESTION);
    const hasReader = () => page.workers().some((worker) => worker.url().includes("encoder"));
    await untilReady(page);
    expect(await pinned()).toBe("Ateneum");
    await expect.poll(hasReader, { timeout: 20_000 }).toBe(false);

    await site.publish();
    await page.reload();
    await page.waitForFunction(
      "globalThis.states?.some(({ transfers }) => transfers.some(({ id }) => id === 'encoder'))",
    );
    await until(page, ({ transfers, refines }) => transfers.length === 0 && refines);
    expect([await pinned(), hasReader()]).toEqual(["Ateneum", true]);
  });
}
