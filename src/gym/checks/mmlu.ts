import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { type LanguageModel, type Message, ModelError } from "../../model/language/language-model.ts";
import { readJsonLines } from "../../node/json-lines.ts";
import { digestOf, distinctNames } from "../digest.ts";
import { pText, withoutHost } from "../formats.ts";
import { aligned, cell, differenceText } from "../report.ts";
import type { ModelSource } from "../run/entrants.ts";
import { appendLine, mendLines, withLock, writeJson } from "../run/folder.ts";
import { Pool } from "../run/pool.ts";
import { type Paired, paired, type Share, shareOf } from "../statistics.ts";
import { type Choice, LETTERS, SHOTS, type Subject } from "./mmlu-files.ts";

export const MMLU_FILE = "mmlu.json";
const ANSWERS_FILE = "mmlu-answers.jsonl";
const MOST_TOKENS = 16;

/** What `mmlu.json` holds. */
export interface MmluResult {
  format: 1;
  shots: number;
  models: {
    name: string;
    right: Share;
    /** Replies with no letter, which count as wrong. */
    unreadable: number;
    /** Questions that fitted the model's context only with fewer examples. */
    shortened: number;
    subjects: Record<string, Share>;
    /** This model's share minus the first model's. */
    change: Paired | null;
  }[];
}

interface Reply {
  /** Stands for the model and the whole prompt, so that a reply is reused for nothing else. */
  key: string;
  model: string;
  subject: string;
  question: string;
  shots: number;
  text: string;
  letter: string | null;
  correct: boolean;
}

type Item = { choice: Choice; shots: Choice[] };

function messagesFor({ choice, shots }: Item): Message[] {
  const asking = ({ question, choices }: Choice): Message => ({
    role: "user",
    content: [question, ...choices.map((text, index) => `${LETTERS[index]}. ${text}`), "Answer:"].join("\n"),
  });
  const topic = choice.subject.replaceAll("_", " ") || "general knowledge";
  return [
    {
      role: "system",
      content: `Each question is on ${topic} and has four choices. Reply with only the right one's letter.`,
    },
    ...shots.flatMap((shot): Message[] => [asking(shot), { role: "assistant", content: shot.answer }]),
    asking(choice),
  ];
}

/** The letter that a reply chooses. The "A" of "A prime is…" chooses nothing. */
export function letterIn(text: string): string | null {
  const reply = text.replace(/<think>[\s\S]*?<\/think>/, "").trim();
  const found =
    /^\W*([A-D])(?:$|[^\w ]| [^a-z])/.exec(reply) ?? /\b[Aa]nswer(?: is)?\W+([A-D])\b/.exec(reply);
  return found?.[1] ?? null;
}

async function replyTo(item: Item, model: LanguageModel): Promise<{ text: string; shots: number }> {
  try {
    const request = {
      messages: messagesFor(item),
      constraint: { gbnf: "root ::= [A-D]" },
      maxTokens: MOST_TOKENS,
    };
    return { text: (await model.chat(request)).text, shots: item.shots.length };
  } catch (error) {
    if (!(error instanceof ModelError && error.fault === "context" && item.shots.length > 0)) throw error;
    return replyTo({ ...item, shots: item.shots.slice(0, -1) }, model);
  }
}

function scoresOf(
  name: string,
  replies: Reply[],
  first: Reply[],
  subjects: Subject[],
): MmluResult["models"][number] {
  const share = (some: Reply[]) => shareOf(some.filter(({ correct }) => correct).length, some.length);
  return {
    name,
    right: share(replies),
    unreadable: replies.filter(({ letter }) => !letter).length,
    shortened: replies.filter(({ shots }) => shots < SHOTS).length,
    subjects: Object.fromEntries(
      subjects.map(({ name }) => [name, share(replies.filter(({ subject }) => subject === name))]),
    ),
    change:
      replies === first
        ? null
        : paired(replies.map(({ correct }, index) => [correct, !!first[index]?.correct])),
  };
}

/** Puts every question to every model. A killed check goes on where it stopped, and a finished one starts afresh. */
export function checkMmlu(
  subjects: Subject[],
  sources: ModelSource[],
  { output, concurrency, fresh }: { output: string; concurrency?: number; fresh?: boolean },
  progress?: Progress,
): Promise<MmluResult> {
  const items = subjects.flatMap(({ shots, questions }) => questions.map((choice) => ({ choice, shots })));
  const names = distinctNames(sources.map(({ identity }) => withoutHost(identity.name)));
  const [summaryPath, answersPath] = [join(output, MMLU_FILE), join(output, ANSWERS_FILE)];
  const saved = new Map<string, Reply>();

  async function askAll(source: ModelSource, name: string): Promise<Reply[]> {
    const keyed = items.map((item, index) => ({ item, key: digestOf([source.identity, name, index, item]) }));
    const waiting = keyed.filter(({ key }) => !saved.has(key));
    let done = items.length - waiting.length;
    const model = await source.open();
    const pool = new Pool(concurrency ?? source.concurrency);
    const ask = async ({ item, key }: (typeof keyed)[number]) => {
      try {
        const { subject, question, answer } = item.choice;
        const said = await replyTo(item, model);
        const letter = letterIn(said.text);
        const reply = { key, model: name, subject, question, ...said, letter, correct: letter === answer };
        appendLine(answersPath, reply);
        saved.set(key, reply);
        progress?.(`Asking ${name}`, ++done, items.length);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        return error.message;
      }
    };
    await pool.run(waiting, ask).finally(() => model.close?.());
    if (pool.lastFailure)
      throw new GodwitError(`${pool.lastFailure} The answers so far are kept for the same command.`);
    return keyed.flatMap(({ key }) => saved.get(key) ?? []);
  }

  return withLock(output, async () => {
    if (fresh || existsSync(summaryPath))
      for (const path of [answersPath, summaryPath]) rmSync(path, { force: true });
    mendLines(answersPath);
    for await (const entry of readJsonLines(answersPath))
      if ("value" in entry) saved.set((entry.value as Reply).key, entry.value as Reply);
    const replies: Reply[][] = [];
    for (const [index, source] of sources.entries())
      replies.push(await askAll(source, names[index] as string));
    const models = replies.map((own, index) =>
      scoresOf(names[index] as string, own, replies[0] ?? [], subjects),
    );
    const result: MmluResult = { format: 1, shots: SHOTS, models };
    writeJson(summaryPath, result);
    return result;
  });
}

export function mmluText({ models }: MmluResult): string {
  return aligned([
    ["model", "right", "", "change", "p", "unreadable", "fewer shots"],
    ...models.map(({ name, right, change, unreadable, shortened }) => [
      name,
      cell(right),
      `${right.count} of ${right.of}`,
      differenceText(change),
      change ? pText(change.p) : "-",
      String(unreadable),
      String(shortened),
    ]),
  ]);
}
