import type { ChatRequest, Message, ToolCall, ToolSchema } from "../../model/language/language-model.ts";
import { visibleText } from "../../text/markup.ts";
import { isJourney, parseMapObject, splitAnswer } from "../../verify/map-object.ts";
import { verify } from "../../verify/verify.ts";
import { type Briefing, type Episode, type Move, type Outcome, unfinished } from "../episode.ts";
import type { Emit, ToolResult } from "../events.ts";
import { inertLine, inertText } from "../inert.ts";
import { shownRef } from "../services/refs.ts";
import { validated } from "./arguments.ts";
import { Budget } from "./budget.ts";
import { present } from "./present.ts";
import { REPAIR_REQUESTS, SYSTEM_PROMPT, TOOL_SCHEMAS } from "./prompt.ts";
import { pointText } from "./results.ts";
import { parseTurn } from "./syntax.ts";
import { Toolbox } from "./toolbox.ts";

type Repair = keyof typeof REPAIR_REQUESTS;

const REPAIR_TOKENS = 200;
const ERROR_PREFIXES = new Map([
  ["search_places", "search error"],
  ["nearest_places", "nearest error"],
  ["place_details", "details error"],
  ["web_search", "blog search error"],
  ["web_fetch", "page error"],
  ["calculate_route", "route error"],
]);

function openingOf({ request, earlier, wording }: Briefing): Message[] {
  const turns = earlier.flatMap(({ question, answer }): Message[] => {
    const nodes = answer.pins.map(({ ref }) => `{"ref": "${shownRef(ref)}"}`);
    return [
      { role: "user", content: inertText(question) },
      {
        role: "assistant",
        content: `${inertText(visibleText(answer.text))}\n{"map": [${nodes.join(", ")}]}`,
      },
    ];
  });
  const location = request.anchor ? `\n(My location: ${pointText(request.anchor)})` : "";
  return [
    { role: "system", content: wording.system ?? SYSTEM_PROMPT },
    ...turns,
    { role: "user", content: inertText(request.text) + location },
  ];
}

/** Finch's protocol: the model calls tools, then writes prose that ends with a map object. */
export class FinchEpisode implements Episode {
  readonly protocol = "finch";
  readonly briefing: Briefing;
  readonly messages: Message[];
  outcome: Outcome | undefined;
  readonly #tools: ToolSchema[];
  readonly #toolbox: Toolbox;
  readonly #budget = new Budget();
  readonly #repaired = new Set<Repair>();
  #preamble = "";
  /** An answer that waits for its map object. */
  #held: string | undefined;

  constructor(briefing: Briefing) {
    this.briefing = briefing;
    this.messages = openingOf(briefing);
    this.#tools = briefing.wording.tools ?? TOOL_SCHEMAS;
    this.#toolbox = new Toolbox(briefing);
  }

  get calls(): number {
    return this.#budget.calls;
  }

  get capped(): boolean {
    return this.#budget.withdrawn;
  }

  reset(): FinchEpisode {
    return new FinchEpisode(this.briefing);
  }

  prompt(): ChatRequest {
    const messages = [...this.messages];
    if (this.#held !== undefined) return { messages, temperature: 0, maxTokens: REPAIR_TOKENS };
    return this.capped ? { messages } : { messages, tools: this.#tools };
  }

  async step({ text, toolCalls = [], finish }: Move, emit: Emit = () => {}): Promise<void> {
    if (this.outcome) throw new Error("This episode is over; reset it to play again.");
    const { prose, calls: written } = parseTurn(text);
    // A backend's own ids may repeat from one turn to the next.
    const calls = [...toolCalls, ...written].map((call, i) => ({
      ...call,
      id: `call_${this.calls + i + 1}`,
    }));
    const acts = calls.length > 0 && finish !== "length" && this.#held === undefined && !this.capped;
    this.messages.push({
      role: "assistant",
      content: acts ? prose : text,
      ...(acts && { toolCalls: calls }),
    });
    if (this.#held !== undefined) await this.#conclude(this.#mended(this.#held, prose), emit);
    else if (finish === "length") this.outcome = unfinished("truncated", prose);
    else if (calls.length === 0) await this.#conclude(prose, emit);
    else if (!acts) this.outcome = unfinished("over_budget", prose);
    else {
      if (this.calls === 0) this.#preamble = prose;
      await this.#act(calls, emit);
    }
  }

  async #act(calls: ToolCall[], emit: Emit): Promise<void> {
    for (const call of calls) {
      emit({ type: "call", call });
      const result = await this.#execute(call);
      this.messages.push({ role: "tool", content: result.text, toolCallId: call.id, name: call.name });
      emit({ type: "result", call, ...result });
      if (result.status !== "failed") continue;
      this.outcome = { ending: "backend_error", error: result.text };
      return;
    }
  }

  async #execute(call: ToolCall): Promise<ToolResult> {
    const nothing = { refs: [], handles: [] };
    const prefix = this.#tools.some(({ name }) => name === call.name) && ERROR_PREFIXES.get(call.name);
    const valid = prefix && validated(call);
    const refusal = this.#budget.charge(typeof valid === "object" ? valid.name : undefined);
    if (refusal) return { ...nothing, status: "refused", text: refusal };
    if (!valid) return { ...nothing, status: "invalid", text: `Unknown tool ${inertLine(call.name)}.` };
    if (typeof valid === "string") return { ...nothing, status: "invalid", text: `${prefix}: ${valid}` };
    try {
      return { ...nothing, status: "ok", ...(await this.#toolbox.run(valid)) };
    } catch (error) {
      // The arguments were checked, so this is not the model's doing.
      return { ...nothing, status: "failed", text: `${prefix}: ${(error as Error).message}` };
    }
  }

  /** A repair may supply a map object, and never changes a word of the prose. */
  #mended(held: string, reply: string): string {
    const { object } = splitAnswer(reply);
    this.#held = undefined;
    return typeof parseMapObject(object) === "string" ? held : `${splitAnswer(held).prose}\n${object}`;
  }

  #repairFor(final: string): Repair | undefined {
    if (!final) return "answer";
    const parts = splitAnswer(final);
    if (parts.object === undefined) return "object";
    const object = parseMapObject(parts.object);
    const hasRoute = this.#toolbox.retrieval.routes.size > 0;
    const lacksTravel = typeof object !== "string" && object.map.length > 0 && !isJourney(object);
    return hasRoute && lacksTravel ? "travel" : undefined;
  }

  async #conclude(final: string, emit: Emit): Promise<void> {
    const repair = this.briefing.repairs ? this.#repairFor(final) : undefined;
    if (repair && !this.#repaired.has(repair)) {
      this.#repaired.add(repair);
      if (repair !== "answer") this.#held = final;
      this.messages.push({ role: "user", content: REPAIR_REQUESTS[repair] });
      emit({ type: "repair", request: REPAIR_REQUESTS[repair] });
    } else if (!final) this.outcome = unfinished("no_answer", final);
    else {
      const { request, context, direct } = this.briefing;
      const attempt = { request, final, preamble: this.#preamble, retrieval: this.#toolbox.retrieval };
      const { verdict, verified } = await verify(attempt, context);
      const answer = verified && present(verified.draft, verified.facts, direct);
      this.outcome = { ending: "ok", final, verdict, ...(answer && { answer }) };
    }
  }
}
