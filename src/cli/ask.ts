import { createInterface } from "node:readline";
import { Command } from "commander";
import type { Answer, AskOptions } from "../answer/answer.ts";
import { GodwitError } from "../base/errors.ts";
import type { Godwit } from "../godwit.ts";
import { packOption, parsePosition, parseTime } from "./options.ts";

interface Flags extends AskOptions {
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

async function ask(words: string[], { pack, json, batch, ...options }: Flags): Promise<void> {
  if (batch && words.length > 0) throw new GodwitError("Give either a question or --batch, not both.");
  const [{ openGodwit }, { answerForTerminal }] = await Promise.all([
    import("../node/open.ts"),
    import("./terminal.ts"),
  ]);
  const godwit = await openGodwit({ packs: pack, onNotice: console.error });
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
  }
}

export const askCommand = new Command("ask")
  .description("answer a question, or converse when given none")
  .argument("[question...]", "in plain words")
  .addOption(packOption())
  .option("--at <lat,lng>", "where you are", parsePosition)
  .option("--now <iso>", "the time, for opening hours (default: the present)", parseTime)
  .option("--json", "print each answer as one line of JSON")
  .option("--quick", "skip neural reranking")
  .option(
    "--batch <file>",
    "answer JSON Lines of {id, question, anchor?, now?, history?}; - is standard input",
  )
  .action(ask);
