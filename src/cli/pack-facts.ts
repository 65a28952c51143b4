import { statSync } from "node:fs";
import { addTo, sortedBy, sumBy } from "../base/collections.ts";
import { type Box, boxOf } from "../geo/point.ts";
import { boxesOf } from "../geo/shape.ts";
import { countryNames } from "../import/gazetteer/region-names.ts";
import { openPackFile } from "../node/sqlite.ts";
import { LAYER_VERSIONS } from "../pack/format.ts";
import type { LayerInfo, Pack } from "../pack/pack.ts";
import type { PackSource, Place } from "../pack/records.ts";
import { counted, fileSize, LAYER_NOUNS, sidesInWords } from "./amounts.ts";

export interface PackFacts {
  path: string;
  name: string;
  built: string;
  format: number;
  bytes: number;
  layers: (LayerInfo & { bytes: number })[];
  /** `box` is absent from a pack with no map. */
  coverage: { description: string; box?: Box };
  sources: PackSource[];
}

const SAMPLED_PLACES = 300;
const NAMES_SHOWN = 3;

/** The commonest values first, leaving out those of a stray few places. */
function commonest(places: Place[], field: "town" | "country"): string[] {
  const groups = new Map<string, Place[]>();
  for (const place of places) if (place[field]) addTo(groups, place[field], place);
  const common = [...groups].filter(([, members]) => members.length >= 0.03 * places.length);
  return sortedBy(common, ([, members]) => -members.length).map(([value]) => value);
}

function coverageOf(pack: Pack): PackFacts["coverage"] {
  const boxes = boxesOf(pack.meta.coverage ?? {});
  if (boxes.length === 0) {
    return { description: pack.layer("pages") ? "wherever its articles are about; it has no map" : "no map" };
  }
  const box = boxOf(
    boxes.flatMap(([south, west, north, east]) => [
      { lat: south, lng: west },
      { lat: north, lng: east },
    ]),
  );
  const shelf = pack.shelf("places");
  const count = Math.min(SAMPLED_PLACES, shelf?.size ?? 0);
  const places = shelf
    ? Array.from({ length: count }, (_, at) => shelf.record(Math.floor((at * shelf.size) / count)))
    : [];
  const list = (names: string[]) => new Intl.ListFormat("en-GB").format(names.slice(0, NAMES_SHOWN));
  const towns = list(commonest(places, "town"));
  const countries = list(commonest(places, "country").map((code) => countryNames(code)[0]));
  const where = [towns && `around ${towns}`, countries && `in ${countries}`].filter(Boolean);
  return { description: [sidesInWords(box), ...where].join(" "), box };
}

export function inspectPack(path: string): PackFacts {
  const pack = openPackFile(path);
  try {
    const tables = pack.database.rows<[string, number]>(
      "SELECT name, pgsize FROM dbstat WHERE aggregate = TRUE",
    );
    const layers = pack.layers.map((layer) => ({
      ...layer,
      bytes: sumBy(tables, ([table, bytes]) => (table.startsWith(`${layer.name}_`) ? bytes : 0)),
    }));
    const { name, built, sources } = pack.meta;
    const bytes = statSync(path).size;
    return { path, name, built, format: pack.format, bytes, layers, coverage: coverageOf(pack), sources };
  } finally {
    pack.close();
  }
}

export function inWords({ path, name, built, format, bytes, layers, coverage, sources }: PackFacts): string {
  const layerLines = layers.map((layer) => {
    const held = counted(layer.records, LAYER_NOUNS[layer.name] ?? "record");
    const note = layer.name in LAYER_VERSIONS ? "" : "  (unused by this Godwit)";
    return `  ${layer.name.padEnd(10)} v${layer.version}  ${fileSize(layer.bytes).padStart(8)}  ${held}${note}`;
  });
  const sourceLines = sources.map(
    (source) =>
      `  ${source.name}${source.date ? `, ${source.date}` : ", undated"}: ${source.credit} (${source.license})`,
  );
  return [
    `${name} (${path})`,
    `Format ${format}, ${fileSize(bytes)}, built ${built.slice(0, 10)}`,
    `Coverage: ${coverage.description}`,
    "Layers:",
    ...layerLines,
    "Sources:",
    ...sourceLines,
  ]
    .map((line) => line.replace(/\p{Cc}/gu, "\uFFFD"))
    .join("\n");
}
