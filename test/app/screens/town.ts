import { buildPack } from "../../../src/index.ts";
import { dumpOf, ToyMap } from "../../answer/toy-town.ts";

export const MARKUP = "<img src=x onerror=document.title='run'>";
export const INN = `Otter ${MARKUP} [Inn](w1)`;

/** Ground that rises northwards by ten metres a row. */
function slope(): Uint8Array {
  const side = 1201;
  const samples = Buffer.alloc(side * side * 2);
  for (let index = 0; index < side * side; index++)
    samples.writeInt16BE(Math.max(0, 10 * (1000 - Math.floor(index / side))) % 3000, index * 2);
  return samples;
}

/** An invented town on a hill, some of whose names and tags would run if they were taken as HTML. */
export async function buildTown(
  file: (name: string, content?: string | Uint8Array) => string,
  name = "erlenau",
  more = "",
) {
  const map = new ToyMap();
  map.node(0, 40, "place=town|name=Erlenau");
  const street = [-600, -300, 0, 300, 600].map((north): [number, number] => [north, 0]);
  map.way(street, `highway=residential|name=Hill ${MARKUP} Street`);
  map.node(-500, 10, `tourism=hotel|name=${INN}|website=javascript:document.title='run'|phone=${MARKUP}`);
  map.node(
    500,
    10,
    "shop=bakery|name=Heron Bakery|opening_hours=24/7|phone=+49 30 000001|website=https://heron.example/buns",
  );
  map.node(200, -10, "shop=bakery|name=Backstube Nord");
  map.node(
    100,
    300,
    "amenity=restaurant|name=春水堂|name:en=Spring Water Hall|addr:street=四維街|addr:housenumber=30",
  );
  map.node(-600, -600, "amenity=toilets");
  map.node(600, 600, more || "amenity=toilets");
  const guide = dumpOf({
    Erlenau: `'''Erlenau''' is a town.\n\n==Stay healthy==\nThe tap water is safe to drink &lt;b&gt;unboiled&lt;/b&gt;.\n{{geo|53.2|11.9}}`,
  });
  const inputs = [file("town.osm", String(map)), file("guide.xml", guide), file("N53E011.hgt", slope())];
  await buildPack(inputs, file(`${name}.godwit`));
  return file(`${name}.godwit`);
}
