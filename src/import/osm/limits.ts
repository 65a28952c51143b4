// Each is well beyond what OpenStreetMap itself allows: 2,000 nodes, 32,000 members, 255 characters.
const LIMITS = {
  "nodes in one way": 100_000,
  "members in one relation": 50_000,
  "tags on one object": 5000,
  "characters in one key, value or role": 10_000,
  "characters between two XML tags": 1_000_000,
  "levels of nested XML": 16,
};

export type Limit = keyof typeof LIMITS;

/** Its message completes "the file has…". */
export class OverLimit extends Error {}

export function requireWithin(limit: Limit, count: number): void {
  if (count > LIMITS[limit]) throw new OverLimit(`more than ${LIMITS[limit].toLocaleString("en")} ${limit}`);
}
