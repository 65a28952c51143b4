import { statSync } from "node:fs";
import { GodwitError } from "../../base/errors.ts";
import { connectEndpoint, type EndpointOptions } from "../../model/language/endpoint/endpoint.ts";
import type { LanguageModel } from "../../model/language/language-model.ts";
import { type GgufOptions, loadGguf } from "./gguf-model.ts";
import { findStoredModel } from "./store.ts";

export type ModelOptions = EndpointOptions & GgufOptions;

/** A provider's own variable is read only for that provider, so its key goes nowhere else. */
const PROVIDER_KEYS = new Map([
  ["https://api.openai.com", "OPENAI_API_KEY"],
  ["https://openrouter.ai", "OPENROUTER_API_KEY"],
  ["https://api.groq.com", "GROQ_API_KEY"],
  ["https://api.mistral.ai", "MISTRAL_API_KEY"],
  ["https://api.together.xyz", "TOGETHER_API_KEY"],
  ["https://router.huggingface.co", "HF_TOKEN"],
]);

export function apiKeyFor(
  url: string,
  env: Record<string, string | undefined> = process.env,
): string | undefined {
  const variable = PROVIDER_KEYS.get(URL.parse(url)?.origin ?? "");
  return env.GODWIT_API_KEY || (variable && env[variable]) || undefined;
}

function numberFrom(variable: string): number | undefined {
  const text = process.env[variable]?.trim();
  if (!text) return undefined;
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new GodwitError(`${variable} must be a whole number from 1 to 999999.`);
}

export const isAddress = (spec: string) => /^\s*https?:\/\//i.test(spec);

export function ggufPath(spec: string): string {
  const found = statSync(spec, { throwIfNoEntry: false });
  if (found?.isFile()) return spec;
  if (found && statSync(`${spec}/config.json`, { throwIfNoEntry: false })) {
    throw new GodwitError(`${spec} is not a GGUF yet; run "godwit model convert ${spec}".`);
  }
  // Not repeated in the message, since it may hold a password.
  if (/:\/\/|@|\?|^[\w.-]+:\d+(?:[/#]|$)/.test(spec)) {
    throw new GodwitError("A model's address must begin with http:// or https://.");
  }
  return findStoredModel(spec);
}

/** Opens what `--model` names: a GGUF file, a pulled or converted model, or an endpoint's address. */
export async function openModel(spec: string, options: ModelOptions = {}): Promise<LanguageModel> {
  if (typeof spec !== "string" || !spec.trim())
    throw new GodwitError("Name the model: a GGUF file, a pulled model or an endpoint's address.");
  if (isAddress(spec)) {
    const seconds = numberFrom("GODWIT_MODEL_TIMEOUT");
    return connectEndpoint(spec, {
      ...options,
      apiKey: options.apiKey ?? apiKeyFor(spec),
      firstTokenMs: options.firstTokenMs ?? (seconds && seconds * 1000),
      silenceMs: options.silenceMs ?? (seconds && seconds * 1000),
    });
  }
  return loadGguf(ggufPath(spec), {
    contextSize: options.contextSize ?? numberFrom("GODWIT_MODEL_CONTEXT"),
    threads: options.threads ?? numberFrom("GODWIT_MODEL_THREADS"),
  });
}
