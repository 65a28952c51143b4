import { rmSync } from "node:fs";
import { join } from "node:path";
import { GodwitError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import type { Service } from "./service.ts";
import { filesIn, Supply, stockFolder } from "./stock.ts";

const MONTHS_BACK = 6;
const LISTED_PART = /^([\da-f]{64}) [ *](?:\S*\/)?(\w[\w.-]*\.xml\.bz2)\s*$/gm;

/** Undefined for a month that is not published, or only in part. */
async function partsOf(month: string, service: Service): Promise<Supply[] | undefined> {
  const folder = `${month}/xml/bzip2`;
  const listed = [...((await service.text(`${folder}/SHA256SUMS`)) ?? "").matchAll(LISTED_PART)];
  const parts: Supply[] = [];
  for (const [, sha256, name = ""] of listed) {
    const file = await service.describe(`${folder}/${name}`);
    if (!file) return undefined;
    const label = `Wikivoyage ${month.slice(0, 7)}${listed.length > 1 ? ` (${parts.length + 1} of ${listed.length})` : ""}`;
    parts.push(new Supply(label, service, { ...file, sha256 }, join(stockFolder("wikivoyage"), name)));
  }
  return parts.length > 0 ? parts : undefined;
}

/** The parts of the newest whole dump. */
export async function guideSupplies(service: Service): Promise<Supply[]> {
  const now = new Date();
  for (let back = 0; back < MONTHS_BACK; back++) {
    const month = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back))
      .toISOString()
      .slice(0, 10);
    const parts = await partsOf(month, service);
    if (parts) return parts;
  }
  throw new GodwitError(
    `${service.base} has no dump of Wikivoyage from the last ${MONTHS_BACK} months; check ${service.variable}, or get a map alone with --no-guide.`,
  );
}

/** Earlier months' files go only once this month's are all here. */
export async function fetchGuide(parts: Supply[], progress?: Progress): Promise<void> {
  for (const part of parts) await part.fetch(progress);
  for (const path of filesIn(stockFolder("wikivoyage")))
    if (!parts.some((part) => part.path === path)) rmSync(path);
}
