import { beforeAll, expect, test } from "vitest";
import { discShape } from "../../src/geo/shape.ts";
import { writePack } from "../../src/import/pack/writer.ts";
import { openContext } from "../../src/node/open.ts";
import type { Place } from "../../src/pack/records.ts";
import { understand } from "../../src/search/question/request.ts";
import { retrieve } from "../../src/search/rank/retrieve.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
const REGIONS = [10, 20, 30, 40, 50, 60];
const maps = () => REGIONS.map((lat) => file(`${lat}.godwit`));

function cafe(ref: string, name: string, lat: number, lng: number): Place {
  return { ref, name, lat, lng, kinds: ["amenity/cafe"], tags: {}, fame: 0 };
}

function write(name: string, places: Place[], isMap: boolean) {
  return writePack(file(`${name}.godwit`), async (writer) => {
    await writer.addShelf("places", places);
    const coverage = isMap ? { coverage: discShape(places[0] as Place, 20_000) } : {};
    return { name, built: "2026-01-01T00:00:00Z", sources: [], ...coverage };
  });
}

beforeAll(async () => {
  for (const lat of REGIONS) {
    const herons = Array.from({ length: 100 }, (_, i) => cafe(`N${lat}0${i}`, "Heron", lat, -30 + i / 1_000));
    await write(`${lat}`, [...herons, ...(lat === 60 ? [cafe("N1", "Velvet Heron", lat, -30)] : [])], true);
  }
  await write(
    "guide",
    [{ ...cafe("G1", "Egret", 5, -30), tags: { description: "A heron nests here." } }],
    false,
  );
});

async function retrieved(question: string, packs: string[], anchor?: { lat: number; lng: number }) {
  const context = await openContext(packs);
  const places = retrieve(understand(question, { anchor, now: new Date() }, context), context);
  context.library.close();
  return places;
}

test("six maps give hardly more candidates than one, and the best is among them", async () => {
  const [one, six] = [
    await retrieved("velvet heron", maps().slice(-1)),
    await retrieved("velvet heron", maps()),
  ];
  expect(six.length).toBeLessThan(2 * one.length);
  expect(six.map(({ ref }) => ref)).toContain("N1");
});

test("other maps take no room from the one that the asker is in", async () => {
  const at = { lat: 60, lng: -30 };
  const alone = await retrieved("heron", maps().slice(-1), at);
  expect(await retrieved("heron", maps(), at)).toEqual(expect.arrayContaining(alone));
});

test("a guide keeps its candidates beside maps that match better", async () => {
  const places = await retrieved("heron cafe", [...maps(), file("guide.godwit")]);
  expect(places.map(({ ref }) => ref)).toContain("G1");
});
