import { newOptions, type Option } from "../../agent/compact/candidates.ts";
import { type Choice, parseChoice } from "../../agent/compact/grammar.ts";
import type { Briefing } from "../../agent/episode.ts";
import type { Answer } from "../../answer/answer.ts";
import { sortedBy } from "../../base/collections.ts";
import { refsOf } from "../../search/merge.ts";
import type { Rollout } from "../rollout.ts";
import type { Script } from "./replay.ts";

/** Spaced as the grammar spaces it. */
function scriptOf(choices: Choice[]): Script {
  return choices.map((choice) => ({ text: JSON.stringify(choice).replace('":', '": ') })).values();
}

const DECLINE: Choice = { decline: true };
const picking = ({ key }: Option) => scriptOf([{ pick: key }]);

/** A model's own choices, without the replies that were no choice. */
export function ownChoices({ messages }: Rollout): Script {
  return scriptOf(
    messages.flatMap(({ role, content }) => (role === "assistant" && parseChoice(content)) || []),
  );
}

/** The choices that could say what an answer says, the most faithful first. */
export function choicesFor(answer: Omit<Answer, "ms">, briefing: Briefing): Script[] {
  const [pin] = answer.pins;
  if (!pin) return [scriptOf([DECLINE])];
  const isQuoted = (text: string) => answer.sources.some(({ quote }) => quote.includes(text));
  const rank = ({ evidence }: Option) => {
    if (!evidence) return answer.status === "unknown" ? 0 : 3;
    return evidence === "worked-out" ? 1 : isQuoted(evidence.text) ? 2 : 4;
  };
  const options = newOptions(briefing.direct, [], briefing).filter(({ place }) =>
    refsOf(place).includes(pin.ref),
  );
  return sortedBy(options, rank).map(picking);
}

/** Every first choice, for the gold to choose among. A place that the question names needs no line to vouch for it. */
export function everyChoice(briefing: Briefing): Script[] {
  const options = newOptions(briefing.direct, [], briefing);
  const plainestFirst = sortedBy(options, ({ evidence, isNamed }) => Number(!!evidence === isNamed));
  return [...plainestFirst.map(picking), scriptOf([DECLINE])];
}
