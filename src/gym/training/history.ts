import { percent } from "../formats.ts";
import { differences, type RunRecord } from "../run/record.ts";
import { type Paired, paired, type Share, shareOf } from "../statistics.ts";
import { counted, MEASURES, type Result } from "../summary.ts";
import type { TrainingLog } from "./log.ts";
import { fractionOf, pooled, type Series, seriesOf } from "./series.ts";
import { type Stretch, type Surge, surgeIn } from "./surge.ts";

export interface RoundScore {
  round: string;
  /** The run's folder is left out, since a report may be published. */
  run: string;
  pass: Share;
  /** Against the round before, on the rows that both have. */
  gain: Paired | null;
  /** How the harness differs from the round before. */
  changes: string[];
}

/** All that is reported of one training folder. */
export interface History {
  name: string;
  rounds: RoundScore[];
  steps: { round: string; step: number; harnessChanged: boolean }[];
  series: (Series & { surge?: Surge | undefined })[];
  warnings: string[];
}

interface Evaluated {
  key: string;
  run: { record: RunRecord };
  results: Result[];
}

/** That these rise is the aim. */
const WELCOME = ["overall reward", "shape plain"];

function passesOf({ results }: Evaluated): Map<string, boolean> {
  const { over, passes } = MEASURES.both;
  return new Map(
    counted(results)
      .filter(over)
      .map((result) => [String(result.row.id), passes(result)]),
  );
}

function roundsOf({ rounds }: TrainingLog, runIn: (folder: string) => Evaluated): RoundScore[] {
  return rounds.map(({ round, eval: folder, change }, index) => {
    const [own, previous] = [runIn(folder), rounds[index - 1]];
    const earlier = previous && runIn(previous.eval);
    const [now, then] = [passesOf(own), earlier && passesOf(earlier)];
    const shared = [...now].flatMap(([id, passed]): [boolean, boolean][] =>
      then?.has(id) ? [[passed, !!then.get(id)]] : [],
    );
    const { record } = own.run;
    // That the model differs is no change of harness.
    const alike = earlier && { ...earlier.run.record.answerer, model: record.answerer.model };
    const found = alike ? differences({ ...earlier.run.record, answerer: alike }, record) : [];
    return {
      round,
      run: own.key,
      pass: shareOf([...now.values()].filter(Boolean).length, now.size),
      gain: paired(shared),
      changes: [...(change ? [change] : []), ...found],
    };
  });
}

function stepsOf({ steps }: TrainingLog): History["steps"] {
  let known: string | undefined;
  return steps.map(({ round, step, episodes }) => {
    const [earlier, harness] = [known, episodes.findLast((episode) => episode.harness)?.harness];
    known = harness ?? known;
    return { round, step, harnessChanged: earlier !== undefined && known !== earlier };
  });
}

function warningOf(
  { kind, name }: Series,
  { before, after }: Surge,
  reward: Series,
  steps: History["steps"],
): string {
  const subject = {
    shape: `Answers of the shape “${name}”`,
    gate: `Failures of the gate “${name}”`,
    overall: `Episodes that were ${name}`,
  }[kind];
  const at = ({ last }: Stretch) => `step ${steps[last]?.step} of ${steps[last]?.round}`;
  const rewardIn = ({ first, last }: Stretch) => {
    const share = fractionOf(pooled(reward.counts.slice(first, last + 1)));
    return share === null ? "none" : percent(share);
  };
  return `${subject} rose from ${percent(before.share)} at ${at(before)} to ${percent(after.share)} at ${at(after)}, while the reward went from ${rewardIn(before)} to ${rewardIn(after)}.`;
}

/** `runIn` gives the evaluation in a round's folder. */
export function historyOf(log: TrainingLog, runIn: (folder: string) => Evaluated): History {
  const steps = stepsOf(log);
  const series = seriesOf(log.steps).map((each) => ({
    ...each,
    surge: WELCOME.includes(`${each.kind} ${each.name}`) ? undefined : surgeIn(each.counts),
  }));
  const warnings = series.flatMap((each) =>
    each.surge ? warningOf(each, each.surge, series[0] as Series, steps) : [],
  );
  return { name: log.name, rounds: roundsOf(log, runIn), steps, series, warnings };
}
