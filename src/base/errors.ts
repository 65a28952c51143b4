/** A fault in what the user supplied. Its message is one sentence naming the cause and any remedy. */
export class GodwitError extends Error {
  override name = "GodwitError";
}
