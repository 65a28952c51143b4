import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { GodwitError } from "../../base/errors.ts";
import {
  bytesToResume,
  download,
  type RemoteFile,
  RequestError,
  reasonOf,
  SILENCE_MS,
} from "../../node/download.ts";
import { shippedFile } from "../../node/paths.ts";

export const VERSION: string = JSON.parse(readFileSync(shippedFile("package.json"), "utf8")).version;

/** Wikimedia turns away programs that do not name themselves. */
const HEADERS = { "user-agent": `Godwit/${VERSION} (offline travel guide)` };

const SERVICES = {
  maps: { variable: "GODWIT_MAPS_URL", usual: "https://download.geofabrik.de" },
  guide: {
    variable: "GODWIT_GUIDE_URL",
    usual: "https://dumps.wikimedia.org/other/mediawiki_content_current/enwikivoyage",
  },
  elevation: {
    variable: "GODWIT_ELEVATION_URL",
    usual: "https://s3.amazonaws.com/elevation-tiles-prod/skadi",
  },
};

const RETRIES = 3;
const LONGEST_WAIT_MS = 120_000;
/** The index of regions, the largest text, is about 4 MB. */
const MAX_TEXT_BYTES = 50e6;

export interface Patience {
  onNotice?: (notice: string) => void;
  /** The pause before the first retry, which doubles for each one after. */
  pauseMs?: number;
}

/** A server that data comes from. Requests that fail for a passing reason are tried again. */
export class Service {
  readonly base: string;
  /** The environment variable that moves it. */
  readonly variable: string;
  readonly #patience: Patience;

  constructor(name: keyof typeof SERVICES, patience: Patience = {}) {
    const { variable, usual } = SERVICES[name];
    const url = URL.parse(process.env[variable] || usual);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
      throw new GodwitError(`${variable} must be an http or https address, without a password.`);
    this.base = `${url.origin}${url.pathname}`.replace(/\/+$/, "");
    this.variable = variable;
    this.#patience = patience;
  }

  /** A small file's text, or undefined when there is no such file. */
  text(path: string): Promise<string | undefined> {
    return this.#request(path, "GET", async ({ body, url }, onBytes) => {
      const chunks: Uint8Array[] = [];
      let bytes = 0;
      for await (const chunk of body ?? []) {
        onBytes();
        bytes += chunk.length;
        if (bytes > MAX_TEXT_BYTES)
          throw new GodwitError(`${url} is over the limit of 50 MB; check ${this.variable}.`);
        chunks.push(chunk);
      }
      return new TextDecoder().decode(Buffer.concat(chunks));
    });
  }

  /** A file's address, size and version, or undefined when there is no such file. */
  describe(path: string): Promise<RemoteFile | undefined> {
    return this.#request(path, "HEAD", ({ headers }) => {
      const etag = headers.get("etag");
      return {
        url: `${this.base}/${path}`,
        headers: HEADERS,
        bytes: Number(headers.get("content-length")) || undefined,
        // A weak one does not promise the same bytes, so no server resumes by it.
        etag: etag?.startsWith('"') ? etag : undefined,
      };
    });
  }

  download(file: RemoteFile, path: string, onBytes: (done: number) => void): Promise<void> {
    return this.#patiently(
      () => download(file, path, onBytes),
      () => bytesToResume(file, path),
    );
  }

  #request<T>(
    path: string,
    method: "GET" | "HEAD",
    read: (response: Response, onBytes: () => void) => Promise<T> | T,
  ): Promise<T | undefined> {
    const url = `${this.base}/${path}`;
    // The size wanted is that of the file itself.
    const headers = method === "HEAD" ? { ...HEADERS, "accept-encoding": "identity" } : HEADERS;
    return this.#patiently(async () => {
      const stall = new AbortController();
      const watchdog = globalThis.setTimeout(
        () => stall.abort(new Error("the connection stalled")),
        SILENCE_MS,
      );
      try {
        const response = await fetch(url, { method, headers, signal: stall.signal });
        if (response.ok) return await read(response, () => watchdog.refresh());
        if (response.status === 404) return undefined;
        throw new RequestError(
          `The server answered ${response.status} for ${url}; try again later.`,
          response,
        );
      } catch (error) {
        if (error instanceof GodwitError) throw error;
        throw new RequestError(
          `Could not fetch ${url} (${reasonOf(error)}); check the connection and try again.`,
        );
      } finally {
        clearTimeout(watchdog);
        stall.abort();
      }
    });
  }

  /** A try that gets further than any before it is not counted, so a poor line still finishes. */
  async #patiently<T>(attempt: () => Promise<T>, reached = () => 0): Promise<T> {
    const { host } = new URL(this.base);
    const { onNotice, pauseMs = 1000 } = this.#patience;
    for (let failures = 0, furthest = reached(); ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        const { response } = error;
        if (reached() > furthest) [failures, furthest] = [0, reached()];
        const isPassing = !response || response.status === 429 || response.status >= 500;
        const wait = Math.max(pauseMs * 2 ** failures, waitAsked(response?.headers.get("retry-after")));
        if (isPassing && wait > LONGEST_WAIT_MS) {
          const minutes = Math.ceil(wait / 60_000);
          throw new GodwitError(`${host} is busy; run the command again in ${minutes} minutes to resume.`);
        }
        if (!isPassing || failures === RETRIES) throw error;
        const trouble = response ? `${host} answered ${response.status}` : `The connection to ${host} failed`;
        onNotice?.(`${trouble}; trying again in ${Math.ceil(wait / 1000)} s.`);
        await setTimeout(wait);
      }
    }
  }
}

/** `Retry-After` is seconds or a date. */
function waitAsked(header?: string | null): number {
  if (!header) return 0;
  return /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now() || 0;
}
