import { buildPack } from "../../../src/import/build.ts";
import { openPackFile } from "../../../src/node/sqlite.ts";
import { Sketch, type Spot } from "../osm/maps.ts";

export async function packOf(sketch: Sketch, path: string) {
  await buildPack([sketch.file()], path);
  return openPackFile(path);
}

/** Houses every 200 m, which give a map its coverage. */
export function settle(sketch: Sketch, [west, south]: Spot, [east, north]: Spot): void {
  for (let x = west; x <= east; x += 200)
    for (let y = south; y <= north; y += 200) sketch.square([x, y], 20, { building: "yes" });
}

/** A coastline around a square, with the land inside. */
export function island(sketch: Sketch, center: Spot, side: number): void {
  sketch.square(center, side, { natural: "coastline" });
}

/** A town 4 km square, with the sea to the south of y = 0 and an islet in it. */
export function harbourTown(): Sketch {
  const sketch = new Sketch();
  sketch.bounds([-2000, -2000], [2000, 2000]);
  settle(sketch, [-1900, 100], [1900, 1900]);
  sketch.way([null, [-1950, 0], [0, 0], [1950, 0], null], { natural: "coastline" });
  for (const x of [-1900, 1900])
    for (let y = -1700; y < 0; y += 200) sketch.node([x, y], { natural: "rock" });
  for (let x = -1900; x <= 1900; x += 200) sketch.node([x, -1900], { natural: "rock" });
  island(sketch, [0, -1000], 400);
  return sketch;
}
