/** Keys that say what an object is, the most telling first. */
export const FEATURE_KEYS = `place tourism amenity shop historic leisure aeroway railway aerialway natural
  mountain_pass waterway office craft healthcare education attraction emergency man_made military club
  public_transport route piste:type climbing boundary playground golf cemetery police`.split(/\s+/);

/** Keys that give a kind only when no feature key does. */
export const FALLBACK_KEYS =
  `highway landuse building barrier power junction ford entrance advertising telecom
  sport indoor`.split(/\s+/);
