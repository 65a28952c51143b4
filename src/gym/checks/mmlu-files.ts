import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { CsvError, type Info, parse } from "csv-parse/sync";
import { z } from "zod";
import { addTo } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import { readJsonLines } from "../../node/json-lines.ts";

export const LETTERS = ["A", "B", "C", "D"];
export const SHOTS = 5;

export interface Choice {
  subject: string;
  question: string;
  choices: string[];
  /** A letter. */
  answer: string;
}

export interface Subject {
  name: string;
  shots: Choice[];
  questions: Choice[];
}

const ENDING = /(?:[_-]?(?:dev|test|val))?\.(?:csv|jsonl)$/i;
const ROW = z.object({
  subject: z.string().optional(),
  question: z.string().trim().min(1),
  choices: z.array(z.coerce.string().trim()).length(LETTERS.length),
  answer: z
    .union([z.number().transform((index) => LETTERS[index]), z.string().trim().toUpperCase()])
    .pipe(z.enum(LETTERS)),
});

type Entry = { line: number; value: unknown };

function csvEntries(path: string): Entry[] {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
    const records = parse(text, {
      info: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      record_delimiter: ["\r\n", "\n", "\r"],
    }) as unknown as { record: string[]; info: Info }[];
    const hasHeader = /^\s*(?:question|input)\s*$/i.test(records[0]?.record[0] ?? "");
    return records.slice(Number(hasHeader)).map(({ record: [question, ...rest], info }) => ({
      line: info.lines,
      value: {
        question,
        choices: rest.slice(0, LETTERS.length),
        answer: rest.slice(LETTERS.length).join(""),
      },
    }));
  } catch (cause) {
    if (cause instanceof CsvError)
      throw new GodwitError(`${path} is not comma-separated text (${cause.message}).`, { cause });
    if (cause instanceof TypeError)
      throw new GodwitError(`${path} is not UTF-8 text; save it as UTF-8.`, { cause });
    throw cause;
  }
}

async function readChoices(path: string): Promise<Choice[]> {
  const isCsv = !/\.jsonl$/i.test(path);
  const entries: Entry[] = isCsv ? csvEntries(path) : [];
  if (!isCsv) for await (const entry of readJsonLines(path)) entries.push({ value: undefined, ...entry });
  return entries.map(({ line, value }) => {
    const { data } = ROW.safeParse(value);
    if (data) return { ...data, subject: data.subject || basename(path).replace(ENDING, "") };
    const shape = isCsv
      ? "six fields parted by commas: the question, four choices and a letter from A to D"
      : '"question", four "choices" and an "answer" from 0 to 3 or A to D';
    throw new GodwitError(`Line ${line} of ${path} needs ${shape}.`);
  });
}

/** Which of MMLU's parts a file is, by its name or its folder's. */
function partOf(path: string): string | undefined {
  const inName = /(?:^|[_-])(dev|test|val)\.\w+$/i.exec(basename(path))?.[1];
  return (inName ?? path.split(sep).at(-2))?.toLowerCase();
}

function filesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new GodwitError(`There is nothing at ${path}.`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => ENDING.test(name) && !basename(name).startsWith("."))
    .map((name) => join(path, name))
    .filter((file) => !["val", "auxiliary_train"].includes(partOf(file) ?? ""))
    .sort();
}

async function bySubject(paths: string[]): Promise<Map<string, Choice[]>> {
  const subjects = new Map<string, Choice[]>();
  for (const path of new Set(paths))
    for (const choice of await readChoices(path)) addTo(subjects, choice.subject, choice);
  return subjects;
}

/** A subject with too few worked examples gives its first questions for them, and is not scored on those. */
export async function readSubjects(
  data: string[],
  { dev = [], limit }: { dev?: string[]; limit?: number },
  notice?: (text: string) => void,
): Promise<Subject[]> {
  const files = data.flatMap(filesAt);
  const worked = [
    ...dev.flatMap(filesAt).filter((file) => partOf(file) !== "test"),
    ...files.filter((file) => partOf(file) === "dev"),
  ];
  const examples = await bySubject(worked);
  const asked = await bySubject(files.filter((file) => !worked.includes(file)));
  if (asked.size === 0)
    throw new GodwitError(`There are no questions to ask in ${data.join(", ")}; give MMLU's test files too.`);
  // With one subject on each side, the files' names need not match.
  const [onlyExamples] = asked.size === 1 && examples.size === 1 ? examples.values() : [];
  const borrowing: string[] = [];
  const subjects = Array.from(asked, ([name, all]) => {
    const given = (examples.get(name) ?? onlyExamples ?? []).slice(0, SHOTS);
    const missing = SHOTS - given.length;
    if (missing > 0) borrowing.push(name);
    if (all.length <= missing)
      throw new GodwitError(
        `"${name}" has too few questions for ${SHOTS} worked examples and a test; give its examples with --dev.`,
      );
    return {
      name,
      shots: [...given, ...all.slice(0, missing)],
      questions: all.slice(missing).slice(0, limit),
    };
  });
  if (borrowing.length > 0)
    notice?.(
      `For want of dev rows, the first questions serve as examples, unscored, in: ${borrowing.join(", ")}.`,
    );
  return subjects;
}
