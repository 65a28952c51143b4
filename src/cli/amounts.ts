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

export function fileSize(bytes: number): string {
  return bytes < 999_500 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
