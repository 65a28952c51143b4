import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { alone, installedPacks, packPath } from "../../../src/import/get/installed.ts";
import { shippedFile } from "../../../src/node/paths.ts";
import { cutAfter, type Handler, mockServer } from "../../node/mock-server.ts";
import { readShelves } from "../scratch.ts";
import { MAP, MAP_PATH, startServices, TILE_PATH } from "./services.ts";

const NEWER = MAP.replace("Heron Bakery", "Crane Bakery");
const DATED = `${MAP_PATH}?dated`;
const bakery = () =>
  readShelves(packPath("liechtenstein")).places.find(({ ref }) => ref === "N10")?.tags["name:en"];
const cut: Handler = (response) =>
  cutAfter(response.writeHead(200, { "content-length": Buffer.byteLength(MAP) }), MAP.slice(0, 300));
const status =
  (code: number, headers = {}): Handler =>
  (response) =>
    response.writeHead(code, headers).end();
const failures = () => Array(4).fill(status(503));

describe("downloads", () => {
  test("name Godwit, follow redirects, and serve every pack that needs them", async () => {
    const { get, requests, fetchesOf, dumpPath } = await startServices();
    await get("liechtenstein world");
    await get("47.13,9.51,47.15,9.53");
    expect([fetchesOf(MAP_PATH).length, fetchesOf(dumpPath).length]).toEqual([1, 1]);
    expect(requests.every(({ headers }) => /^Godwit\/\d/.test(headers["user-agent"]))).toBe(true);
    const titles = installedPacks().map(({ path }) =>
      readShelves(path)
        .pages.map(({ title }) => title)
        .sort(),
    );
    expect(titles.slice(0, 2)).toEqual(Array(2).fill(["Liechtenstein", "Vaduz"]));
    expect(titles[2]).toContain("Hallstatt");
  });

  test("the worldwide guide asks nothing of the map server", async () => {
    const { get, requests } = await startServices();
    await get("world");
    expect(requests.filter(({ path }) => !path.startsWith("/guide/"))).toEqual([]);
  });

  test("resume after a cut connection, and wait as long as a 429 asks", async () => {
    const { plan, install, mishaps, fetchesOf, notices } = await startServices();
    mishaps.set(DATED, [cut, status(429, { "retry-after": "1" })]);
    await install(await plan("liechtenstein"));
    expect(fetchesOf(MAP_PATH).map(({ headers }) => headers.range)).toEqual([
      undefined,
      "bytes=300-",
      "bytes=300-",
    ]);
    expect(notices[1]).toMatch(/answered 429; trying again in 1 s/);
    expect(bakery()).toBe("Heron Bakery");
  });

  test("stop when asked to wait long", async () => {
    const { get, mishaps, requests } = await startServices();
    mishaps.set("/maps/index-v1.json", [status(429, { "retry-after": "3600" })]);
    await expect(get("liechtenstein")).rejects.toThrow(/is busy; run the command again in 60 minutes/);
    expect(requests).toHaveLength(1);
  });

  test("give up on a connection that never gets further", async () => {
    const { get, mishaps, fetchesOf } = await startServices();
    mishaps.set(DATED, Array(20).fill(cut));
    await expect(get("liechtenstein")).rejects.toThrow(/run the command again to resume/);
    expect(fetchesOf(MAP_PATH)).toHaveLength(4);
  });

  test.each([
    ["resume in a later run", MAP, "bytes=300-", "Heron Bakery"],
    ["start again when the file has changed since", NEWER, undefined, "Crane Bakery"],
  ])("%s", async (_, content, range, name) => {
    const { get, mishaps, fetchesOf, publishMap } = await startServices();
    mishaps.set(DATED, [cut, ...failures().slice(1)]);
    await expect(get("liechtenstein")).rejects.toThrow(/answered 503/);
    publishMap(content);
    await get("liechtenstein");
    expect([fetchesOf(MAP_PATH).at(-1)?.headers.range, bakery()]).toEqual([range, name]);
  });

  test.each([
    ["longer", `${NEWER}\n\n`],
    ["shorter", NEWER.trimEnd()],
  ])("follow a file that is replaced by a %s one midway", async (_, content) => {
    const { get, plan, mishaps, publishMap } = await startServices();
    mishaps.set(DATED, [(...exchange) => publishMap(content) && cut(...exchange)]);
    await get("liechtenstein");
    expect([bakery(), (await plan("liechtenstein"))[0].state]).toEqual(["Crane Bakery", "current"]);
  });

  test("replace a kept file that has gone bad", async () => {
    const { get, home, fetchesOf } = await startServices();
    await get("liechtenstein");
    writeFileSync(join(home, "downloads/maps/liechtenstein.osm.pbf"), NEWER);
    await get("liechtenstein", { force: true });
    expect([fetchesOf(MAP_PATH).length, bakery()]).toEqual([2, "Heron Bakery"]);
  });

  test("take the newest whole dump, and drop older ones", async () => {
    const { get, files, home, publishGuide, dumpPath } = await startServices();
    const kept = () => readdirSync(join(home, "downloads/wikivoyage"));
    files.delete(publishGuide(0));
    await get("world");
    expect(kept()).toEqual([dumpPath.split("/").at(-1)]);
    const newest = publishGuide(0);
    await get("world", { force: true });
    expect(kept()).toEqual([newest.split("/").at(-1)]);
  });

  test("are refused when the disk has no room for them", async () => {
    const { plan, install } = await startServices();
    const huge = await mockServer((response, { method }) =>
      method === "HEAD"
        ? response.writeHead(200, { "content-length": 1e15 }).end()
        : response.end(`${"0".repeat(64)}  a.xml.bz2`),
    );
    vi.stubEnv("GODWIT_GUIDE_URL", huge.url);
    await expect(install(await plan("world"))).rejects.toThrow(/needs at least [\d,]+ MB .* free; make room/);
    expect(huge.requests.map(({ method }) => method)).toEqual(["GET", "HEAD"]);
  });

  test.skipIf(!existsSync("/dev/full"))("stop at once when the disk fills", async () => {
    const { get, mishaps, home, fetchesOf } = await startServices();
    const partial = join(home, "downloads/maps/liechtenstein.osm.pbf.partial");
    mishaps.set(DATED, failures());
    await expect(get("liechtenstein")).rejects.toThrow(/503/);
    symlinkSync("/dev/full", partial);
    await expect(get("liechtenstein")).rejects.toThrow(/^The disk that holds .* is full; free some space/);
    expect(fetchesOf(MAP_PATH)).toHaveLength(5);
    rmSync(partial);
    await get("liechtenstein");
    expect(bakery()).toBe("Heron Bakery");
  });

  test("are for one command at a time", async () => {
    const { get } = await startServices();
    await expect(alone(() => get("world"))).rejects.toThrow(/Another "godwit get" is running/);
    await get("world");
  });
});

