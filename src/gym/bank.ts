import { z } from "zod";
import { unique } from "../base/collections.ts";
import { GodwitError } from "../base/errors.ts";
import type { Point } from "../geo/point.ts";
import { readJsonLines } from "../node/json-lines.ts";

const EXPECTATIONS = ["place", "unknown", "absent", "clarify", "text"] as const;

/** All that the system under test may see of a row. */
export interface Prompt {
  question: string;
  anchor?: Point;
  now?: Date;
  history?: string[];
}

/** The places that a right answer may pin. */
export interface Gold {
  refs: string[];
  names: string[];
  points: Point[];
}

export interface BankRow extends Prompt {
  id: string | number;
  category: string;
  difficulty?: string;
  region?: string;
  /** `train`, or the name of a part that is kept for measuring. */
  split?: string | undefined;
  /** The wish that no place is known to meet, so that a right answer is `partial`. */
  unmet?: string | undefined;
  expect: (typeof EXPECTATIONS)[number];
  /** Missing from rows that have no right place. */
  gold?: Gold;
  answerContains: string[];
  /** The length and time of a right answer's whole journey. */
  meters?: number | undefined;
  seconds?: number | undefined;
  /** For each stop that must be pinned, in order, its acceptable refs. */
  stops?: string[][] | undefined;
  /** For a model judge: what the bank's writer accepts, and the passage that the question was written from. */
  notes?: string | undefined;
  passage?: string | undefined;
}

const text = z.string().nullish();
const texts = z.array(z.string()).nullish();
const lat = z.number().min(-90).max(90);
const lng = z.number().min(-180).max(180);
const position = z.tuple([lat, lng]).transform(([lat, lng]) => ({ lat, lng }));
/** An offset is required, or the same bank would score differently from one device to the next. */
const instant = z
  .string()
  .transform((time) => time.replace(" ", "T").replace(/([+-]\d\d)(\d\d)$/, "$1:$2"))
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })]));

const passage = { snippet: text, chunk: text };

/** Both published shapes: one has `gold_refs` and `meta`, the other `gold`. */
const ROW = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  question: z.string().regex(/\S/),
  category: text,
  difficulty: text,
  region: text,
  split: text.catch(null),
  partial: z.object({ constraint: z.string() }).nullish().catch(null),
  anchor: position.nullish(),
  now: instant.nullish(),
  history: texts,
  expect: z.enum(EXPECTATIONS).nullish(),
  answer_contains: texts,
  expected_places: texts,
  expected_meters: z.number().positive().nullish(),
  expected_seconds: z.number().positive().nullish(),
  expected_stops: z.array(z.array(z.string())).nullish(),
  gold_refs: texts,
  gold_coords: z.record(z.string(), position.nullable()).nullish(),
  meta: z.object({ name: text, gold_lat: lat.nullish(), gold_lng: lng.nullish(), ...passage }).nullish(),
  gold: z.object({ name: text, refs: texts, lat: lat.nullish(), lng: lng.nullish() }).nullish(),
  source: z.object(passage).nullish().catch(null),
  answer_notes: text,
});

const SHAPES: Record<string, string> = {
  question: "the question as text",
  anchor: "[lat, lng] as numbers",
  now: "an ISO time with its offset, such as 2026-06-01T18:30:00+03:00",
  expect: `one of ${EXPECTATIONS.join(", ")}`,
};

function goldOf({ gold, meta, ...row }: z.infer<typeof ROW>): Gold | undefined {
  const stated = [
    { lat: meta?.gold_lat, lng: meta?.gold_lng },
    { lat: gold?.lat, lng: gold?.lng },
    ...Object.values(row.gold_coords ?? {}),
  ];
  const points = stated.flatMap((at) =>
    at?.lat == null || at.lng == null ? [] : { lat: at.lat, lng: at.lng },
  );
  const refs = [...(row.gold_refs ?? []), ...(gold?.refs ?? [])];
  const names = unique(
    [...(row.expected_places ?? []), meta?.name, gold?.name].flatMap((name) => name || []),
  );
  return refs.length > 0 || (names.length > 0 && points.length > 0) ? { refs, names, points } : undefined;
}

export function readRow(value: unknown, line: number, refuse: (reason: string) => never): BankRow {
  const { data, error } = ROW.safeParse(value);
  if (!data) {
    const [issue] = error.issues;
    const field = issue?.path[0]?.toString();
    if (!field) refuse("is not a JSON object; write one row on each line");
    refuse(
      SHAPES[field]
        ? `needs "${field}" to be ${SHAPES[field]}`
        : `has a bad "${issue?.path.join(".")}" (${issue?.message})`,
    );
  }
  const expect = data.expect ?? "place";
  const needsGold = expect === "place" || expect === "unknown";
  const gold = needsGold ? goldOf(data) : undefined;
  if (needsGold && !gold)
    refuse('has no gold place; give "gold_refs", or a name and position, or another "expect"');
  return {
    id: data.id ?? `line-${line}`,
    question: data.question,
    category: data.category || "uncategorised",
    difficulty: data.difficulty ?? undefined,
    region: data.region ?? undefined,
    split: data.split || undefined,
    unmet: data.partial?.constraint || undefined,
    anchor: data.anchor ?? undefined,
    now: data.now ? new Date(data.now) : undefined,
    history: data.history ?? undefined,
    expect,
    gold,
    answerContains: data.answer_contains ?? [],
    meters: data.expected_meters ?? undefined,
    seconds: data.expected_seconds ?? undefined,
    stops: data.expected_stops ?? undefined,
    notes: data.answer_notes || undefined,
    passage:
      data.meta?.chunk || data.source?.chunk || data.meta?.snippet || data.source?.snippet || undefined,
  };
}

/** Reads a bank from a file, or "-". One bad row stops it, since a score over the rest would mislead. */
export async function readBank(path: string): Promise<BankRow[]> {
  const name = path === "-" ? "standard input" : path;
  const rows = new Map<string, BankRow>();
  for await (const entry of readJsonLines(path)) {
    if ("error" in entry) throw new GodwitError(`In ${name}: ${entry.error}`);
    const refuse = (reason: string): never => {
      throw new GodwitError(`Line ${entry.line} of ${name} ${reason}.`);
    };
    const row = readRow(entry.value, entry.line, refuse);
    if (rows.has(String(row.id))) refuse(`repeats the id ${JSON.stringify(row.id)}; give each row its own`);
    rows.set(String(row.id), row);
  }
  if (rows.size === 0) throw new GodwitError(`There are no questions in ${name}.`);
  return [...rows.values()];
}

/** A row as a bank would hold it, so that a run can keep the rows that it asked. */
export function bankLine({ anchor, gold, ...row }: BankRow): object {
  const pair = ({ lat, lng }: Point) => [lat, lng];
  return {
    id: row.id,
    category: row.category,
    difficulty: row.difficulty,
    region: row.region,
    split: row.split,
    history: row.history,
    question: row.question,
    anchor: anchor && pair(anchor),
    now: row.now,
    expect: row.expect,
    partial: row.unmet && { constraint: row.unmet },
    expected_places: gold?.names,
    gold_refs: gold?.refs,
    // A row does not keep which position is whose.
    gold_coords:
      gold && Object.fromEntries(gold.points.map((point, index) => [`#${index + 1}`, pair(point)])),
    answer_contains: row.answerContains,
    expected_meters: row.meters,
    expected_seconds: row.seconds,
    expected_stops: row.stops,
    answer_notes: row.notes,
    meta: row.passage && { chunk: row.passage },
  };
}
