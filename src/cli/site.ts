import { Command } from "commander";
import { fileSize } from "./amounts.ts";
import { packOption } from "./options.ts";

interface Flags {
  output: string;
  pack?: string[];
  /** False after `--no-packs`. */
  packs: boolean;
  encoder: boolean;
  model?: string;
}

export const siteCommand = new Command("site")
  .description("write the phone app and its packs as plain files for any static HTTPS host")
  .requiredOption("-o, --output <folder>", "a new or empty folder, or a site to bring up to date")
  .addOption(packOption().conflicts("packs"))
  .option("--no-packs", "offer no pack; users open pack files from their device")
  .option("--no-encoder", "leave out the reader, which saves each visitor about 39 MB")
  .option("--model <gguf>", "offer a language model too: a GGUF file, or a pulled or converted model")
  .action(async ({ output, pack, packs, encoder, model }: Flags) => {
    const { statSync } = await import("node:fs");
    const { findStoredModel } = await import("../node/models/store.ts");
    const { defaultPackPaths } = await import("../node/packs.ts");
    const { siteContents } = await import("../serve/site/contents.ts");
    const { writeSite } = await import("../serve/site/write-site.ts");
    const { withProgress } = await import("./progress.ts");
    const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
    const options = {
      packs: packs ? (pack ?? defaultPackPaths()) : [],
      encoder,
      model: model && (isFile(model) ? model : findStoredModel(model)),
    };
    const { offers } = await withProgress(async (progress) => {
      const contents = await siteContents(options, progress);
      await writeSite(contents, output, progress);
      return contents;
    });
    console.log(`Wrote the app to ${output}, with:`);
    for (const { kind, name, bytes } of offers) console.log(`  ${name} (${kind}, ${fileSize(bytes)})`);
    console.log("Put the folder on any static host. Phones need HTTPS to keep it offline.");
  });
