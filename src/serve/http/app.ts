import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { Fault, faultOf, STATUSES } from "../faults.ts";
import { isAppBuilt } from "../site/contents.ts";
import { siteRoutes } from "../site/routes.ts";
import { VERSION } from "../version.ts";
import type { Workforce } from "../workforce.ts";
import { type Access, checkCaller, checkKey } from "./access.ts";
import { addApi } from "./api.ts";
import { addChat } from "./chat.ts";
import { addTopoloop } from "./topoloop.ts";

/** Every API route lies under one of these, and they alone need the key. */
const API_PREFIXES = ["/api", "/v1", "/places", "/web"];
const OPENAPI_PATH = "/openapi.json";
const LARGEST_BODY = 1_000_000;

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
  const app = new OpenAPIHono();
  app.use(checkCaller(access));
  if (access.origins?.length) app.use(cors({ origin: access.origins, exposeHeaders: ["Retry-After"] }));
  const limitBody = bodyLimit({
    maxSize: LARGEST_BODY,
    onError() {
      throw new Fault("too_large", `The body is over the limit of ${LARGEST_BODY / 1e6} MB.`);
    },
  });
  for (const prefix of API_PREFIXES) {
    if (access.key) app.use(`${prefix}/*`, checkKey(access.key));
    app.use(`${prefix}/*`, limitBody);
  }

  addApi(app, workforce);
  addChat(app, workforce);
  addTopoloop(app, workforce.direct);
  addDocument(app, !!access.key);
  addPages(app, access);

  app.notFound(() => {
    throw new Fault("not_found", `There is no such path; ${OPENAPI_PATH} lists them all.`);
  });
  app.onError((error, c) => {
    const fault = c.req.raw.signal.aborted ? new Fault("bad_request", "The client left.") : faultOf(error);
    if (fault.code === "unavailable") c.header("Retry-After", "1");
    // The rest of the body is never read, so the connection cannot take another request.
    if (fault.code === "too_large") c.header("Connection", "close");
    if (fault.code === "bad_key") c.header("WWW-Authenticate", "Bearer");
    return c.json({ error: fault.toJSON() }, STATUSES[fault.code]);
  });
  return app;
}
