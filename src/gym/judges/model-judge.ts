import { z } from "zod";
import { type LanguageModel, type Message, ModelError } from "../../model/language/language-model.ts";
import { tokenize, words } from "../../text/words.ts";
import type { BankRow } from "../bank.ts";
import type { Attempt } from "../judge.ts";
import type { Verdict } from "../verdict.ts";
import { CORRECTNESS, GROUNDING, RUBRICS_VERSION, SECOND_LOOK } from "./rubrics.ts";

const LONGEST_PASSAGE = 1_800;
const WINDOW = 400;
const ENOUGH_WORDS = 0.6;
/** The judge reads claims and distances for itself. These faults are matters of fact, which it may not excuse. */
const HARD_GATES = ["protocol", "search", "object", "memory-first"];

const EXPECTED = {
  place: "the gold place, with an answer to the question",
  unknown: "the gold place, with an admission that the fact asked for is not in the data",
  absent: "that there is no such place in the data",
  clarify: "a question back to the traveller",
  text: "an answer in words, which needs no place",
};

const CORRECT = z.object({ correct: z.boolean(), reason: z.string() });
const GROUNDED = z.object({
  grounded: z.boolean(),
  reason: z.string(),
  unsupported_specifics: z.array(z.string()).default([]),
  primary_ref: z.string().nullish(),
  gradable: z.boolean().default(true),
});
const CLEARED = z.object({ cleared: z.array(z.string()) });

/** All that a model judge is shown. The evidence is never cut, since a fact may stand anywhere in it. */
export function caseOf(row: BankRow, attempt: Attempt, rules: Verdict) {
  return {
    earlier_questions: row.history,
    question: row.question,
    asker_position: row.anchor,
    asker_time: row.now,
    expected: {
      reply: EXPECTED[row.expect],
      gold: row.gold,
      one_of_these_facts: row.answerContains,
      meters: row.meters,
      seconds: row.seconds,
      notes: row.notes,
    },
    passage: row.passage?.slice(0, LONGEST_PASSAGE),
    mechanical_facts: {
      pins: attempt.pins,
      first_pin_is_gold: rules.first_pin,
      gold_was_retrieved: rules.gold_rank !== null,
      journey_legs: attempt.legs.map(({ meters, seconds }) => ({ meters, seconds })),
      words_that_code_could_not_match_to_the_evidence: rules.unsupported,
    },
    evidence: attempt.evidence,
    answer: attempt.text,
  };
}

/** A reply that cannot be read gets one more try, and is then an error. */
export async function consult<T>(
  model: LanguageModel,
  rubric: string,
  material: object,
  schema: z.ZodType<T>,
): Promise<T> {
  const messages: Message[] = [
    { role: "system", content: rubric },
    { role: "user", content: JSON.stringify(material, null, 1) },
  ];
  for (let tries = 0; tries < 2; tries++) {
    const { text } = await model.chat({ messages: [...messages], temperature: 0 });
    const reply = text.replace(/<think>[\s\S]*?<\/think>/, "");
    try {
      return schema.parse(JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1)));
    } catch {
      messages.push(
        { role: "assistant", content: text },
        {
          role: "user",
          content: "Reply with only the JSON object that was asked for, with every one of its keys.",
        },
      );
    }
  }
  throw new ModelError("bad-reply", `${model.name} twice gave no verdict in the JSON that was asked for.`);
}

/** The stretch of the evidence that has a specific, word for word or in most of its words. */
export function locate(specific: string, evidence: string[]): string | undefined {
  const wanted = new Set(words(specific));
  let best: { share: number; excerpt?: string } = { share: 0 };
  for (const text of evidence) {
    const around = (start: number, length: number) =>
      text.slice(Math.max(0, start - WINDOW / 2), start + length + WINDOW / 2);
    if (text.includes(specific)) return around(text.indexOf(specific), specific.length);
    const hits = tokenize(text).filter(({ word }) => wanted.has(word));
    for (const { start } of hits) {
      const near = hits.filter((hit) => hit.start >= start && hit.end <= start + WINDOW);
      const share = new Set(near.map(({ word }) => word)).size / wanted.size;
      if (share > best.share) best = { share, excerpt: around(start, WINDOW) };
    }
  }
  return best.share >= ENOUGH_WORDS ? best.excerpt : undefined;
}

/** Judges overlook things in long evidence, so what code can find there gets a second look. Nothing else does. */
async function stillUnsupported(
  model: LanguageModel,
  listed: string[],
  { text, evidence }: Attempt,
): Promise<string[]> {
  const specifics = listed.flatMap((specific) => {
    const excerpt = locate(specific, evidence);
    return excerpt ? { specific, excerpt } : [];
  });
  if (specifics.length === 0) return listed;
  const { cleared } = await consult(model, SECOND_LOOK, { answer: text, specifics }, CLEARED);
  return listed.filter(
    (each) => !cleared.includes(each) || !specifics.some(({ specific }) => specific === each),
  );
}

async function groundingBy(
  model: LanguageModel,
  material: object,
  attempt: Attempt,
): Promise<Partial<Verdict>> {
  const found = await consult(model, GROUNDING, material, GROUNDED);
  const listed = found.unsupported_specifics.filter((specific) => specific.trim());
  const unsupported = await stillUnsupported(model, listed, attempt);
  const isCleared = listed.length > 0 && unsupported.length === 0;
  return {
    grounded: found.gradable ? unsupported.length === 0 && (found.grounded || isCleared) : null,
    grounding_reason: isCleared
      ? "A second look found every doubted specific in the evidence."
      : found.reason,
    gradable: found.gradable,
    primary_ref: found.primary_ref ?? null,
    unsupported,
  };
}

/** Has a model give both verdicts. Rejects with a `ModelError` when it cannot. */
export async function judgeWith(
  model: LanguageModel,
  row: BankRow,
  attempt: Attempt,
  rules: Verdict,
): Promise<Verdict> {
  const base = { ...rules, judge_version: RUBRICS_VERSION };
  if (!attempt.status || attempt.badRefs.length > 0) return base;
  const material = caseOf(row, attempt, rules);
  const { correct, reason } = await consult(model, CORRECTNESS, material, CORRECT);
  const isSettled =
    attempt.untrueQuotes.length > 0 || attempt.faults.some(({ gate }) => HARD_GATES.includes(gate));
  const grounding = isSettled ? {} : await groundingBy(model, material, attempt);
  return { ...base, correct, reason, detail: reason, votes: correct ? "1/1" : "0/1", ...grounding };
}
