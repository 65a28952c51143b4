import type { Pin } from "../../../src/answer/answer.ts";

/** The address if it may be followed. Sources are written by strangers, so only the web and the telephone may. */
export function safeHref(address: string | null | undefined): string | undefined {
  const url = address && URL.canParse(address) ? new URL(address) : undefined;
  return url && /^(?:https?|tel):$/.test(url.protocol) ? url.href : undefined;
}

/** RFC 5870, with the query that makes Android's map apps show a labelled pin. */
export function geoLink({ lat, lng, name }: Pin): string {
  const at = `${lat.toFixed(6)},${lng.toFixed(6)}`;
  const label = encodeURIComponent(name.replace(/\p{Cs}/gu, ""))
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  return `geo:${at}?q=${at}(${label})`;
}
