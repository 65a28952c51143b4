/** SQLite's `application_id` for a pack: "GDWT". */
export const APPLICATION_ID = 0x47445754;

/** SQLite's `user_version`. It rises only when the `meta` or `layers` tables change. */
export const FORMAT_VERSION = 1;

/** The newest version of each layer that this code reads and the one that it writes. */
export const LAYER_VERSIONS = {
  places: 1,
  addresses: 1,
  pages: 1,
  passages: 1,
  gazetteer: 1,
  graph: 1,
  map: 1,
} as const;

export type LayerName = keyof typeof LAYER_VERSIONS;

/** A shelf's directory holds this many 32-bit integers a block: first id, south, west, north, east. */
export const DIRECTORY_STRIDE = 5;

/** Directory boxes are in these parts of a degree. */
export const DIRECTORY_SCALE = 1e6;
