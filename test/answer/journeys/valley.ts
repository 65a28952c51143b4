import { afterAll, beforeAll } from "vitest";
import { METERS_PER_DEGREE, type Point, RADIANS } from "../../../src/geo/point.ts";
import type { Godwit } from "../../../src/godwit.ts";
import { buildPack } from "../../../src/import/build.ts";
import { openGodwit } from "../../../src/node/open.ts";
import type { Tags } from "../../../src/pack/records.ts";
import { scratchFolder } from "../../import/scratch.ts";

// An invented valley, drawn in metres east and north of its origin.
//
//   Falcon Peak (0, 3500), up a graded path on a 30% slope from y = 2000
//   North Quay, y = 100, which only the bridge at x = 1000 joins to
//   South Quay, y = 0, with steps at x = -1000 down to Heron Chapel
//   Mill Lane, x = 0, south to a level path and Mirror Lake (0, -2000)

type Spot = [east: number, north: number];

/** South of the equator and west of Greenwich, so that coordinates begin with minus signs. */
const ORIGIN = { lat: -25.5, lng: -49.5 };
const SAMPLES = 1201;

export function at(east: number, north: number): Point {
  const lng = ORIGIN.lng + east / METERS_PER_DEGREE / Math.cos(ORIGIN.lat * RADIANS);
  return { lat: ORIGIN.lat + north / METERS_PER_DEGREE, lng };
}

function line(from: Spot, to: Spot): Spot[] {
  const count = Math.hypot(to[0] - from[0], to[1] - from[1]) / 100;
  const along = (i: number, axis: 0 | 1) => from[axis] + ((to[axis] - from[axis]) * i) / count;
  return Array.from({ length: count + 1 }, (_, i) => [along(i, 0), along(i, 1)]);
}

function ring([x, y]: Spot, half: number): Spot[] {
  return [
    [x - half, y - half],
    [x + half, y - half],
    [x + half, y + half],
    [x - half, y + half],
    [x - half, y - half],
  ];
}

const street = (name: string) => ({ highway: "residential", name });
const WAYS: [Spot[], Tags][] = [
  [line([-1000, 0], [1500, 0]), street("South Quay")],
  [line([-1000, 100], [1000, 100]), street("North Quay")],
  [line([1000, 0], [1000, 100]), { ...street("Old Bridge"), bridge: "yes" }],
  [line([0, 0], [0, -1000]), street("Mill Lane")],
  [line([0, -1000], [0, -1900]), { highway: "path", sac_scale: "hiking" }],
  [line([0, 100], [0, 2000]), { highway: "track" }],
  [line([0, 2000], [0, 3500]), { highway: "path", sac_scale: "demanding_mountain_hiking" }],
  [line([-1000, 0], [-1000, -300]), { highway: "steps" }],
  [line([-1000, -300], [-1300, -300]), { highway: "footway" }],
  [line([1500, -1500], [1900, -1500]), street("Island Road")],
  [line([300, 0], [300, -400]), { highway: "service", access: "private" }],
  [line([-400, 0], [-400, -100]), { highway: "service", access: "private" }],
  [ring([-1000, 900], 100), { place: "islet", name: "Tern Islet" }],
  [ring([0, -2000], 80), { natural: "water", water: "lake", name: "Mirror Lake" }],
];

