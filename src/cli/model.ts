import { Command, Option } from "commander";
import { PRECISIONS, type Precision } from "../node/models/precisions.ts";
import { fileSize } from "./amounts.ts";

export const modelCommand = new Command("model").description("manage the models that Godwit uses");

modelCommand
  .command("pull")
  .description("download a model, unless it is already here")
  .argument("<name>", "OWNER/NAME[/FILE] on Hugging Face")
  .addOption(new Option("--if-missing").hideHelp())
  .action(async (name: string, { ifMissing }: { ifMissing?: boolean }) => {
    if (name === "encoder") {
      if (!ifMissing) console.error("The reader comes with Godwit, so there is nothing to fetch.");
      return;
    }
    const { pullModel } = await import("../node/models/pull.ts");
    const { withProgress } = await import("./progress.ts");
    const path = await withProgress((progress) => pullModel(name, progress));
    console.log(path);
    const { storedModels } = await import("../node/models/store.ts");
    const model = storedModels().find((stored) => stored.path === path);
    if (model?.format === "gguf") console.error(`Use it with "godwit ask --model ${model.name}".`);
    else if (model) console.error(`Make it runnable with "godwit model convert ${model.name}".`);
  });

modelCommand
  .command("convert")
  .description("turn safetensors weights into a GGUF file that Godwit can run")
  .argument("<source>", "a folder, or OWNER/NAME on Hugging Face")
  .addOption(new Option("--precision <type>", "how weights are stored").choices(PRECISIONS).default("q8_0"))
  .option("-o, --output <file>", "where to write it (default: among the stored models)")
  .option("--python <program>", "a Python with torch and transformers (default: Godwit installs its own)")
  .action(async (source: string, options: { precision: Precision; output?: string; python?: string }) => {
    const { convertModel } = await import("../node/models/convert.ts");
    const { withProgress } = await import("./progress.ts");
    const path = await withProgress((progress) => convertModel(source, { ...options, progress }));
    console.log(path);
    const { storedModels } = await import("../node/models/store.ts");
    const name = storedModels().find((stored) => stored.path === path)?.name ?? path;
    console.error(`Use it with "godwit ask --model ${name}".`);
  });

modelCommand
  .command("list")
  .description("list the reader, and the models that were pulled or converted")
  .option("--json", "print JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const { storedModels } = await import("../node/models/store.ts");
    const { readerOnDisk } = await import("../node/reader.ts");
    const models = [readerOnDisk(), ...storedModels()];
    if (json) return console.log(JSON.stringify(models));
    const width = Math.max(...models.map(({ name }) => name.length));
    for (const { name, format, bytes, path } of models) {
      console.log([name.padEnd(width), format.padEnd(11), fileSize(bytes).padStart(9), path].join("  "));
    }
  });
