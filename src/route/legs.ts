import { sumBy } from "../base/collections.ts";
import { bearing } from "../geo/point.ts";

import type { Costs } from "./costs.ts";
import { ACCESS, TIER, VERTEX, type WayFacts, type WayNames } from "./graph/format.ts";
import type { Graph } from "./graph/graph.ts";
import { FULL_TURN } from "./graph/network.ts";
import { lengthOf, type Piece, pointAlong, pointOnPieces } from "./path.ts";
import { snapsWithin } from "./snap.ts";

/** A stretch of a path that needs one instruction. */
export interface Leg {
  pieces: Piece[];
  kind: "way" | "pushing" | "roundabout" | "steps" | "ferry";
  facts: WayFacts;
  names: WayNames;
  /** Degrees turned on coming into it, positive to the right. */
  turn: number;
  /** It starts by going back the way that the path came. */
  turnsBack: boolean;
  /** At its start, a way that was not taken lies as straight ahead as it does: on its left or right. */
  rival?: "left" | "right";
}

/** Headings are taken over this many metres, which sees past the kinks at a junction. */
const SIGHT = 15;

/** Anything shorter is part of getting through a junction. */
const SHORTEST_LEG = { foot: 15, bike: 20, car: 25 };

/** So are this many metres of crossings and nameless pavement. */
const STREET_CORNER = 60;

/** A pavement takes the name of a street that runs beside it within this many metres. */
const PAVEMENT_REACH = 25;

/** Shorter pieces of pavement round corners, and belong to neither street. */
const SHORTEST_PAVEMENT = 10;

export const STRAIGHT = 25;
export const GENTLE = 50;
export const HAIRPIN = 160;

/** A way straight ahead that is shorter than this does not need its own instruction. */
const BRIEF = { foot: 40, bike: 80, car: 200 };

export function titleOf({ name, ref, trail }: WayNames): string | undefined {
  return name ?? ref ?? trail;
}

