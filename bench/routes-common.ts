import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { Point } from "../src/geo/point.ts";
import { openPackFile } from "../src/node/sqlite.ts";
import type { Pack } from "../src/pack/pack.ts";

const position = z.tuple([z.number(), z.number()]);

/** A row of a route bank. The figures are Valhalla's. */
export const bankRow = z.object({
  region: z.string(),
  mode: z.enum(["walk", "bike", "car"]),
  from: position,
  to: position,
  meters: z.number(),
  seconds: z.number(),
});
export type BankRow = z.infer<typeof bankRow>;
export type Question = Omit<BankRow, "meters" | "seconds">;

export interface Measured {
  meters?: number;
  seconds?: number;
  cpuMs: number;
}

export function pointOf([lat, lng]: [number, number]): Point {
  return { lat, lng };
}

/** CPU time of the whole process so far, which includes the compiler's and the collector's threads. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

export interface Built {
  pack: Pack;
  cpuMs: number;
  sizeRatio: number;
}

/** Builds packs that hold only a graph, for as long as the work takes. */
export function withGraphs(maps: string[], elevationFiles: string[], work: (built: Built[]) => void): void {
  const folder = mkdtempSync(join(tmpdir(), "godwit-routes-"));
  const script = fileURLToPath(new URL("routes-graph.ts", import.meta.url));
  const built: Built[] = [];
  try {
    for (const map of maps) {
      const path = join(folder, `${built.length}.godwit`);
      const output = execFileSync(process.execPath, [
        "--import",
        "tsx",
        script,
        path,
        map,
        ...elevationFiles,
      ]);
      const sizeRatio = statSync(path).size / statSync(map).size;
      built.push({ pack: openPackFile(path), cpuMs: Number(output), sizeRatio });
    }
    work(built);
  } finally {
    for (const { pack } of built) pack.close();
    rmSync(folder, { recursive: true });
  }
}

/** `python` must have pyvalhalla installed. */
export function askValhalla(
  python: string,
  map: string,
  rows: Question[],
): { buildCpuMs: number; answers: Measured[] } {
  const script = fileURLToPath(new URL("routes_valhalla.py", import.meta.url));
  const output = execFileSync(python, [script, map], { input: JSON.stringify(rows), encoding: "utf8" });
  // Valhalla logs to standard output too.
  return JSON.parse(output.trim().split("\n").at(-1) as string);
}
