import fc from "fast-check";
import { expect, it } from "vitest";
import { minBy, sumBy } from "../../src/base/collections.ts";
import { distance, type Point } from "../../src/geo/point.ts";
import type { Tags } from "../../src/pack/records.ts";
import { Costs } from "../../src/route/costs.ts";
import { Atlas } from "../../src/route/graph/atlas.ts";
import { Graph } from "../../src/route/graph/graph.ts";
import { Labels } from "../../src/route/labels.ts";
import { MODES } from "../../src/route/route.ts";
import { Router } from "../../src/route/router.ts";
import { Search } from "../../src/route/search.ts";
import { alongArc, type Snap } from "../../src/route/snap.ts";
import { at, hgtBytes, packOf, saved, type ToyMap } from "./toy-map.ts";

const SIDE = 6;
const NEVER = Number.POSITIVE_INFINITY;
const HILLS = saved(
  "N00E000.hgt",
  hgtBytes((east, north) => 200 + 40 * Math.sin(east / 150) * Math.cos(north / 200)),
);

const wayTags = fc.constantFrom<Tags>(
  { highway: "residential" },
  { highway: "residential", oneway: "yes" },
  { highway: "primary", maxspeed: "90" },
  { highway: "tertiary", oneway: "-1", "oneway:bicycle": "no" },
  { highway: "service", access: "private" },
  { highway: "track", surface: "gravel", trailblazed: "yes" },
  { highway: "steps" },
  { route: "ferry", motorcar: "yes", duration: "1" },
  {},
);
const nodeTags = fc.constantFrom<Tags>(
  {},
  {},
  {},
  {},
  {},
  { highway: "traffic_signals" },
  { barrier: "bollard" },
);
const several = <T>(each: fc.Arbitrary<T>, length: number) =>
  fc.array(fc.noBias(each), { minLength: length, maxLength: length });

/** A jittered grid of random ways, each one segment long, with some turns banned. */
const towns = fc
  .tuple(
    several(fc.tuple(fc.nat(60), fc.nat(60), nodeTags), SIDE * SIDE),
    several(wayTags, 2 * SIDE * SIDE),
    several(fc.nat(), 30),
  )
  .map(([nodes, tags, picks]): ToyMap => {
    const map: ToyMap = { nodes: {}, ways: {} };
    for (const [i, [east, north, own]] of nodes.entries()) {
      map.nodes[`n${i}`] = [(i % SIDE) * 100 + east, Math.floor(i / SIDE) * 100 + north, own];
      if (i % SIDE < SIDE - 1) map.ways[`n${i} n${i + 1}`] = tags[i * 2] as Tags;
      if (i + SIDE < nodes.length) map.ways[`n${i} n${i + SIDE}`] = tags[i * 2 + 1] as Tags;
    }
    map.relations = picks.map((pick) => {
      const via = `n${pick % nodes.length}`;
      const arms = Object.keys(map.ways).filter((way) => way.split(" ").includes(via));
      const arm = (shift: number) => arms[(pick >> shift) % arms.length] as string;
      return {
        tags: { type: "restriction", restriction: "no_left_turn" },
        members: [
          ["from", arm(8)],
          ["via", via],
          ["to", arm(16)],
        ],
      };
    });
    return map;
  });

/** Every banned turn in a town, as the positions of its three nodes. Read from the map, not from the pack. */
function bannedTurns({ nodes, relations = [] }: ToyMap): Point[][] {
  return relations.map(({ members }) => {
    const [from, via, to] = members.map(([, name]) => name) as [string, string, string];
    const far = (way: string) => way.split(" ").find((node) => node !== via) as string;
    return [far(from), via, far(to)].map((name) =>
      at(nodes[name]?.[0] as number, nodes[name]?.[1] as number),
    );
  });
}

