// A site as `godwit site` writes it, behind a plain static host that can be made to misbehave.

import { once } from "node:events";
import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { SAMPLE_PACK } from "../../src/node/paths.ts";
import { type SiteOptions, siteContents } from "../../src/serve/site/contents.ts";
import { writeSite } from "../../src/serve/site/write-site.ts";

/** What goes wrong with one file. */
export interface Mishap {
  /** Nothing at or past this byte is sent: the connection is cut, or with `hang` left open. */
  upTo?: number;
  hang?: boolean;
  status?: number;
  noRanges?: boolean;
}

export type Site = Awaited<ReturnType<typeof startSite>>;

/** By default the built app with the sample and no encoder, under a path. `close` also deletes it. */
export async function startSite(options: Partial<SiteOptions> = {}, base = "/trips/godwit/") {
  const folder = mkdtempSync(join(tmpdir(), "godwit-site-"));
  const requests: { path: string; from: number }[] = [];
  /** By the start of a path, such as "data/sample". */
  const mishaps = new Map<string, Mishap>();

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(base.length) || "index.html";
    const mishap = [...mishaps].find(([start]) => path.startsWith(start))?.[1] ?? {};
    const asked = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    requests.push({ path, from: asked });
    const size = pathname.startsWith(base) && statSync(join(folder, path), { throwIfNoEntry: false })?.size;
    if (!size || mishap.status) return void response.writeHead(mishap.status ?? 404).end();
    const [start, end] = [mishap.noRanges ? 0 : asked, Math.min(size, mishap.upTo ?? size)];
    response.writeHead(start > 0 ? 206 : 200, {
      "content-type": getMimeType(path) ?? "application/octet-stream",
      "content-length": size - start,
      ...(start > 0 && { "content-range": `bytes ${start}-${size - 1}/${size}` }),
    });
    // A browser drops what it has not yet handed over when a connection breaks, so give it a moment.
    const cut = () => mishap.hang || setTimeout(() => response.socket?.end(), 1_000);
    if (start >= end) return void cut();
    const body = createReadStream(join(folder, path), { start, end: end - 1 });
    body.on("end", () => (end < size ? cut() : response.end())).pipe(response, { end: false });
    response.on("close", () => body.destroy());
  });

  /** Writes the site again, as its owner would with a new pack or release. */
  async function publish(changes: Partial<SiteOptions> = {}) {
    const contents = await siteContents({ packs: [SAMPLE_PACK], encoder: false, ...options, ...changes });
    await writeSite(contents, folder);
    return contents.offers;
  }

  async function stop() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }

  const offers = await publish();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    url: `http://127.0.0.1:${port}${base}`,
    folder,
    offers,
    requests,
    mishaps,
    publish,
    stop,
    restart: () => once(server.listen(port, "127.0.0.1"), "listening"),
    async close() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
