import { type Box, distance } from "../geo/point.ts";

/** What one record of each layer is, in a traveller's words. */
export const LAYER_NOUNS: Record<string, string> = {
  places: "place",
  addresses: "numbered street",
  pages: "article",
  passages: "passage",
  gazetteer: "named area",
  graph: "road segment",
  map: "map tile",
};

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "12 by 8.5 km". */
export function sidesInWords([south, west, north, east]: Box): string {
  const middle = (south + north) / 2;
  const sides = [
    distance({ lat: middle, lng: west }, { lat: middle, lng: east }),
    distance({ lat: south, lng: west }, { lat: north, lng: west }),
  ].map((meters) => Number((meters / 1000).toPrecision(2)).toLocaleString("en"));
  return `${sides.join(" by ")} km`;
}

export function fileSize(bytes: number): string {
  if (bytes >= 999_950_000) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 999_500 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
