import type { Estimate } from "./statistics.ts";
import type { Amounts } from "./summary.ts";

export type Format = (value: number) => string;

export const whole: Format = (value) => Math.round(value).toLocaleString("en");
export const percent: Format = (share) => `${Math.round(share * 100)}%`;
export const duration: Format = (ms) =>
  ms < 1_000 ? `${Math.round(ms)} ms` : `${(ms / 1_000).toFixed(1)} s`;
export const megabytes: Format = (bytes) => `${whole(bytes / 1e6)} MB`;
export const dollars: Format = (value) => {
  if (value === 0) return "$0";
  return `$${value < 0.1 ? value.toLocaleString("en", { maximumSignificantDigits: 2 }) : value.toFixed(2)}`;
};
export const pText: Format = (p) => (p < 0.001 ? "<0.001" : p.toFixed(3));

export const AMOUNTS: { key: Exclude<keyof Amounts, "tokensPerSecond">; label: string; format: Format }[] = [
  { key: "calls", label: "calls", format: (value) => value.toFixed(2) },
  { key: "promptTokens", label: "tokens in", format: whole },
  { key: "completionTokens", label: "tokens out", format: whole },
  { key: "latency", label: "median time", format: duration },
  { key: "costPer100", label: "cost per 100", format: dollars },
];

/** The ends of an interval; nothing when they would read the same. */
export function rangeText(interval: Estimate["interval"], format: Format): string {
  const [low, high] = interval?.map(format) ?? [];
  return low === high ? "" : `${low}–${high}`;
}

export function estimateText(estimate: Estimate | null, format: Format): string {
  if (!estimate) return "-";
  const range = rangeText(estimate.interval, format);
  return range ? `${format(estimate.value)} (${range})` : format(estimate.value);
}

/** A served model is named "NAME at HOST". The host is left out of what may be published. */
export function withoutHost(name: string): string {
  return name.replace(/ at \S+$/, "");
}
