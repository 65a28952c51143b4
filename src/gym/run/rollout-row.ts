import type { Outcome } from "../../agent/episode.ts";
import type { AgentEvent } from "../../agent/events.ts";
import { siteOf } from "../../agent/finch/results.ts";
import { ownRef } from "../../agent/services/refs.ts";
import { unique } from "../../base/collections.ts";
import { distance } from "../../geo/point.ts";
import type { Message, TokenCounts } from "../../model/language/language-model.ts";
import { toOpenAiMessage } from "../../model/language/openai-format.ts";
import type { BankRow } from "../bank.ts";
import { isGold, namesGold } from "../judge.ts";
import { type Rollout, toRollout } from "../rollout.ts";

/** What came of one question, before it meets the row's gold. */
export interface Played
  extends Partial<Pick<Rollout, "answer" | "offered" | "verifier" | "error" | "model_ms">> {
  answerer: NonNullable<Rollout["answerer"]>;
  ending: Outcome["ending"];
  final?: string;
  messages: Message[];
  events?: AgentEvent[];
  calls?: number;
  capped?: boolean;
  usage: TokenCounts;
}

const LONGEST = { final: 4_000, head: 1_200 };

type ToolEvent = Extract<AgentEvent, { type: "result" }>;
type Page = { url: string; title: string; site: string };

/** The pages that the model was shown, by handle. */
function pagesIn(results: ToolEvent[]): [string, Page][] {
  return results.flatMap(({ call, text, handles }) =>
    handles.flatMap((handle): [string, Page][] => {
      const after = (start: string) =>
        text
          .split("\n")
          .find((line) => line.startsWith(start))
          ?.slice(start.length);
      const url = after(`${handle}: `) ?? Object(call.arguments).url;
      const title = after(`[${handle}] `) ?? "";
      return URL.canParse(url) ? [[handle, { url, title, site: siteOf(title, url) }]] : [];
    }),
  );
}

function tracedCall(result: ToolEvent, { gold }: BankRow) {
  const { query, url, lat, lng, refs: drefs } = Object(result.call.arguments);
  const ifText = (value: unknown) => (typeof value === "string" ? value : null);
  const anchor = typeof lat === "number" && typeof lng === "number" ? { lat, lng } : undefined;
  const kilometers = anchor
    ? (gold?.points ?? []).map((point) => Math.round(distance(anchor, point) / 100) / 10)
    : [];
  return {
    tool: result.call.name,
    query: ifText(query),
    url: ifText(url),
    lat: anchor?.lat ?? null,
    lng: anchor?.lng ?? null,
    drefs: Array.isArray(drefs) ? drefs : [],
    anchor_km: kilometers.length > 0 ? Math.min(...kilometers) : null,
    refs: result.refs,
    urls: pagesIn([result]).map(([, page]) => page.url),
    head: result.text.slice(0, LONGEST.head),
    status: result.status,
  };
}

function mechOf(row: BankRow, { answer, offered = [] }: Played, trace: ReturnType<typeof tracedCall>[]) {
  const hasGold = ({ refs }: { refs: string[] }) => refs.some((ref) => row.gold?.refs.includes(ownRef(ref)));
  const anchors = trace.flatMap(({ anchor_km }) => anchor_km ?? []);
  const queries = trace.flatMap(({ tool, query }) => (query ? `${tool} ${query.toLowerCase()}` : []));
  const shown = [...offered, ...(answer?.pins ?? []), ...(answer?.considered ?? [])];
  return {
    anchor_first_km: anchors[0] ?? null,
    anchor_min_km: anchors.length > 0 ? Math.min(...anchors) : null,
    gold_surfaced: trace.some(hasGold) || shown.some((pin) => isGold(pin, row)),
    gold_detailed: trace.some((call) => call.tool === "place_details" && hasGold(call)),
    gold_named: trace.some(({ query }) => namesGold(query ?? "", row)),
    q_repeat: unique(queries).length < queries.length,
    query_at_gold: trace.find(hasGold)?.query ?? null,
  };
}

/** Puts an attempt in Finch's shape, so that its tools read it. */
export function rolloutOf(row: BankRow, played: Played, ms: number, resumed: boolean): Rollout {
  const { ending, final = "", messages, events = [], calls = 0, capped = false, ...own } = played;
  const results = events.filter((event) => event.type === "result");
  const trace = results.map((result) => tracedCall(result, row));
  const sources = played.answerer === "finch" ? [] : (played.answer?.sources ?? []);
  const cited = sources.flatMap(({ handle, url, title }) =>
    url ? [[handle, { url, title, site: siteOf(title, url) }]] : [],
  );
  const computed = sources.flatMap(({ handle }) => (handle.startsWith("c") ? handle : []));
  return toRollout({
    id: row.id,
    category: row.category,
    difficulty: row.difficulty ?? null,
    final: final.slice(0, LONGEST.final),
    messages: messages.map((message) => toOpenAiMessage(message, JSON.stringify)),
    n_tools: calls,
    tools: trace.map(({ tool }) => tool),
    asks: played.answer?.status === "clarify" ? 1 : 0,
    protocol: ending === "backend_error" ? "no_answer" : ending,
    capped,
    map_nudged: events.some(({ type }) => type === "repair"),
    contract: played.answerer === "finch" ? "v2" : null,
    turn2: null,
    resumed,
    infra_errors: ending === "backend_error" ? 1 : 0,
    compute_handles: [
      ...computed,
      ...results.flatMap(({ handles }) => handles.filter((handle) => handle.startsWith("r"))),
    ],
    correct: null,
    judge_reason: null,
    handles: Object.fromEntries([...cited, ...pagesIn(results)]),
    trace,
    mech: mechOf(row, played, trace),
    ms: Math.round(ms * 10) / 10,
    ...own,
  });
}
