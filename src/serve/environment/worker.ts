import { GodwitError } from "../../base/errors.ts";
import { Fault, faultOf } from "../faults.ts";
import type { Job, JobReply } from "../jobs.ts";
import { tell } from "../worker-process.ts";
import type { EnvironmentJobs, EnvironmentSetup } from "./jobs.ts";

let jobs: EnvironmentJobs | undefined;

export default async function work({
  setup,
  name,
  input,
}: Job<EnvironmentJobs, EnvironmentSetup>): Promise<JobReply> {
  try {
    jobs ??= await (await import("./jobs.ts")).openJobs(setup, (notice) => tell({ notice }));
    return { result: await jobs[name](input as never) };
  } catch (error) {
    // Rows were checked at the start and any move is legal, so no failure here is the trainer's.
    const fault = error instanceof GodwitError ? new Fault("unavailable", error.message) : faultOf(error);
    return { fault: fault.toJSON() };
  }
}
