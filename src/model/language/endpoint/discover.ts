import { z } from "zod";
import { ModelError } from "../language-model.ts";
import type { Address } from "./address.ts";
import { connectionFailure, failureOf } from "./failures.ts";
import { parseJson } from "./reply.ts";
import { type Patience, withRetries } from "./retry.ts";

const LISTING_MS = 15_000;
const NAMES_SHOWN = 8;

const Listing = z.object({ data: z.array(z.object({ id: z.string(), owned_by: z.string().nullish() })) });
const LlamaProperties = z.object({ chat_template: z.string().min(1) });

export interface Served {
  model: string;
  /** Only llama.cpp's server is known to obey a GBNF grammar; others ignore one without a word. */
  takesGbnf: boolean;
  /** False when the server would leave tools out of the prompt. */
  takesTools: boolean;
}

async function getJson(address: Address, path: string, { firstTokenMs }: Patience): Promise<unknown> {
  const signal = AbortSignal.timeout(Math.min(firstTokenMs, LISTING_MS));
  try {
    const response = await fetch(address.urlOf(path), {
      headers: address.headers,
      redirect: "manual",
      signal,
    });
    const body = await response.text();
    if (!response.ok) throw failureOf(address, response, body);
    return parseJson(body);
  } catch (error) {
    if (error instanceof ModelError) throw error;
    if (!signal.aborted) throw connectionFailure(address, error);
    throw new ModelError(
      "timeout",
      `The server at ${address.host} did not list its models in time; try again.`,
    );
  }
}

function onlyModel({ host, secrets }: Address, ids: string[]): string {
  const [first, ...others] = ids.length > 1 ? ids.filter((id) => !/embed|rerank/i.test(id)) : ids;
  if (first && others.length === 0) return first;
  const names = secrets.quote(ids.slice(0, NAMES_SHOWN).join(", ")) + (ids.length > NAMES_SHOWN ? ", …" : "");
  const lists = ids.length > 0 ? `several models (${names})` : "no models";
  throw new ModelError("refused", `The server at ${host} lists ${lists}; name one after # in its address.`);
}

/** Learns what a server can do, and its model's name if none was given. */
export async function discover(address: Address, model: string, patience: Patience): Promise<Served> {
  const list = () => getJson(address, "models", patience);
  // Given a name, a server need not list anything.
  const listing = await withRetries(list, patience).catch((error) => {
    if (!model) throw error;
  });
  const models = Listing.safeParse(listing).data?.data ?? [];
  const takesGbnf = models.some(({ owned_by }) => owned_by === "llamacpp");
  const properties = takesGbnf && (await getJson(address, "../props", patience).catch(() => undefined));
  const template = LlamaProperties.safeParse(properties).data?.chat_template;
  return {
    model:
      model ||
      onlyModel(
        address,
        models.map(({ id }) => id),
      ),
    takesGbnf,
    takesTools: template === undefined || /\btools\b/.test(template),
  };
}
