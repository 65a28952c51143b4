import { clipped } from "../../answer/wording/phrases.ts";
import type { Ladder, Rung } from "../checks/ladder.ts";
import { dollars, type Format, megabytes, percent, whole } from "../formats.ts";
import type { Interval } from "../statistics.ts";
import type { Html } from "./page.ts";
import type { Entry } from "./study.ts";
import { box, CHARACTER_WIDTH, COLOUR, chart, round, stroke, text, WIDTH } from "./svg.ts";

const LONGEST_NAME = 44;

/** Each run's share of correct answers, beside what a hundred questions cost. */
export function leaderboardChart(entries: Entry[]): Html {
  const [top, step, bar, costLeft, costWidth] = [40, 36, 20, 830, 140];
  const names = entries.map(({ name }) => clipped(name, LONGEST_NAME));
  const left = 24 + CHARACTER_WIDTH * Math.max(...names.map(({ length }) => length));
  const x = (share: number) => round(left + share * (costLeft - 90 - left));
  const bottom = top + step * entries.length;
  const dearest = Math.max(...entries.map(({ summary }) => summary.overall.costPer100?.value ?? 0)) || 1;
  const rules = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    stroke(`M${x(share)} ${top}V${bottom}`, COLOUR.rule),
    text(x(share), bottom + 14, percent(share), "middle", "quiet"),
  ]);
  const bars = entries.map(({ summary: { overall } }, index) => {
    const { right, both, costPer100: cost } = overall;
    const y = top + step * (index + 0.5);
    const [low, high] = (right.interval ?? [0, 0]).map(x) as Interval;
    const costBar = ((cost?.value ?? 0) / dearest) * costWidth;
    return [
      text(left - 12, y, names[index] ?? "", "end"),
      box(left, y - bar / 2, x(right.share ?? 0) - left, bar, COLOUR.right),
      box(left, y - bar / 2, x(both.count / (right.of || 1)) - left, bar, COLOUR.both),
      right.interval && stroke(`M${low} ${y - 5}v10m0-5H${high}m0-5v10`),
      text(high + 8, y, right.share === null ? "no rows counted" : percent(right.share), "start", "bold"),
      box(costLeft, y - bar / 2, costBar, bar, COLOUR.cost),
      text(
        costLeft + costBar + 8,
        y,
        cost ? dollars(cost.value) : "no price",
        "start",
        cost ? "plain" : "quiet",
      ),
    ];
  });
  const legend = [
    [box(left, 10, 12, 12, COLOUR.both), text(left + 18, 16, "Correct and grounded")],
    [box(left + 180, 10, 12, 12, COLOUR.right), text(left + 198, 16, "Correct, not grounded")],
    [text(costLeft, 16, "Cost per 100 questions"), stroke(`M${costLeft} ${top}V${bottom}`, COLOUR.rule)],
  ];
  return chart("Correct answers and cost, by model", bottom + 30, [legend, rules, bars]);
}

interface Panel {
  title: string;
  format: Format;
  of(rung: Rung): { value: number | null; interval?: Interval | null } | null;
}

const PANELS: Panel[] = [
  {
    title: "Correct",
    format: percent,
    of: ({ scores: { right } }) => ({ value: right.share, interval: right.interval }),
  },
  { title: "Calls per question", format: (value) => value.toFixed(2), of: ({ scores }) => scores.calls },
  { title: "File size", format: megabytes, of: ({ bytes }) => ({ value: bytes }) },
  { title: "Tokens per second", format: whole, of: ({ scores }) => ({ value: scores.tokensPerSecond }) },
];

/** Score, calls, size and speed at each precision, each on an axis that starts at zero. */
export function ladderChart({ checkpoint, rungs }: Ladder): Html {
  const [base, tallest, width] = [200, 140, WIDTH / PANELS.length];
  const step = (width - 30) / rungs.length;
  const panels = PANELS.map(({ title, format, of }, panel) => {
    const left = panel * width + 10;
    const amounts = rungs.map(of);
    const most = Math.max(...amounts.map((amount) => amount?.interval?.[1] ?? amount?.value ?? 0)) || 1;
    const y = (value: number) => round(base - (value / most) * tallest);
    const columns = amounts.map((amount, index) => {
      const [middle, value] = [round(left + step * (index + 0.5)), amount?.value ?? 0];
      const [low, high] = (amount?.interval ?? [value, value]).map(y) as Interval;
      return [
        box(
          middle - step * 0.32,
          y(value),
          step * 0.64,
          base - y(value),
          panel === 0 ? COLOUR.both : COLOUR.right,
        ),
        low !== high && stroke(`M${middle - 5} ${low}h10m-5 0V${high}m-5 0h10`),
        text(middle, high - 12, typeof amount?.value === "number" ? format(value) : "–", "middle"),
        text(middle, base + 15, rungs[index]?.precision ?? "", "middle", "quiet"),
      ];
    });
    return [
      text(left, 16, title, "start", "bold"),
      columns,
      stroke(`M${left} ${base}h${width - 30}`, COLOUR.quiet),
    ];
  });
  return chart(`${checkpoint} at each precision`, base + 32, panels);
}
