import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { judgeRun } from "../../src/gym/judges/judge-run.ts";
import { DIRECT } from "../../src/gym/run/entrants.ts";
import { importRun } from "../../src/gym/run/import-run.ts";
import { writeSite } from "../../src/gym/site/write-site.ts";
import { final } from "../agent/scripted-model.ts";
import { CHROMIUM, launchBrowser } from "../browser.ts";
import { scratchFolder } from "../import/scratch.ts";
import {
  ATENEUM,
  entrantOf,
  evaluated,
  finder,
  jsonLines,
  KIASMA,
  LOUVRE,
  sourceOf,
  ZETOR,
} from "./fixtures.ts";

const file = scratchFolder();
const MARKUP = `"'></pre></title></svg><img src=x onerror=alert(1)><b id="stray">`;
const ODD = { ...ZETOR, id: `../${MARKUP}`, category: MARKUP, question: `Where is Zetor? ${MARKUP}` };
const bank = file("bank.jsonl", jsonLines(ATENEUM, KIASMA, LOUVRE, ODD));

beforeAll(async () => {
  const padding = sourceOf(
    "padding",
    finder((name) => `That is ${name}. Entry is €12.`),
  );
  await evaluated([DIRECT, entrantOf(padding), entrantOf(sourceOf("second", finder(undefined, 2)))], {
    bank,
    output: file("runs"),
  });
  const odd = {
    id: ODD.id,
    final: final(MARKUP, "N1"),
    handles: { w1: { url: "javascript:alert(1)", title: MARKUP } },
    trace: [{ tool: "search_places", query: MARKUP, head: `N1 | ${MARKUP} | bar | (60.17, 24.94)` }],
  };
  await importRun(file("odd.jsonl", jsonLines(odd)), { bank, output: file("runs/odd"), name: MARKUP });
  await judgeRun(file("runs/odd"), {});
  await writeSite([file("runs")], { output: file("site") });
});

test("a new report replaces an old one's traces, and nobody else's page", async () => {
  await writeSite([file("runs")], { output: file("twice") });
  await writeSite([file("runs/odd")], { output: file("twice") });
  expect(["site", "twice"].map((site) => existsSync(file(`${site}/traces/q-kiasma.html`)))).toEqual([
    true,
    false,
  ]);
  mkdirSync(file("blog"));
  file("blog/index.html", "mine");
  await expect(writeSite([file("runs")], { output: file("blog") })).rejects.toThrow(
    "is not from an earlier report",
  );
  expect(readFileSync(file("site/index.html"), "utf8")).not.toContain(file(""));
});

test("runs of different banks, a judge that never ran and a folder with no run are refused", async () => {
  await evaluated([DIRECT], {
    bank: file("other.jsonl", jsonLines({ ...KIASMA, id: ATENEUM.id })),
    output: file("other"),
  });
  const output = file("never");
  await expect(writeSite([file("runs"), file("other")], { output })).rejects.toThrow(
    "report on runs of one bank",
  );
  await expect(writeSite([file("runs")], { output, judge: "gemma" })).rejects.toThrow("its judges are rules");
  await expect(writeSite([file("site")], { output })).rejects.toThrow("holds no run");
});

describe.skipIf(!CHROMIUM)("from disk", () => {
  let browser: Browser;
  let page: Page;
  const troubles: string[] = [];
  const open = (path: string) => page.goto(`${pathToFileURL(file("site"))}/${path}`);
  const shown = (selector: string) => page.locator(`${selector} >> visible=true`).allInnerTexts();

  beforeAll(async () => {
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || troubles.push(request.url()));
  });
  afterEach(() => expect(troubles).toEqual([]));
  afterAll(() => browser?.close());

  test("the leaderboard ranks the runs, and totals a gold in no pack apart", async () => {
    await open("index.html");
    const tables = page.locator("#leaderboard table");
    expect(await tables.first().locator("tbody tr").nth(1).innerText()).toMatch(
      /^padding \(finch\)\s+3\s+100%\s+44–100\s+0%/,
    );
    expect(await tables.last().locator("tbody tr").first().innerText()).toMatch(/^direct\s+1\s+0%/);
    expect(await page.locator("#leaderboard svg text").allTextContents()).toEqual(
      expect.arrayContaining(["100%", "$0", "no price"]),
    );
  });

  test("a square tells its question and reason to the pointer and the keyboard, and opens its trace", async () => {
    await open("index.html");
    const square = page.locator('.grid a[href="traces/q-ateneum.html#a=direct"]');
    await square.hover();
    expect(await page.locator("#tip").innerText()).toMatch(
      /^Where is Ateneum\?\ndirect: correct and grounded/,
    );
    await square.focus();
    for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    expect(await page.locator("#tip").innerText()).toMatch(
      /^Where is Kiasma\?\npadding.*not grounded\n.*“€12”/,
    );
    await page.keyboard.press("Enter");
    await page.waitForURL(/q-kiasma\.html#a=padding-finch/);
    expect(await shown("mark")).toEqual(["€12"]);
  });

  test("a trace shows each call, both verdicts and the pins, beside any other, under a link of its own", async () => {
    await open("traces/q-kiasma.html#a=second-finch");
    expect(await shown("article h2")).toEqual(["second (finch)", "direct"]);
    expect((await shown(".call"))[0]).toMatch(/search_places.*"query":"Kiasma"[\s\S]*W8042215 \|/);
    expect((await shown(".verdicts"))[0]).toMatch(
      /^Not correct\n.*from the gold place.*\n(?:Not g|G)rounded/,
    );
    expect(await shown(".map figcaption")).toEqual([
      expect.stringMatching(/is \d+ m from the gold/),
      "The first pin is the gold place.",
    ]);
    expect(await page.locator("#streets").evaluate((streets) => streets.innerHTML.length)).toBeGreaterThan(
      1000,
    );
    await page.getByLabel("Beside").selectOption("padding-finch");
    await page.reload();
    await page.getByText("Previous").click();
    await page.waitForURL(/q-ateneum/);
    expect(await shown("article h2")).toEqual(["second (finch)", "padding (finch)"]);
  });

  test("filters narrow the traces, and last in the address", async () => {
    await open("traces.html");
    await page.getByLabel("Outcome").selectOption("ungrounded");
    await page.getByLabel("Words").fill("KIASMA entry");
    await page.reload();
    expect([await shown("#count"), await shown(".traces tbody a")]).toEqual([
      ["1 of 13 traces"],
      ["Where is Kiasma?"],
    ]);
    await open("traces.html#trait=apart&run=direct");
    await expect.poll(() => shown(".traces tbody a")).toEqual(["Where is Louvre?"]);
  });

  test("markup in a bank, a name, an answer or a result stays text, and no page overflows a phone", async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    await open("index.html");
    const trace = await page.locator(".grid a").first().getAttribute("href");
    for (const path of ["index.html", "traces.html", trace ?? ""]) {
      await open(path);
      expect(await page.locator('img, #stray, [href^="javascript"]').count()).toBe(0);
      expect(await page.locator("main").innerText()).toContain(MARKUP);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
    await open("leaderboard.svg");
    expect(await page.locator("parsererror").count()).toBe(0);
  });
});
