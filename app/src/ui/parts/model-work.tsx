// The model's work as it happens. Its own prose is unverified, so none of that is shown.

import { ShieldAlert, ShieldCheck } from "lucide-preact";
import type { AgentEvent } from "../../engine/index.ts";
import type { Turn } from "../state/conversation.ts";
import { Busy, Button, Section } from "./controls.tsx";

type Call = (AgentEvent & { type: "call" })["call"];

const DOING: Record<string, string> = {
  search: "Searching",
  search_places: "Searching the map",
  nearest_places: "Looking around",
  place_details: "Reading about places",
  web_search: "Searching the guides",
  web_fetch: "Reading an article",
  calculate_route: "Finding a route",
};

function callInWords({ name, arguments: given }: Call): string {
  const query = typeof given === "object" && given.query;
  return `${DOING[name] ?? name}${typeof query === "string" ? ` for “${query}”` : ""}`;
}

function outcomeOf(call: Call, events: AgentEvent[]): string {
  const result = events.filter((event) => event.type === "result").find((each) => each.call.id === call.id);
  if (!result) return "…";
  return result.status === "ok" ? `${result.refs.length || result.handles.length} found` : result.status;
}

const callsOf = (turn: Turn) =>
  turn.events.value.flatMap((event) => (event.type === "call" ? [event.call] : []));

function Verdict({ turn }: { turn: Turn }) {
  const { agent, notice } = turn.final.value ?? {};
  const Icon = agent?.verified ? ShieldCheck : ShieldAlert;
  const passed = turn.hasBetter
    ? `${turn.model} has another answer, checked against the sources.`
    : `From ${turn.model}, checked against the sources.`;
  const failed = `${turn.error.value ?? "The model was not asked."} This answer comes straight from the data.`;
  return (
    <>
      <Icon size={18} />
      <p>{agent?.verified ? passed : (notice ?? failed)}</p>
    </>
  );
}

/** The step in hand, then the verifier's verdict, in a box whose height does not change. */
export function ModelStatus({ turn }: { turn: Turn }) {
  const call = callsOf(turn).at(-1);
  const isRefused = !turn.isWorking.value && !turn.final.value?.agent?.verified;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long notice scrolls
    <div class={isRefused ? "model-status warning" : "model-status"} role="status" tabIndex={0}>
      {turn.isWorking.value ? (
        <>
          <Busy>{call ? callInWords(call) : `Asking ${turn.model}`}</Busy>
          <Button look="plain" onClick={() => turn.stop()}>
            Stop
          </Button>
        </>
      ) : (
        <Verdict turn={turn} />
      )}
    </div>
  );
}

export function ModelCalls({ turn }: { turn: Turn }) {
  const calls = callsOf(turn);
  if (calls.length === 0) return null;
  return (
    <Section title="What the model did">
      <ol class="calls">
        {calls.map((call) => (
          <li key={call.id}>
            {callInWords(call)}: {outcomeOf(call, turn.events.value)}
            <code>
              {call.name} {JSON.stringify(call.arguments)}
            </code>
          </li>
        ))}
      </ol>
    </Section>
  );
}
