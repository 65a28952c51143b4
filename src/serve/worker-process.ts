import type { WorkerMessage } from "./jobs.ts";

// Ctrl-C reaches the whole process group, but the server lets running jobs finish.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.exit());

export const tell = (message: WorkerMessage) => process.send?.(message);
