/** What llama.cpp's converter writes by itself. */
const DIRECT = ["f32", "bf16", "f16", "q8_0"] as const;

export const PRECISIONS = [
  ...DIRECT,
  "q6_k",
  "q5_k_m",
  "q5_k_s",
  "q4_k_m",
  "q4_k_s",
  "q4_0",
  "q3_k_m",
] as const;

export type Precision = (typeof PRECISIONS)[number];

export function needsQuantizer(precision: Precision): boolean {
  return !DIRECT.some((direct) => direct === precision);
}
