// The list of what a site offers. The app reads it too, so nothing here may need Node.

import { z } from "zod";
import type { PackSummary } from "../../answer/app/shapes.ts";

export const CATALOGUE_FILE = "site.json";
export const CATALOGUE_VERSION = 1;

const Offer = z.object({
  id: z.string(),
  kind: z.enum(["pack", "gazetteer", "encoder", "model"]),
  name: z.string(),
  /** From the site's root. A file is named by its contents, so it never changes. */
  path: z.string().regex(/^data\/[\w.-]+$/),
  bytes: z.int().positive(),
  sha256: z.string().length(64),
  pack: z.custom<Omit<PackSummary, "coverage">>((value) => typeof value === "object").optional(),
});
export type Offer = z.infer<typeof Offer>;

const Catalogue = z.object({ version: z.literal(CATALOGUE_VERSION), offers: z.array(z.unknown()) });

/** Offers of a kind that a later release adds are passed over. */
export function offersIn(json: unknown): Offer[] {
  return Catalogue.parse(json).offers.flatMap((offer) => Offer.safeParse(offer).data ?? []);
}
