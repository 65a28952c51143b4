import { withRoom } from "./graph/arrays.ts";
import { ACCESS, VERTEX, type WayFacts } from "./graph/format.ts";
import { type Graph, HAS_BAN } from "./graph/graph.ts";
import { FULL_TURN } from "./graph/network.ts";
import { hasSteps, type Pace, PROFILES, type Profile, speedOnSlope } from "./profiles.ts";
import type { RouteOptions } from "./route.ts";

const FERRY_KMH = 18;

/** Timetables are not in the data, so this only allows for getting on and off. */
const BOARDING_SECONDS = 300;

/** A boat may not be running and is seldom free, so it must save this much more to be chosen. */
const FERRY_PENALTY = 900;

/** Makes turning round in the road a last resort, so that it is no way around a banned turn. */
const U_TURN_PENALTY = 600;

/** Even at an end, a public way is better than a private one. */
const LIMITED_DISLIKE = 1.5;

interface Rate extends Pace {
  /** Private, or closed to through traffic. */
  limited: boolean;
  /** Getting onto it has a cost of its own, so a path on it cannot be compared with one beside it. */
  boarded: boolean;
}

/** What arcs and turns cost one kind of traveller. A cost is seconds, weighted by dislike. */
export class Costs {
  readonly graph: Graph;
  readonly profile: Profile;
  readonly options: RouteOptions;
  /** No metre costs less. */
  readonly leastPerMeter: number;
  /** The most that the direction of arrival can save at a vertex. A car may need a long loop to turn round. */
  readonly mostSavedByTurning: number;
  /** Vertices with any of these flags cannot be passed, or can be only near an end. */
  readonly closedFlags: number;
  readonly limitedFlags: number;
  /** Marks the vertices where a turn may be banned. None is, on foot. */
  readonly banFlag: number;
  /** The time that goes with the cost last returned by `ofArc`, `ofPart` or `ofTurn`. */
  seconds = 0;
  readonly #junctionFlag: number;
  readonly #rates: (Rate | null | undefined)[] = [];
  #arcSeconds = new Float64Array(0);

  constructor(graph: Graph, options: RouteOptions) {
    this.graph = graph;
    this.options = options;
    this.profile = PROFILES[options.mode];
    const { traveller, topKmh, delays, penalties } = this.profile;
    this.mostSavedByTurning =
      traveller === "car" ? Number.POSITIVE_INFINITY : 4 * (delays.turn + penalties.turn) + delays.uTurn;
    this.leastPerMeter = 3.6 / topKmh;
    this.closedFlags = VERTEX.closed[traveller] | (options.stepFree && traveller !== "car" ? VERTEX.step : 0);
    this.limitedFlags = VERTEX.private[traveller];
    this.banFlag = traveller === "foot" ? 0 : HAS_BAN;
    this.#junctionFlag = traveller === "car" ? VERTEX.roadJunction : VERTEX.junction;
  }

