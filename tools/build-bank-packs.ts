// Builds the packs that the question banks are scored on, from ../shared, reading the dump once.
// Usage: tsx tools/build-bank-packs.ts OUT_DIR [NAME…], where a name is world, phrasing, prose or an extract's.
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { builderWithGuides, buildPack } from "../src/import/build.ts";
import { shippedFile } from "../src/node/paths.ts";

const SHARED = shippedFile("../shared");
const DUMP = join(SHARED, "data/guides/enwikivoyage-cities.xml.bz2");
const PROSE = ["travel-blogs-markdown.tar.gz", "wikipedia-en-places-2018.jsonl.gz"];
const TILES: Record<string, string> = {
  andorra: "N42E001.hgt.zip",
  liechtenstein: "N47E009.hgt",
  monaco: "N43E007.hgt.zip",
  zurich: "N47E008.hgt",
};

const inputsOf = new Map<string, string[]>([
  ["phrasing", [join(SHARED, "banks/phrasing-dev.osm")]],
  ["prose", PROSE.map((file) => join(SHARED, "data/guides", file))],
  ["world", []],
]);
for (const file of readdirSync(join(SHARED, "data/osm")).filter((each) => each.endsWith(".osm.pbf"))) {
  const name = file.replace(".osm.pbf", "");
  const tiles = TILES[name] ? [join(SHARED, "data/elevation", TILES[name])] : [];
  inputsOf.set(name, [join(SHARED, "data/osm", file), ...tiles]);
}

const [folder, ...asked] = process.argv.slice(2);
if (!folder || asked.some((name) => !inputsOf.has(name))) {
  console.error(
    `Usage: build-bank-packs OUT_DIR [NAME…], with names among ${[...inputsOf.keys()].join(", ")}.`,
  );
  process.exit(1);
}

mkdirSync(folder, { recursive: true });
let buildWithDump: typeof buildPack | undefined;
for (const name of asked.length > 0 ? asked : inputsOf.keys()) {
  const standsAlone = name === "phrasing" || name === "prose";
  if (!standsAlone) buildWithDump ??= await builderWithGuides([DUMP]);
  const build = standsAlone ? buildPack : (buildWithDump as typeof buildPack);
  const { counts, link, bytes, seconds } = await build(
    inputsOf.get(name) ?? [],
    join(folder, `${name}.godwit`),
  );
  const linked = link ? `, ${link.byName + link.byWikidata} of ${link.listings} listings linked` : "";
  const size = `${(bytes / 1e6).toFixed(1)} MB in ${seconds.toFixed(0)} s`;
  console.log(`${name}: ${counts.places} places, ${counts.pages} articles${linked}, ${size}`);
}
