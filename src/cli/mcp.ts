import { Command } from "commander";
import type { McpOptions } from "../serve/mcp.ts";
import { packOption, parsePosition } from "./options.ts";

async function mcp({ pack, ...options }: McpOptions & { pack?: string[] }): Promise<void> {
  const [{ openOperations }, { createMcpServer }, { StdioServerTransport }] = await Promise.all([
    import("../serve/operations.ts"),
    import("../serve/mcp.ts"),
    import("@modelcontextprotocol/sdk/server/stdio.js"),
  ]);
  const operations = await openOperations(pack, console.error);
  await createMcpServer(operations, options).connect(new StdioServerTransport());
  if (process.stdin.isTTY) console.error("Waiting for an MCP client on standard input; Ctrl-D ends.");
}

export const mcpCommand = new Command("mcp")
  .description(
    "give an assistant Godwit's tools, by the Model Context Protocol over standard input and output",
  )
  .addOption(packOption())
  .option("--at <lat,lng>", "where you are, for calls that do not say", parsePosition)
  .option("--quick", "skip the reader")
  .action(mcp);
