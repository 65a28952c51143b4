import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "vite";
import type { Release } from "../src/engine/offline/release.ts";

const RUNTIME = /^assets\/(?:ort-|wllama).*\.wasm$/;
const HEAD_LINKS = [
  { rel: "manifest", href: "./manifest.webmanifest" },
  { rel: "icon", href: "./icon.svg" },
  { rel: "apple-touch-icon", href: "./icon-180.png" },
];

const digestOf = (bytes: string | Buffer) => createHash("sha256").update(bytes).digest("base64");

function releaseIn(folder: string, entry: string): Release {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, "/"))
    .sort();
  const digests = new Map(paths.map((path) => [path, digestOf(readFileSync(join(folder, path)))]));
  return {
    version: digestOf(JSON.stringify([...digests])),
    entry,
    files: paths
      .filter((path) => !RUNTIME.test(path))
      .map((path) => ({
        path,
        ...(path.startsWith("assets/") && { integrity: `sha256-${digests.get(path)}` }),
      })),
    runtimes: paths.filter((path) => RUNTIME.test(path)),
  };
}

/** Makes the page installable, and builds the service worker with the list of this release's files. */
export function offline(): Plugin {
  let outDir = "";
  return {
    name: "godwit-offline",
    configResolved(config) {
      outDir = resolve(config.root, config.build.outDir);
    },
    transformIndexHtml: (html) =>
      HEAD_LINKS.filter(({ rel }) => !html.includes(`rel="${rel}"`)).map((attrs) => ({
        tag: "link",
        attrs,
        injectTo: "head",
      })),
    async writeBundle(_options, bundle) {
      const entry =
        Object.values(bundle).find((file) => file.type === "chunk" && file.isEntry)?.fileName ?? "";
      const source = join(import.meta.dirname, "../src/engine/offline/service-worker.ts");
      await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { RELEASE: JSON.stringify(releaseIn(outDir, entry)) },
        build: {
          outDir,
          emptyOutDir: false,
          lib: { entry: source, formats: ["iife"], name: "godwit", fileName: () => "sw.js" },
        },
      });
    },
  };
}
