import { GodwitError } from "../../../base/errors.ts";
import { Secrets } from "./secrets.ts";

/** Where an endpoint is and how to be let in. */
export interface Address {
  /** The only part that is shown, since a path or query may hold a key. */
  host: string;
  /** The model named after `#`, if any. */
  model: string;
  headers: Record<string, string>;
  secrets: Secrets;
  /** Resolves a path such as `models` against the API's base. */
  urlOf(path: string): URL;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Reads a server's address, its API's base, or the full address of its chat completions. */
export function readAddress(text: string, apiKey = ""): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new GodwitError("The model's address is not valid; write it as http://localhost:8080/v1#MODEL.");
  }
  const key = apiKey.trim();
  // fetch would quote a bad header in its error.
  if (/[^ -~]/.test(key)) throw new GodwitError("The API key holds characters that no key has.");
  const [user, password] = [decoded(url.username), decoded(url.password)];
  const login = new TextEncoder().encode(`${user}:${password}`);
  const basic = user || password ? btoa(String.fromCharCode(...login)) : "";
  const authorization = basic ? `Basic ${basic}` : key && `Bearer ${key}`;
  const base = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  const folder = `${url.origin}${url.pathname === "/" ? "/v1" : base}/`;
  return {
    host: url.host,
    model: decoded(url.hash.slice(1)),
    headers: authorization ? { authorization } : {},
    secrets: new Secrets([key, basic, password || user, ...url.searchParams.values()]),
    urlOf: (path) => new URL(path + url.search, folder),
  };
}
