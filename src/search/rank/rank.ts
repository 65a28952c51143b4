import { minBy, sortedBy, sumBy } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import { kindLabel } from "../../kinds/catalog.ts";
import { type Chooser, type Features, scoreOf, softmax } from "../../model/chooser.ts";
import type { Encoder } from "../../model/encoder.ts";
import { descriptionsOf } from "../../pack/terms.ts";
import { sentences } from "../../text/sentences.ts";
import { nameKey } from "../../text/words.ts";
import type { Context } from "../context.ts";
import type { Request } from "../question/request.ts";
import { textOutside } from "../question/words.ts";
import { type Candidate, gatherCandidates, isNamed } from "./candidates.ts";
import { addFeatures, addGaps } from "./features.ts";
import { bagOf, TextMatcher } from "./text-match.ts";

interface Scored {
  features: Features;
  score: number;
  chance: number;
}

const MOST_RERANKED = 14;
const FEWEST_RERANKED = 3;
/** The encoder's time goes only to candidates with at least this chance. */
const WORTH_RERANKING = 0.001;
const ENCODED_CHARACTERS = 420;
const TWIN_METERS = 600;

/** Scores options with a model and returns them best first. */
export function ranked<T extends Scored>(options: T[], model: Chooser): T[] {
  const scores = options.map(({ features }) => scoreOf(model, features));
  const chances = softmax(scores);
  const scored = options.map((option, i) => ({
    ...option,
    score: scores[i] as number,
    chance: chances[i] as number,
  }));
  return sortedBy(scored, ({ score }) => -score);
}

/** Ranks on words, geography and static vectors alone. */
export function quickRanking(request: Request, context: Context): Candidate[] {
  const candidates = gatherCandidates(request, context);
  addFeatures(candidates, request, context);
  return ranked(candidates, context.weights.quick.place);
}

/** The place's name and kind, then as many of its best-matching sentences as the encoder takes. */
function summaryOf({ place, whereWords }: Candidate, matcher: TextMatcher, context: Context): string {
  const all = descriptionsOf(place).flatMap(sentences);
  const bearing = (sentence: string) =>
    matcher.match(bagOf(sentence, context.lexicon), whereWords).softWeight;
  let room = ENCODED_CHARACTERS;
  const kept = sortedBy(all, (sentence) => -bearing(sentence)).filter((sentence) => {
    const hadRoom = room > 0;
    room -= sentence.length;
    return hadRoom;
  });
  const name = place.listings?.[0]?.name ?? place.tags["name:en"] ?? place.name ?? "";
  return `${name}, ${kindLabel(place.kinds[0] ?? "")}. ${all.filter((sentence) => kept.includes(sentence)).join(" ")}`;
}

/** Copies of the best few options, with the encoder's view of each among their features. */
export async function withLikeness<T extends Scored>(
  options: T[],
  question: string,
  textOf: (option: T) => string,
  encoder: Encoder,
): Promise<T[]> {
  const compared: T[] = [];
  for (const option of options) {
    const { whole, wordwise } = await encoder.compare(question, textOf(option));
    const firstScore = option.score - (options[0] as T).score;
    compared.push({ ...option, features: { ...option.features, whole, wordwise, firstScore } });
  }
  addGaps(compared, ["whole", "wordwise"]);
  return compared;
}

export function rerankable(quick: Candidate[], request: Request, context: Context, encoder: Encoder) {
  const best = quick
    .slice(0, MOST_RERANKED)
    .filter(({ chance }, i) => i < FEWEST_RERANKED || chance > WORTH_RERANKING);
  const question = textOutside(
    request.text,
    request.mentions.filter(({ chance }) => chance > 0.6),
  );
  const matcher = new TextMatcher(request.words, context.lexicon);
  return withLikeness(best, question, (candidate) => summaryOf(candidate, matcher, context), encoder);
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
