import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** Guard browser tests with `describe.skipIf(!CHROMIUM)`. */
export const CHROMIUM = process.env.GODWIT_CHROMIUM || onPath.find((path) => existsSync(path));

if (!CHROMIUM)
  process.stderr.write("Skipping browser tests: no Chromium is on PATH, and GODWIT_CHROMIUM names none.\n");

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

const OPTIONS = {
  executablePath: CHROMIUM,
  // The map needs WebGL, which a machine with no GPU draws in software.
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
};

export function launchBrowser() {
  return chromium.launch(OPTIONS);
}

/** A phone whose storage is on disk and outlasts the browser. A plain context keeps its own in memory. */
export function launchPhone(profile: string, options = {}) {
  return chromium.launchPersistentContext(profile, { ...OPTIONS, ...PHONE, ...options });
}

/** The engine's worker, among the map's and the encoder's. */
export function engineWorker(page: Page) {
  const worker = page.workers().find((each) => /\/main-/.test(each.url()));
  if (!worker) throw new Error("The engine's worker is not running.");
  return worker;
}
