import { beforeAll, expect, test } from "vitest";
import type { Source } from "../../src/answer/answer.ts";
import type { BankRow } from "../../src/gym/bank.ts";
import { holdsGold } from "../../src/gym/judges/coverage.ts";
import { quoteChecker } from "../../src/gym/judges/quotes.ts";
import { writePack } from "../../src/import/pack/writer.ts";
import { openPackFile } from "../../src/node/sqlite.ts";
import { Library } from "../../src/pack/library.ts";
import { scratchFolder } from "../import/scratch.ts";

const file = scratchFolder();
const PAGE = "https://en.wikivoyage.org/wiki/Alder";
const OSM = "https://www.openstreetmap.org";
const FORT = { ref: "W1", name: "Fort", lat: 1, lng: 1 };
const source = (url: string | null, quote: string, handle = "w1"): Source => ({
  handle,
  title: "Alder",
  url,
  quote,
});

beforeAll(async () => {
  const name = "alder";
  await writePack(file(`${name}.godwit`), async (writer) => {
    const listing = {
      page: PAGE,
      section: [],
      type: "see",
      name: "Fort",
      text: "Built in 1850. Fine views.",
      price: "€5",
    };
    const tags = { opening_hours: "Mo 10:00-12:00; Tu off", height: "75" };
    await writer.addShelf("places", [
      { ...FORT, kinds: [], fame: 0, tags, listings: [listing] },
      { ...FORT, ref: "N-5", name: "Old Mill", kinds: [], fame: 0, tags: { fee: "no" } },
      { lat: 1, lng: 1, ref: "N-6", kinds: [], fame: 0, tags: { amenity: "bench" } },
    ]);
    await writer.addShelf("passages", [
      { lat: 1, lng: 1, page: PAGE, section: [], text: "Tap water is safe." },
    ]);
    await writer.addShelf("addresses", [
      { lat: 1, lng: 1, street: "Mill Lane", numbers: [["4", "N4", 1, 1]] },
    ]);
    return { name, built: "2026-01-01T00:00:00Z", sources: [] };
  });
});

test.each<[Source, boolean]>([
  [source(`${PAGE}#See`, "Built in 1850."), true],
  [source(PAGE, "€5"), true],
  [source(PAGE, "Tap water … safe."), true],
  [source(PAGE, "Built in 1851."), false],
  [source(PAGE, ""), false],
  [source(`${PAGE}ney`, "Built in 1850."), false],
  [source(`${OSM}/way/1`, "name=Fort; opening_hours=Mo 10:00-12:00; Tu off; height=75"), true],
  [source(`${OSM}/way/1`, "opening_hours=Mo 10:00-12:00"), false],
  [source(`${OSM}/way/1`, "height=7"), false],
  [source(`${OSM}/node/1`, "height=75"), false],
  [source(`${OSM}/node/4`, "addr:street=Mill Lane; addr:housenumber=4"), true],
  [source(null, "410 m north", "c1"), true],
  [source(null, "Built in 1851."), false],
  [source(null, "name=Old Mill; fee=no", "o1"), true],
  [source(null, "name=Old Mill; fee=yes", "o1"), false],
  [source(null, "name=Fort; height=75", "o1"), false],
  [{ ...source(null, "amenity=bench", "o1"), title: "node -6 – OpenStreetMap" }, true],
])("the quote in %j is %s", (quoted, expected) => {
  const library = new Library([openPackFile(file("alder.godwit"))]);
  expect(quoteChecker(library)(quoted)).toBe(expected);
  library.close();
});

test.each<[string[], string[], number, boolean]>([
  [["W1"], [], 50, true],
  [[], ["fort"], 1.002, true],
  [[], ["Fort"], 1.01, false],
  [["N77"], ["Fort"], 1, true],
  [["N77"], ["Fort Hotel"], 1, false],
  [["N4"], [], 1, true],
])(
  "a gold with the refs %j and the names %j at latitude %d is in the pack: %s",
  (refs, names, lat, expected) => {
    const library = new Library([openPackFile(file("alder.godwit"))]);
    expect(holdsGold({ gold: { refs, names, points: [{ lat, lng: 1 }] } } as BankRow, library)).toBe(
      expected,
    );
    library.close();
  },
);
