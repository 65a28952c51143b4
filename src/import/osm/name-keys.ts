import { nameKey } from "../../text/words.ts";
import { remembering } from "../remember.ts";

/** `nameKey`, remembered: a street's name comes by once for every way and house. */
export const keyOf = remembering((name: string) => nameKey(name) || name);
