import cliProgress from "cli-progress";
import type { Progress } from "../base/progress.ts";

const STAGE_WIDTH = 28;
const LINE_EVERY_MS = 5000;

/** Lets something be printed without a bar being drawn over it. */
type Aside = (print: () => void) => void;

/** Runs long work with a bar for each stage on standard error; off a terminal, a line every few seconds. */
export async function withProgress<T>(work: (progress: Progress, aside: Aside) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(progressLines(), (print) => print());
  const bar = new cliProgress.SingleBar(
    // Leaving line wrapping alone means that being killed leaves the terminal as it was.
    { format: "{stage} {bar} {percentage}% {duration_formatted}", barsize: 24, linewrap: true },
    cliProgress.Presets.shades_classic,
  );
  let current: string | undefined;
  const aside: Aside = (print) => {
    bar.stop();
    current = undefined;
    print();
  };
  try {
    return await work((stage, done, total) => {
      if (stage !== current) {
        if (current) bar.update(bar.getTotal());
        bar.stop();
        bar.start(total, done, { stage: stage.padEnd(STAGE_WIDTH) });
        current = stage;
      }
      bar.setTotal(total);
      bar.update(done);
    }, aside);
  } finally {
    bar.stop();
  }
}

function progressLines(): Progress {
  let [current, toldAt] = ["", 0];
  return (stage, done, total) => {
    if (stage === current && Date.now() - toldAt < LINE_EVERY_MS) return;
    console.error(stage === current && total > 0 ? `${stage}: ${Math.floor((100 * done) / total)}%` : stage);
    [current, toldAt] = [stage, Date.now()];
  };
}
