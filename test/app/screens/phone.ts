import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, vi } from "vitest";
import { launchBrowser, PHONE } from "../../browser.ts";
import { type Site, startSite } from "../site.ts";

// A map drawn in software is slow on a busy machine.
const PATIENCE = { timeout: 40_000 };
vi.setConfig({ testTimeout: 150_000 });

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, PATIENCE);

/** A site and a phone with it open, for one test file. It works the app as a user does, by roles and names. */
export function withPhone(packs?: () => Promise<string[]>, contextOptions = {}) {
  const phone = {
    site: undefined as Site,
    page: undefined as Page,
    /** Every address that the page, its workers or its service worker asked for. */
    requests: [] as string[],
    errors: [] as string[],

    button: (name: string | RegExp) => phone.page.getByRole("button", { name, exact: true }),
    title: () => phone.page.locator("#sheet-title").innerText(),
    sheet: () => phone.page.locator(".sheet").innerText(),
    sees: (text: string | RegExp) => phone.page.getByText(text).first().waitFor(),
    focused: () =>
      phone.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),

    async home() {
      if (await phone.button("Close").count()) await phone.button("Close").click();
    },
    async menu(item: string) {
      await phone.home();
      await phone.button("Menu").click();
      await phone.button(new RegExp(`^${item}`)).click();
    },
    async ask(question: string) {
      await phone.page.getByRole("searchbox").fill(question);
      await phone.page.keyboard.press("Enter");
      await phone.page.getByRole("heading", { name: question, exact: true }).waitFor();
      return phone.page.locator(".answer-text").innerText();
    },
    async openCard(question: string) {
      await phone.home();
      await phone.ask(question);
      await phone.page.getByRole("list", { name: "Places on the map" }).getByRole("button").first().click();
      await phone.button("Show driver").waitFor();
      await phone.page.getByRole("heading", { name: "Sources" }).waitFor();
    },
    async download(name: string | RegExp) {
      const [file] = await Promise.all([phone.page.waitForEvent("download"), phone.button(name).click()]);
      return file.path();
    },
    async upload(name: string, file: string) {
      const [chooser] = await Promise.all([
        phone.page.waitForEvent("filechooser"),
        phone.button(name).click(),
      ]);
      await chooser.setFiles(file);
    },

    /** Holds the screen to axe in light and dark. */
    async expectAccessible() {
      const { page } = phone;
      if (!(await page.evaluate("globalThis.axe !== undefined"))) await page.evaluate(axe.source);
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-theme="${colorScheme}"]`).waitFor({ state: "attached" });
        const { violations } = await page.evaluate<axe.AxeResults>(
          `axe.run({ resultTypes: ["violations"] })`,
        );
        const found = violations.flatMap(({ id, impact, nodes }) =>
          nodes.map(({ html }) => `${impact} ${id} ${html}`),
        );
        expect(found, colorScheme).toEqual([]);
      }
    },
  };

  let browser: Browser;
  beforeAll(async () => {
    phone.site = await startSite(packs && { packs: await packs() });
    browser = await launchBrowser();
    const context = await browser.newContext({ ...PHONE, reducedMotion: "reduce", ...contextOptions });
    context.setDefaultTimeout(PATIENCE.timeout);
    context.on("request", (request) => phone.requests.push(request.url()));
    context.on("weberror", (error) => phone.errors.push(error.error().stack));
    phone.page = await context.newPage();
    await phone.page.goto(phone.site.url);
  });
  afterAll(async () => {
    await browser?.close();
    await phone.site?.close();
    expect(phone.errors).toEqual([]);
  });
  return phone;
}
