import { BlockList, isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import { GodwitError } from "../../base/errors.ts";
import { Fault } from "../faults.ts";

export const KEY_VARIABLE = "GODWIT_SERVER_KEY";
const SHORTEST_KEY = 16;

/** Who may use the server. */
export interface Access {
  /** The address to listen on. */
  host: string;
  key?: string | undefined;
  /** Other names by which clients reach the server. */
  hosts?: string[] | undefined;
  /** Other sites whose pages may call it. */
  origins?: string[] | undefined;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

function isLoopback(host: string): boolean {
  return host === "localhost" || (isIP(host) > 0 && LOOPBACK.check(host, isIP(host) === 6 ? "ipv6" : "ipv4"));
}

/** Refuses a set-up that would let strangers in. */
export function checkAccess({ host, key, hosts = [] }: Access): void {
  if (key === undefined) {
    const remedy = `set ${KEY_VARIABLE} to a secret of ${SHORTEST_KEY} characters or more`;
    if (!isLoopback(host)) throw new GodwitError(`Listening on ${host} needs a key; ${remedy}.`);
    if (hosts.length > 0) throw new GodwitError(`--allow-host needs a key; ${remedy}.`);
  } else if (key.length < SHORTEST_KEY || /[^!-~]/.test(key)) {
    throw new GodwitError(
      `${KEY_VARIABLE} must be ${SHORTEST_KEY} or more ASCII characters, with no spaces.`,
    );
  }
}

/** Keeps out web pages: those of other sites, and those whose own name has been pointed at this machine. */
export function checkCaller({ host, hosts = [], origins = [] }: Access): MiddlewareHandler {
  const isLocal = isLoopback(host);
  const own = isLocal ? [] : [host, hostname(), `${hostname()}.local`];
  const names = new Set([...own, ...hosts].map((name) => name.toLowerCase()));
  return async (c, next) => {
    const authority = c.req.header("host")?.toLowerCase() ?? "";
    const name = URL.parse(`http://${authority}`)?.hostname.replace(/^\[|\]$/g, "") ?? "";
    if (!(isLoopback(name) || names.has(name) || (!isLocal && isIP(name))))
      throw new Fault(
        "forbidden",
        "This server does not answer to that host name; add it with --allow-host.",
      );
    const origin = c.req.header("origin");
    if (origin !== undefined && !origins.includes(origin) && URL.parse(origin)?.host !== authority)
      throw new Fault(
        "forbidden",
        "Pages from that origin may not call this server; add it with --allow-origin.",
      );
    await next();
  };
}

export function checkKey(key: string): MiddlewareHandler {
  return async (c, next) => {
    const bearer = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    for (const given of [bearer, c.req.header("x-api-key")])
      if (given && (await timingSafeEqual(key, given))) return next();
    throw new Fault("bad_key", 'Send the server\'s key as "Authorization: Bearer KEY" or "X-API-Key: KEY".');
  };
}
