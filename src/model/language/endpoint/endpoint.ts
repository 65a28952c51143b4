import { type ChatRequest, type ChatResult, type LanguageModel, ModelError } from "../language-model.ts";
import { mapArguments } from "../special-tokens.ts";
import { type Address, readAddress } from "./address.ts";
import { discover, type Served } from "./discover.ts";
import { connectionFailure, failureOf, Objection, PassingFailure } from "./failures.ts";
import { Reply } from "./reply.ts";
import { type Dispensable, fieldToDrop, requestBody } from "./request-body.ts";
import { DEFAULT_PATIENCE, type Patience, withRetries } from "./retry.ts";

export interface EndpointOptions extends Partial<Patience> {
  /** By default, what follows `#` in the address, or else the only model that the server lists. */
  model?: string;
  apiKey?: string;
}

/** Makes a listener for the whole text so far, which passes on only what has not been heard. */
function onceEach(onText: ChatRequest["onText"]): (textSoFar: string) => void {
  let heard = "";
  return (text) => {
    if (!onText || text.length <= heard.length || !text.startsWith(heard)) return;
    onText(text.slice(heard.length));
    heard = text;
  };
}

class Endpoint implements LanguageModel {
  readonly name: string;
  readonly #address: Address;
  readonly #served: Served;
  readonly #patience: Patience;
  /** Fields that this server has objected to. */
  readonly #unwanted = new Set<Dispensable>();
  #callCount = 0;

  constructor(address: Address, served: Served, patience: Patience) {
    // llama.cpp and MLX name a model by its path.
    const model = served.model.replace(/^(?:[/.~]|[a-z]:\\).*[\\/]/i, "");
    this.name = `${address.secrets.hideIn(model).replace(/\p{Cc}/gu, "")} at ${address.host}`;
    this.#address = address;
    this.#served = served;
    this.#patience = patience;
  }

  async chat(request: ChatRequest): Promise<ChatResult> {
    const { signal, onText } = request;
    const tell = onceEach(onText);
    const without = new Set(this.#unwanted);
    for (;;) {
      const body = requestBody(request, this.#served, without);
      try {
        const reply = await withRetries(() => this.#attempt(body, tell, signal), this.#patience, signal);
        // Only success shows that those fields were the trouble.
        for (const field of without) this.#unwanted.add(field);
        const result = this.#resultOf(reply, body.grammar !== undefined);
        tell(result.text);
        return result;
      } catch (error) {
        const field = error instanceof Objection && fieldToDrop(body, error.said);
        if (!field) throw error;
        without.add(field);
      }
    }
  }

  async #attempt(body: object, tell: (text: string) => void, signal?: AbortSignal): Promise<Reply> {
    const { host, headers, secrets, urlOf } = this.#address;
    const stop = new AbortController();
    const giveUpAfter = (ms: number, what: string) =>
      setTimeout(() => {
        const message = `The model at ${host} ${what} for ${ms / 1000} s; try again, or use a smaller model.`;
        stop.abort(new ModelError("timeout", message));
      }, ms);
    let watchdog = giveUpAfter(this.#patience.firstTokenMs, "wrote nothing");
    const reply = new Reply();
    try {
      const response = await fetch(urlOf("chat/completions"), {
        method: "POST",
        headers: { ...headers, "content-type": "application/json" },
        body: JSON.stringify(body),
        // The question and the user's position go only where the user sent them.
        redirect: "manual",
        signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
      });
      if (!response.ok) throw failureOf(this.#address, response, await response.text());
      await reply.read(response, () => {
        clearTimeout(watchdog);
        watchdog = giveUpAfter(this.#patience.silenceMs, "fell silent");
        try {
          tell(secrets.hideSoFar(reply.text));
        } catch (error) {
          // A fault in the listener is not the connection's, and must not be retried.
          stop.abort(error);
        }
      });
      if (reply.error) throw failureOf(this.#address, response, reply.error);
    } catch (error) {
      // A server may keep the connection open after a whole reply, and that silence is no fault.
      if (error instanceof ModelError && error !== stop.signal.reason) throw error;
      if (!reply.isWhole) throw stop.signal.reason ?? connectionFailure(this.#address, error);
    } finally {
      clearTimeout(watchdog);
      stop.abort(null);
    }
    signal?.throwIfAborted();
    if (stop.signal.reason && !(stop.signal.reason instanceof ModelError)) throw stop.signal.reason;
    this.#checkWhole(reply);
    return reply;
  }

  #checkWhole({ unreadable, isWhole, finishReason, thought, text, toolCalls }: Reply): void {
    const server = `The model's server at ${this.#address.host}`;
    if (unreadable !== undefined) {
      const said = this.#address.secrets.quote(unreadable).slice(0, 80);
      throw new ModelError("bad-reply", `${server} sent no chat completion (${said}); check the address.`);
    }
    if (!isWhole || finishReason === "error" || finishReason === "abort") {
      throw new PassingFailure(`${server} broke off its reply; try again.`);
    }
    if (finishReason === "content_filter") throw new ModelError("refused", `${server} withheld the reply.`);
    if (thought && finishReason === "length" && !text && toolCalls.length === 0) {
      throw new ModelError(
        "bad-reply",
        `${server} spent the whole reply on thinking; turn thinking off there.`,
      );
    }
  }

  #resultOf(reply: Reply, constrained: boolean): ChatResult {
    const hide = (text: string) => this.#address.secrets.hideIn(text);
    const toolCalls = reply.toolCalls.map((call) => ({
      ...mapArguments(call, hide),
      id: hide(call.id) || `served_${++this.#callCount}`,
    }));
    const finish = reply.finishReason === "length" ? "length" : toolCalls.length > 0 ? "tool_calls" : "stop";
    return { text: hide(reply.text), toolCalls, finish, constrained, tokens: reply.tokens };
  }
}

/** A model behind any server that offers OpenAI's chat completions. */
export async function connectEndpoint(url: string, options: EndpointOptions = {}): Promise<LanguageModel> {
  const address = readAddress(url, options.apiKey);
  const patience: Patience = {
    firstTokenMs: options.firstTokenMs ?? DEFAULT_PATIENCE.firstTokenMs,
    silenceMs: options.silenceMs ?? DEFAULT_PATIENCE.silenceMs,
    retries: options.retries ?? DEFAULT_PATIENCE.retries,
    backoffMs: options.backoffMs ?? DEFAULT_PATIENCE.backoffMs,
  };
  return new Endpoint(address, await discover(address, options.model || address.model, patience), patience);
}
