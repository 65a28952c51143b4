import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SAMPLE_PACK, WORLD_GAZETTEER } from "../../../src/node/paths.ts";
import { engineWorker } from "../../browser.ts";
import { laterSample, villagePack } from "./fixtures.ts";
import { chooseFile, firstPin, rig, SAMPLE, storedSizes, until, untilReady } from "./rig.ts";

const sizes = (...paths: string[]) => paths.map((path) => statSync(path).size).sort((a, b) => a - b);
const install = (page, id = SAMPLE) =>
  page.evaluate((each) => godwit.install(each).catch((e) => e.message), id);
const starts = (site) =>
  site.requests.filter(({ path }) => path.startsWith("data/sample")).map(({ from }) => from);
const isStopped = ({ transfers }) => transfers.some(({ stage }) => stage === "stopped");

export function installing(file) {
  test("offers several packs, installs and removes the one chosen, and does not bring it back", async () => {
    const packs = [SAMPLE_PACK, await villagePack(file, "Älder au #1.godwit")];
    const { site, open } = await rig({ app: file("app"), packs });
    const page = await open();
    const { catalogue } = await until(page, (state) => state.catalogue);
    expect(catalogue.map(({ name, bytes, status }) => [name, bytes, status])).toEqual([
      ["sample", ...sizes(SAMPLE_PACK), "available"],
      ["Älder au #1", ...sizes(packs[1]), "available"],
    ]);
    await expect(firstPin(page)).rejects.toThrow("No pack is installed yet");
    await install(page, catalogue[1].id);
    expect((await untilReady(page)).catalogue.map(({ status }) => status)).toEqual([
      "available",
      "installed",
    ]);
    expect(await firstPin(page, "Heron Bakery")).toBe("Heron Bakery");

    await page.evaluate((id) => godwit.remove(id), catalogue[1].id);
    await expect.poll(() => storedSizes(page), { timeout: 20_000 }).toEqual(sizes(WORLD_GAZETTEER));
    await site.publish({ packs: [SAMPLE_PACK] });
    await page.reload();
    await until(page, (state) => state.catalogue?.length === 1);
    await page.waitForTimeout(500);
    expect(await page.evaluate(() => godwit.state)).toMatchObject({ packs: [], lost: [], transfers: [] });
  });

  test("installs while the garbage collector runs whenever a file is being opened", async () => {
    const packs = [SAMPLE_PACK, await villagePack(file, "collected.godwit")];
    const { open } = await rig({ app: file("app"), packs }, { args: ["--js-flags=--expose-gc"] });
    const page = await open();
    await until(page, (state) => state.catalogue);
    await engineWorker(page).evaluate(() => {
      const open = FileSystemFileHandle.prototype.createSyncAccessHandle;
      FileSystemFileHandle.prototype.createSyncAccessHandle = function (options) {
        queueMicrotask(gc);
        return open.call(this, options);
      };
    });
    await install(page);
    await untilReady(page);
    expect(await firstPin(page)).toBe("Ateneum");
  });

  test("resumes at 60% after a cut and a restart, and refuses damaged bytes", async () => {
    const pack = laterSample(file("resumed/sample.godwit"));
    const { site, open, restartPhone } = await rig({ app: file("app"), packs: [pack] });
    const served = join(site.folder, site.offers[0].path);
    const whole = readFileSync(served);
    writeFileSync(served, Buffer.from(whole).fill(whole[1_000_000] ^ 1, 1_000_000, 1_000_001));
    let page = await open();
    const damaged = await until(page, isStopped);
    expect(damaged.transfers.find(({ id }) => id === SAMPLE).message).toMatch(/arrived damaged/);
    expect(damaged.packs).toEqual([]);

    writeFileSync(served, whole);
    const upTo = Math.round(whole.length * 0.6);
    site.mishaps.set("data/sample", { upTo });
    expect(await install(page)).toMatch(/connection was lost/);
    await restartPhone();
    site.mishaps.clear();
    site.requests.length = 0;
    page = await open();
    await untilReady(page);
    expect(starts(site)).toEqual([expect.toSatisfy((start) => start > 0 && start <= upTo)]);
    expect(await firstPin(page)).toBe("Ateneum");
  });

  test("keeps the old pack through an interrupted, a cancelled and an unreadable update", async () => {
    const { site, open } = await rig({ app: file("app") });
    const page = await open();
    const [old] = (await untilReady(page)).packs;
    const pack = laterSample(file("update/sample.godwit"));
    await site.publish({ packs: [pack] });
    site.mishaps.set("data/sample", { upTo: 1_000_000, hang: true });
    await page.reload();
    await until(page, ({ catalogue }) => catalogue?.[0].status === "update");
    install(page).catch(() => {});
    await until(page, ({ transfers }) => transfers[0]?.stage === "downloading");
    await expect.poll(() => starts(site).length).toBe(2);
    expect(await firstPin(page)).toBe("Ateneum");

    await site.stop();
    await page.reload();
    expect(await until(page, isStopped)).toMatchObject({ packs: [old], transfers: [{ id: SAMPLE }] });
    expect(await firstPin(page)).toBe("Ateneum");
    await page.evaluate((id) => godwit.cancel(id), SAMPLE);
    expect(await storedSizes(page)).toEqual(sizes(SAMPLE_PACK, WORLD_GAZETTEER));

    // A pack from a later release: its format's version is at byte 60.
    const future = readFileSync(pack);
    future.writeUInt32BE(99, 60);
    expect(await chooseFile(page, "sample.godwit", future)).toMatch(/format version 99.*update Godwit/);

    await site.restart();
    site.mishaps.set("data/sample", { upTo: 1_000_000 });
    expect(await install(page)).toMatch(/connection was lost/);
    site.mishaps.set("data/sample", { noRanges: true });
    await install(page);
    const { packs, transfers } = await page.evaluate(() => godwit.state);
    expect([packs.map(({ built }) => built.slice(0, 4)), transfers]).toEqual([["2099"], []]);
    expect(await firstPin(page)).toBe("Ateneum");
    await expect.poll(() => storedSizes(page), { timeout: 20_000 }).toEqual(sizes(pack, WORLD_GAZETTEER));
  });

  test("opens packs from the device with no server, and names what is wrong with others", async () => {
    const { site, open } = await rig({ app: file("app") });
    const page = await open();
    await untilReady(page);
    await site.stop();
    const sample = readFileSync(SAMPLE_PACK);
    const refused: [Buffer, RegExp][] = [
      [Buffer.alloc(0), /is not a Godwit pack/],
      [Buffer.from("<html>Sign in to download</html>"), /is not a Godwit pack/],
      [Buffer.from(sample).fill(0, 68, 72), /is not a Godwit pack/],
      [sample.subarray(0, sample.length - 50_000), /cut short or damaged/],
      [sample.subarray(0, sample.length - 100), /cut short or damaged/],
      [Buffer.from(sample).fill(0, 100_000, 200_000), /cut short or damaged/],
    ];
    for (const [bytes, message] of refused)
      expect(await chooseFile(page, "trip.godwit", bytes)).toMatch(message);
    expect(await storedSizes(page)).toEqual(sizes(SAMPLE_PACK, WORLD_GAZETTEER));

    // Another region of the same name is kept beside it, and a later edition replaces it.
    await chooseFile(page, "sample.godwit", readFileSync(await villagePack(file, "twin/sample.godwit")));
    await chooseFile(page, "sample (1).godwit.bin", readFileSync(laterSample(file("sent/sample.godwit"))));
    await page.reload();
    const { packs, transfers } = await untilReady(page);
    expect([packs.length, packs.find(({ id }) => id === SAMPLE).built.slice(0, 4), transfers]).toEqual([
      2,
      "2099",
      [],
    ]);
    expect([await firstPin(page), await firstPin(page, "Heron Bakery")]).toEqual(["Ateneum", "Heron Bakery"]);
  });

  test("explains full storage, and goes on once there is room", async () => {
    const { site, phone, open } = await rig({ app: file("app") });
    const page = await open();
    await untilReady(page);
    await site.publish({ packs: [laterSample(file("large/sample.godwit"), 12_000_000)] });
    const [devtools, { origin }] = [await phone().newCDPSession(page), new URL(site.url)];
    const { usage } = await devtools.send("Storage.getUsageAndQuota", { origin });
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 3_000_000 });
    expect(await install(page)).toMatch(/^There is no room for sample \(1\d MB\); remove a pack/);
    expect(await firstPin(page)).toBe("Ateneum");
    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    expect(await install(page)).toBeUndefined();
    expect(await page.evaluate(() => godwit.state.packs[0].built)).toMatch(/^2099/);
  });

  test("fetches no pack in an iOS tab until its advice is dismissed", async () => {
    const userAgent =
      "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1";
    const { site, open } = await rig({ app: file("app") }, { userAgent });
    const page = await open();
    expect((await until(page, (state) => state.catalogue)).homeScreenAdvice).toMatch(/Add to Home Screen/);
    await page.evaluate(() => navigator.serviceWorker.ready);
    expect(site.requests.filter(({ path }) => path.startsWith("data/"))).toEqual([]);
    expect(await page.evaluate(() => godwit.checkModel(782e6))).toMatchObject({ verdict: "too-big" });
    await page.evaluate(() => godwit.dismissHomeScreenAdvice());
    expect((await untilReady(page)).homeScreenAdvice).toBeUndefined();
  });
}
