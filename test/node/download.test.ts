import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { download } from "../../src/node/download.ts";
import { scratchFolder } from "../import/scratch.ts";
import { cutAfter, type Handler, mockServer } from "./mock-server.ts";

const file = scratchFolder();
const [OLD, NEW] = ["0123456789", "abcdefghij"];
const known = (url: string, text: string) => ({
  url,
  bytes: text.length,
  sha256: createHash("sha256").update(text).digest("hex"),
});
const quietly = () => {};

function serves(text: string): Handler {
  return (response, { headers }) => {
    const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
    response.writeHead(from ? 206 : 200).end(text.slice(from));
  };
}

/** Leaves four bytes of OLD at the path, then serves with the handler. */
async function interrupted(
  path: string,
  then: Handler,
  describe = (url: string): { url: string } => known(url, OLD),
) {
  const server = await mockServer((response, request) =>
    server.requests.length > 1
      ? then(response, request)
      : cutAfter(response.writeHead(200, { "content-length": 10 }), OLD.slice(0, 4)),
  );
  await expect(download(describe(server.url), path, quietly)).rejects.toThrow(/again to resume/);
  expect(existsSync(path)).toBe(false);
  return server;
}

test("resumes where it was cut, and leaves only the file", async () => {
  const { url, requests } = await interrupted(file("resumed"), serves(OLD));
  const progress: number[] = [];
  await download(known(url, OLD), file("resumed"), (done) => progress.push(done));
  expect([readFileSync(file("resumed"), "utf8"), requests[1]?.headers.range, progress]).toEqual([
    OLD,
    "bytes=4-",
    [10],
  ]);
  expect(["resumed.partial", "resumed.version.partial"].some((name) => existsSync(file(name)))).toBe(false);
});

test.each([
  ["its digest has changed", (url: string) => known(url, OLD), (url: string) => known(url, NEW)],
  ["its ETag has changed", (url: string) => ({ url, etag: '"1"' }), (url: string) => ({ url, etag: '"2"' })],
  ["nothing identifies it", (url: string) => ({ url }), (url: string) => ({ url })],
])("starts a file again when %s", async (name, before, after) => {
  const { url } = await interrupted(file(name), serves(NEW), before);
  await download(after(url), file(name), quietly);
  expect(readFileSync(file(name), "utf8")).toBe(NEW);
});

test.each<[string, Handler]>([
  ["ignores", (response) => response.end(OLD)],
  ["refuses", (response, { headers }) => (headers.range ? response.writeHead(416).end() : response.end(OLD))],
])("starts again when the server %s the range", async (name, handler) => {
  const { url } = await interrupted(file(name), handler);
  await download(known(url, OLD), file(name), quietly);
  expect(readFileSync(file(name), "utf8")).toBe(OLD);
});

test("wrong contents are dropped, and the file that was there is kept", async () => {
  const { url } = await mockServer(serves(NEW));
  await expect(download(known(url, OLD), file("kept", "earlier"), quietly)).rejects.toThrow(
    /expected contents/,
  );
  expect([readFileSync(file("kept"), "utf8"), existsSync(file("kept.partial"))]).toEqual(["earlier", false]);
});

test("gives up on a stalled connection", async () => {
  const { url } = await mockServer((response) => response.write("01"));
  await expect(download(known(url, OLD), file("stalled"), quietly, 100)).rejects.toThrow(/stalled/);
});
