import { z } from "zod";
import type { RouteRequest } from "../answer/journeys/route-between.ts";
import { GodwitError } from "../base/errors.ts";
import type { Godwit } from "../godwit.ts";
import { MODES } from "../route/route.ts";

const end = (field: string) =>
  z.union(
    [z.tuple([z.number(), z.number()]).transform(([lat, lng]) => ({ lat, lng })), z.string()],
    `"${field}" must be [lat, lng] or a name`,
  );

const ROW = z.object(
  {
    from: end("from"),
    to: end("to"),
    mode: z.enum(MODES, `"mode" must be one of ${MODES.join(", ")}`).nullish(),
  },
  'a row must be an object with "from" and "to"',
);

/** Measures a row of `route --batch`. What the row leaves out comes from the command's flags. */
export async function routeRow(godwit: Godwit, value: unknown, defaults: RouteRequest): Promise<object> {
  const { data, error } = ROW.safeParse(value);
  if (!data) throw new GodwitError(`${error.issues[0]?.message}.`);
  const started = performance.now();
  const result = await godwit.route(data.from, data.to, { ...defaults, mode: data.mode ?? defaults.mode });
  if (!result.found) return { error: result.message };
  const ms = Math.round((performance.now() - started) * 100) / 100;
  return { meters: result.meters, seconds: result.seconds, ms };
}
