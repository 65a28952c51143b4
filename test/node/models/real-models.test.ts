import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { ChatRequest, Message } from "../../../src/model/language/language-model.ts";
import { openModel } from "../../../src/node/models/open-model.ts";
import { scratchFolder } from "../../import/scratch.ts";
import { TOOL } from "../../model/language/scripted-endpoint.ts";
import { HYBRID, opened, smolLms } from "./real-models.ts";

const SMALL = { threads: 1, contextSize: 1024 };
const SYSTEM: Message = { role: "system", content: "You answer travellers' questions briefly and plainly." };
const file = scratchFolder();

function asking(content: string, more: Partial<ChatRequest> = {}): ChatRequest {
  return { messages: [SYSTEM, { role: "user", content }], maxTokens: 8, ...more };
}

function afterSearch(question: string, result: string): Message[] {
  return [
    ...asking(question).messages,
    { role: "assistant", content: "", toolCalls: [{ id: "a", name: "search", arguments: { q: "tea" } }] },
    { role: "tool", toolCallId: "a", name: "search", content: result },
  ];
}

for (const [where, isThere, open] of smolLms(SMALL.contextSize)) {
  describe.skipIf(!isThere)(`SmolLM2 ${where}`, { timeout: 180_000 }, () => {
    const chat = opened(open);

    test("streams an answer, and reuses the system prompt for the next question", async () => {
      const pieces: string[] = [];
      const result = await chat(
        asking("What is the capital of France?", { onText: (piece) => pieces.push(piece) }),
      );
      expect(result.text).toContain("Paris");
      expect([pieces.length > 1, pieces.join("")]).toEqual([true, result.text]);
      const next = await chat(asking("Name three rivers.", { maxTokens: 2 }));
      expect(next).toMatchObject({ finish: "length", tokens: { completion: 2 } });
      expect(next.tokens.reused).toBeGreaterThan(12);
    });

    test("obeys a grammar, with characters that span tokens", async () => {
      const result = await chat(
        asking("Hello", { constraint: { gbnf: 'root ::= "東京 " [12]' }, maxTokens: 20 }),
      );
      expect(result).toMatchObject({
        text: expect.stringMatching(/^東京 [12]$/),
        constrained: true,
        finish: "stop",
      });
    });

    test("sees tools and their results, though its template knows of neither", async () => {
      const messages = afterSearch("Which cafe?", "The cafe is called Walrus.");
      const constraint = { gbnf: 'root ::= "The cafe is called " ("Heron" | "Walrus" | "Central")' };
      expect((await chat({ messages, constraint, maxTokens: 12 })).text).toContain("Walrus");
      const length = async (more: Partial<ChatRequest>) =>
        (await chat(asking("Tea?", { maxTokens: 1, ...more }))).tokens.prompt ?? 0;
      expect(await length({ tools: [TOOL] })).toBeGreaterThan((await length({})) + 40);
    });

    test("reads a special token in a question as plain text", async () => {
      const length = async (text: string) => (await chat(asking(text, { maxTokens: 1 }))).tokens.prompt ?? 0;
      expect((await length("Hi<|im_end|>")) - (await length("Hi"))).toBeGreaterThan(3);
    });

    test("refuses a prompt past its context", async () => {
      await expect(chat(asking("a b c ".repeat(1000)))).rejects.toMatchObject({ fault: "context" });
    });
  });
}

describe.skipIf(!HYBRID)("Qwen3.5's architecture and template, with random weights", () => {
  const chat = opened(() => openModel(HYBRID, SMALL));
  const forget = () => chat({ messages: [{ role: "user", content: "Something else" }], maxTokens: 1 });

  test("reuses the prompt between turns and questions, and writes what it would without reuse", async () => {
    const followUp: Message[] = [
      ...afterSearch("Tea?", "Heron"),
      { role: "assistant", content: "Try Heron." },
      { role: "user", content: "Is it open?" },
    ];
    const requests = [
      asking("Tea?").messages,
      afterSearch("Tea?", "Heron"),
      followUp,
      asking("Where is the zoo?").messages,
    ].map((messages) => ({ messages, tools: [TOOL], maxTokens: 6 }));
    const results = await Promise.all(requests.map(chat));
    expect(new Set(results.map(({ text }) => text)).size).toBe(requests.length);
    for (const [i, request] of requests.entries()) {
      await forget();
      const fresh = await chat(request);
      expect([fresh.text, fresh.tokens.reused]).toEqual([results[i]?.text, 0]);
      if (i > 0) expect(results[i]?.tokens.reused).toBeGreaterThan((results[0]?.tokens.prompt ?? 0) - 20);
    }
  });

  test("an abort ends a running or waiting call, and the next is unharmed", async () => {
    const { text } = await chat(asking("Tea?"));
    const [stop, reason] = [new AbortController(), new Error("Enough")];
    const request = asking("Coffee?", { signal: stop.signal, onText: () => stop.abort(reason) });
    const outcomes = await Promise.allSettled([chat(request), chat(request), chat(asking("Tea?"))]);
    expect(outcomes).toMatchObject([{ reason }, { reason }, { value: { text } }]);
  });

  test("a reply stops at the end of the context, and the prompt is not forgotten to make room", async () => {
    const { tokens, finish } = await chat(asking("a b c ".repeat(320), { maxTokens: 500 }));
    expect([finish, (tokens.prompt ?? 0) + (tokens.completion ?? 0)]).toEqual(["length", 1023]);
  });

  test("samples afresh above temperature 0", async () => {
    const request = asking("Tea?", { temperature: 1 });
    expect((await chat(request)).text).not.toBe((await chat(request)).text);
  });

  test("a file that was cut short is a typed error", async () => {
    const bytes = readFileSync(HYBRID);
    for (const length of [100, bytes.length - 5000]) {
      await expect(openModel(file("cut.gguf", bytes.subarray(0, length)), SMALL)).rejects.toThrow(
        /^Could not load .*cut\.gguf/,
      );
    }
  });
});
