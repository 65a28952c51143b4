import { z } from "zod";
import type { Answer, Pin } from "../answer/answer.ts";
import { GodwitError } from "../base/errors.ts";
import { readJsonLines } from "../node/json-lines.ts";
import type { Failure } from "../verify/verdict.ts";

// Finch's rollout shape, with a few fields added. Other harnesses write it too, so nearly everything may be missing.

const withDefault = <T>(schema: z.ZodType<T>, value: T) =>
  schema.nullish().transform((given) => given ?? value);
const optional = <T>(schema: z.ZodType<T>) => schema.nullish().transform((given) => given ?? undefined);
const count = z.number().nonnegative();

const CONTENT = z.union([
  z.string(),
  z
    .array(z.object({ text: z.string().optional() }))
    .transform((parts) => parts.map(({ text = "" }) => text).join("")),
]);
const CALL = z.object({
  id: z.string().nullish(),
  type: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown() }),
});
const MESSAGE = z.object({
  role: z.string(),
  content: withDefault(CONTENT, ""),
  tool_calls: z.array(CALL).nullish(),
  tool_call_id: z.string().nullish(),
});
const TRACED_CALL = z.looseObject({
  tool: z.string(),
  query: z.string().nullish(),
  refs: withDefault(z.array(z.string()), []),
  head: withDefault(z.string(), ""),
});
const PIN = z.looseObject({ ref: z.string(), name: z.string(), lat: z.number(), lng: z.number() });
const ANSWER = z.object({
  status: z.string(),
  text: z.string(),
  pins: z.array(PIN),
  considered: z.array(PIN),
  sources: z.array(
    z.object({ handle: z.string(), title: z.string(), url: z.string().nullable(), quote: z.string() }),
  ),
});
const VERIFIER = z.object({
  digest: z.string(),
  failures: z.array(z.object({ gate: z.string(), reason: z.string(), text: z.string().optional() })),
});

/** A field of Godwit's own, which is left out when another harness uses its name for something else. */
const own = <T>(schema: z.ZodType) =>
  z
    .unknown()
    .optional()
    .transform((value) => (schema.safeParse(value).success ? (value as T) : undefined));

const ROLLOUT = z.looseObject({
  id: z.union([z.string(), z.number()]),
  final: z
    .string()
    .nullable()
    .transform((final) => final ?? ""),
  messages: withDefault(z.array(MESSAGE), []),
  trace: withDefault(z.array(TRACED_CALL), []),
  n_tools: optional(count),
  protocol: withDefault(z.string(), "ok"),
  capped: withDefault(z.coerce.boolean(), false),
  infra_errors: withDefault(z.union([count, z.array(z.unknown()).transform(({ length }) => length)]), 0),
  usage: optional(
    z.object({ prompt: optional(count), completion: optional(count), reused: optional(count) }),
  ),
  handles: withDefault(
    z.record(z.string(), z.looseObject({ url: z.string().nullish(), title: z.string().nullish() })),
    {},
  ),
  answerer: own<"direct" | "finch" | "compact">(z.enum(["direct", "finch", "compact"])),
  /** The answer as Godwit would show it. A model has one only when it passed verification. */
  answer: own<Omit<Answer, "ms">>(ANSWER),
  /** The places that the harness showed the model before any call. */
  offered: own<Pin[]>(z.array(PIN)),
  /** What the verifier made of the `final` that has this digest. */
  verifier: own<{ digest: string; failures: Failure[] }>(VERIFIER),
  error: own<string>(z.string()),
  ms: own<number>(count),
  /** The part of `ms` spent waiting for the model. */
  model_ms: own<number>(count),
});

/** One attempt at a question, as a line of `rollouts.jsonl` holds it. */
export type Rollout = z.output<typeof ROLLOUT>;

export function toRollout(fields: z.input<typeof ROLLOUT>): Rollout {
  return ROLLOUT.parse(fields);
}

/** The backend broke, which says nothing about the model. */
export function isBroken({ infra_errors }: Rollout): boolean {
  return infra_errors > 0;
}

/** Rollouts by id. Where an id comes twice, as after a retry, the later one stands. */
export async function readRollouts(path: string): Promise<Map<string, Rollout>> {
  const rollouts = new Map<string, Rollout>();
  for await (const entry of readJsonLines(path)) {
    if ("error" in entry) throw new GodwitError(`In ${path}: ${entry.error}`);
    const { data, error } = ROLLOUT.safeParse(entry.value);
    if (!data) {
      const field = error.issues[0]?.path.join(".");
      const fault = field ? `has a missing or bad "${field}"` : "is not a JSON object";
      throw new GodwitError(`Line ${entry.line} of ${path} is not a rollout: it ${fault}.`);
    }
    rollouts.set(String(data.id), data);
  }
  return rollouts;
}
