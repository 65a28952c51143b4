import cliProgress from "cli-progress";
import type { Progress } from "../base/progress.ts";

/** Runs long work with a bar for each stage on standard error; off a terminal, a line every few seconds. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  const bar = new cliProgress.SingleBar(
    {
      format: "{stage} {bar} {percentage}% {duration_formatted}",
      barsize: 24,
      noTTYOutput: true,
      notTTYSchedule: 5000,
    },
    cliProgress.Presets.shades_classic,
  );
  let current: string | undefined;
  try {
    return await work((stage, done, total) => {
      if (stage !== current) {
        bar.stop();
        bar.start(total, done, { stage: stage.padEnd(28) });
        current = stage;
      }
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
