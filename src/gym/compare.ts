import { type Agreement, agreementOf, holm, type Paired, paired, pairsOf } from "./statistics.ts";
import { counted, isScored, type Result } from "./summary.ts";

/** A run's results under one judge, named for the run or for the judge. */
export interface Named {
  name: string;
  results: Result[];
}

const VERDICTS = ["correct", "grounded"] as const;
type Which = (typeof VERDICTS)[number];

export type Comparison = { first: string; second: string } & Record<
  Which,
  (Paired & { holm: number }) | null
>;
export type JudgeAgreement = { first: string; second: string } & Record<Which, Agreement>;

/** One verdict from each side, on every row where both have it. */
function sideBySide(first: Result[], second: Result[], which: Which): [boolean, boolean][] {
  const others = new Map(second.map(({ row, verdict }) => [String(row.id), verdict[which]]));
  return first.flatMap(({ row, verdict }): [boolean, boolean][] => {
    const [own, other] = [verdict[which], others.get(String(row.id))];
    return own === null || other === null || other === undefined ? [] : [[own, other]];
  });
}

/** Every two runs, on the rows that both count. */
export function compareRuns(runs: Named[]): Comparison[] {
  const pairs = pairsOf(runs);
  const [correct, grounded] = VERDICTS.map((which) => {
    const tests = pairs.map(([a, b]) => paired(sideBySide(counted(a.results), counted(b.results), which)));
    const adjusted = holm(tests.map((test) => test?.p ?? 1));
    return tests.map((test, index) => test && { ...test, holm: adjusted[index] as number });
  });
  return pairs.map(([first, second], index) => ({
    first: first.name,
    second: second.name,
    correct: correct?.[index] ?? null,
    grounded: grounded?.[index] ?? null,
  }));
}

/** Every two judges of one run. Rows with no answer are left out, since no model is asked about them. */
export function compareJudges(judges: Named[]): JudgeAgreement[] {
  const judged = ({ results }: Named) =>
    results.filter((result) => isScored(result) && result.verdict.status);
  return pairsOf(judges).map(([first, second]) => ({
    first: first.name,
    second: second.name,
    correct: agreementOf(sideBySide(judged(first), judged(second), "correct")),
    grounded: agreementOf(sideBySide(judged(first), judged(second), "grounded")),
  }));
}