const stop = (name: string) => ({ highway: "bus_stop", name });
const PLACES: [Spot, Tags][] = [
  [[0, -300], { place: "village", name: "Alderford" }],
  [[-900, -5], { tourism: "museum", name: "Kingfisher Museum", opening_hours: "Tu-Su 10:00-18:00" }],
  [[600, -5], { tourism: "gallery", name: "Plover Gallery", opening_hours: "Mo-Su 10:00-14:00" }],
  [[1400, -5], { railway: "station", name: "Alderford Junction" }],
  [[-1300, -305], { amenity: "place_of_worship", religion: "christian", name: "Heron Chapel" }],
  [[1800, -1505], { historic: "castle", name: "Osprey Castle" }],
  [[0, 105], { amenity: "pharmacy", name: "Dipper Pharmacy" }],
  [[-500, -5], { amenity: "pharmacy", name: "Wagtail Pharmacy" }],
  [[5, -200], { amenity: "cafe", name: "Café Bittern" }],
  [[800, -5], { amenity: "cafe", name: "Café Curlew", opening_hours: "Mo-Su 08:00-12:00" }],
  [[-200, -5], { amenity: "restaurant", name: "The Teal", opening_hours: "Mo-Su 11:00-22:00" }],
  [[0, 3500], { natural: "peak", name: "Falcon Peak", ele: "950" }],
  [[3, -900], { tourism: "information", information: "board", name: "Mount Falcon" }],
  [[300, -405], { tourism: "hotel", name: "Grebe Lodge" }],
  [[-400, -105], { tourism: "hotel", name: "Coot Court" }],
  [[-700, -5], { leisure: "park", name: "Jardim do Lago" }],
  [[100, -5], { leisure: "park", name: "Jardim das Rosas" }],
  [
    [900, -5],
    { building: "church", name: "Heron Cathedral", wikidata: "Q1", wikipedia: "en:Heron Cathedral" },
  ],
  [[4, -1800], stop("Lake Turn")],
  [[-800, -4], stop("Museum Gate")],
  [[1300, -4], stop("Station Yard")],
];

function tagsXml(tags: Tags): string {
  return Object.entries(tags)
    .map(([key, value]) => `<tag k="${key}" v="${value}"/>`)
    .join("");
}

function mapXml(): string {
  const nodes = new Map(PLACES.map(([spot, tags]) => [String(spot), { spot, tags }]));
  for (const spot of WAYS.flatMap(([spots]) => spots))
    if (!nodes.has(String(spot))) nodes.set(String(spot), { spot, tags: {} });
  const idOf = (spot: Spot) => [...nodes.keys()].indexOf(String(spot)) + 1;
  const bus = (id: number, ref: string, stops: Spot[]) =>
    `<relation id="${id}">${stops.map((spot) => `<member type="node" ref="${idOf(spot)}" role="platform"/>`).join("")}${tagsXml({ type: "route", route: "bus", ref })}</relation>`;
  const [low, high] = [at(-3000, -3000), at(3000, 4500)];
  return [
    `<osm version="0.6"><bounds minlat="${low.lat}" minlon="${low.lng}" maxlat="${high.lat}" maxlon="${high.lng}"/>`,
    ...[...nodes.values()].map(({ spot, tags }) => {
      const { lat, lng } = at(...spot);
      return `<node id="${idOf(spot)}" lat="${lat.toFixed(7)}" lon="${lng.toFixed(7)}">${tagsXml(tags)}</node>`;
    }),
    ...WAYS.map(
      ([spots, tags], i) =>
        `<way id="${i + 1}">${spots.map((spot) => `<nd ref="${idOf(spot)}"/>`).join("")}${tagsXml(tags)}</way>`,
    ),
    bus(1, "7", [
      [-800, -4],
      [1300, -4],
    ]),
    bus(2, "9", [
      [1300, -4],
      [-800, -4],
    ]),
    bus(4, "12", [
      [-800, -4],
      [4, -1800],
    ]),
    `<relation id="3"><member type="way" ref="6" role=""/><member type="way" ref="7" role=""/>${tagsXml({ type: "route", route: "hiking", name: "Falcon Trail", ascent: "450" })}</relation>`,
    "</osm>",
  ].join("\n");
}

function heights(): Uint8Array {
  const view = new DataView(new ArrayBuffer(SAMPLES * SAMPLES * 2));
  for (let row = 0; row < SAMPLES; row++) {
    const north = (-25 - row / (SAMPLES - 1) - ORIGIN.lat) * METERS_PER_DEGREE;
    const height = 500 + 0.3 * Math.min(1_700, Math.max(0, north - 2_000));
    for (let column = 0; column < SAMPLES; column++) view.setInt16((row * SAMPLES + column) * 2, height);
  }
  return new Uint8Array(view.buffer);
}

/** Builds and opens the valley for one test file. */
export function valley() {
  const file = scratchFolder();
  const opened = { godwit: undefined as unknown as Godwit, pack: file("valley.godwit"), file };
  beforeAll(async () => {
    await buildPack([file("valley.osm", mapXml()), file("S26W050.hgt", heights())], opened.pack);
    opened.godwit = await openGodwit({ packs: [opened.pack] });
  }, 60_000);
  afterAll(() => opened.godwit.close());
  return opened;
}
