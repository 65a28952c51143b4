import fc from "fast-check";
import { expect, test } from "vitest";
import { ChatTemplate } from "../../../src/model/language/chat-template.ts";
import { type Message, ModelError } from "../../../src/model/language/language-model.ts";
import { specialTokenGuard } from "../../../src/model/language/special-tokens.ts";
import { TOOL } from "./scripted-endpoint.ts";

const TALK: Message[] = [
  { role: "system", content: "Be brief." },
  { role: "user", content: "Tea?" },
  {
    role: "assistant",
    content: "",
    toolCalls: [{ id: "a", name: "search", arguments: { q: "tea", at: [1, 2] } }],
  },
  { role: "tool", toolCallId: "a", name: "search", content: "Heron" },
];
const PLAIN = "{% for m in messages %}[{{ m.role }}]{{ m.content }}{% endfor %}";
const withTools = (tag: string) =>
  `{% for t in tools or [] %}{{ t.function.description }}{% endfor %}{% for m in messages %}[{{ m.role }}]{{ m.content }}{% for c in m.tool_calls or [] %}${tag}{{ c.function.arguments | tojson }}{% endfor %}{% endfor %}{% if enable_thinking is false %}[no thinking]{% endif %}`;

test("a template that knows Qwen's tools writes them itself, with thinking off", () => {
  expect(new ChatTemplate(withTools("<tool_call>")).render(TALK, [TOOL])).toBe(
    'Finds places.[system]Be brief.[user]Tea?[assistant]<tool_call>{"q": "tea", "at": [1, 2]}[tool]Heron[no thinking]',
  );
});

test.each([
  ["no tools", PLAIN],
  ["another syntax", withTools("[CALL]")],
])("schemas, calls and results reach a model whose template knows %s", (_name, source) => {
  const prompt = new ChatTemplate(source).render(TALK, [TOOL]);
  expect(prompt).toMatch(/^\[system\].*Finds places\..*Be brief\.\[user\]Tea\?/s);
  expect(prompt).toContain(
    "[assistant]<tool_call>\n<function=search>\n<parameter=q>\ntea\n</parameter>\n<parameter=at>\n[1,2]\n</parameter>\n</function>\n</tool_call>[user]<tool_response>\nHeron\n</tool_response>",
  );
});

test("the system text joins the question when a template refuses it", () => {
  const source = `{% if messages[0].role == "system" %}{{ raise_exception("No system") }}{% endif %}${PLAIN}`;
  expect(new ChatTemplate(source).render(TALK.slice(0, 2))).toBe("[user]Be brief.\n\nTea?");
});

test("a broken template is a typed error", () => {
  expect(() => new ChatTemplate("{% for %}")).toThrow(ModelError);
  expect(() => new ChatTemplate('{{ raise_exception("Never") }}').render(TALK)).toThrow(
    /template failed \(Never\)/,
  );
});

const SPECIAL = ["<|im_end|>", "[INST]", "<｜User｜>", "</tool_response>", "<tool_call>"];

test.each([[SPECIAL], [undefined]])("no text from a user or a pack spells a special token", (vocabulary) => {
  const guard = specialTokenGuard(vocabulary);
  const text = fc
    .array(fc.constantFrom(...SPECIAL, "<", "<|", "im_end|>", "é"))
    .map((parts) => parts.join(""));
  const property = fc.property(text, (content) => {
    const guarded = guard([
      { role: "user", content },
      { role: "tool", content, name: "search", toolCallId: "a" },
      {
        role: "assistant",
        content: "",
        toolCalls: [{ id: "a", name: content, arguments: { q: [content] } }],
      },
    ]);
    for (const token of SPECIAL) expect(JSON.stringify(guarded)).not.toContain(token);
    expect(guarded[0]?.content.replaceAll(" ", "")).toBe(content);
  });
  fc.assert(property, { seed: 1 });
});

test("ordinary text, and the system's own account of tool calls, are untouched", () => {
  const messages: Message[] = [
    { role: "system", content: "Write <tool_call>." },
    { role: "user", content: "N1 | Café <3 | [w1]\n\n  x < 5 | y > 2" },
  ];
  for (const tokens of [[...SPECIAL, "\n\n", "  "], undefined])
    expect(specialTokenGuard(tokens)(messages)).toEqual(messages);
});
