import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { ModelError } from "../../model/language/language-model.ts";
import { toolFolder } from "./store.ts";

const PACKAGE = "node-llama-cpp";
const VERSION = "3.21.1";

/**
 * The entry file of node-llama-cpp, which is too large to install for everyone. It may be beside Godwit,
 * or in a folder of its own, where it outlives upgrades and `npm ci`.
 */
export function llamaPackageEntry(): string {
  const chosen = process.env.GODWIT_NODE_LLAMA_CPP;
  const prefix = resolve(chosen || toolFolder(PACKAGE));
  for (const from of [join(prefix, "package.json"), ...(chosen ? [] : [import.meta.url])]) {
    try {
      return createRequire(from).resolve(PACKAGE);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new ModelError(
    "unavailable",
    `Running or converting a model here needs ${PACKAGE} (up to 740 MB); install it with: npm install --prefix "${prefix}" --save-exact ${PACKAGE}@${VERSION}`,
  );
}
