import { readFileSync } from "node:fs";
import { z } from "zod";
import { GodwitError } from "../base/errors.ts";
import { withoutHost } from "./formats.ts";
import type { Rollout } from "./rollout.ts";
import type { RunRecord } from "./run/record.ts";

const dollars = z.number().nonnegative();
const PRICE = z.strictObject({ input: dollars, output: dollars, cached: dollars.optional() });

/** Dollars for a million tokens. */
export type Price = z.infer<typeof PRICE>;
/** By the name of a run or of its model, in lower case. */
export type Prices = Map<string, Price>;

export function readPrices(path: string | undefined): Prices {
  if (path === undefined) return new Map();
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    const table = z.record(z.string(), PRICE).parse(JSON.parse(text));
    return new Map(Object.entries(table).map(([name, price]) => [name.trim().toLowerCase(), price]));
  } catch (cause) {
    throw new GodwitError(
      `${path} is not a price table; give dollars for a million tokens as JSON: {"MODEL": {"input": 0.1, "output": 0.4}}.`,
      { cause },
    );
  }
}

/** What ran on this device is free unless the table says otherwise. What was served and is not listed has no price. */
export function priceOf({ name, answerer, price }: RunRecord, prices: Prices): Price | undefined {
  const names = [name, answerer.model?.name, withoutHost(answerer.model?.name ?? name)];
  const listed = names.map((each) => prices.get(each?.toLowerCase() ?? "")).find(Boolean);
  const isLocal = answerer.protocol === "direct" || answerer.model?.sha256 !== undefined;
  return listed ?? price ?? (isLocal ? { input: 0, output: 0 } : undefined);
}

export function costOf({ usage }: Rollout, { input, output, cached = input }: Price): number | undefined {
  if (input + output + cached === 0) return 0;
  const { prompt, completion, reused = 0 } = usage ?? {};
  if (prompt === undefined || completion === undefined) return undefined;
  return ((prompt - reused) * input + reused * cached + completion * output) / 1e6;
}
