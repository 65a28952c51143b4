import { minBy, sumBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { ranked } from "../../model/chooser.ts";
import type { Encoder } from "../../model/encoder.ts";
import { nameKey } from "../../text/words.ts";
import type { Context } from "../context.ts";
import type { Request } from "../question/request.ts";
import { isAboutOther, passageOf, peruse } from "../read/passage.ts";
import { type Candidate, gatherCandidates, isNamed } from "./candidates.ts";
import { addFeatures, addGaps } from "./features.ts";

const MOST_RERANKED = 16;
/** The reader's time goes only to candidates with at least this chance. */
const WORTH_RERANKING = 0.001;
const TWIN_METERS = 600;

/** Ranks on words, geography and static vectors alone. */
export function quickRanking(request: Request, context: Context): Candidate[] {
  const candidates = gatherCandidates(request, context);
  addFeatures(candidates, request, context);
  return ranked(candidates, context.weights.quick.place);
}

/** The candidates that are worth the reader's time: only the first, when the quick ranking is sure of it. */
function contenders(quick: Candidate[]): Candidate[] {
  return quick.slice(0, MOST_RERANKED).filter(({ chance }, i) => i === 0 || chance > WORTH_RERANKING);
}

/** Copies of the contenders, with the reader's view of each among their features. */
export async function rerankable(
  quick: Candidate[],
  request: Request,
  context: Context,
  encoder: Encoder,
): Promise<Candidate[]> {
  const perused: Candidate[] = [];
  for (const candidate of contenders(quick)) {
    const passage = passageOf(candidate, request, context);
    const { fit, answers, parts } = await peruse(passage, request, encoder);
    const aboutOther = sumBy(passage.snippets.entries(), ([i, snippet]) =>
      isAboutOther(snippet, candidate.place) ? (parts[i]?.starts ?? 0) : 0,
    );
    const firstScore = candidate.score - (quick[0] as Candidate).score;
    perused.push({ ...candidate, features: { ...candidate.features, fit, answers, aboutOther, firstScore } });
  }
  addGaps(perused, ["fit"]);
  return perused;
}

/** Of a chain's branches, or a village's namesakes, the asker means the nearest. */
function nearestBranchFirst(candidates: Candidate[], { anchor }: Request): Candidate[] {
  const [top] = candidates;
  if (!anchor || !top || !isNamed(top)) return candidates;
  const isBranch = ({ place, name, text, within }: Candidate) =>
    nameKey(name.name) === nameKey(top.name.name) &&
    place.kinds[0] === top.place.kinds[0] &&
    !place.closed &&
    within.size >= top.within.size &&
    text.exactWeight >= top.text.exactWeight &&
    place.fame > top.place.fame - 0.3;
  const branches = candidates.filter(isBranch);
  const nearest = minBy(branches, ({ place }) => distance(anchor, place)) ?? top;
  const chance = Math.max(
    top.chance,
    branches.reduce((sum, branch) => sum + branch.chance, 0),
  );
  return [{ ...nearest, chance, score: top.score }, ...candidates.filter((other) => other !== nearest)];
}

/** A bridge and the path over it share a name, and to choose between them is no doubt about the place. */
function withTwinsPooled(candidates: Candidate[]): Candidate[] {
  const [top, ...rest] = candidates;
  if (!top || !isNamed(top)) return candidates;
  const twins = rest.filter((other) => isTwin(top, other));
  return [{ ...top, chance: Math.min(1, top.chance + sumBy(twins, ({ chance }) => chance)) }, ...rest];
}

export function isTwin(a: Candidate, b: Candidate): boolean {
  return (
    !!a.name.name && nameKey(a.name.name) === nameKey(b.name.name) && distance(a.place, b.place) < TWIN_METERS
  );
}

/** The final order: the quick ranking, with its best few reranked when there is an encoder. */
export async function finalRanking(
  quick: Candidate[],
  request: Request,
  context: Context,
): Promise<Candidate[]> {
  const { encoder, weights } = context;
  const best = encoder ? ranked(await rerankable(quick, request, context, encoder), weights.full.place) : [];
  return withTwinsPooled(nearestBranchFirst([...best, ...quick.slice(best.length)], request));
}
