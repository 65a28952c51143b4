import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM } from "../../browser.ts";
import { eventually, withPhone } from "./phone.ts";

const STATION = { latitude: 60.1705, longitude: 24.9412 };

describe.skipIf(!CHROMIUM)("a traveller with the sample and no signal", () => {
  const phone = withPhone(undefined, { geolocation: STATION });
  const { ask, button, sees, sheet, title } = phone;

  test("visits once, and reloads with the server stopped", async () => {
    await sees("Ready offline");
    await phone.site.stop();
    await phone.page.reload();
    await sees("Ready offline");
    await phone.page.getByRole("list", { name: "Questions to try" }).getByRole("button").first().waitFor();
    await phone.expectAccessible();
  });

  test("asks, sees the pin, and opens the citation", async () => {
    const text = await ask("phone number of the Ateneum");
    expect(await sheet()).toMatch(/^Answered$/m);
    await button(/^Pin: Ateneum/).waitFor();
    await phone.expectAccessible();

    await phone.page.locator(".answer-text").getByRole("link").first().click();
    await sees("Tags on the map");
    const source = await sheet();
    expect(source).toContain(`phone=${/\+[\d ]+\d/.exec(text)[0]}`);
    expect(source).toMatch(/Dated\s+\d+ \w+ 20\d\d\s+Credit\s+© OpenStreetMap contributors/);
    await phone.expectAccessible();
  });

  test("goes back to the answer, follows up, and goes back to the start", async () => {
    await phone.page.goBack();
    await eventually(title).toBe("phone number of the Ateneum");
    expect(await ask("is it open on Monday?")).toContain("Ateneum");
    await phone.page.goBack();
    await phone.page.goBack();
    await eventually(title).toBe("What are you looking for?");
    expect(await button(/^Pin/).count()).toBe(0);
  });

  test("is told what is not there", async () => {
    await ask("a hotel in Lisbon");
    expect(await sheet()).toMatch(/Nothing found[\s\S]*Add a pack/);
    expect(await button(/^Pin/).count()).toBe(0);
  });

  test("is told why a location is missing, then draws a route from it", async () => {
    const { page } = phone;
    await phone.openCard("Where is Kiasma?");
    await button("Directions").click();
    await button("Use my location").click();
    await sees("Godwit may not use your location");
    await page.context().grantPermissions(["geolocation"]);
    await button("Use my location").click();
    await page.locator('.map[data-route="drawn"]').waitFor();
    expect(await sheet()).toMatch(/\d+ min \d+ m on foot/);
    expect(await page.getByRole("list", { name: "Steps" }).getByRole("listitem").count()).toBeGreaterThan(2);
    await phone.expectAccessible();

    await page.getByRole("radio", { name: "Bike" }).check();
    await sees("by bike");
    expect(readFileSync(await phone.download("Save the route as GPX"), "utf8")).toMatch(
      /to Kiasma[\s\S]*<trkpt/,
    );
    await phone.home();
    await page.locator('.map[data-route="none"]').waitFor();
  });

  test("does it all from the keyboard", async () => {
    const { page } = phone;
    const { keyboard } = page;
    const tabTo = async (label: RegExp) => {
      for (let presses = 0; !label.test(await phone.focused()); presses++) {
        expect(presses, `Tab never reached ${label}`).toBeLessThan(25);
        await keyboard.press("Tab");
      }
    };
    await page.reload();
    await sees("Ready offline");
    await keyboard.press("Tab");
    await keyboard.type("atene");
    await page
      .getByRole("option", { name: /^Ateneum/ })
      .first()
      .waitFor();
    // Past the question itself, and the earlier one about the Ateneum.
    for (let presses = 0; presses < 3; presses++) await keyboard.press("ArrowDown");
    const active = await page.getByRole("searchbox").getAttribute("aria-activedescendant");
    expect(await page.getByRole("option", { selected: true }).getAttribute("id")).toBe(active);
    await phone.expectAccessible();
    await keyboard.press("Enter");
    await eventually(phone.focused).toMatch(/^Ateneum/);

    await tabTo(/^Show driver$/);
    await keyboard.press("Enter");
    await page.getByRole("dialog").waitFor();
    await keyboard.press("Escape");
    await eventually(phone.focused).toBe("Show driver");

    await keyboard.press("/");
    await keyboard.type("phone number of Kiasma\n");
    await page.locator(".answer-text").waitFor();
    await tabTo(/^OpenStreetMap$/);
    await keyboard.press("Enter");
    await eventually(phone.focused).toMatch(/– OpenStreetMap$/);
    await keyboard.press("Escape");
    await eventually(phone.focused).toBe("OpenStreetMap");
    await tabTo(/^Directions to/);
    await keyboard.press("Enter");
    await sees("on foot");
  });

  test("has sent no request to any other origin", () => {
    expect(phone.requests.filter((url) => url.endsWith(".wasm")).length).toBeGreaterThan(0);
    const origins = new Set(phone.requests.map((url) => new URL(url).origin));
    expect([...origins]).toEqual([new URL(phone.site.url).origin]);
  });
});