/** Mappers spell one street with and without its accents. */
export function isSameTitle(a: Leg, b: Leg): boolean {
  const plain = ({ names }: Leg) =>
    titleOf(names)
      ?.normalize("NFD")
      .replace(/[\u0300-\u036f]|['`’ -]/g, "")
      .toLowerCase();
  return plain(a) === plain(b);
}

export function metersOf({ pieces }: Leg): number {
  return sumBy(pieces, lengthOf);
}

function angleBetween(from: number, to: number): number {
  return ((to - from + 540) % 360) - 180;
}

export function headingInto(graph: Graph, pieces: Piece[]): number {
  return bearing(pointOnPieces(graph, pieces, 0), pointOnPieces(graph, pieces, SIGHT));
}

function headingOutOf(graph: Graph, pieces: Piece[]): number {
  const total = sumBy(pieces, lengthOf);
  return bearing(
    pointOnPieces(graph, pieces, Math.max(0, total - SIGHT)),
    pointOnPieces(graph, pieces, total),
  );
}

function turnBetween(graph: Graph, before: Piece[], after: Piece[]): number {
  return angleBetween(headingOutOf(graph, before.slice(-8)), headingInto(graph, after));
}

function streetBeside(graph: Graph, { arc, start, end }: Piece): WayNames | undefined {
  const headingAt = (on: number, along: number) =>
    bearing(pointAlong(graph, on, Math.max(0, along - 3)), pointAlong(graph, on, along + 3));
  const middle = (start + end) / 2;
  const heading = headingAt(arc, middle);
  const isStreet = (edge: number) =>
    graph.factsOf(edge * 2).structure !== "tunnel" && graph.namesOf(edge * 2).name !== undefined;
  const street = snapsWithin(graph, pointAlong(graph, arc, middle), PAVEMENT_REACH, TIER.minor, isStreet)
    .sort((a, b) => a.gap - b.gap)
    .find(
      ({ edge, along }) =>
        Math.abs(Math.abs(angleBetween(heading, headingAt(edge * 2, along))) - 90) > 90 - STRAIGHT,
    );
  return street && graph.namesOf(street.edge * 2);
}

function kindOf({ graph, profile }: Costs, arc: number): Leg["kind"] {
  const { road, roundabout, bike } = graph.factsOf(arc);
  if (road === "ferry" || road === "steps") return road;
  if (profile.traveller === "bike" && bike[arc & 1] === ACCESS.dismount) return "pushing";
  return roundabout && profile.traveller !== "foot" ? "roundabout" : "way";
}

/** Driveways and the like are not what a traveller means by a turning. */
export function isTurning(costs: Costs, arc: number): boolean {
  const rate = costs.rateOf(arc);
  const { use } = costs.graph.factsOf(arc);
  return rate !== null && !rate.limited && (use === undefined || use === "sidewalk" || use === "alley");
}

/** On which side, if any, there is another way that someone going straight on could take for the route. */
function rivalAt(costs: Costs, arc: number, next: number): Leg["rival"] {
  const { graph } = costs;
  const vertex = graph.head[arc] as number;
  if (!((graph.flags[vertex] as number) & VERTEX.junction)) return undefined;
  const degrees = (onto: number) => (graph.turnBetween(arc, onto) * 360) / FULL_TURN;
  const { road } = graph.factsOf(next);
  const staysOnClass = road === graph.factsOf(arc).road;
  for (const other of graph.arcsFrom(vertex)) {
    if (other === next || other === (arc ^ 1) || !isTurning(costs, other)) continue;
    if (staysOnClass && graph.factsOf(other).road !== road) continue;
    if (Math.abs(degrees(other)) < Math.abs(degrees(next)) + 15)
      return degrees(other) < degrees(next) ? "left" : "right";
  }
  return undefined;
}

/** Cuts a path wherever its name or kind changes, it turns back, or there is a choice to make. */
function cutIntoLegs(costs: Costs, pieces: Piece[]): Leg[] {
  const { graph } = costs;
  const legs: Leg[] = [];
  for (const [index, piece] of pieces.entries()) {
    const facts = graph.factsOf(piece.arc);
    const kind = kindOf(costs, piece.arc);
    // Only a walker follows trail signs.
    const own = {
      ...graph.namesOf(piece.arc),
      ...(costs.profile.traveller !== "foot" && { trail: undefined }),
    };
    const isPavement =
      own.name === undefined && facts.use === "sidewalk" && lengthOf(piece) > SHORTEST_PAVEMENT;
    const names = (isPavement ? streetBeside(graph, piece) : undefined) ?? own;
    const leg = legs.at(-1);
    const before = pieces[index - 1]?.arc ?? -1;
    const rival =
      leg && kind !== "roundabout" && facts.use !== "square" ? rivalAt(costs, before, piece.arc) : undefined;
    const isSame = leg?.kind === kind && (kind === "roundabout" || titleOf(leg.names) === titleOf(names));
    const turnsBack = piece.arc === (before ^ 1);
    if (isSame && !rival && !turnsBack) leg.pieces.push(piece);
    else legs.push({ pieces: [piece], kind, facts, names, turn: 0, turnsBack, rival });
  }
  return legs;
}

/** Whether a traveller who simply carried on from one leg would follow the next. */
function runsOn(leg: Leg, next: Leg, isOnFoot: boolean): boolean {
  if (leg.kind !== next.kind) return false;
  const [title, nextTitle, turn] = [titleOf(leg.names), titleOf(next.names), Math.abs(next.turn)];
  if (next.kind === "steps") return !next.rival;
  if (next.kind === "ferry") return title === nextTitle || nextTitle === undefined;
  if (next.turnsBack || (turn > HAIRPIN && next.rival)) return false;
  const isSameRoad =
    isSameTitle(leg, next) || (leg.names.ref !== undefined && leg.names.ref === next.names.ref);
  if (!next.rival) return isSameRoad || (nextTitle === undefined && turn < GENTLE);
  // Staying on a named street needs no telling unless it turns a corner. On foot, nor does going straight.
  if (isSameRoad && title !== undefined)
    return turn < (isOnFoot ? GENTLE : STRAIGHT) && next.facts.road === leg.facts.road;
  return isOnFoot && nextTitle === undefined && next.facts.use !== undefined && turn < STRAIGHT;
}

/** The legs of a path, merged so that each is worth an instruction. */
export function legsOf(costs: Costs, pieces: Piece[]): Leg[] {
  const { graph, profile } = costs;
  const legs: Leg[] = [];
  /** Scraps are added to the leg before them, but do not count towards the heading that it ends on. */
  let approach: Piece[] = [];
  let scraps: Leg[] = [];
  const all = cutIntoLegs(costs, pieces);
  for (const leg of all) {
    const previous = legs.at(-1);
    const isAtCorner =
      titleOf(leg.names) === undefined && (leg.facts.use === "sidewalk" || leg.facts.use === "crossing");
    const shortest = isAtCorner ? STREET_CORNER : SHORTEST_LEG[profile.traveller];
    const isPlain = leg.kind === "way" || (leg.kind === "pushing" && metersOf(leg) < shortest / 3);
    const isScrap = isPlain && leg !== all.at(-1) && metersOf(leg) + sumBy(scraps, metersOf) < shortest;
    if (isScrap) {
      scraps.push(leg);
      continue;
    }
    const skipped = scraps.flatMap((scrap) => scrap.pieces);
    leg.rival ??= scraps.find(({ rival }) => rival)?.rival;
    leg.turnsBack ||= scraps.some(({ turnsBack }) => turnsBack);
    if (previous) leg.turn = turnBetween(graph, approach, leg.pieces);
    approach = [...leg.pieces];
    scraps = [];
    if (previous && runsOn(previous, leg, profile.traveller === "foot"))
      previous.pieces.push(...skipped, ...leg.pieces);
    else {
      if (previous) previous.pieces.push(...skipped);
      else leg.pieces.unshift(...skipped);
      legs.push(leg);
    }
  }
  return withoutBriefLegs(legs, BRIEF[profile.traveller]);
}

/** A brief leg that leads straight on joins the leg before it, or, if it has no name, takes the next one's. */
function withoutBriefLegs(legs: Leg[], brief: number): Leg[] {
  const isAhead = (leg?: Leg) =>
    leg?.kind === "way" && !leg.rival && !leg.turnsBack && Math.abs(leg.turn) < STRAIGHT;
  const kept: Leg[] = [];
  for (const [index, leg] of legs.entries()) {
    const previous = kept.at(-1);
    if (previous?.kind !== "way" || !isAhead(leg)) {
      kept.push(leg);
      continue;
    }
    const takesName = titleOf(previous.names) === undefined && metersOf(previous) < brief;
    const isPassed = metersOf(leg) < brief && index < legs.length - 1;
    if (takesName) Object.assign(previous, { names: leg.names, facts: leg.facts });
    if (takesName || isPassed || isSameTitle(previous, leg))
      previous.pieces = previous.pieces.concat(leg.pieces);
    else kept.push(leg);
  }
  return kept;
}
