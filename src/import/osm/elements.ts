import type { Point } from "../../geo/point.ts";
import type { Tags } from "../../pack/records.ts";

interface Element {
  id: number;
  tags: Tags;
  /** Seconds since 1970, when the file says. */
  timestamp?: number;
}

export interface MapNode extends Element, Point {}

/** A way with its nodes' positions. A node that the extract lacks has `NaN` for both. */
export interface MapWay extends Element {
  nodeIds: number[];
  lats: number[];
  lngs: number[];
}

export interface Member {
  type: "node" | "way" | "relation";
  id: number;
  role: string;
}

export interface MapRelation extends Element {
  members: Member[];
}

/**
 * Hears a map once through, whatever order its files are in: every relation, then every tagged node,
 * then every way. Relations come first so that a visitor knows which ways it must keep.
 */
export interface MapVisitor {
  relation?(relation: MapRelation): void;
  node?(node: MapNode): void;
  way?(way: MapWay): void;
}
