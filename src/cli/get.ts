import { InvalidArgumentError } from "commander";
import { PositionsCommand } from "./options.ts";

const LARGEST_RADIUS_KM = 500;

function parseRadius(text: string): number {
  const kilometres = Number(text.replace(/\s*km$/i, ""));
  if (kilometres >= 0.5 && kilometres <= LARGEST_RADIUS_KM) return kilometres;
  throw new InvalidArgumentError(`Give kilometres, from 0.5 to ${LARGEST_RADIUS_KM}.`);
}

function parseName(text: string): string {
  if (/^[\p{L}\d][\p{L}\p{M}\d._-]{0,59}$/u.test(text)) return text.replace(/\.godwit$/, "");
  throw new InvalidArgumentError("Use up to 60 letters, digits, dots and hyphens.");
}

export const getCommand = new PositionsCommand("get")
  .description("download a region or a town, and install it as a pack")
  .argument(
    "[place...]",
    'a country, region or town; a box as SOUTH,WEST,NORTH,EAST; or "world" for the guide alone',
  )
  .option("--update", "update every pack that get has installed")
  .option("--elevation", "add heights, for the climb along routes")
  .option("--no-elevation", "drop them from a pack that has them")
  .option("--guide", "add Wikivoyage (the default)")
  .option("--no-guide", "take the map alone")
  .option("--radius <km>", "how far around a town to cut (default: 4 to 20, by its size)", parseRadius)
  .option("--name <name>", "what to call the pack", parseName)
  .option("--force", "build again even if nothing has changed")
  .option("--dry-run", "show what would be downloaded, and stop")
  .option("-y, --yes", "do not ask before downloading")
  .addHelpText(
    "after",
    "\nExamples:\n  godwit get portugal\n  godwit get tokyo kyoto\n  godwit get 46.5,7.8,46.7,8.1 --name jungfrau --elevation",
  )
  .action(async (words: string[], flags) => (await import("./get-run.ts")).get(words, flags));
