import { z } from "zod";

const PLACE = z.strictObject({ ref: z.string().regex(/^[NWR]-?\d+$/) });
const HERE = z.strictObject({ here: z.literal(true) });
const TRAVEL = z.strictObject({
  travel: z.enum(["walk", "bike", "car", "bus", "motorcycle", "taxi", "train", "ferry", "flight"]),
  route: z.string().optional(),
});
const MAP_OBJECT = z.strictObject({
  map: z.array(z.union([PLACE, HERE, TRAVEL])),
  mentions: z.array(PLACE).optional(),
  title: z.string().optional(),
});

export type MapObject = z.infer<typeof MAP_OBJECT>;
export type MapNode = MapObject["map"][number];

const OBJECT_START = /(?:```(?:json)?\s*)?(?=\{\s*"(?:map|mentions|title)"\s*:)/;

/** Parts a final answer into its prose and the text of its object. Taking off a fence is the only repair. */
export function splitAnswer(final: string): { prose: string; object: string | undefined } {
  const start = OBJECT_START.exec(final);
  if (!start) return { prose: final.trim(), object: undefined };
  const object = final.slice(start.index + start[0].length).trimEnd();
  return { prose: final.slice(0, start.index).trim(), object: object.replace(/```$/, "").trimEnd() };
}

/** The object, or what is wrong with it. */
export function parseMapObject(text: string | undefined): MapObject | string {
  if (text === undefined) return "does not end with a map object";
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "has a map object that is not one piece of JSON at its end";
  }
  const { data, error } = MAP_OBJECT.safeParse(value);
  if (data) return data;
  const [key, index] = error.issues[0]?.path ?? [];
  if (index !== undefined) return `has a bad node at position ${Number(index) + 1} of "${String(key)}"`;
  return key ? `has a bad "${String(key)}" in its map object` : "has unknown keys in its map object";
}

export function isJourney({ map }: MapObject): boolean {
  return map.some((node) => "travel" in node);
}

/** The refs to pin, the main one first: for a journey, its destination. */
export function pinnedRefs(object: MapObject): string[] {
  const refs = object.map.flatMap((node) => ("ref" in node ? node.ref : []));
  return [...new Set(isJourney(object) ? [...refs.slice(-1), ...refs] : refs)];
}
