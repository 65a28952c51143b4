import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { GodwitError } from "../base/errors.ts";
import { type Access, checkAccess } from "./http/access.ts";
import { createApp } from "./http/app.ts";
import { Workforce, type WorkforceOptions } from "./workforce.ts";

export interface Listening extends Access {
  /** 0 takes any free port. */
  port: number;
}

export interface ServerOptions extends WorkforceOptions, Listening {}

interface Workers {
  open(): Promise<void>;
  close(): Promise<void>;
}

export interface RunningServer<Own = Workforce> {
  url: string;
  workforce: Own;
  /** Takes no more requests, gives those under way some time to finish, and ends the workers. */
  close(graceMs?: number): Promise<void>;
}

const GRACE_MS = 10_000;
/** A client that is slower than this to send its request is dropped. */
const REQUEST_TIMEOUT_MS = 30_000;

async function listen(server: Server, { host, port }: Listening): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const elsewhere = `${host} is not an address of this machine; choose another with --host.`;
    const reason = {
      EADDRINUSE: `Port ${port} is in use; stop what holds it, or choose another with --port.`,
      EACCES: `Port ${port} needs privileges; choose one above 1023 with --port.`,
      EADDRNOTAVAIL: elsewhere,
      ENOTFOUND: elsewhere,
    }[(error as NodeJS.ErrnoException).code ?? ""];
    throw reason ? new GodwitError(reason) : error;
  }
  const { address, family, port: taken } = server.address() as AddressInfo;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${taken}`;
}

/** Resolves once the workers have opened the packs and any model. Rejects with a `GodwitError` if they cannot. */
export async function serveWith<Own extends Workers>(
  options: Listening,
  hire: () => Own,
  appOf: (workforce: Own) => OpenAPIHono,
): Promise<RunningServer<Own>> {
  checkAccess(options);
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS });
  // The port comes first, so that a busy one is reported before a model takes its time to load.
  const url = await listen(server, options);
  const workforce = hire();
  const opening = workforce.open();
  const handle = getRequestListener(appOf(workforce).fetch, { overrideGlobalObjects: false });
  server.on("request", (request, response) => {
    // Once closing, a connection that is kept alive would hold the server open.
    response.on("close", () => server.listening || server.closeIdleConnections());
    opening.then(
      () => handle(request, response),
      () => response.destroy(),
    );
  });

  async function close(graceMs = GRACE_MS): Promise<void> {
    const timer = setTimeout(() => server.closeAllConnections(), graceMs);
    await new Promise((resolve) => server.close(resolve));
    clearTimeout(timer);
    await workforce.close();
  }

  try {
    await opening;
  } catch (error) {
    await close(0);
    throw error;
  }
  return { url, workforce, close };
}

export function startServer(options: ServerOptions): Promise<RunningServer> {
  return serveWith(
    options,
    () => new Workforce(options),
    (workforce) => createApp(workforce, options),
  );
}
