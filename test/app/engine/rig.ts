import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { build } from "vite";
import { onTestFinished } from "vitest";
import type { Engine, EngineState } from "../../../app/src/engine/index.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { launchPhone } from "../../browser.ts";
import { startSite } from "../site.ts";

declare global {
  const godwit: Engine;
  /** Every state since the page loaded. */
  const states: EngineState[];
  const release: string;
}

export const SAMPLE = "pack/sample";
export const QUESTION = "Where is Ateneum?";

/** Builds the engine under a blank page, with the app's own build. Each release has other file names. */
export async function buildEngine(outDir: string, release = "first") {
  await build({
    configFile: shippedFile("app/vite.config.ts"),
    root: join(import.meta.dirname, "page"),
    publicDir: shippedFile("app/public"),
    mode: release,
    logLevel: "error",
    define: { "import.meta.env.DEV": "false" },
    build: { outDir },
  });
  return outDir;
}

export async function until(page: Page, test: (state: EngineState) => unknown, timeout = 50_000) {
  try {
    const found = `globalThis.godwit && (${test})(godwit.state) && godwit.state`;
    return (await (
      await page.waitForFunction(found, null, { polling: 50, timeout })
    ).jsonValue()) as EngineState;
  } catch (cause) {
    const state = await page.evaluate(
      "JSON.stringify({ ...godwit.state, packs: godwit.state.packs.length })",
    );
    throw new Error(`Never ${test}, in ${state}`, { cause });
  }
}

export const untilReady = (page: Page) => until(page, ({ offline }) => offline.ready);

export const firstPin = (page: Page, question = QUESTION) =>
  page.evaluate(async (asked) => (await godwit.ask(asked, { quick: true })).pins[0]?.name, question);

/** The sizes of the stored data files, which shows any leftovers. */
export function storedSizes(page: Page) {
  return page.evaluate(async () => {
    const sizes = [];
    for await (const folder of (await navigator.storage.getDirectory()).values())
      for await (const file of folder.values())
        if (!file.name.endsWith(".json")) sizes.push((await file.getFile().catch(() => ({}))).size);
    return sizes.sort((a, b) => a - b);
  });
}

/** A site and a phone that has never seen it, both gone when the test ends. */
export async function rig(siteOptions, phoneOptions = {}) {
  const site = await startSite(siteOptions);
  const profile = mkdtempSync(join(tmpdir(), "godwit-phone-"));
  let phone = await launchPhone(profile, phoneOptions);
  onTestFinished(async () => {
    await phone.close();
    await site.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  });
  return {
    site,
    phone: () => phone,
    async open(url = site.url) {
      const page = await phone.newPage();
      await page.goto(url);
      return page;
    },
    async restartPhone() {
      await phone.close();
      phone = await launchPhone(profile, phoneOptions);
    },
  };
}

/** Picks a file as a user would, and gives the message if it is refused. */
export async function chooseFile(page: Page, name: string, buffer: Buffer) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" })),
  );
  await input.setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  return input.evaluate(({ files }) => godwit.installFile(files[0]).catch(({ message }) => message));
}
