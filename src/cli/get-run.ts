import { totalmem } from "node:os";
import { createInterface } from "node:readline/promises";
import { GodwitError } from "../base/errors.ts";
import { tuneEngineForBuilding } from "../import/engine.ts";
import { likelyBytes, likelyMemory } from "../import/get/estimates.ts";
import { bytesLeftOf, installPacks } from "../import/get/install.ts";
import { packPath } from "../import/get/installed.ts";
import { type Order, planPacks, suppliesOf, type Wishes } from "../import/get/plan.ts";
import type { Supply } from "../import/get/stock.ts";
import { counted, fileSize, sidesInWords } from "./amounts.ts";
import { ranWithLargerHeap } from "./larger-heap.ts";
import { withProgress } from "./progress.ts";
import { printable } from "./terminal.ts";

interface Flags extends Pick<Wishes, "guide" | "elevation" | "name" | "force"> {
  update?: boolean;
  radius?: number;
  dryRun?: boolean;
  yes?: boolean;
}

function sizeInWords(order: Order): string {
  const [least, most] = likelyBytes(order).map((bytes) =>
    fileSize(Number(bytes.toPrecision(2))).replace(".0", ""),
  );
  if (most === fileSize(0)) return "of unknown size";
  if (least === fileSize(0)) return `at most ${most}`;
  return least === most ? `about ${most}` : `likely ${least} to ${most}`;
}

function orderLine(order: Order): string {
  const { name, state, recipe } = order;
  if (state === "current") return `${name}: up to date`;
  const [box, other] = recipe.boxes ?? [];
  const cut = box && !other ? `, ${sidesInWords(box)}` : "";
  return `${name}: ${recipe.label}${cut}; ${state === "new" ? "a pack" : "an updated pack"} ${sizeInWords(order)}`;
}

async function supplyLine(supply: Supply, width: number): Promise<string> {
  const { label, bytes } = supply;
  const left = await supply.bytesLeft();
  const note = (await supply.isHere()) ? "already here" : left < (bytes ?? 0) ? `${fileSize(left)} left` : "";
  return `  ${label.padEnd(width)}  ${(bytes ? fileSize(bytes) : "unknown").padStart(9)}  ${note}`.trimEnd();
}

async function planInWords(orders: Order[]): Promise<string> {
  const lines = orders.map(orderLine);
  const supplies = suppliesOf(orders);
  const width = Math.max(...supplies.map(({ label }) => label.length));
  const left = await bytesLeftOf(supplies);
  if (supplies.length > 0) lines.push(left > 0 ? `To download: ${fileSize(left)}` : "Built from:");
  for (const supply of supplies) lines.push(await supplyLine(supply, width));
  const due = orders.filter(({ state }) => state !== "current");
  if (due.some(({ recipe }) => recipe.elevation))
    lines.push("Elevation comes on top: a tile for each square degree of land.");
  for (const order of due.filter((each) => likelyMemory(each) > totalmem())) {
    const need = `${fileSize(likelyMemory(order))} of memory, and this computer has ${fileSize(totalmem())}`;
    lines.push(`Building ${order.name} may take ${need}; get its towns or a smaller region instead.`);
  }
  return lines.map(printable).join("\n");
}

async function isAgreed(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    // Ctrl-C and Ctrl-D close the terminal without an answer.
    const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
    return /^(?:y|yes|)$/i.test((await Promise.race([closed, terminal.question("Go on? [Y/n] ")])).trim());
  } finally {
    terminal.close();
  }
}

export async function get(words: string[], { update, radius, dryRun, yes, ...flags }: Flags): Promise<void> {
  if (words.length === 0 && !update)
    throw new GodwitError(
      'Name a country or town, as in "godwit get portugal", or update every pack with --update.',
    );
  if (words.length === 0 && (radius || flags.name))
    throw new GodwitError("--name and --radius need a place.");
  const orders = await planPacks(
    { ...flags, words, meters: radius && radius * 1000 },
    { onNotice: console.error },
  );
  if (orders.length === 0) return console.error('There is no pack from "godwit get" to update.');
  const hasWork = !dryRun && orders.some(({ state }) => state !== "current");
  // A limit costs nothing until it is used, so it allows for a poor guess.
  if (hasWork && (await ranWithLargerHeap(2 * Math.max(...orders.map(likelyMemory))))) return;
  (hasWork ? console.error : console.log)(await planInWords(orders));
  if (!hasWork) return;
  const mustDownload = (await bytesLeftOf(suppliesOf(orders))) > 0;
  if (mustDownload && !yes && process.stdin.isTTY && !(await isAgreed()))
    throw new GodwitError("Nothing was downloaded.");
  tuneEngineForBuilding();
  await withProgress((progress, aside) =>
    installPacks(orders, {
      progress,
      onNotice: (notice) => aside(() => console.error(notice)),
      onInstalled: ({ name, state }, { bytes, counts }) => {
        const held = `${counted(counts.places, "place")} and ${counted(counts.pages, "article")}`;
        const verb = state === "new" ? "Installed" : "Updated";
        aside(() => console.log(`${verb} ${name}: ${fileSize(bytes)}, ${held}, at ${packPath(name)}`));
      },
    }),
  );
}
