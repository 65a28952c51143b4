import { z } from "zod";
import { GodwitError } from "../base/errors.ts";
import { readJsonLines } from "../node/json-lines.ts";

const VERDICT = z.object({
  // Finch's fields.
  id: z.union([z.string(), z.number()]),
  pass: z.number(),
  /** Null when a backend or the judge failed: that is an error to retry, never a score. */
  correct: z.boolean().nullable(),
  reason: z.string(),
  votes: z.string(),
  judge_version: z.string(),
  judge_error: z.boolean(),
  gradable: z.boolean(),
  primary_ref: z.string().nullable(),
  unsupported: z.array(z.string()),
  mech: z.record(z.string(), z.unknown()),
  // Godwit's.
  /** The model that judged, if one did. */
  judge: z.string().optional(),
  /** Stands for all that a model judge was shown, so that its verdict is reused only for the same case. */
  case: z.string().optional(),
  detail: z.string(),
  /** Also null when the row is not `gradable`. */
  grounded: z.boolean().nullable(),
  grounding_reason: z.string(),
  status: z.string().nullable(),
  pins: z.array(z.object({ ref: z.string(), name: z.string(), lat: z.number(), lng: z.number() })),
  first_pin: z.boolean(),
  gold_rank: z.number().nullable(),
  first_search_gold: z.boolean(),
  untrue_quotes: z.array(z.string()),
  in_packs: z.boolean(),
});

/** Both verdicts on one rollout, as a line of a verdicts file holds them. */
export type Verdict = z.infer<typeof VERDICT>;

export function withoutScore(verdict: Verdict, reason: string, detail: string): Verdict {
  const blank = { correct: null, grounded: null, votes: "0/0", grounding_reason: "", unsupported: [] };
  return { ...verdict, ...blank, reason, detail, judge_error: true };
}

/** Verdicts by id. Where an id comes twice, the later one stands. */
export async function readVerdicts(path: string): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  for await (const entry of readJsonLines(path)) {
    const { data } = VERDICT.safeParse("value" in entry && entry.value);
    if (!data)
      throw new GodwitError(
        `Line ${entry.line} of ${path} is not a verdict; run "godwit judge --fresh" on its folder.`,
      );
    verdicts.set(String(data.id), data);
  }
  return verdicts;
}
