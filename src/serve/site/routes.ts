import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { CATALOGUE_FILE } from "./catalogue.ts";
import { appFiles, type SiteContents, type SiteOptions, siteContents } from "./contents.ts";

/** Serves what `godwit site` would write, from where the files lie. Other paths fall through. */
export function siteRoutes(options: SiteOptions): Hono {
  let contents: Promise<SiteContents> | undefined;
  // Hashing large packs takes seconds, and a server used only for its API never needs it.
  const read = () =>
    (contents ??= siteContents(options).catch((error) => {
      contents = undefined;
      throw error;
    }));
  const routes = new Hono();
  routes.get(`/${CATALOGUE_FILE}`, async (c) =>
    c.body((await read()).catalogue, 200, {
      "content-type": "application/json",
      "cache-control": "no-cache",
    }),
  );
  routes.get("/:path{(?:(?:assets|data)/[^/]+|[^/]+\\.[^/]+)}", async (c, next) => {
    const path = c.req.param("path");
    const files = path.startsWith("data/") ? (await read()).files : await appFiles(options.app);
    const file = files.get(path);
    return file ? serveStatic({ path: file })(c, next) : next();
  });
  routes.get("/", async (c, next) => {
    c.header("cache-control", "no-cache");
    return serveStatic({ path: (await appFiles(options.app)).get("index.html") })(c, next);
  });
  return routes;
}
