// Keeps one whole release of the app. A new one gets a cache of its own, and takes over only when complete.

import type { Release } from "./release.ts";
import { runtime, runtimeCache } from "./runtimes.ts";

interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}

// TypeScript's service worker types cannot be loaded beside the DOM's.
interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & MessageEvent<"take-over" | "check">;
  fetch: Event & { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
};
declare const RELEASE: Release;

const release = RELEASE;
const site = self.registration.scope;
const CACHE_PREFIX = `godwit-app ${site} `;
const cacheName = CACHE_PREFIX + release.version;
const urlOf = (path: string) => new URL(path, site).href;
const urls = new Set(release.files.map(({ path }) => urlOf(path)));
const withoutHash = (url: string) => url.replace(/-[\w-]{8}\.wasm$/, "");

async function fetchFile({ path, integrity }: Release["files"][number]): Promise<Response> {
  const response = await fetch(urlOf(path), { cache: "no-cache", integrity });
  const body = await response.blob();
  // Some hosts add to a page, so it has no checksum.
  if (!response.ok || (path === "index.html" && !(await body.text()).includes(release.entry)))
    throw new Error(`${path} is not of this release.`);
  // A page may not be answered with a response that was redirected.
  return new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

async function fetchMissing(): Promise<void> {
  const cache = await caches.open(cacheName);
  await Promise.all(
    release.files.map(async (file) => {
      const url = urlOf(file.path);
      if (await cache.match(url)) return;
      const unchanged = file.integrity ? await caches.match(url) : undefined;
      await cache.put(url, unchanged ?? (await fetchFile(file)));
    }),
  );
}

async function install(): Promise<void> {
  await fetchMissing();
  const inUse = (await (await runtimeCache(site)).keys()).map(({ url }) => withoutHash(url));
  for (const url of release.runtimes.map(urlOf))
    if (inUse.includes(withoutHash(url))) await runtime(site, url);
}

async function activate(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  const runtimes = await runtimeCache(site);
  for (const { url } of await runtimes.keys())
    if (!release.runtimes.map(urlOf).includes(url)) await runtimes.delete(url);
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("message", (event) => {
  const reply = (isWhole: boolean) => () => event.ports[0]?.postMessage(isWhole);
  event.waitUntil(
    event.data === "take-over" ? self.skipWaiting() : fetchMissing().then(reply(true), reply(false)),
  );
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname === site ? urlOf("index.html") : origin + pathname;
  if (event.request.method !== "GET" || !urls.has(url)) return;
  event.respondWith(caches.match(url, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
