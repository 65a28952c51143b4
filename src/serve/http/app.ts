import type { OpenAPIHono } from "@hono/zod-openapi";
import { Fault } from "../faults.ts";
import { isAppBuilt } from "../site/contents.ts";
import { siteRoutes } from "../site/routes.ts";
import { VERSION } from "../version.ts";
import type { Workforce } from "../workforce.ts";
import type { Access } from "./access.ts";
import { addApi } from "./api.ts";
import { addChat } from "./chat.ts";
import { guardedApp } from "./guarded.ts";
import { addTopoloop } from "./topoloop.ts";

/** Every API route lies under one of these, and they alone need the key. */
const API_PREFIXES = ["/api", "/v1", "/places", "/web"];
const OPENAPI_PATH = "/openapi.json";

function addDocument(app: OpenAPIHono, needsKey: boolean): void {
  const registry = app.openAPIRegistry;
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "header", {
    type: "apiKey",
    in: "header",
    name: "X-API-Key",
  });
  app.doc31(OPENAPI_PATH, {
    openapi: "3.1.0",
    info: { title: "Godwit", version: VERSION, description: "Places, guides and routes from local packs." },
    security: needsKey ? [{ bearer: [] }, { header: [] }] : [],
  });
}

/** Whatever is not the API. Static files are mounted here, behind the Host and Origin checks. */
function addPages(app: OpenAPIHono, { key, packs = [] }: Access & { packs?: string[] }): void {
  // Pages need no key, so a server that has one gives no packs away.
  if (isAppBuilt()) app.route("/", siteRoutes({ packs: key ? [] : packs }));
  app.get("/", (c) => c.text(`Godwit ${VERSION}. Its API is described at ${OPENAPI_PATH}.\n`));
}

export function createApp(workforce: Workforce, access: Access & { packs?: string[] }): OpenAPIHono {
  const app = guardedApp(access, API_PREFIXES);
  addApi(app, workforce);
  addChat(app, workforce);
  addTopoloop(app, workforce.direct);
  addDocument(app, !!access.key);
  addPages(app, access);

  app.notFound(() => {
    throw new Fault("not_found", `There is no such path; ${OPENAPI_PATH} lists them all.`);
  });
  return app;
}
