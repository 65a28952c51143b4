import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../browser.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { eventually, withPhone } from "./phone.ts";
import { buildTown, INN, MARKUP } from "./town.ts";

const FIXTURE = join(import.meta.dirname, "../../fixtures/saved/version-1.json");

describe.skipIf(!CHROMIUM)("places", () => {
  const file = scratchFolder();
  const phone = withPhone(async () => [await buildTown(file)]);
  const { ask, button, openCard, sees, sheet, title } = phone;
  const hrefs = () =>
    phone.page.locator(".sheet a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));

  test("markup in a name, a tag, a quote or a question stays text, and a script is no link", async () => {
    const { page } = phone;
    const expectText = async (text: string) => {
      await eventually(() => page.locator("body").innerText()).toContain(text);
      expect(await page.locator("img, .sheet b").count()).toBe(0);
      expect((await hrefs()).filter((href) => !/^(?:#\w+$|https:)/.test(href))).toEqual([]);
    };
    await sees("Ready offline");
    await page.getByRole("searchbox").fill("otter");
    await expectText(INN);
    await openCard("a hotel in Erlenau");
    await expectText(INN);
    await button("Save").click();
    await button(/– OpenStreetMap/).click();
    await expectText("website=javascript:document.title='run'");
    expect(await ask("is the tap water safe in Erlenau?")).toContain("<b>unboiled</b>");
    await page.locator(".answer-text").getByRole("link").first().click();
    await expectText("<b>unboiled</b>");
    await ask(MARKUP);
    await expectText(MARKUP);
    await phone.menu("Saved places");
    await expectText(INN);
    expect(await page.title()).toBe("Godwit");
  });

  test("a card says whether it is open, links the phone and the website, and shares", async () => {
    await openCard("Heron Bakery");
    expect(await sheet()).toMatch(/Open/);
    expect(await hrefs()).toEqual(["tel:+4930000001", "https://heron.example/buns"]);
    await phone.expectAccessible();
    await button("Share").click();
    await eventually(hrefs).toEqual([
      expect.stringMatching(/^geo:53\.204\d+,11\.900\d+\?q=.*\(Heron%20Bakery\)$/),
    ]);
    expect(readFileSync(await phone.download(/^Save as GPX/), "utf8")).toMatch(
      /<wpt lat="53\.204.*Heron Bakery/,
    );
    await phone.expectAccessible();
  });

  test("the driver sees the local name and address, full screen, until Back", async () => {
    await openCard("Spring Water Hall");
    await button("Show driver").click();
    const dialog = phone.page.getByRole("dialog");
    expect(await dialog.innerText()).toMatch(/^春水堂\s+四維街30/);
    expect(await dialog.boundingBox()).toEqual({ x: 0, y: 0, ...phone.page.viewportSize() });
    await phone.expectAccessible();
    await phone.page.goBack();
    await dialog.waitFor({ state: "detached" });
    expect(await title()).toBe("Spring Water Hall");
  });

  test("a tap on the map opens the place there, and a dropped pin becomes the position", async () => {
    const { page } = phone;
    await phone.home();
    await ask("Backstube Nord");
    await page.waitForTimeout(500);
    const pin = await button(/^Pin/).boundingBox();
    const [x, y] = [pin.x + pin.width / 2, pin.y + pin.height];
    await phone.home();
    await page.touchscreen.tap(x, y);
    await eventually(title).toBe("Backstube Nord");
    await page.mouse.click(x + 60, y + 60, { button: "right" });
    await sees("Dropped pin");
    await button("Ask from here").click();
    expect(await ask("nearest bakery")).toMatch(/Backstube Nord.*\d+ m north-west of you/);
    await button(/^From a chosen point/).click();
  });

  test("a route between typed ends has steps and an elevation profile", async () => {
    const { page } = phone;
    await phone.menu("Directions");
    for (const [label, end] of Object.entries({ From: "53.1955, 11.9", To: "No Such Palace" })) {
      await page.getByLabel(label, { exact: true }).fill(end);
      await page.keyboard.press("Enter");
    }
    await sees('cannot place "No Such Palace"');
    await page.getByLabel("To", { exact: true }).fill("heron bakery");
    await page.keyboard.press("Enter");
    await sees(/^(?:90|100) m up, 0 m down$/);
    expect(await sheet()).toContain(`Hill ${MARKUP} Street`);
    const profile = page.getByRole("slider", { name: "Elevation profile" });
    await profile.press("End");
    await eventually(() => profile.getAttribute("aria-valuetext")).toMatch(/m high after 1\.0 km/);
    await page.getByRole("img", { name: "This part of the route" }).waitFor();
    await phone.expectAccessible();
  });

  test("a journey that was asked for is drawn, and can be made another way", async () => {
    await phone.home();
    await ask("walk from Backstube Nord to Heron Bakery");
    await phone.page.locator('.map[data-route="drawn"]').waitFor();
    await button("By bike").click();
    await eventually(sheet).toMatch(/min 300 m by bike/);
  });

  test("the sheet is dragged up, and its grip lowers it again", async () => {
    const { mouse } = phone.page;
    const top = async () => (await phone.page.locator(".sheet").boundingBox()).y;
    const resting = await top();
    await mouse.move(200, resting + 10);
    await mouse.down();
    await mouse.move(200, 120, { steps: 4 });
    await mouse.up();
    await eventually(top).toBeLessThan(100);
    await button("Lower the panel").press("Enter");
    await eventually(top).toBe(resting);
  });

  test("saved places and history outlast a reload, and are exported and imported", async () => {
    await phone.page.reload();
    await phone.menu("Saved places");
    await sees(INN);
    await phone.upload("Import", file("notes.json", "{}"));
    await sees("not a file of saved places");
    await phone.upload("Import", FIXTURE);
    await sees("Imported 3 new places");
    await phone.expectAccessible();

    await button(`Remove ${INN}`).click();
    await button("Undo").click();
    const exported = JSON.parse(readFileSync(await phone.download("Export"), "utf8"));
    expect(exported.places).toHaveLength(4);
    expect(exported.history.map(({ question }) => question)).toContain("nearest bakery");

    await button(/^Heron Teahouse/).click();
    await button("Show driver").click();
    await sees("白鷺茶館");
    await phone.page.keyboard.press("Escape");
    await phone.menu("History");
    await phone.expectAccessible();
    await button(/^a hotel in Erlenau/).click();
    expect(await phone.page.locator(".answer-text").innerText()).toContain(INN);
  });

  test("what a newer release saved is not written over", async () => {
    const newer = JSON.stringify({ format: "godwit-saved", version: 2, lists: [] });
    await phone.page.evaluate((json) => localStorage.setItem("godwit.saved", json), newer);
    await phone.page.reload();
    await openCard("Heron Bakery");
    await button("Save").click();
    await sees("saved by a newer Godwit");
    expect(await phone.page.evaluate(() => localStorage.getItem("godwit.saved"))).toBe(newer);
  });
});
