import { sumBy } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";

export const MAX_TEXT_LENGTH = 20_000;
export const MAX_EVIDENCE_LENGTH = 500_000;

export function refuseOversize(text: string, sources: string[]): void {
  if (text.length > MAX_TEXT_LENGTH)
    throw new GodwitError(
      `The text is longer than ${MAX_TEXT_LENGTH.toLocaleString("en")} characters; check it in parts.`,
    );
  if (sumBy(sources, (source) => source.length) > MAX_EVIDENCE_LENGTH)
    throw new GodwitError(
      `The sources are longer than ${MAX_EVIDENCE_LENGTH.toLocaleString("en")} characters in all; give only those that the text rests on.`,
    );
}
