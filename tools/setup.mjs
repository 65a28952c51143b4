// Takes a fresh clone to a working Godwit with only Node and npm, skipping whatever is up to date.
// Usage: node tools/setup.mjs build | start [ask's arguments…] | test [vitest's arguments…] | bench [options…]
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const GODWIT = join(ROOT, "dist/cli/main.js");
const SAMPLE_INPUTS = ["sample/helsinki.osm.pbf", "sample/helsinki-guide.xml"];

/**
 * Runs a Node script with its output on standard error, and says whether it succeeded.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
function succeeds(args, env = process.env) {
  const { status, signal } = spawnSync(process.execPath, args, { cwd: ROOT, env, stdio: ["ignore", 2, 2] });
  if (signal) process.kill(process.pid, signal);
  return status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`godwit: ${message}`);
  process.exit(1);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean, devOptional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

function install() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const isWhole = Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional, devOptional }]) =>
      !path || optional || devOptional || installed[path]?.version === version,
  );
  if (isWhole) return;
  const npm = process.env.npm_execpath ?? fail('Run this through npm, as "npm start" or "npm run build".');
  console.error("Installing dependencies…");
  // Without this, onnxruntime-node downloads CUDA, which Godwit does not use.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };
  if (!succeeds([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], env)) {
    fail("Setting up failed; see npm's message above.");
  }
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

/**
 * Makes a file, unless it was last made from inputs with these very contents.
 * @param {{ doing: string, output: string, inputs: string[], run: () => boolean }} step
 */
function make({ doing, output, inputs, run }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  const stamp = `dist/.stamps/${output.replaceAll("/", "-")}`;
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`${doing}…`);
  mkdirSync("dist/.stamps", { recursive: true });
  rmSync(stamp, { force: true });
  if (!run()) fail(`${doing} failed; see the message above.`);
  writeFileSync(stamp, digest);
}

function compile() {
  // An older bundle would be run in place of the new code.
  rmSync("dist/bundle", { recursive: true, force: true });
  if (!succeeds(["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"])) return false;
  chmodSync(GODWIT, 0o755);
  // tsc leaves behind what it made of a source that has since gone.
  for (const file of filesUnder("dist").filter(
    (each) => /\.(?:js|d\.ts|json)$/.test(each) && !/\/\.|^dist\/(?:app|bundle|onnx)\//.test(each),
  )) {
    if (!existsSync(file.replace("dist", "src").replace(/\.(?:js|d\.ts)$/, ".ts"))) rmSync(file);
  }
  return true;
}

function build() {
  make({
    doing: "Compiling",
    output: "dist/cli/main.js",
    inputs: ["src", "tsconfig.json", "tsconfig.build.json", "package-lock.json"],
    run: compile,
  });
  const worldInputs = [
    ...["tools/build-world-gazetteer.ts", "src/import/gazetteer", "src/import/pack", "src/pack"],
    ...["src/geo", "src/text/words.ts", "src/text/spelling.ts", "package-lock.json"],
  ];
  make({
    doing: "Building the world gazetteer",
    output: "dist/world.godwit",
    inputs: worldInputs,
    run: () => succeeds(["--max-semi-space-size=64", "--import", "tsx", "tools/build-world-gazetteer.ts"]),
  });
  make({
    doing: "Building the sample pack",
    output: "dist/sample.godwit",
    inputs: [...SAMPLE_INPUTS, ...worldInputs, "src"],
    run: () => succeeds([GODWIT, "build", ...SAMPLE_INPUTS, "-o", "dist/sample.godwit"]),
  });
  make({
    doing: "Bundling the commands",
    output: `dist/bundle/node-${process.version}-${process.arch}.bytecode`,
    inputs: ["src", "tools/package", "banks/sample.jsonl", "package-lock.json"],
    run: () =>
      succeeds(["--import", "tsx", "tools/package/bundle.ts"]) && succeeds(["tools/package/bytecode.mjs"]),
  });
  make({
    doing: "Copying ONNX Runtime",
    output: "dist/onnx/bin/runtime.wasm.gz",
    inputs: ["tools/package/onnx.ts", "src/node/onnx-runtimes.ts", "package-lock.json"],
    run: () => succeeds(["--import", "tsx", "tools/package/onnx.ts"]),
  });
}

function buildApp() {
  make({
    doing: "Building the phone app",
    output: "dist/app/sw.js",
    inputs: ["app", "src", "models/lexicon.bin", "NOTICE", "package-lock.json"],
    run: () => succeeds(["node_modules/vite/bin/vite.js", "build", "app", "--logLevel", "warn"]),
  });
}

/**
 * Gives a Node script the terminal, and ends as it does.
 * @param {string[]} args
 * @param {string} cwd
 */
function handOver(args, cwd) {
  const { status, signal } = spawnSync(process.execPath, args, { cwd, stdio: "inherit" });
  if (signal) process.kill(process.pid, signal);
  process.exitCode = status ?? 1;
}

const [task = "", ...args] = process.argv.slice(2);
if (!["build", "start", "test", "bench"].includes(task)) fail("Name a task: build, start, test or bench.");
// npm runs scripts in the package's folder, but paths in the arguments are from where it was called.
const calledFrom = process.env.INIT_CWD ?? process.cwd();
process.chdir(ROOT);
// `prepare` runs inside an install.
if (process.env.npm_lifecycle_event !== "prepare") install();
build();
if (task !== "start") buildApp();
if (task === "bench")
  handOver(["--import", import.meta.resolve("tsx"), join(ROOT, "bench/all.ts"), ...args], calledFrom);
if (task === "test") handOver(["node_modules/vitest/vitest.mjs", "run", ...args], ROOT);
if (task === "start") handOver([GODWIT, "ask", ...args], calledFrom);
