import { ranked } from "../../model/chooser.ts";
import type { Encoder } from "../../model/encoder.ts";
import type { Context } from "../context.ts";
import type { Request } from "../question/request.ts";
import { addGaps } from "../rank/features.ts";
import { type Evidence, isRelevant, matchSnippets, type Reading, type Subject } from "./evidence.ts";
import { isAboutOther, passageOf, peruse } from "./passage.ts";
import { snippetKey } from "./snippets.ts";

/** A field that shares no word with the question counts when the reader gives it this chance. */
const POINTED_AT = 0.2;

const logOf = (chance: number) => Math.log(chance + 1e-3);

function quicklyRanked(evidence: Evidence[], context: Context): Evidence[] {
  addGaps(evidence, ["softShare", "meaning"]);
  return ranked(evidence, context.weights.quick.snippet);
}

export function quickReading(subject: Subject, request: Request, context: Context): Reading {
  const reading = matchSnippets(subject, request, context);
  return { ...reading, evidence: quicklyRanked(reading.evidence.filter(isRelevant), context) };
}

/** The snippets in their quick order, with the reader's view of each among their features. */
export async function rereadable(
  subject: Subject,
  request: Request,
  context: Context,
  encoder: Encoder,
): Promise<Reading> {
  const passage = passageOf(subject, request, context);
  const { answers, parts } = await peruse(passage, request, encoder);
  const shown = passage.snippets.map(snippetKey);
  const reading = matchSnippets(subject, request, context);
  const perused = reading.evidence.flatMap((each) => {
    const part = parts[shown.indexOf(snippetKey(each.snippet))];
    const { starts = 0, ends = 0 } = part ?? {};
    const pointed = Math.max(starts, ends);
    const aboutOther = Number(isAboutOther(each.snippet, subject.place));
    const seen = {
      unseen: Number(!part),
      pointed,
      starts: logOf(starts),
      ends: logOf(ends),
      answers,
      aboutOther,
    };
    return isRelevant(each) || (pointed > POINTED_AT && answers > 0)
      ? { ...each, features: { ...each.features, ...seen } }
      : [];
  });
  const evidence = quicklyRanked(perused, context);
  for (const { features, score } of evidence) features.firstScore = score - (evidence[0] as Evidence).score;
  return { ...reading, evidence };
}

/** Finds the words about a place that answer a question. */
export async function read(subject: Subject, request: Request, context: Context): Promise<Reading> {
  if (!context.encoder) return quickReading(subject, request, context);
  const reading = await rereadable(subject, request, context, context.encoder);
  return { ...reading, evidence: ranked(reading.evidence, context.weights.full.snippet) };
}
