import type { Context } from "../search/context.ts";
import type { Request } from "../search/question/request.ts";
import { type Draft, readDraft } from "./draft.ts";
import { checkSpecifics } from "./gates/claims.ts";
import { checkCredit } from "./gates/credit.ts";
import { checkDetails } from "./gates/details.ts";
import { checkIdentity, checkLocality, checkStuffing, choiceFacts, isAmbiguous } from "./gates/identity.ts";
import { checkJourney, checkRefs, concerns } from "./gates/object.ts";
import { checkProse, styleNotes } from "./gates/prose.ts";
import { checkNearest, checkSpatial, readLengths } from "./gates/spatial.ts";
import { parseMapObject, splitAnswer } from "./map-object.ts";
import type { Fact, Retrieval } from "./retrieval.ts";
import { asksBack } from "./stance.ts";
import { failing, type Verdict, verdictOf } from "./verdict.ts";

/** All that the verifier sees. It holds no gold answer and no source passage: only what was retrieved counts. */
export interface Attempt {
  request: Request;
  /** The model's last message: prose, then the map object. */
  final: string;
  /** What the model wrote before its first tool call. */
  preamble: string;
  retrieval: Retrieval;
}

export interface Verification {
  verdict: Verdict;
  /** Present only when the answer passed, with the facts that it may rest on. */
  verified?: { draft: Draft; facts: Fact[] };
}

/** Several times what the prompt asks for. It also bounds the work that one answer can cause. */
const LONGEST_ANSWER = 4_000;
const LONGEST_PREAMBLE = 300;

/** Runs every gate on a final answer. A fault of the verifier's own is thrown, never scored. */
export async function verify(attempt: Attempt, context: Context): Promise<Verification> {
  const { request, final, preamble, retrieval } = attempt;
  if (final.length > LONGEST_ANSWER)
    return { verdict: verdictOf(failing("protocol", "is too long to check")) };
  const parts = splitAnswer(final);
  if (!/[\p{L}\p{N}]/u.test(parts.prose)) return { verdict: verdictOf(failing("protocol", "is empty")) };
  const object = parseMapObject(parts.object);
  if (typeof object === "string") return { verdict: verdictOf(failing("object", object)) };

  const draft = readDraft(parts.prose, object, { request, retrieval, context });
  const spatial = await checkSpatial(draft);
  const lengths = readLengths(draft);
  const usable = retrieval.facts.filter(({ route }) => !route || concerns(route, draft));
  const facts = [
    ...usable,
    ...spatial.facts,
    ...lengths.facts,
    ...(asksBack(draft) ? choiceFacts(draft) : []),
  ];
  const searchFault = asksBack(draft)
    ? !isAmbiguous(draft) && "asks back, though the question is clear"
    : !retrieval.searched && "was given without a search";
  const isRecited = preamble.length > LONGEST_PREAMBLE && /\*\*[^*]+\*\*/.test(preamble);
  const failures = [
    ...failing("search", searchFault),
    ...failing("memory-first", isRecited && "was written from memory before any search"),
    ...[checkRefs, checkJourney, checkProse, checkCredit].flatMap((check) => check(draft)),
    ...[checkIdentity, checkStuffing, checkLocality, checkDetails].flatMap((check) => check(draft)),
    ...spatial.failures,
    ...checkNearest(draft),
    ...checkSpecifics(draft, facts, lengths.notOffsets),
  ];
  const verdict = verdictOf(failures, styleNotes(draft));
  return { verdict, ...(verdict.passed && { verified: { draft, facts } }) };
}
