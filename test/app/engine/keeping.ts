import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineWorker } from "../../browser.ts";
import { laterSample } from "./fixtures.ts";
import { buildEngine, firstPin, rig, SAMPLE, storedSizes, until, untilReady } from "./rig.ts";

const fetchesOf = (site, start: string) => site.requests.filter(({ path }) => path.startsWith(start)).length;

export function keeping(file) {
  test("says that the browser has cleared a pack, and restores it and the app", async () => {
    const { site, phone, open, restartPhone } = await rig({ app: file("app") });
    let page = await open();
    await untilReady(page);
    const devtools = await phone().newCDPSession(page);
    await page.goto("about:blank");
    const storageTypes = "file_systems,cache_storage";
    await devtools.send("Storage.clearDataForOrigin", { origin: new URL(site.url).origin, storageTypes });
    await page.goto(site.url);
    const { lost, packs, offline } = await until(page, (state) => state.lost[0]?.offered);
    expect([lost[0].message, packs, offline.ready]).toEqual([
      expect.stringMatching(/has cleared sample/),
      [],
      false,
    ]);
    await page.evaluate((id) => godwit.install(id), lost[0].id);
    expect((await untilReady(page)).lost).toEqual([]);
    await site.stop();
    await restartPhone();
    page = await open();
    expect(await firstPin(page)).toBe("Ateneum");
  });

  test("works in two tabs, which fetch a pack once and follow each other's changes", async () => {
    const { site, open } = await rig({ app: file("app") });
    const tabs = await Promise.all([open(), open()]);
    for (const tab of tabs) {
      await until(tab, ({ offline, otherTab }) => offline.ready && otherTab);
      expect(await firstPin(tab)).toBe("Ateneum");
    }
    expect(fetchesOf(site, "data/sample")).toBe(1);
    await site.publish({ packs: [laterSample(file("tabs/sample.godwit"))] });
    await tabs[0].evaluate((id) => godwit.install(id), SAMPLE);
    await until(tabs[1], ({ packs }) => packs[0].built.startsWith("2099"));
    expect(await firstPin(tabs[1])).toBe("Ateneum");
    await tabs[1].evaluate((id) => godwit.remove(id), SAMPLE);
    await until(tabs[0], ({ packs, lost }) => packs.length + lost.length === 0);
    await expect.poll(async () => (await storedSizes(tabs[0])).length, { timeout: 20_000 }).toBe(1);
    await tabs[1].close();
    await until(tabs[0], ({ otherTab }) => !otherTab);
  });

  test("frees a removed pack's room when the last tab closes it during another's sweep", async () => {
    const { open } = await rig({ app: file("app") });
    const tabs = [await open(), await open()];
    for (const tab of tabs) await untilReady(tab);
    const [late, remover] = tabs.map(engineWorker);
    await late.evaluate(() => {
      const find = navigator.storage.getDirectory.bind(navigator.storage);
      navigator.storage.getDirectory = () => new Promise((resolve) => setTimeout(resolve, 100)).then(find);
    });
    await remover.evaluate(() => {
      const remove = FileSystemDirectoryHandle.prototype.removeEntry;
      FileSystemDirectoryHandle.prototype.removeEntry = function (name) {
        return remove.call(this, name).catch(() => new Promise((resolve) => setTimeout(resolve, 3000)));
      };
    });
    await tabs[1].evaluate((id) => godwit.remove(id), SAMPLE);
    await expect.poll(async () => (await storedSizes(tabs[0])).length, { timeout: 20_000 }).toBe(1);
  });

  test("answers when another tab holds its files alone, as in Safari and Firefox", async () => {
    const { site, open } = await rig({ app: file("app") });
    const page = await open();
    await untilReady(page);
    await page.goto(`${site.url}site.json`);
    const holder = `const folder = (await (await navigator.storage.getDirectory()).values().next()).value;
      self.held = [];
      const hold = (file) => file.createSyncAccessHandle().catch(() => hold(file));
      for await (const file of folder.values()) if (file.name.endsWith(".data")) held.push(await hold(file));
      postMessage(held.length);`;
    const held = await page.evaluate((source) => {
      const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      globalThis.holder = new Worker(url, { type: "module" });
      return new Promise((resolve) =>
        globalThis.holder.addEventListener("message", ({ data }) => resolve(data)),
      );
    }, holder);
    expect(held).toBe(2);
    expect(await firstPin(await open())).toBe("Ateneum");
  });

  test("takes a new release only when it is whole, in every tab, and keeps the packs", async () => {
    const { site, open } = await rig({ app: file("app") });
    const page = await open();
    await untilReady(page);
    await site.publish({ app: await buildEngine(file("next"), "second") });
    const name = readdirSync(join(site.folder, "assets")).find((each) => each.startsWith("index-"));
    const script = join(site.folder, "assets", name);
    const whole = readFileSync(script);
    writeFileSync(script, whole.subarray(0, 500));
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
      return installing.state;
    });
    expect(outcome).toBe("redundant");
    await page.reload();
    expect([await page.evaluate("release"), await firstPin(page)]).toEqual(["first", "Ateneum"]);

    writeFileSync(script, whole);
    const other = await open();
    await expect
      .poll(() => other.evaluate(() => dispatchEvent(new Event("online")) && godwit.state.updateReady), {
        timeout: 40_000,
        interval: 1_000,
      })
      .toBe(true);
    expect(await other.evaluate("release")).toBe("first");
    await site.stop();
    await other.evaluate(() => godwit.applyUpdate());
    for (const tab of [page, other]) {
      await until(tab, ({ offline }) => release === "second" && offline.ready);
      expect(await firstPin(tab)).toBe("Ateneum");
    }
    const kept = await page.evaluate(() => caches.keys());
    expect(kept.filter((each) => each.startsWith("godwit-app"))).toHaveLength(1);
    expect(fetchesOf(site, "data/sample")).toBe(1);
  });
}
