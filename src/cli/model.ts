import { Argument, Command } from "commander";

export const modelCommand = new Command("model").description("manage the models that Godwit uses");

modelCommand
  .command("pull")
  .description("download a model, unless it is already here")
  .addArgument(new Argument("<name>", "encoder: the 24 MB model that reranks answers").choices(["encoder"]))
  .option("--if-missing", "say nothing when it is already here")
  .action(async (_name: string, { ifMissing }: { ifMissing?: boolean }) => {
    const { encoderFolder, hasEncoder, pullEncoder } = await import("../node/encoder-files.ts");
    if (ifMissing && hasEncoder()) return;
    const { withProgress } = await import("./progress.ts");
    await withProgress((progress) => pullEncoder(progress));
    console.error(`The encoder is in ${encoderFolder()}.`);
  });
