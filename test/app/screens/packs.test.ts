import { describe, expect, test } from "vitest";
import { SAMPLE_PACK } from "../../../src/node/paths.ts";
import { CHROMIUM, PHONE } from "../../browser.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { eventually, withPhone } from "./phone.ts";
import { buildTown } from "./town.ts";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1";

describe.skipIf(!CHROMIUM)("packs", () => {
  const file = scratchFolder();
  const phone = withPhone(async () => [await buildTown(file), SAMPLE_PACK]);
  const { ask, button, sees, sheet } = phone;

  test("a first visit offers each pack with its size, and a cut download resumes", async () => {
    await button("Download Erlenau").waitFor();
    expect(await sheet()).toMatch(/Erlenau\s+\d+ kB[\s\S]*Sample\s+[\d.]+ [kM]B/);
    await phone.expectAccessible();

    await phone.page.getByRole("searchbox").fill("Heron Bakery");
    await phone.page.keyboard.press("Enter");
    await sees("Waiting for a pack");
    phone.site.mishaps.set("data/erlenau", { upTo: 10_000 });
    await button("Download Erlenau").click();
    await button("Resume Erlenau").waitFor();
    expect(await sheet()).toMatch(/Stopped · \d+ kB of \d+ kB/);
    await phone.expectAccessible();
    phone.site.mishaps.clear();
    await button("Resume Erlenau").click();
    expect(await phone.page.locator(".answer-text").innerText()).toContain("Heron Bakery");
    await sees("Ready offline");
  });

  test("an update is offered and taken", async () => {
    await phone.site.publish({
      packs: [await buildTown(file, "erlenau", "amenity=cafe|name=Café Eisvogel")],
    });
    await phone.page.reload();
    await phone.menu("Packs");
    await button(/^Update, .*Erlenau/).waitFor();
    await phone.expectAccessible();
    await button(/^Update, .*Erlenau/).click();
    await eventually(sheet).not.toMatch(/Update|Cancel/);
    await phone.home();
    expect(await ask("Eisvogel")).toContain("Café Eisvogel");
  });

  test("a pack file is opened and removed, and any other file is refused", async () => {
    await phone.menu("Packs");
    await phone.upload("Open a pack file", file("notes.godwit", "Buy stamps"));
    await sees("notes.godwit is not a Godwit pack");
    await phone.upload("Open a pack file", SAMPLE_PACK);
    await button("Remove Sample").click();
    await button("Delete from this device").click();
    await sees("Removed Sample");
    await eventually(() => button(/^Remove /).count()).toBe(1);
  });

  test("a second tab is mentioned", async () => {
    const other = await phone.page.context().newPage();
    await other.goto(phone.site.url);
    await sees("also open in another tab");
    await other.close();
  });

  test("a pack that the browser has cleared is explained and restored", async () => {
    const { page, site } = phone;
    await page.goto(`${site.url}icon.svg`);
    await eventually(() =>
      page.evaluate(async () => {
        const root = await navigator.storage.getDirectory();
        for await (const name of root.keys())
          await root.removeEntry(name, { recursive: true }).catch(() => {});
        return (await root.keys().next()).done;
      }),
    ).toBe(true);
    await page.goto(site.url);
    await sees("The browser has cleared");
    await phone.expectAccessible();
    await button(/^Restore/).click();
    expect(await ask("Heron Bakery")).toContain("Heron Bakery");
  });

  test("an iPhone is asked to install the app before anything is downloaded", async () => {
    const { page, site } = phone;
    await page.goto("about:blank");
    const iphone = await page
      .context()
      .browser()
      .newPage({ ...PHONE, userAgent: IPHONE });
    site.requests.length = 0;
    await iphone.goto(site.url);
    await iphone.getByText("Home Screen").waitFor();
    await iphone.getByRole("button", { name: "Download Erlenau" }).waitFor();
    expect(site.requests.filter(({ path }) => path.startsWith("data/"))).toEqual([]);
    await iphone.getByRole("button", { name: "Continue in this tab" }).click();
    await iphone.getByText("Ready offline").waitFor();
  });
});
