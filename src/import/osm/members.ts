import { Column } from "../scratch/column.ts";
import { IdMap } from "../scratch/id-map.ts";
import { LineLog } from "../scratch/logs.ts";
import { Numbering } from "../scratch/numbering.ts";
import { Scratch } from "../scratch/scratch.ts";
import type { MapRelation, MapWay, Member } from "./elements.ts";
import { type Line, linesOf } from "./rings.ts";

const LETTERS = "NWR";
const typeNumber = (type: Member["type"]) => (type === "node" ? 0 : type === "way" ? 1 : 2);

export function refOf({ type, id }: Pick<Member, "type" | "id">): string {
  return `${LETTERS[typeNumber(type)]}${id}`;
}

/** A ref as one number, which typed arrays can hold. */
export function keyOfMember({ type, id }: Pick<Member, "type" | "id">): number {
  return 4 * id + typeNumber(type);
}

export function keyOfRef(ref: string): number {
  return 4 * Number(ref.slice(1)) + LETTERS.indexOf(ref[0] as string);
}

export function refOfKey(key: number): string {
  const id = Math.floor(key / 4);
  return `${LETTERS[key - 4 * id]}${id}`;
}

export function wayIdsIn(members: Member[]): number[] {
  const ids: number[] = [];
  for (const { type, id } of members) if (type === "way") ids.push(id);
  return ids;
}

const UNHEARD = -1;

/** Keeps the geometry of just those ways that a relation of interest refers to. */
export class MemberWays {
  readonly #entries = new IdMap();
  readonly #lines: LineLog;
  readonly #isWhole = new Column();
  readonly #scaleNumbers = new Column();
  readonly #scales = new Numbering();

  constructor(scratch = new Scratch(Number.POSITIVE_INFINITY)) {
    this.#lines = new LineLog(scratch);
  }

  want({ members }: MapRelation): void {
    for (const { type, id } of members) if (type === "way") this.#entries.set(id, UNHEARD);
  }

  offer(way: MapWay): void {
    if (this.#entries.get(way.id) === undefined) return;
    const lines = linesOf(way);
    this.#entries.set(way.id, this.#lines.add(lines));
    this.#isWhole.push(Number(lines[0]?.length === way.nodeIds.length * 2));
    this.#scaleNumbers.push(this.#scales.add(way.tags.sac_scale ?? ""));
  }

  /** An extract whose relations seem to lack nothing may have had their absent members struck out. */
  lacksNone(): boolean {
    return this.#entries.values().every((entry) => entry !== UNHEARD && this.#isWhole.at(entry) === 1);
  }

  sacScaleOf(id: number): string | undefined {
    const entry = this.#entries.get(id) ?? UNHEARD;
    return entry === UNHEARD ? undefined : this.#scales.at(this.#scaleNumbers.at(entry));
  }

  /** The lines of these ways, each way once, and whether none is missing or cut. */
  linesOf(ids: number[]): { lines: Line[]; whole: boolean } {
    const lines: Line[] = [];
    let whole = true;
    for (const id of new Set(ids)) {
      const entry = this.#entries.get(id) ?? UNHEARD;
      whole &&= entry !== UNHEARD && this.#isWhole.at(entry) === 1;
      if (entry !== UNHEARD) for (const line of this.#lines.at(entry)) lines.push(line);
    }
    return { lines, whole };
  }
}
