import { readFileSync } from "node:fs";
import { shippedFile } from "../node/paths.ts";

export const VERSION: string = JSON.parse(readFileSync(shippedFile("package.json"), "utf8")).version;
