import { createInterface } from "node:readline";
import { Command, Option } from "commander";
import type { Answer, AskOptions } from "../answer/answer.ts";
import { GodwitError } from "../base/errors.ts";
import type { Godwit } from "../godwit.ts";
import type { AgentFlags } from "./ask-agent.ts";
import { packOption, parsePosition, parseTime } from "./options.ts";

interface Flags extends AskOptions, Partial<AgentFlags> {
  pack?: string[];
  json?: boolean;
  batch?: string;
}

async function converse(godwit: Godwit, options: AskOptions, show: (answer: Answer) => void): Promise<void> {
  const interactive = process.stdin.isTTY;
  const lines = createInterface({
    input: process.stdin,
    output: interactive ? process.stderr : undefined,
    prompt: "> ",
  });
  if (interactive) console.error('Ask about a place. "quit" or Ctrl-D ends.');
  const history: string[] = [];
  lines.prompt();
  for await (const line of lines) {
    const question = line.trim();
    if (/^(?:quit|exit)$/i.test(question)) break;
    try {
      if (question) {
        show(await godwit.ask(question, { ...options, history }));
        history.push(question);
      }
    } catch (error) {
      if (!(error instanceof GodwitError)) throw error;
      console.error(`godwit: ${error.message}`);
    }
    if (interactive) console.error();
    lines.prompt();
  }
  lines.close();
}

async function ask(words: string[], flags: Flags): Promise<void> {
  const { pack, json, batch, model, modelName, protocol, prompt, assist, trace, ...asking } = flags;
  if (model === undefined && (modelName || protocol || prompt || !assist || trace))
    throw new GodwitError("--model-name, --protocol, --prompt, --no-assist and --trace need --model.");
  if (batch && words.length > 0) throw new GodwitError("Give either a question or --batch, not both.");
  const [{ openGodwit }, { answerForTerminal }] = await Promise.all([
    import("../node/open.ts"),
    import("./terminal.ts"),
  ]);
  const godwit = await openGodwit({ packs: pack, onNotice: console.error });
  const agent =
    model === undefined ? undefined : await (await import("./ask-agent.ts")).openAgent({ ...flags, model });
  const options = { ...asking, ...agent?.options };
  const show = (answer: Answer) =>
    console.log(json ? JSON.stringify(answer) : answerForTerminal(answer, options.at));
  try {
    if (batch) {
      const [{ runBatch }, { readAskRow }] = await Promise.all([
        import("./batch.ts"),
        import("./ask-row.ts"),
      ]);
      await runBatch(batch, (row) => godwit.ask(...readAskRow(row, options)));
    } else if (words.length === 0 || words.join() === "-") await converse(godwit, options, show);
    else show(await godwit.ask(words.join(" "), options));
  } finally {
    godwit.close();
    await agent?.close();
  }
}

export const askCommand = new Command("ask")
  .description("answer a question, or converse when given none")
  .argument("[question...]", "in plain words")
  .addOption(packOption())
  .option("--at <lat,lng>", "where you are", parsePosition)
  .option("--now <iso>", "the time, for opening hours (default: the present)", parseTime)
  .option("--json", "print each answer as one line of JSON")
  .option("--quick", "skip the reader")
  .option(
    "--batch <file>",
    "answer JSON Lines of {id, question, anchor?, now?, history?}; - is standard input",
  )
  .option("--model <spec>", "let a model answer: a GGUF file, a pulled model or an endpoint's address")
  .option("--model-name <name>", "which of the endpoint's models")
  .addOption(
    new Option(
      "--protocol <name>",
      "how the model works (default: finch for Finch and endpoints, else compact)",
    ).choices(["finch", "compact"]),
  )
  .option("--prompt <file>", "replace the system prompt, or with JSON the tools' descriptions too")
  .option("--no-assist", "search only where and for what the model says")
  .option("--trace <file>", "append every step of the model's work, as JSON Lines")
  .action(ask);
