import { afterAll, beforeAll } from "vitest";
import { buildPack } from "../../src/import/build.ts";
import { type RunningServer, type ServerOptions, startServer } from "../../src/serve/server.ts";
import { at, CENTER, dumpOf, ToyMap } from "../answer/toy-town.ts";
import { scratchFolder } from "../import/scratch.ts";

export { at, CENTER };
export const PAGE = "https://guide.example/wiki/Alderford";
/** A Monday. */
export const NOON = "2026-06-01T12:00:00+02:00";
export const TRAP = "![x](http://127.0.0.1:1/x) <img src=x>";

function map(): string {
  const town = new ToyMap();
  town.node(0, 0, "place=town|name=Alderford|population=9000");
  town.way(
    Array.from({ length: 21 }, (_, i): [number, number] => [5, i * 100 - 1000]),
    "highway=residential|name=Mill Lane",
  );
  town.node(
    10,
    -900,
    "tourism=museum|name=Kingfisher Museum|opening_hours=Tu-Su 10:00-18:00|phone=+49 555 0100",
  );
  town.node(
    10,
    100,
    "shop=bakery|name=Heron Bakery|addr:street=Mill Lane|addr:housenumber=4|opening_hours=Mo-Sa 07:00-15:00",
  );
  town.node(10, -800, "amenity=pharmacy|name=Wagtail Pharmacy");
  town.node(10, 200, "amenity=pharmacy|name=Dipper Pharmacy");
  town.node(10, 300, `amenity=library|name=Rook Library|phone=${TRAP}`);
  // More cafés with steps than a search lists, all nearer than those that fit.
  for (let i = 0; i < 15; i++)
    town.node(-40, i * 40 - 300, `amenity=cafe|name=Café ${"BCDFGHJKLMNPRST"[i]}ollin|wheelchair=no`);
  town.node(-300, 500, "amenity=bar|name=The Teal");
  town.node(400, -1000, "place=village|name=Bar|population=900");
  town.node(10, 700, "amenity=cafe|name=Café Bittern");
  town.node(10, 800, "amenity=cafe|name=Café Curlew|wheelchair=yes|opening_hours=Mo-Fr 08:00-16:00");
  town.node(10, 900, "amenity=cafe|name=Café Plover|wheelchair=yes|opening_hours=Sa-Su 08:00-16:00");
  for (const north of [-500, 500]) for (const east of [-1100, 1100]) town.node(north, east, "amenity=bench");
  return String(town);
}

const bakery = at(10, 100);
const GUIDE = dumpOf({
  Alderford: `'''Alderford''' is a market town on the river Alder.
==Understand==
The town grew rich on weaving linen, and its dyers' houses still line the river.
==Eat==
* {{eat|name=Heron Bakery|lat=${bakery.lat}|long=${bakery.lng}|content=The cardamom buns sell out by noon.}}
{{geo|${CENTER.lat}|${CENTER.lng}}}`,
});

/** Builds an invented town's pack for one test file, and returns its path. */
export function townPack(): string {
  const file = scratchFolder();
  const pack = file("alderford.godwit");
  beforeAll(() => buildPack([file("town.osm", map()), file("guide.xml", GUIDE)], pack));
  return pack;
}

export function serveTown(pack: string, options: Partial<ServerOptions> = {}): Promise<RunningServer> {
  return startServer({
    packs: [pack],
    host: "127.0.0.1",
    port: 0,
    workers: 1,
    queue: 100,
    quick: true,
    ...options,
  });
}

/** A server that lasts for one test file. Its fields are set once the tests begin. */
export function townServer(options: Partial<ServerOptions> = {}): RunningServer & { pack: string } {
  const server = { pack: townPack() } as RunningServer & { pack: string };
  beforeAll(async () => void Object.assign(server, await serveTown(server.pack, options)));
  afterAll(() => server.close());
  return server;
}

export function send({ url }: { url: string }, path: string, body: unknown, init: RequestInit = {}) {
  const headers = { "content-type": "application/json", ...init.headers };
  return fetch(url + path, { method: "POST", body: JSON.stringify(body), ...init, headers });
}

export async function post(...request: Parameters<typeof send>) {
  const response = await send(...request);
  return { status: response.status, headers: response.headers, body: await response.json() };
}
