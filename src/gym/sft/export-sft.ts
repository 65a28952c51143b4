import type { Protocol } from "../../agent/episode.ts";
import type { Wording } from "../../agent/wording.ts";
import { sortedBy, sumBy, tally } from "../../base/collections.ts";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Encoder } from "../../model/encoder.ts";
import { openContext } from "../../node/open.ts";
import { loadReader } from "../../node/reader.ts";
import type { Area, Place } from "../../pack/records.ts";
import { type BankRow, readRow } from "../bank.ts";
import { Dice } from "../dice.ts";
import { digestOf } from "../digest.ts";
import { HeldOut } from "../held-out.ts";
import { ownPacks } from "../judges/judge-run.ts";
import { quoteChecker } from "../judges/quotes.ts";
import { neighbourhoodOf } from "../questions/areas.ts";
import type { Category } from "../questions/category.ts";
import { hike, route } from "../questions/map/journeys.ts";
import { type Region, regionsOf } from "../questions/regions.ts";
import { writeBank } from "../questions/write-bank.ts";
import { byPacks } from "../run/packs.ts";
import type { PackChoice } from "../run/record.ts";
import { type Run, readRun } from "../run/run.ts";
import { areasOf, factAbout } from "./gazetteer-facts.ts";
import { lessonFor, type Student, type Teacher } from "./lessons.ts";
import { type SftRow, sftRow, type Turn } from "./sft-row.ts";

export interface SftSettings extends PackChoice {
  protocol?: Protocol | undefined;
  prompt?: Wording | undefined;
  assist?: boolean | undefined;
  /** Where the teacher was wrong, takes the choice that the gold bears out. */
  mend?: boolean | undefined;
  /** How many journeys to write and add, and how many towns' positions. */
  routing?: number | undefined;
  gazetteer?: number | undefined;
  toolsAsText?: boolean | undefined;
  heldOut?: string[] | undefined;
  seed: number;
}

/** What became of a question. */
export type Fate =
  "taught" | "mended" | "routing" | "gazetteer" | "not verified" | "failed the replay" | "duplicate";

interface Course {
  packs: string[];
  encoder: Encoder | undefined;
  student: Student;
  lessons: { row: BankRow; teacher: Teacher }[];
}

const JOURNEYS: Category[] = [
  { name: "routing", weight: 4, writers: [route], needsMap: true },
  { name: "hiking", weight: 1, writers: [hike], needsMap: true },
];

function studentOf({ record: { answerer } }: Run, settings: SftSettings): Student {
  const protocol = settings.protocol ?? (answerer.protocol === "direct" ? "compact" : answerer.protocol);
  if (settings.mend && protocol !== "compact")
    throw new GodwitError(
      "--mend chooses among the compact protocol's options, so it needs --protocol compact.",
    );
  return { protocol, prompt: settings.prompt, assist: settings.assist };
}

/** The ids that every judge of a run found both right and grounded. */
function verifiedIn({ folder, judges }: Run): Set<BankRow["id"]> {
  if (judges.length === 0)
    throw new GodwitError(
      `The run in ${folder} has no verdicts; finish it by repeating its "godwit eval" command.`,
    );
  const passes = judges.flatMap(({ results }) =>
    results.filter(({ verdict }) => verdict.correct && verdict.grounded),
  );
  const votes = tally(passes.map(({ row }) => row.id));
  return new Set([...votes.keys()].filter((id) => votes.get(id) === judges.length));
}

/** The encoder changes what a model is shown, so a replay has it exactly when the run had. */
async function encoderOf({ record }: Run): Promise<Encoder | undefined> {
  if (!record.answerer.encoder) return undefined;
  return loadReader();
}

