import { sortedBy, sumBy, unique } from "../../base/collections.ts";
import type { LoggedEpisode, LoggedStep } from "./log.ts";

/** How many of a step's episodes have a trait. A question's rollouts are alike, so `questions` is its weight as evidence. */
export interface Count {
  count: number;
  of: number;
  questions: number;
}

export interface Series {
  kind: "overall" | "shape" | "gate";
  name: string;
  /** One for each step. */
  counts: Count[];
}

export function pooled(counts: Count[]): Count {
  const total = (key: keyof Count) => sumBy(counts, (each) => each[key]);
  return { count: total("count"), of: total("of"), questions: total("questions") };
}

export const fractionOf = ({ count, of }: Count) => (of > 0 ? count / of : null);

/** The reward comes first. Shapes and gates follow, the commonest first, as shares of the episodes that were scored. */
export function seriesOf(steps: LoggedStep[]): Series[] {
  const groupOf = (episodes: LoggedEpisode[]) => ({
    episodes,
    questions: unique(episodes.map(({ id }) => id)).length,
  });
  const all = steps.map(({ episodes }) => groupOf(episodes));
  const scored = steps.map(({ episodes }) => groupOf(episodes.filter(({ reward }) => reward !== null)));
  const series = (
    kind: Series["kind"],
    name: string,
    has: (episode: LoggedEpisode) => unknown,
    among = scored,
  ) => ({
    kind,
    name,
    counts: among.map(({ episodes, questions }) => ({
      count: sumBy(episodes, (episode) => Number(has(episode) ?? 0)),
      of: episodes.length,
      questions,
    })),
  });
  const named = (kind: Series["kind"], namesOf: (episode: LoggedEpisode) => string[]) => {
    const names = unique(scored.flatMap(({ episodes }) => episodes.flatMap(namesOf)));
    const each = names.map((name) => series(kind, name, (episode) => namesOf(episode).includes(name)));
    return sortedBy(each, ({ counts }) => -pooled(counts).count);
  };
  return [
    series("overall", "reward", ({ reward }) => reward),
    series("overall", "dropped", ({ reward }) => reward === null, all),
    series("overall", "over budget", ({ capped }) => capped),
    ...named("shape", ({ shape }) => (shape ? [shape] : [])),
    ...named("gate", ({ gates }) => gates ?? []),
  ];
}
