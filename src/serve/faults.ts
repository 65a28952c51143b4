import { GodwitError } from "../base/errors.ts";

/** Each `code` of an error reply, and its HTTP status. */
export const STATUSES = {
  bad_request: 400,
  bad_key: 401,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  too_large: 413,
  not_json: 415,
  internal: 500,
  model_failed: 502,
  unavailable: 503,
  timeout: 504,
} as const;

export type FaultCode = keyof typeof STATUSES;

/** Why a request got no result, in words fit for its client. */
export class Fault extends GodwitError {
  readonly code: FaultCode;

  constructor(code: FaultCode, message: string) {
    super(message);
    this.code = code;
  }

  toJSON(): { code: FaultCode; message: string } {
    return { code: this.code, message: this.message };
  }
}

/** What is not the client's doing goes to the log, and the client gets no paths or stack. */
export function faultOf(error: unknown): Fault {
  if (error instanceof Fault) return error;
  // One with a cause comes from a pack that could not be read.
  if (error instanceof GodwitError && !error.cause) return new Fault("bad_request", error.message);
  console.error(error instanceof GodwitError ? `godwit: ${error.message}` : error);
  return new Fault("internal", "Godwit failed on this request; the server's log says why.");
}