async function coursesOf(run: Run, settings: SftSettings, fates: Fate[]): Promise<Course[]> {
  const [student, verified] = [studentOf(run, settings), verifiedIn(run)];
  const choice = settings.packs || settings.packDir ? settings : await ownPacks(run);
  const encoder = await encoderOf(run);
  return byPacks(run.rows, choice).map(([packs, rows]) => {
    if (packs.length === 0)
      throw new GodwitError(
        `The run in ${run.folder} names no packs; give --pack or --pack-dir to replay it.`,
      );
    const lessons = rows.flatMap((row): Course["lessons"] => {
      const rollout = run.rollouts.get(String(row.id));
      if (rollout && verified.has(row.id)) return [{ row, teacher: rollout }];
      // A question that Godwit could not take has no choices to mend it with.
      if (settings.mend && rollout && !rollout.error) return [{ row, teacher: "gold" }];
      fates.push("not verified");
      return [];
    });
    return { packs, encoder, student, lessons };
  });
}

/** New journeys, kept to where the runs' own questions lead, so that none ends in a test area. */
async function routingCourses(
  courses: Course[],
  trodden: Set<string>,
  settings: SftSettings,
): Promise<Course[]> {
  const { routing: count, seed, heldOut } = settings;
  if (!count) return [];
  const byName = new Map<string, [Region, Course]>();
  for (const course of courses)
    for (const region of regionsOf(course)) byName.set(region.name, [region, course]);
  const regions = Array.from(byName.values(), ([region]) => region);
  const admits = (place: Place) => trodden.has(neighbourhoodOf(place));

  const { rows } = await writeBank({ regions, categories: JOURNEYS, count, seed, heldOut, admits });
  const refuse = (reason: string): never => {
    throw new Error(`A routing question ${reason}.`);
  };
  return Array.from(byName, ([name, [, course]]) => ({
    ...course,
    lessons: rows
      .filter(({ region }) => region === name)
      .map((row, line) => ({ row: readRow(row, line, refuse), teacher: "direct" })),
  }));
}

/** Turns runs into shuffled rows, one for each turn that a model must write. */
export async function exportSft(folders: string[], settings: SftSettings, progress?: Progress) {
  const { seed, gazetteer = 0, toolsAsText = false } = settings;
  const heldOut = await HeldOut.read(settings.heldOut);
  const fates: Fate[] = [];
  const courses: Course[] = [];
  for (const folder of folders) {
    const run = await readRun(folder);
    heldOut.refuse(run.rows, run.record.bank.name);
    courses.push(...(await coursesOf(run, settings, fates)));
  }

  const rows = new Map<string, SftRow>();
  const add = (label: string, turns: Turn[], fate: Fate) => {
    const before = rows.size;
    for (const [index, turn] of turns.entries())
      rows.set(digestOf(turn), sftRow(`${label}/${index + 1}`, turn, toolsAsText));
    fates.push(rows.size > before ? fate : "duplicate");
  };
  const trodden = new Set<string>();
  const areas = new Map<string, Area>();
  const teach = async (stage: string, taught: Course[]) => {
    let done = 0;
    for (const { packs, encoder, student, lessons } of taught) {
      const context = { ...(await openContext(packs)), encoder };
      const isTrue = quoteChecker(context.library);
      try {
        for (const { row, teacher } of lessons) {
          const turns = await lessonFor(row, teacher, student, context, isTrue);
          const fate = teacher === "gold" ? "mended" : teacher === "direct" ? "routing" : "taught";
          if (turns) add(String(row.id), turns, fate);
          else fates.push(teacher === "gold" ? "not verified" : "failed the replay");
          const place = context.library.place(row.gold?.refs[0] ?? "");
          if (place) trodden.add(neighbourhoodOf(place));
          progress?.(
            stage,
            ++done,
            sumBy(taught, ({ lessons }) => lessons.length),
          );
        }
        if (gazetteer) for (const area of areasOf(context.library, gazetteer)) areas.set(area.ref, area);
      } finally {
        context.library.close();
      }
    }
  };
  await teach("Replaying traces", courses);
  await teach("Replaying journeys", await routingCourses(courses, trodden, settings));
  for (const area of sortedBy(areas.values(), ({ fame }) => -fame).slice(0, gazetteer))
    add(area.ref, [factAbout(area, new Dice(seed, area.ref))], "gazetteer");
  return { rows: new Dice(seed).shuffled(rows.values()), fates };
}
