// Finch knows only OSM refs, so a `G` ref is shown to it as a node far beyond the last real one.

/** OSM's node ids are near 10¹⁰, and `G` numbers are below 2⁴⁴. */
const RESERVED_FROM = 80_000_000_000_000;
const OSM_TYPES = { N: "node", W: "way", R: "relation" } as const;

/** A ref as the tools show it: always `N`, `W` or `R` and a number. */
export function shownRef(ref: string): string {
  return ref.startsWith("G") ? `N${RESERVED_FROM + Number(ref.slice(1))}` : ref;
}

/** The ref that packs know. Only what this returns may be linked to openstreetmap.org, and never a `G` ref. */
export function ownRef(shown: string): string {
  const id = Number(/^N(\d{14})$/.exec(shown)?.[1]);
  return id >= RESERVED_FROM ? `G${id - RESERVED_FROM}` : shown;
}

export function osmIdentity(ref: string): { osm_type: "node" | "way" | "relation"; osm_id: number } {
  const shown = shownRef(ref);
  return { osm_type: OSM_TYPES[shown.charAt(0) as keyof typeof OSM_TYPES], osm_id: Number(shown.slice(1)) };
}
