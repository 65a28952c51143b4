import { describe, expect, test } from "vitest";
import { parseChoice } from "../../src/agent/compact/grammar.ts";
import type { AgentEvent, ChatRequest } from "../../src/index.ts";
import { opened, smolLms } from "../node/models/real-models.ts";
import { final } from "./scripted-model.ts";
import { ASKING, BAKERY, BUNS, search, withTown } from "./town.ts";

const town = withTown();
const only = (text: string) => ({ gbnf: `root ::= ${JSON.stringify(text)}` });

for (const [where, isThere, open] of smolLms(2048)) {
  describe.skipIf(!isThere)(`SmolLM2 ${where}`, { timeout: 900_000 }, () => {
    const chat = opened(open);

    async function ask(protocol: "finch" | "compact", changes: Partial<ChatRequest>[] = []) {
      const events: AgentEvent[] = [];
      const model = { name: "SmolLM2", chat: (request) => chat({ ...request, ...changes.shift() }) };
      const answer = await town.godwit.ask(BUNS, {
        ...ASKING,
        model,
        protocol,
        onEvent: (event) => events.push(event),
      });
      return { answer, replies: events.filter((event) => event.type === "reply") };
    }

    test("compact: the prompt is short, and every reply is one that the grammar admits", async () => {
      const { answer, replies } = await ask("compact");
      expect(replies[0].tokens.prompt).toBeLessThan(350);
      for (const { text, constrained } of replies)
        expect([constrained, !!parseChoice(text)]).toEqual([true, true]);
      expect(answer.agent.failedGates).toEqual([]);
    });

    test("finch: what it says from memory is replaced by the direct answer", async () => {
      const { answer, replies } = await ask("finch", Array(3).fill({ maxTokens: 16 }));
      expect(replies[0].text).not.toBe("");
      expect([answer.notice, answer.pins[0].ref]).toEqual([expect.any(String), BAKERY.ref]);
    });

    // A 135M model writes no tool call unaided, so a grammar leads it through one.
    test("finch: a call is run, its result is read on a reused prompt, and the answer is verified", async () => {
      const { answer, replies } = await ask("finch", [
        { constraint: only(search("bakery")) },
        { constraint: only(final("Try Reiher Bakery.", BAKERY.ref)) },
      ]);
      expect(answer).toMatchObject({ text: "Try Reiher Bakery.", agent: { verified: true, calls: 1 } });
      const [first, second] = replies.map(({ tokens }) => tokens);
      expect(second.reused).toBeGreaterThan(first.prompt - 10);
      expect(second.prompt).toBeGreaterThan(first.prompt + first.completion + 60);
    });
  });
}
