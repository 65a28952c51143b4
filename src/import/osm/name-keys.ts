import { nameKey } from "../../text/words.ts";

const MAX_REMEMBERED = 50_000;
const keys = new Map<string, string>();

/** `nameKey`, remembered: a street's name comes by once for every way and house. */
export function keyOf(name: string): string {
  let key = keys.get(name);
  if (key === undefined) {
    if (keys.size >= MAX_REMEMBERED) keys.clear();
    key = nameKey(name) || name;
    keys.set(name, key);
  }
  return key;
}
