// Joins the code of `godwit ask` and `godwit route` into the script that src/cli/bundle/load.ts runs.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, posix, relative, sep } from "node:path";
import { build, type Plugin } from "rolldown";
import { PACKAGE_FOLDER, termsOf } from "../../app/build/licences.ts";
import { shippedFile } from "../../src/node/paths.ts";

const SOURCE = shippedFile("src");
const OUTPUT = shippedFile("dist/bundle");
/** Native code, and `opening_hours`, which the LGPL lets a user replace. */
const SEPARATE_PACKAGES = /^(?:better-sqlite3|opening_hours)/;
/** Only `--model` and `--batch` lead to these, and they run without the script. */
const LEFT_OUT = /\/(?:agent\/ask|ask-agent|batch|ask-row|route-row)\.ts$/;
const LARGE_FIELD = 20_000;

/** A module finds files from where its compiled copy lies. */
const ownUrls: Plugin = {
  name: "own-urls",
  transform: {
    filter: { id: /\.ts$/, code: "import.meta.url" },
    handler(code, id) {
      const path = posix.join("..", ...relative(SOURCE, id).replace(/\.ts$/, ".js").split(sep));
      return code.replaceAll("import.meta.url", `new URL(${JSON.stringify(path)}, theScript.url).href`);
    },
  },
};

/** Most questions need few of the generated tables, so a large field is read from a file when first used. */
const lazyTables: Plugin = {
  name: "lazy-tables",
  load: {
    filter: { id: /[\\/]generated[\\/].+\.json$/ },
    handler(id) {
      const table: Record<string, unknown> = JSON.parse(readFileSync(id, "utf8"));
      const getters: string[] = [];
      for (const [key, value] of Object.entries(table)) {
        const json = JSON.stringify(value);
        if (json.length < LARGE_FIELD) continue;
        const file = `${basename(id, ".json")}-${key}.json`;
        writeFileSync(join(OUTPUT, file), json);
        getters.push(`get ${JSON.stringify(key)}() { return theScript.require("./${file}"); }`);
        delete table[key];
      }
      const rest = `JSON.parse(${JSON.stringify(JSON.stringify(table))})`;
      const whole = getters.length > 0 ? `{ ...${rest}, ${getters.join(", ")} }` : rest;
      return { code: `export default /* @__PURE__ */ (() => (${whole}))();`, moduleType: "js" };
    },
  },
};

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT, { recursive: true });
const {
  output: [{ code, moduleIds }],
} = await build({
  input: join(SOURCE, "cli/bundle/entry.ts"),
  platform: "node",
  external: [SEPARATE_PACKAGES, LEFT_OUT],
  plugins: [ownUrls, lazyTables],
  output: {
    format: "cjs",
    codeSplitting: false,
    strict: true,
    comments: false,
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    dynamicImportInCjs: false,
  },
  write: false,
});
// A source in ASCII needs no decoding. Rolldown escapes all else but the text of `String.raw` templates.
const ascii = code.replace(
  /\P{ASCII}/gu,
  (character) => `\${"\\u{${character.codePointAt(0)?.toString(16)}}"}`,
);
writeFileSync(join(OUTPUT, "commands.cjs"), `(function (exports, require, theScript) {${ascii}\n})`);
const packages = new Set(moduleIds.flatMap((id) => PACKAGE_FOLDER.exec(id.replaceAll(sep, "/")) ?? []));
writeFileSync(join(OUTPUT, "licences.txt"), [...packages].sort().map(termsOf).join("\n\n"));
