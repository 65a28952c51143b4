import type { MapRelation, MapWay, Member } from "./elements.ts";
import { type Line, linesOf } from "./rings.ts";

export interface MemberWay {
  lines: Line[];
  whole: boolean;
  sacScale?: string;
}

export function refOf({ type, id }: Pick<Member, "type" | "id">): string {
  return `${type === "node" ? "N" : type === "way" ? "W" : "R"}${id}`;
}

/** Keeps the geometry of just those ways that a relation of interest refers to. */
export class MemberWays {
  readonly #ways = new Map<number, MemberWay | undefined>();

  want({ members }: MapRelation): void {
    for (const { type, id } of members) if (type === "way") this.#ways.set(id, undefined);
  }

  offer(way: MapWay): void {
    if (!this.#ways.has(way.id)) return;
    // Copies have none of the spare room that growing left in the arrays.
    const lines = linesOf(way).map((line) => line.slice());
    const whole = lines[0]?.length === way.nodeIds.length * 2;
    this.#ways.set(way.id, { lines, whole, sacScale: way.tags.sac_scale });
  }

  clear(): void {
    this.#ways.clear();
  }

  /** An extract whose relations seem to lack nothing may have had their absent members struck out. */
  lacksNone(): boolean {
    return [...this.#ways.values()].every((way) => way?.whole);
  }

  /** Undefined for a way that the extract lacks. */
  get(id: number): MemberWay | undefined {
    return this.#ways.get(id);
  }

  /** The lines of these members, each way once, and whether none is missing or cut. */
  linesOf(members: Member[]): { lines: Line[]; whole: boolean } {
    const ids = new Set(members.filter(({ type }) => type === "way").map(({ id }) => id));
    const ways = Array.from(ids, (id) => this.get(id));
    return { lines: ways.flatMap((way) => way?.lines ?? []), whole: ways.every((way) => way?.whole) };
  }
}
