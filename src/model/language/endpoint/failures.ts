import { z } from "zod";
import { ModelError, type ModelFault } from "../language-model.ts";
import type { Address } from "./address.ts";
import { parseJson } from "./reply.ts";

const PAST_CONTEXT =
  /context[ _](?:length|size|window)|maximum context|prompt is too long|too many (?:input )?tokens/i;

const ErrorBody = z.object({
  error: z.union([z.string(), z.object({ message: z.string(), code: z.unknown().optional() })]),
});

/** A failure that may pass, so that the request is worth repeating. */
export class PassingFailure extends ModelError {
  /** How long the server asked us to wait. */
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super("unavailable", message);
    this.waitMs = waitMs;
  }
}

/** The server found fault with the request's contents, so a plainer request may do. */
export class Objection extends ModelError {
  readonly said: string;

  constructor(message: string, said: string) {
    super("refused", message);
    this.said = said;
  }
}

function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** The error for a failing status, or for an error that came with a good one. */
export function failureOf({ host, secrets }: Address, response: Response, body: string): ModelError {
  const error = ErrorBody.safeParse(parseJson(body)).data?.error ?? body;
  const { message, code } = typeof error === "string" ? { message: error, code: undefined } : error;
  const status = response.ok ? Number(code) || 500 : response.status;
  const said = secrets.quote(message);
  const answered = `The model's server at ${host} answered ${status}${said && ` (${said})`}`;
  const fail = (fault: ModelFault, remedy: string) => new ModelError(fault, `${answered}; ${remedy}.`);
  if (status < 400) return fail("refused", "give the address that it redirects to");
  if (status === 401 || status === 403) return fail("refused", "set GODWIT_API_KEY to a key that it accepts");
  if (status === 404) return fail("refused", "check the address and the model's name");
  if (status !== 429 && PAST_CONTEXT.test(said)) return fail("context", "give the model a larger context");
  if (status === 408 || status === 429 || status >= 500) {
    return new PassingFailure(
      `${answered}; try again later.`,
      retryAfterMs(response.headers.get("retry-after")),
    );
  }
  return status === 400 || status === 422
    ? new Objection(`${answered}.`, said)
    : new ModelError("refused", `${answered}.`);
}

/** The error for a connection that could not be made, or that broke. */
export function connectionFailure({ host, secrets }: Address, error: unknown): ModelError {
  const { message, code } = ((error as Error).cause ?? error) as Error & { code?: string };
  const reason = secrets.quote(message || String(code));
  return /ECONNREFUSED|ENOTFOUND|CERT|SSL|bad port/.test(`${code} ${message}`)
    ? new ModelError(
        "unavailable",
        `Could not reach ${host} (${reason}); check that the model's server is running.`,
      )
    : new PassingFailure(`The connection to the model's server at ${host} broke (${reason}); try again.`);
}
