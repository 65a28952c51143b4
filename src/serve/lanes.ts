import { createHash } from "node:crypto";

/** The same key always takes the same lane, whose worker remembers it. */
export function laneFor<Lane>(key: string, lanes: Lane[]): Lane | undefined {
  return lanes[createHash("sha256").update(key).digest().readUInt32BE() % lanes.length];
}

/** Prints notices, each once however many workers give it. */
export function tellingOnce(): (notice: string) => void {
  const told = new Set<string>();
  return (notice) => {
    if (!told.has(notice)) console.error(notice);
    told.add(notice);
  };
}