/** Textbook Dijkstra over (arc, phase), where the phases are private, public, and private again. */
function dijkstra(costs: Costs, bans: Point[][], start: Snap, end: Snap): number {
  const { graph } = costs;
  const headOf = (arc: number) => {
    const vertex = graph.head[arc] as number;
    return {
      lat: (graph.vertices.lats[vertex] as number) / 1e6,
      lng: (graph.vertices.lngs[vertex] as number) / 1e6,
    };
  };
  const isBanned = (arc: number, next: number) =>
    costs.profile.traveller !== "foot" &&
    bans.some((ban) => [arc ^ 1, arc, next].every((each, i) => distance(headOf(each), ban[i] as Point) < 1));
  const waiting = new Set<{ arc: number; phase: number; cost: number }>();
  const done = new Set<string>();
  let best = NEVER;
  const enter = (arc: number, from: number, phase: number, cost: number) => {
    const to = alongArc(graph, end, arc);
    if (arc >> 1 === end.edge && to >= from) best = Math.min(best, cost + costs.ofPart(arc, from, to));
    waiting.add({ arc, phase, cost: cost + costs.ofPart(arc, from, graph.lengthOf(arc)) });
  };
  for (const arc of [start.edge * 2, start.edge * 2 + 1]) {
    if (costs.rateOf(arc)) enter(arc, alongArc(graph, start, arc), costs.rateOf(arc)?.limited ? 0 : 1, 0);
  }
  for (let label = minBy(waiting, ({ cost }) => cost); label; label = minBy(waiting, ({ cost }) => cost)) {
    const { arc, phase, cost } = label;
    waiting.delete(label);
    if (done.has(`${arc} ${phase}`)) continue;
    done.add(`${arc} ${phase}`);
    const vertex = graph.head[arc] as number;
    for (const next of graph.arcsFrom(vertex)) {
      const rate = costs.rateOf(next);
      const isBlocked =
        next === (arc ^ 1) ? !costs.mayTurnBack(arc) : (graph.flags[vertex] as number) & costs.closedFlags;
      if (!rate || isBlocked || isBanned(arc, next) || (phase === 2 && !rate.limited)) continue;
      enter(next, 0, rate.limited ? phase && 2 : 1, cost + costs.ofTurn(arc, next));
    }
  }
  return best;
}

it("finds paths as cheap as plain Dijkstra's, forwards, backwards and to many ends", async () => {
  let connected = 0;
  const places = several(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 9 })), 5);
  const property = fc.asyncProperty(towns, places, async (town, picks) => {
    const graph = new Graph(new Atlas([await packOf(town, [HILLS])]));
    for (const tile of graph.atlas.tiles.keys()) graph.edgesOf(tile);
    const [start, ...ends] = picks.map(([pick, tenths]): Snap => {
      const edge = pick % graph.edgeCount;
      return { edge, along: (graph.lengthOf(edge * 2) * tenths) / 10, gap: 0 };
    }) as [Snap, ...Snap[]];
    const labels = new Labels();
    for (const mode of MODES) {
      const costs = new Costs(graph, { mode });
      const search = (from: Snap, to: Snap[], backward: boolean) => {
        const options = {
          backward,
          pocket: new Set<number>(),
          maxSeconds: NEVER,
          maxLabels: NEVER,
        };
        return new Search(costs, labels, from, to, options).run().map((arrival) => arrival?.cost ?? NEVER);
      };
      const together = search(start, ends, false);
      for (const [i, end] of ends.entries()) {
        if (end.edge === start.edge && end.along === start.along) continue;
        const expected = dijkstra(costs, bannedTurns(town), start, end);
        for (const cost of [together[i], ...search(start, [end], false), ...search(end, [start], true)]) {
          expect(cost, mode).toBeCloseTo(expected, 3);
        }
        if (expected < NEVER) connected++;
      }
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 60, endOnFailure: true });
  expect(connected).toBeGreaterThan(400);
});

it("reports figures that agree with the geometry, the steps and travelTimes", async () => {
  let routes = 0;
  const places = several(fc.tuple(fc.nat(560), fc.nat(560)), 2);
  const property = fc.asyncProperty(towns, places, async (town, picks) => {
    const router = new Router([await packOf(town, [HILLS])]);
    const [from, to] = picks.map((pick) => at(...pick)) as [Point, Point];
    for (const mode of MODES) {
      const route = router.route(from, to, { mode });
      const [travel] = router.travelTimes(from, [to], { mode });
      expect(travel !== undefined).toBe(route.found);
      if (!route.found || !travel) continue;
      routes++;
      const { geometry, steps, climb } = route;
      const drawn = sumBy(geometry.keys(), (i) =>
        distance(geometry[i] as Point, geometry[i + 1] ?? (geometry[i] as Point)),
      );
      expect(route).toMatchObject(travel);
      expect(Math.abs(drawn - route.meters)).toBeLessThan(1);
      expect(Math.abs(distance(to, geometry.at(-1) as Point) - route.endGap)).toBeLessThan(1.2);
      expect([sumBy(steps, ({ meters }) => meters), sumBy(steps, ({ seconds }) => seconds)]).toEqual([
        route.meters,
        route.seconds,
      ]);
      const rise = (geometry.at(-1)?.height as number) - (geometry[0]?.height as number);
      expect(Math.abs((climb?.ascent as number) - (climb?.descent as number) - rise)).toBeLessThanOrEqual(1);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40, endOnFailure: true });
  expect(routes).toBeGreaterThan(80);
});
