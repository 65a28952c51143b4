import QuickLRU from "quick-lru";
import type { Context } from "../search/context.ts";

const caches = new WeakMap<Context, QuickLRU<string, unknown>>();

/** Makes every episode on a context share its latest look-ups, since a group of rollouts repeats most of them. */
export function cacheCalls(context: Context, maxSize: number): void {
  caches.set(context, new QuickLRU({ maxSize }));
}

/** Runs a look-up, whose arguments must be plain data and whose result nobody may change. A failure is not kept. */
export async function cached<Arguments extends unknown[], Result>(
  lookUp: (context: Context, ...values: Arguments) => Result | Promise<Result>,
  context: Context,
  ...values: Arguments
): Promise<Result> {
  const cache = caches.get(context);
  if (!cache) return lookUp(context, ...values);
  const key = JSON.stringify([lookUp.name, values]);
  if (cache.has(key)) return cache.get(key) as Result;
  const result = await lookUp(context, ...values);
  cache.set(key, result);
  return result;
}
