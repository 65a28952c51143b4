import { z } from "zod";
import { GodwitError } from "../../../base/errors.ts";
import {
  type ChatResult,
  type Constraint,
  type LanguageModel,
  ModelError,
} from "../../../model/language/language-model.ts";
import { readJsonLines } from "../../../node/json-lines.ts";
import { digestOf } from "../../digest.ts";
import { consult } from "../../judges/model-judge.ts";
import { appendLine, mendLines } from "../../run/folder.ts";

const JOURNAL_FORMAT = 1;
const ENTRY = z.object({ format: z.literal(JOURNAL_FORMAT), key: z.string(), text: z.string() });
const MOST_TOKENS = 400;

/** Admits one object of short strings under these keys. */
function constraintFor(keys: string[]): Constraint {
  const fields = keys.map((key) => String.raw`"\"${key}\": " text`).join(' ", " ');
  return {
    gbnf: `root ::= "{" ${fields} "}"\n${String.raw`text ::= "\"" [^"\\\x00-\x1F]{0,300} "\""`}`,
    jsonSchema: {
      type: "object",
      properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])),
      required: keys,
      additionalProperties: false,
    },
  };
}

/** A model that fills in forms. Its replies go in a journal, so that work which was cut short is not paid for twice. */
export class Scribe {
  readonly #model: LanguageModel;
  readonly #journal: string | undefined;
  readonly #replies = new Map<string, string>();

  private constructor(model: LanguageModel, journal: string | undefined) {
    this.#model = model;
    this.#journal = journal;
  }

  static async open(model: LanguageModel, journal?: string): Promise<Scribe> {
    const scribe = new Scribe(model, journal);
    if (journal === undefined) return scribe;
    mendLines(journal);
    for await (const entry of readJsonLines(journal)) {
      const { data } = ENTRY.safeParse("value" in entry && entry.value);
      if (!data)
        throw new GodwitError(`Line ${entry.line} of ${journal} is no saved reply; move that file away.`);
      scribe.#replies.set(data.key, data.text);
    }
    return scribe;
  }

  get name(): string {
    return this.#model.name;
  }

  /** The form, filled in; undefined when the model could not manage it. A backend's failure is thrown. */
  async fill<Key extends string>(task: string, material: object, keys: Key[]) {
    const constraint = constraintFor(keys);
    const chat: LanguageModel["chat"] = async (request): Promise<ChatResult> => {
      const key = digestOf([this.name, request.messages]);
      let text = this.#replies.get(key);
      if (text === undefined) {
        ({ text } = await this.#model.chat({ ...request, constraint, maxTokens: MOST_TOKENS }));
        this.#replies.set(key, text);
        if (this.#journal) appendLine(this.#journal, { format: JOURNAL_FORMAT, key, text });
      }
      return { text, toolCalls: [], finish: "stop", constrained: false, tokens: {} };
    };
    const form = z.object(Object.fromEntries(keys.map((key) => [key, z.string().trim()])));
    try {
      return (await consult({ name: this.name, chat }, task, material, form)) as Record<Key, string>;
    } catch (error) {
      if (error instanceof ModelError && ["bad-reply", "context"].includes(error.fault)) return undefined;
      throw error;
    }
  }
}
