import { distanceToShape } from "../../geo/shape.ts";
import { nameKey } from "../../text/words.ts";
import type { Library } from "../library.ts";
import type { Pack } from "../pack.ts";
import type { Area } from "../records.ts";
import { term } from "../terms.ts";
import { EXTENT, type Figure } from "./format.ts";
import { toGrid } from "./geometry.ts";
import { project, unproject, WORLD } from "./mercator.ts";

/** Wider tiles hold too many towns to read while someone waits. */
const FIRST_ZOOM = 7;
const NAMESAKE_METERS = 10_000;
const CITY_FAME = 0.55;
const TOWN_FAME = 0.33;

/** The first zoom at which a settlement is named: 12 for a village, 7 for a town of 100,000. */
export function settlementZoom(fame: number): number {
  return Math.max(4, Math.round(13.5 - 11.5 * fame));
}

/** Whether a pack's map names a town, whose centre the gazetteer may put outside that map. */
function isNamedBy(pack: Pack, town: Area): boolean {
  const { coverage = {} } = pack.meta;
  const away = distanceToShape(town, coverage);
  if (away === 0 || away > NAMESAKE_METERS) return away === 0;
  const namesakes = pack.shelf("gazetteer")?.withTerm(term.wholeName(nameKey(town.name))) ?? [];
  return namesakes.some((area) => area.kind === "town" && distanceToShape(area, coverage) === 0);
}

/** The gazetteers' towns in a tile, which give bearings where no map is drawn. */
export function townLabels(library: Library, [z, x, y]: [number, number, number], drawn: Pack[]): Figure[] {
  if (z < FIRST_ZOOM) return [];
  const size = WORLD / 2 ** z;
  const { lat: north, lng: west } = unproject(x * size, y * size);
  const { lat: south, lng: east } = unproject((x + 1) * size, (y + 1) * size);
  const towns = new Map<string, Area>();
  for (const shelf of library.shelves("gazetteer")) {
    for (const [start, end] of shelf.rangesIn([[south, west, north, east]])) {
      for (let id = start; id < end; id++) {
        const area = shelf.record(id);
        const isInside = area.lat > south && area.lat <= north && area.lng >= west && area.lng < east;
        if (isInside && area.kind === "town" && settlementZoom(area.fame) <= z && !towns.has(area.name))
          towns.set(area.name, area);
      }
    }
  }
  return [...towns.values()]
    .filter((town) => !drawn.some((pack) => isNamedBy(pack, town)))
    .map(({ name, fame, lat, lng }) => ({
      look: {
        layer: "names",
        form: "point",
        kind: fame >= CITY_FAME ? "city" : fame >= TOWN_FAME ? "town" : "village",
        minzoom: FIRST_ZOOM,
        name,
        fame,
      },
      parts: toGrid([[project([lat, lng])]], "point", x * size, y * size, EXTENT / size),
    }));
}