describe("updates", () => {
  test("leave a pack alone until an input changes, and keep its options", async () => {
    const { get, publishMap, fetchesOf } = await startServices();
    await get("liechtenstein", { guide: false, elevation: true, name: "ski-trip" });
    await get("vaduz", { guide: false, meters: 1000 });
    const before = installedPacks();
    expect((await get("liechtenstein vaduz")).map(({ state }) => state)).toEqual(["current", "current"]);
    expect(installedPacks()).toEqual(before);
    publishMap(NEWER);
    expect((await get("")).map(({ name, state }) => `${name} ${state}`)).toEqual([
      "ski-trip outdated",
      "vaduz outdated",
    ]);
    expect(installedPacks().map(({ recipe }) => recipe)).toEqual(
      before.map(({ recipe }) => ({ ...recipe, edition: expect.not.stringContaining(recipe.edition) })),
    );
    expect(installedPacks()[0].meta.sources.map(({ kind }) => kind)).toEqual([
      "map",
      "elevation",
      "gazetteer",
    ]);
    expect([fetchesOf(MAP_PATH).length, fetchesOf(TILE_PATH).length]).toEqual([2, 1]);
  });

  type Services = Awaited<ReturnType<typeof startServices>>;
  test.each<[string, (services: Services) => unknown, RegExp]>([
    [
      "a missing map",
      ({ files }) => files.delete(MAP_PATH),
      /The index lists Liechtenstein, but .* is missing/,
    ],
    ["a missing checksum", ({ files }) => files.delete(`${MAP_PATH}.md5`), /has no checksum/],
    ["a wrong checksum", ({ files }) => files.set(MAP_PATH, MAP), /did not have the expected contents/],
    ["a map that is not one", ({ publishMap }) => publishMap(NEWER.replace("<way", "<<")), /damaged/],
    ["a sign-in page", ({ files }) => files.set("/maps/index-v1.json", "<html>"), /needs no sign-in/],
    ["no dump", ({ files, dumpPath }) => files.delete(dumpPath), /no dump of Wikivoyage.*--no-guide/],
    [
      "no tiles",
      ({ files }) => files.delete(TILE_PATH),
      /none of the elevation tiles needed, such as N47E009/,
    ],
    ["a damaged tile", ({ files }) => files.set(TILE_PATH, "?"), /elevation N47E009 came damaged/],
    ["a server that is down", ({ close }) => close(), /Could not fetch .*; check the connection/],
    ["a bad address", () => vi.stubEnv("GODWIT_MAPS_URL", "maps"), /GODWIT_MAPS_URL must be an http/],
    [
      "endless redirects",
      ({ mishaps }) => mishaps.set(DATED, Array(99).fill(status(302, { location: DATED }))),
      /redirect count exceeded/,
    ],
  ])("that meet %s leave the pack as it was", async (_, spoil, sentence) => {
    const services = await startServices();
    await services.get("liechtenstein", { guide: false });
    const before = readFileSync(packPath("liechtenstein"));
    services.publishMap(NEWER);
    await spoil(services);
    await expect(services.get("liechtenstein", { guide: true, elevation: true })).rejects.toThrow(sentence);
    expect(readFileSync(packPath("liechtenstein")).equals(before)).toBe(true);
    expect(readdirSync(join(services.home, "packs"))).toEqual(["liechtenstein.godwit"]);
  });

  test("never replace a pack of something else, or one that the user built", async () => {
    const { get, home } = await startServices();
    mkdirSync(join(home, "packs"), { recursive: true });
    copyFileSync(shippedFile("test/fixtures/packs/format-1.godwit"), packPath("liechtenstein"));
    await expect(get("liechtenstein")).rejects.toThrow(/was not made by "godwit get"; choose another name/);
    await get("world", { name: "trip" });
    await expect(get("vaduz", { name: "Trip" })).rejects.toThrow(/trip is of The worldwide guide/);
    expect((await get("")).map(({ name }) => name)).toEqual(["trip"]);
  });
});
