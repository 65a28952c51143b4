import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { apiKeyFor, openModel } from "../../../src/node/models/open-model.ts";
import { findStoredModel, storedModels } from "../../../src/node/models/store.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { scriptedServer } from "../../model/language/scripted-endpoint.ts";

const file = scratchFolder();

function store(path: string): string {
  const full = file(`home/models/${path}`);
  mkdirSync(dirname(full), { recursive: true });
  writeFileSync(full, "GGUF");
  return full;
}

beforeEach(() => vi.stubEnv("GODWIT_HOME", file("home")));
afterEach(() => vi.unstubAllEnvs());

test("a provider's key goes only to that provider, over https", () => {
  const env = { OPENAI_API_KEY: "openai", OPENROUTER_API_KEY: "router" };
  expect(apiKeyFor("https://openrouter.ai/api/v1#a/b", env)).toBe("router");
  for (const url of [
    "http://api.openai.com",
    "https://api.openai.com.example",
    "https://api.openai.com@a.example",
  ]) {
    expect(apiKeyFor(url, env)).toBeUndefined();
  }
  expect(apiKeyFor("https://api.openai.com/v1", { ...env, GODWIT_API_KEY: "ours" })).toBe("ours");
});

test("an address opens with the key from the environment", async () => {
  vi.stubEnv("GODWIT_API_KEY", "made-up-key\n");
  const { url, requests } = await scriptedServer([]);
  expect((await openModel(`${url}#large`)).name).toBe(`large at ${new URL(url).host}`);
  expect(requests[0]?.headers.authorization).toBe("Bearer made-up-key");
});

test("a stored model is found by its listed name, its file or its repository", () => {
  const [small, ...twins] = ["me/Small/small-q8_0.gguf", "a/b/model.gguf", "c/d/model.gguf"].map(store);
  store(".tools/converter/vocabulary.gguf");
  for (const name of ["small-q8_0", "Small-Q8_0.gguf", "me/small"]) expect(findStoredModel(name)).toBe(small);
  expect(storedModels().map(({ name }) => findStoredModel(name))).toEqual([...twins, small]);
  expect(() => findStoredModel("model")).toThrow("model could be a/b/model or c/d/model; name one.");
});

test("whatever cannot be opened gets its remedy", async () => {
  store("me/raw/model.safetensors");
  await expect(openModel("me/raw")).rejects.toThrow('run "godwit model convert me/raw"');
  await expect(openModel(dirname(store("me/raw/config.json")))).rejects.toThrow(/not a GGUF yet/);
  await expect(openModel("nothing")).rejects.toThrow(/There is no model nothing; .*godwit model list/);
  await expect(openModel(file("empty.gguf", ""))).rejects.toThrow(/is not a GGUF file/);
  for (const address of ["localhost:8080", "htp://me:secret@host/v1"]) {
    await expect(openModel(address)).rejects.toThrow(
      /^A model's address must begin with http:\/\/ or https:\/\/\.$/,
    );
  }
  vi.stubEnv("GODWIT_NODE_LLAMA_CPP", file("nowhere"));
  await expect(openModel(file("a.gguf", "GGUF"))).rejects.toThrow(
    /npm install --prefix ".*nowhere" --save-exact node-llama-cpp@3\.21\.1$/,
  );
  vi.stubEnv("GODWIT_MODEL_THREADS", "many");
  await expect(openModel(file("a.gguf"))).rejects.toThrow(/GODWIT_MODEL_THREADS must be a whole number/);
});