  /** Null for an arc that may not be taken. */
  rateOf(arc: number): Rate | null {
    const index = (this.graph.way[arc >> 1] as number) * 2 + (arc & 1);
    const known = this.#rates[index];
    if (known !== undefined) return known;
    while (this.#rates.length <= index) this.#rates.push(undefined);
    this.#rates[index] = this.#rate(this.graph.factsOf(arc), arc & 1);
    return this.#rates[index];
  }

  ofArc(arc: number, rate: Rate): number {
    const meters = this.graph.lengthOf(arc);
    if (!rate.slope) this.seconds = (meters * 3.6) / rate.kmh;
    else {
      if (arc >= this.#arcSeconds.length)
        this.#arcSeconds = withRoom(this.#arcSeconds, this.graph.head.length);
      this.#arcSeconds[arc] ||= this.#time(arc, rate, 0, meters);
      this.seconds = this.#arcSeconds[arc] as number;
    }
    return Math.max(this.seconds * rate.dislike, meters * this.leastPerMeter);
  }

  /** Between two distances along an arc. Going nowhere is free, even on a closed arc. */
  ofPart(arc: number, start: number, end: number): number {
    const rate = this.rateOf(arc);
    this.seconds = rate ? this.#time(arc, rate, start, end) : 0;
    if (!rate) return start === end ? 0 : Number.POSITIVE_INFINITY;
    return Math.max(this.seconds * rate.dislike, (end - start) * this.leastPerMeter);
  }

  /** Turning back gains nothing but a way round a banned turn, so it is allowed only there and at a road's end. */
  mayTurnBack(arc: number): boolean {
    const { flags, head } = this.graph;
    const { traveller } = this.profile;
    if (traveller === "foot") return false;
    const isDeadEnd = traveller === "car" && !((flags[head[arc] as number] as number) & VERTEX.throughRoad);
    return isDeadEnd || ((flags[head[arc ^ 1] as number] as number) & HAS_BAN) !== 0;
  }

  /** Of passing from one arc to the next. */
  ofTurn(arc: number, next: number): number {
    const { graph } = this;
    const { delays, penalties, traveller } = this.profile;
    const flags = graph.flags[graph.head[arc] as number] as number;
    let seconds = flags & VERTEX.gate ? delays.gate : 0;
    let penalty = 0;
    if (flags & VERTEX.signals) seconds += delays.signals;
    if (next === (arc ^ 1)) {
      seconds += delays.uTurn;
      if (traveller === "car" && flags & VERTEX.throughRoad) penalty += U_TURN_PENALTY;
    } else if (flags & this.#junctionFlag) {
      const rightAngles = Math.abs(graph.turnBetween(arc, next)) / (FULL_TURN / 4);
      seconds += delays.junction + delays.turn * rightAngles * rightAngles;
      penalty += penalties.turn * rightAngles * rightAngles;
    }
    if (graph.way[arc >> 1] !== graph.way[next >> 1]) {
      const { road } = graph.factsOf(next);
      if (road === "ferry" && graph.factsOf(arc).road !== road) {
        seconds += BOARDING_SECONDS;
        penalty += FERRY_PENALTY;
      }
      if (road === "steps" && graph.factsOf(arc).road !== road) penalty += penalties.steps;
    }
    this.seconds = seconds;
    return seconds + penalty;
  }

  #rate(way: WayFacts, direction: number): Rate | null {
    const { profile } = this;
    const { stepFree, maxGrade = profile.maxGrade } = this.options;
    const access = way[profile.traveller][direction] ?? ACCESS.closed;
    if (access === ACCESS.closed) return null;
    if (profile.traveller !== "car" && ((way.grade ?? 0) > maxGrade || (stepFree && hasSteps(way))))
      return null;
    const pace =
      way.road === "ferry" ? { kmh: way.speed ?? FERRY_KMH, dislike: 1.2 } : profile.pace(way, access);
    if (!pace) return null;
    const limited = access === ACCESS.private || access === ACCESS.destination;
    return {
      kmh: pace.kmh,
      dislike: pace.dislike * (limited ? LIMITED_DISLIKE : 1),
      slope: pace.slope,
      boarded: way.road === "ferry" || way.road === "steps",
      limited,
    };
  }

  #time(arc: number, { kmh, slope }: Rate, start: number, end: number): number {
    if (!slope) return ((end - start) * 3.6) / kmh;
    const { graph } = this;
    let levelMeters = 0;
    for (let i = 0, along = 0; along < end && i < graph.segmentsOf(arc); i++) {
      const from = graph.pointOf(arc, i);
      const to = graph.pointOf(arc, i + 1);
      const span = graph.spans[Math.max(from, to)] as number;
      const meters = Math.min(end, along + span) - Math.max(start, along);
      const rise = (graph.heights[to] as number) - (graph.heights[from] as number);
      // An unknown height counts as level.
      if (meters > 0) levelMeters += rise ? meters / speedOnSlope(slope, rise / span) : meters;
      along += span;
    }
    return (levelMeters * 3.6) / kmh;
  }
}
