import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { Fault, faultOf, STATUSES } from "../faults.ts";
import { type Access, checkCaller, checkKey } from "./access.ts";

const LARGEST_BODY = 1_000_000;

/** An app with no routes yet, which checks its callers and words its errors. Paths under `prefixes` need the key. */
export function guardedApp(access: Access, prefixes: string[]): OpenAPIHono {
  const app = new OpenAPIHono();
  app.use(checkCaller(access));
  if (access.origins?.length) app.use(cors({ origin: access.origins, exposeHeaders: ["Retry-After"] }));
  const limitBody = bodyLimit({
    maxSize: LARGEST_BODY,
    onError() {
      throw new Fault("too_large", `The body is over the limit of ${LARGEST_BODY / 1e6} MB.`);
    },
  });
  for (const prefix of prefixes) {
    if (access.key) app.use(`${prefix}/*`, checkKey(access.key));
    app.use(`${prefix}/*`, limitBody);
  }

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
