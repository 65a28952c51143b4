import { beforeAll } from "vitest";
import { COMPUTED } from "../../src/gym/questions/map/categories.ts";
import { regionsOf } from "../../src/gym/questions/regions.ts";
import { type BankSettings, writeBank } from "../../src/gym/questions/write-bank.ts";
import { buildPack } from "../../src/index.ts";
import { at, CENTER, dumpOf, ToyMap } from "../answer/toy-town.ts";
import { scratchFolder } from "../import/scratch.ts";

// An invented town along one straight street, so that every gold can be worked out by hand.

const map = new ToyMap();
map.node(0, 0, "place=town|name=Erlenau");
const node = (north: number, tags: string) => ({ ref: `N${map.node(north, 5, tags)}`, ...at(north, 5) });

export const PHARMACIES = [
  node(-500, "amenity=pharmacy|name=Ottokar Apotheke|opening_hours=Mo-Su 08:00-12:00"),
  node(-350, "amenity=pharmacy|name=Lindwurm Apotheke|opening_hours=Mo-Su 08:00-23:00"),
  node(900, "amenity=pharmacy|name=Hagedorn Apotheke|phone=+49 555 0142"),
];
export const WIFI_CAFE = node(200, "amenity=cafe|name=Café Reiher|internet_access=wlan");
node(260, "amenity=cafe|name=Café Zwirn|internet_access=no");
node(300, "amenity=restaurant|name=Mongolia");
node(700, "amenity=bar|name=Pelikan Bar");
node(720, "amenity=pub|name=Pelikan|phone=+49 555 0188");
export const TOWER = node(-900, "man_made=tower|tourism=attraction|name=Wenzel Tower");
export const HOTEL = node(600, "tourism=hotel|name=Hotel Kranich");
export const PEAK = node(2_400, "natural=peak|name=Galgenkopf");
const BRANCH = "shop=supermarket|name=Frischko|addr:street=";
export const BRANCHES = [node(50, `${BRANCH}Mühlweg`), node(1_500, `${BRANCH}Bergstraße`)];
map.way(
  [-1_000, -500, 0, 500, 1_000, 2_500].map((north) => [north, 0]),
  "highway=residential|name=Mühlweg",
);
for (const side of [-1, 1]) map.node(750 + side * 2_000, side * 1_000, "amenity=bench");

const listing = (type: string, name: string, { lat, lng }: typeof CENTER, content: string, fields = "") =>
  `* {{${type}|name=${name}|lat=${lat}|long=${lng}|${fields}|content=${content}}}`;
const town = (name: string, { lat, lng }: typeof CENTER, ...listings: string[]) =>
  `'''${name}''' is a market town.\n==See==\n${listings.join("\n")}\n{{usablecity}}{{geo|${lat}|${lng}}}`;

export const TOWER_TEXT =
  "Built in 1612. It has a gilded dome and a spiral staircase. It is closed to dogs. Bus 7 stops opposite the gate.";
const MOORDORF = at(90_000, 0);
const guide = dumpOf({
  Erlenau: town(
    "Erlenau",
    CENTER,
    listing("see", "Wenzel Tower", TOWER, TOWER_TEXT, "price=€4"),
    listing("sleep", "Hotel Kranich", HOTEL, "Has a spiral staircase.", "checkin=15:00"),
  ),
  Moordorf: town(
    "Moordorf",
    MOORDORF,
    listing("see", "Torfhaus Museum", MOORDORF, "Spades and barges.", "phone=+49 555 0177"),
    listing("sleep", "Pension Wollgras", at(90_200, 0), "Plain beds."),
  ),
});

/** Builds the town's pack, and one of its guide alone, for a test file. */
export function withMarketTown() {
  const file = scratchFolder();
  const packs = { town: file("erlenau.godwit"), guide: file("guide.godwit") };
  beforeAll(async () => {
    const dump = file("guide.xml", guide);
    await buildPack([file("town.osm", map.toString()), dump], packs.town);
    await buildPack([dump], packs.guide);
  }, 120_000);
  /** The whole pack is in one split, unless the settings say otherwise. */
  const bank = (names: string[], settings: Partial<BankSettings> = {}, pack = packs.town) =>
    writeBank({
      regions: regionsOf({ packs: [pack] }),
      categories: COMPUTED.filter(({ name }) => names.includes(name)),
      count: 12,
      seed: 1,
      testAreas: [pack === packs.town ? "erlenau" : "guide"],
      ...settings,
    });
  return { file, packs, bank };
}
