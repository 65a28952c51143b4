import { z } from "zod";
import { GodwitError } from "../../base/errors.ts";
import type { RemoteFile } from "../download.ts";

const ANSWER_WITHIN_MS = 60_000;
const MAX_REDIRECTS = 10;

function hubAddress(): string {
  const url = URL.parse(process.env.HF_ENDPOINT || "https://huggingface.co");
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
  }
  throw new GodwitError("HF_ENDPOINT must be an http or https address, with any token in HF_TOKEN instead.");
}

function hubHeaders(): Record<string, string> {
  const token = process.env.HF_TOKEN?.trim();
  if (!token) return {};
  // fetch would quote a bad header in its error.
  if (/[^!-~]/.test(token)) throw new GodwitError("HF_TOKEN holds characters that no token has.");
  return { authorization: `Bearer ${token}` };
}

/** Where a repository's file is. `fetch` drops the token when a redirect leaves the hub. */
export function hubFile(repository: string, path: string): RemoteFile {
  const encoded = path.split("/").map(encodeURIComponent).join("/");
  return { url: `${hubAddress()}/${repository}/resolve/main/${encoded}`, headers: hubHeaders() };
}

async function head(url: URL, headers: Record<string, string> | undefined): Promise<Response> {
  try {
    return await fetch(url, {
      method: "HEAD",
      headers: { ...headers, "accept-encoding": "identity" },
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new GodwitError(`Could not reach ${url.host} (${message}); check the connection and try again.`);
  }
}

/** The hub's own ETag is a digest of the contents; any other server's is only a version. */
function contentsFrom(headers: Headers): Partial<RemoteFile> {
  const size = headers.get("x-linked-size") ?? headers.get("content-length");
  const bytes = size ? Number(size) : undefined;
  const etag = headers.get("x-linked-etag") ?? headers.get("etag") ?? undefined;
  const digest = headers.has("x-repo-commit") ? /"([\da-f]+)"/.exec(etag ?? "")?.[1] : undefined;
  if (digest?.length === 64) return { bytes, sha256: digest };
  if (digest?.length === 40) return { bytes, gitSha1: digest };
  return { bytes, etag };
}

/** A repository's file with its size and digest, or undefined when there is no such file. */
export async function describeHubFile(repository: string, path: string): Promise<RemoteFile | undefined> {
  const file = hubFile(repository, path);
  const { origin } = new URL(file.url);
  let url = new URL(file.url);
  // Followed one by one, because a large file's digest is on the redirect to its storage.
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { status, ok, headers } = await head(url, url.origin === origin ? file.headers : undefined);
    const next = status < 400 && headers.get("location");
    if (ok || (next && headers.has("x-linked-size"))) return { ...file, ...contentsFrom(headers) };
    if (status === 404) return undefined;
    if (status === 401 || status === 403) {
      throw new GodwitError(
        `The hub does not offer ${repository} (${status}); check the name, and set HF_TOKEN if it is private or gated.`,
      );
    }
    if (!next) throw new GodwitError(`The hub answered ${status} for ${repository}; try again later.`);
    url = new URL(next, url);
  }
  throw new GodwitError(`The hub redirects ${repository} without end; check HF_ENDPOINT.`);
}

const Listing = z.object({ siblings: z.array(z.object({ rfilename: z.string() })) });

/** A repository's files, or none where the listing is not served, as on many mirrors. */
export async function listHubFiles(repository: string): Promise<string[]> {
  const request = { headers: hubHeaders(), signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
  const listing = await fetch(`${hubAddress()}/api/models/${repository}`, request)
    .then((response) => response.json())
    .catch(() => undefined);
  return Listing.safeParse(listing).data?.siblings.map(({ rfilename }) => rfilename) ?? [];
}
