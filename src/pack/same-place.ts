import type { Place } from "./records.ts";

/** Whether two records, perhaps from different packs, stand for one real place. */
export function isSamePlace(a: Place, b: Place): boolean {
  const refs = [a.ref, ...(a.aliases ?? [])];
  return [b.ref, ...(b.aliases ?? [])].some((ref) => refs.includes(ref));
}
