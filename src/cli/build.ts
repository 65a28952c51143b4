import { Command } from "commander";
import type { BuildSummary } from "../import/build.ts";
import { counted, fileSize, LAYER_NOUNS } from "./amounts.ts";

function describe(
  output: string,
  { counts, link, unplaced, problems, bytes, seconds }: BuildSummary,
): string {
  const held = Object.entries(counts).flatMap(([layer, count]) =>
    count > 0 ? counted(count, LAYER_NOUNS[layer] ?? layer) : [],
  );
  const lines = [
    `Built ${output}: ${fileSize(bytes)} in ${seconds.toFixed(1)} s.`,
    `It holds ${held.join(", ")}.`,
  ];
  if (link?.listings) {
    const share = Math.round((100 * (link.byWikidata + link.byName)) / link.listings);
    const ways = `${link.byWikidata} by Wikidata id, ${link.byName} by name`;
    lines.push(`Linked ${share}% of ${counted(link.listings, "listing")} to the map (${ways}).`);
  }
  if (link && counts.pages === 0)
    lines.push("No article of the guide is about the area that the map covers.");
  if (unplaced)
    lines.push(
      `Found no place on Earth for ${counted(unplaced, "text")}; a post can give its "location" in its front matter.`,
    );
  const flaws = Object.entries(problems).filter(([, count]) => count > 0);
  if (flaws.length > 0) lines.push("Worked around, as is normal in an extract:");
  for (const [flaw, count] of flaws) lines.push(`  ${flaw}: ${count.toLocaleString("en")}`);
  return lines.join("\n");
}

export const buildCommand = new Command("build")
  .description("make a pack from maps, travel guides and elevation tiles")
  .argument(
    "<input...>",
    "OpenStreetMap extracts (.osm.pbf, .osm), MediaWiki dumps (.xml, .bz2), other writing (.md, .html, .jsonl, .wikitext, feeds, Kiwix .zim, folders, .tar), SRTM tiles (.hgt)",
  )
  .requiredOption("-o, --output <file>", "the pack to write, such as region.godwit")
  .option("--box <south,west,north,east>", "keep only this part of the maps")
  .action(async (inputs: string[], { output, box }: { output: string; box?: string }) => {
    (await import("../import/engine.ts")).tuneEngineForBuilding();
    const { buildPack } = await import("../import/build.ts");
    const { withProgress } = await import("./progress.ts");
    const { parseBox } = await import("../import/osm/cut.ts");
    const cut = box === undefined ? undefined : { boxes: [parseBox(box)] };
    const summary = await withProgress((progress) => buildPack(inputs, output, { progress, cut }));
    console.log(describe(output, summary));
  });
