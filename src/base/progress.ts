/** Hears how far a stage of long work has come. `done` and `total` share any unit. */
export type Progress = (stage: string, done: number, total: number) => void;
