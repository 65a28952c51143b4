import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { pullModel } from "../../../src/node/models/pull.ts";
import { storedModels } from "../../../src/node/models/store.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { mockServer } from "../mock-server.ts";

const file = scratchFolder();
const digest = (algorithm: string, text: string) => createHash(algorithm).update(text).digest("hex");

beforeEach(({ task }) => {
  vi.stubEnv("GODWIT_HOME", file(task.id));
  vi.stubEnv("HF_TOKEN", "hf_madeup");
});
afterEach(() => vi.unstubAllEnvs());

/** As on the hub, weights redirect to storage on another origin, and small files within the hub. */
async function mockHub(files: Record<string, string>, { lists = false, damages = "" } = {}) {
  const contents = (name: string) => (name === damages ? files[name]?.toUpperCase() : files[name]);
  const storage = await mockServer((response, { path }) => response.end(contents(path.slice(1))));
  const hub = await mockServer((response, { path }) => {
    const siblings = Object.keys(files).map((rfilename) => ({ rfilename }));
    if (lists && path.startsWith("/api/")) return response.end(JSON.stringify({ siblings }));
    const name = path.replace(/^.*\/resolve\/main\/|^\/small\//, "");
    const text = files[name];
    if (text === undefined) return response.writeHead(404).end();
    const commit = { "x-repo-commit": "1" };
    if (/\.(?:gguf|safetensors)$/.test(name)) {
      const linked = { "x-linked-etag": `"${digest("sha256", text)}"`, "x-linked-size": text.length };
      return response.writeHead(302, { ...commit, ...linked, location: `${storage.url}/${name}` }).end();
    }
    if (!path.startsWith("/small/")) return response.writeHead(307, { location: `/small/${name}` }).end();
    const etag = `"${digest("sha1", `blob ${text.length}\0${text}`)}"`;
    return response.writeHead(200, { ...commit, etag, "content-length": text.length }).end(contents(name));
  });
  vi.stubEnv("HF_ENDPOINT", `${hub.url}/`);
  return { hub, storage };
}

const SHARDED = {
  "config.json": '{"a":1}',
  "tokenizer.json": "{}",
  "model.safetensors.index.json": JSON.stringify({ weight_map: { a: "1.safetensors", b: "2.safetensors" } }),
  "1.safetensors": "one",
  "2.safetensors": "two",
};

test("pulls sharded weights without the listing, sending the token to the hub alone", async () => {
  const { hub, storage } = await mockHub({ ...SHARDED, "training.bin": "unwanted" });
  const folder = await pullModel("me/small");
  expect(readdirSync(folder).sort()).toEqual(Object.keys(SHARDED).sort());
  expect(storedModels()).toEqual([{ name: "me/small", format: "safetensors", path: folder, bytes: 6 }]);
  expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(["Bearer hf_madeup"]),
  );
  expect(storage.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test("a second pull fetches only what has changed", async () => {
  await mockHub(SHARDED);
  await pullModel("me/small");
  const { hub } = await mockHub({ ...SHARDED, "2.safetensors": "new" });
  expect(readFileSync(join(await pullModel("me/small"), "2.safetensors"), "utf8")).toBe("new");
  expect(hub.requests.filter(({ method }) => method === "GET")).toHaveLength(1);
});

test.each(["config.json", "1.safetensors"])("refuses a damaged %s", async (damages) => {
  await mockHub(SHARDED, { damages });
  await expect(pullModel("me/small")).rejects.toThrow(/expected contents/);
});

test("pulls a repository's only GGUF with all its parts, and asks which when there are several", async () => {
  const parts = { "q4-00001-of-00002.gguf": "one", "q4-00002-of-00002.gguf": "two" };
  await mockHub(parts, { lists: true });
  const path = await pullModel("me/small");
  expect(storedModels()).toEqual([{ name: "q4", format: "gguf", path, bytes: 6 }]);
  await mockHub({ ...parts, "q8.gguf": "big" }, { lists: true });
  await expect(pullModel("me/small")).rejects.toThrow(/one of q4-00001-of-00002.gguf, q8.gguf/);
  expect(readFileSync(await pullModel("me/small/q8.gguf"), "utf8")).toBe("big");
});

test("bad names are refused, and no path leaves the repository's folder", async () => {
  await mockHub({ "config.json": "{}", "model.safetensors.index.json": '{"weight_map":{"a":"../out"}}' });
  for (const name of ["me/small", "me/small/../out", "me/small/a\\b"]) {
    await expect(pullModel(name)).rejects.toThrow(/not a file in a repository/);
  }
  for (const name of ["small", "../small", ""]) await expect(pullModel(name)).rejects.toThrow(/OWNER\/NAME/);
  await expect(pullModel("me/small/none.gguf")).rejects.toThrow(/has no none.gguf in me\/small/);
});

test("a gated repository and bad settings get their remedy, without the secret", async () => {
  const { url } = await mockServer((response) => response.writeHead(401).end());
  vi.stubEnv("HF_ENDPOINT", url);
  await expect(pullModel("me/small")).rejects.toThrow(/set HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "hf_made\nup");
  await expect(pullModel("me/small")).rejects.toThrow(/^HF_TOKEN holds characters that no token has\.$/);
  vi.stubEnv("HF_ENDPOINT", url.replace("//", "//me:secret@"));
  await expect(pullModel("me/small")).rejects.toThrow(/^HF_ENDPOINT must be [^@]*$/);
});
