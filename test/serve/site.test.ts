import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { SAMPLE_PACK, shippedFile } from "../../src/node/paths.ts";
import { startServer } from "../../src/serve/server.ts";
import { offersIn } from "../../src/serve/site/catalogue.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const offered = (folder: string) => offersIn(JSON.parse(readFileSync(file(`${folder}/site.json`), "utf8")));

function site(...args: string[]) {
  const command = ["--import", "tsx", shippedFile("src/cli/main.ts"), "site", ...args];
  return spawnSync(process.execPath, command, {
    encoding: "utf8",
    env: { ...process.env, GODWIT_HOME: file("home") },
  });
}

test("writes a site whose files match its list, and updates it without touching other files", () => {
  expect(site("-o", file("site")).stdout).toContain("sample (pack");
  const [sample] = offered("site");
  for (const offer of offered("site"))
    expect(sha256(readFileSync(file(`site/${offer.path}`)))).toBe(offer.sha256);
  expect(readdirSync(file("site"))).toEqual(
    expect.arrayContaining(["index.html", "sw.js", "manifest.webmanifest", "licences.txt"]),
  );
  expect(readFileSync(file("site/licences.txt"), "utf8")).toContain("GNU LESSER GENERAL PUBLIC LICENSE");

  file("site/about.html", "Mine");
  copyFileSync(SAMPLE_PACK, file("Хельсинки?.godwit"));
  expect(site("-o", file("site"), "--pack", file("Хельсинки?.godwit")).status).toBe(0);
  expect(offered("site").map(({ id }) => id)).toContain("pack/Хельсинки?");
  expect([sample.path, "about.html"].map((path) => existsSync(file(`site/${path}`)))).toEqual([false, true]);
});

test("refuses bad input in one sentence, and writes nothing", () => {
  mkdirSync(file("mine"));
  copyFileSync(SAMPLE_PACK, file("mine/sample.godwit"));
  const out = ["-o", file("never")];
  for (const [args, message] of [
    [["-o", file("mine")], /holds files that are not a Godwit site/],
    [[...out, "--pack", file("text.godwit", "Not a pack at all")], /is not a Godwit pack/],
    [[...out, "--pack", SAMPLE_PACK, "--pack", file("mine/sample.godwit")], /rename one/],
    [[...out, "--model", SAMPLE_PACK], /is not a GGUF file/],
  ]) {
    const { status, stderr } = site(...args);
    expect([status, stderr.trim().split("\n").at(-1)]).toEqual([1, expect.stringMatching(message)]);
  }
  expect([existsSync(file("never")), readdirSync(file("mine"))]).toEqual([false, ["sample.godwit"]]);
});

async function serving(key?: string) {
  const options = { packs: [SAMPLE_PACK], host: "127.0.0.1", port: 0, workers: 1, queue: 1, key };
  const server = await startServer(options);
  onTestFinished(() => server.close(0));
  const get = (path: string, headers = {}) => fetch(`${server.url}/${path}`, { headers });
  return { get, offers: offersIn(await (await get("site.json")).json()) };
}

test("the server offers the same site, with ranges, beside its API", async () => {
  const { get, offers } = await serving();
  const script = /src="\.\/([^"]+)"/.exec(await (await get("")).text())[1];
  for (const path of [script, "sw.js"])
    expect((await get(path)).headers.get("content-type")).toContain("javascript");
  const rest = await get(offers[0].path, { range: "bytes=1000-" });
  expect([rest.status, sha256(await rest.bytes())]).toEqual([
    206,
    sha256(readFileSync(SAMPLE_PACK).subarray(1000)),
  ]);
  const statuses = ["openapi.json", "data/other.bin", "assets/..%2F..%2Fcore.js"].map((path) => get(path));
  expect((await Promise.all(statuses)).map(({ status }) => status)).toEqual([200, 404, 404]);
});

test("a server with a key gives no packs away", async () => {
  const { offers } = await serving("a-key-of-sixteen-letters");
  expect(offers.map(({ kind }) => kind)).not.toContain("pack");
});
