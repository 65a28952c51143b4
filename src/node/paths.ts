import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

/** A file that ships inside the package, from the package's root. */
export function shippedFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** GeoNames as a pack with only a gazetteer; `npm run build` makes it. */
export const WORLD_GAZETTEER = shippedFile("dist/world.godwit");

/** Central Helsinki and its short guide; `npm run build` makes it. */
export const SAMPLE_PACK = shippedFile("dist/sample.godwit");

/** A folder under `GODWIT_HOME`, or else under the platform's usual place for a program's data. */
export function userFolder(name: "packs" | "models" | "downloads"): string {
  return join(process.env.GODWIT_HOME || envPaths("godwit", { suffix: "" }).data, name);
}

/** Word vectors and statistics; tools/fit/lexicon.ts makes them. */
export const LEXICON = shippedFile("models/lexicon.bin");
