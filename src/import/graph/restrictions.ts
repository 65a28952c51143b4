import type { Traveller } from "../../route/graph/format.ts";
import type { MapRelation } from "../osm/elements.ts";
import { ACCESS_KEYS } from "./access.ts";
import { IS_VERTEX, type WayStore } from "./way-store.ts";

export interface Restriction {
  only: boolean;
  travellers: Traveller[];
  from: number[];
  viaNode?: number;
  viaWays: number[];
  to: number[];
}

/** A way's OSM node ids, and its nodes' numbers in the store (-1 where the extract lacks one). */
export interface KeptWay {
  ids: number[];
  nodes: number[];
}

/** A forbidden sequence of nodes. */
export interface NodeBan {
  travellers: Traveller[];
  nodes: number[];
}

/** The rules in a relation: one, or two if cars and bicycles are told different things. */
export function restrictionsIn({ tags, members }: MapRelation): Restriction[] {
  if (!tags.type?.startsWith("restriction")) return [];
  const ids = (role: string, type: string) =>
    members.filter((member) => member.role === role && member.type === type).map(({ id }) => id);
  const excepted = (tags.except ?? "").split(/\s*[;,]\s*/);
  const ruleFor = (traveller: Traveller) => {
    const keys = ACCESS_KEYS[traveller];
    if (keys.some((key) => excepted.includes(key))) return undefined;
    const isMeant = tags.type === "restriction" || keys.some((key) => tags.type === `restriction:${key}`);
    const own = keys.map((key) => tags[`restriction:${key}`]).find(Boolean);
    const rule = own ?? (isMeant ? tags.restriction : undefined);
    return rule?.endsWith("_on_red") ? undefined : rule?.split("_")[0];
  };
  return ["no", "only"]
    .map((rule) => ({
      only: rule === "only",
      travellers: (["bike", "car"] as const).filter((traveller) => ruleFor(traveller) === rule),
      from: ids("from", "way"),
      viaNode: ids("via", "node")[0],
      viaWays: ids("via", "way"),
      to: ids("to", "way"),
    }))
    .filter(({ travellers }) => travellers.length > 0);
}

function nodesBeside({ nodes }: KeptWay, node: number): number[] {
  return nodes
    .flatMap((each, i) => (each === node ? [nodes[i - 1] ?? -1, nodes[i + 1] ?? -1] : []))
    .filter((beside) => beside >= 0 && beside !== node);
}

/** The nodes along ways that join end to end, in any order, from a given node. */
function chainFrom(start: number, ways: KeptWay[]): number[] | undefined {
  const chain = [start];
  for (const left = new Set(ways); left.size > 0; ) {
    const end = chain.at(-1);
    const next = [...left].find(({ nodes }) => nodes[0] === end || nodes.at(-1) === end);
    if (!next) return undefined;
    left.delete(next);
    for (const node of next.nodes[0] === end ? next.nodes : next.nodes.toReversed()) {
      if (node !== chain.at(-1)) chain.push(node);
    }
  }
  return chain;
}

/** The nodes between the two ways, first to last; nothing if the relation is broken or cut. */
function viaOf({ viaNode, viaWays }: Restriction, from: KeptWay, to: KeptWay, ways: Map<number, KeptWay>) {
  const middle = viaWays.flatMap((id) => ways.get(id) ?? []);
  if (middle.length < viaWays.length) return undefined;
  const starts =
    viaNode === undefined ? [from.nodes[0], from.nodes.at(-1)] : [from.nodes[from.ids.indexOf(viaNode)]];
  return starts
    .map((start) => chainFrom(start ?? -1, middle))
    .find((chain) => chain && !chain.includes(-1) && to.nodes.includes(chain.at(-1) as number));
}

/** Turns restrictions into bans. An `only_` rule bans every other way out of its last junction. */
export function bansOf(restrictions: Restriction[], ways: Map<number, KeptWay>, store: WayStore): NodeBan[] {
  const kept = (ids: number[]) => ids.flatMap((id) => ways.get(id) ?? []);
  const turns = restrictions.flatMap((rule) =>
    kept(rule.from).flatMap((from) =>
      kept(rule.to).flatMap((to) => {
        const via = viaOf(rule, from, to, ways);
        return via ? [{ rule, from, to, via, last: via.at(-1) as number }] : [];
      }),
    ),
  );
  for (const { via, last } of turns) for (const node of [via[0] as number, last]) store.mark(node, IS_VERTEX);
  const neighbours = store.neighboursOf(turns.map(({ last }) => last));
  return turns.flatMap(({ rule: { only, travellers }, from, to, via, last }) =>
    nodesBeside(from, via[0] as number).flatMap((before) => {
      // From a way to itself means turning back, even where the way also runs on.
      const named = from === to && via.length === 1 && !only ? [before] : nodesBeside(to, last);
      if (named.length === 0) return [];
      const exits = only ? [...(neighbours.get(last) ?? [])].filter((node) => !named.includes(node)) : named;
      return exits.map((after) => ({ travellers, nodes: [before, ...via, after] }));
    }),
  );
}
