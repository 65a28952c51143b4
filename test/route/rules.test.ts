import { describe, expect, it } from "vitest";
import type { Tags } from "../../src/pack/records.ts";
import type { Mode, RouteOptions } from "../../src/route/route.ts";
import { type ToyMap, toy } from "./toy-map.ts";

const street = { highway: "residential" };

/** From s to t is 400 m by the way under test, through m, or 1,000 m round by the street. */
function shortcut(tags: Tags, nodeTags?: Tags): ToyMap {
  return {
    nodes: {
      s: [-100, 0],
      a: [0, 0],
      m: [100, 0, nodeTags],
      b: [200, 0],
      t: [300, 0],
      c: [0, 300],
      d: [200, 300],
    },
    ways: { "s a": street, "a m b": tags, "b t": street, "a c d b": street },
  };
}

async function modesThrough(map: ToyMap, from = "s", to = "t"): Promise<string> {
  const { route } = await toy(map);
  return (["walk", "bike", "car"] as Mode[])
    .filter((mode) => route(from, to, { mode }).meters < 500)
    .join(" ");
}

describe("access", () => {
  it.each<[Tags, string]>([
    [street, "walk bike car"],
    [{ highway: "footway" }, "walk"],
    [{ highway: "footway", access: "yes" }, "walk"],
    [{ highway: "footway", bicycle: "yes" }, "walk bike"],
    [{ highway: "steps" }, "walk"],
    [{ highway: "cycleway", foot: "no" }, "bike"],
    [{ highway: "motorway" }, "car"],
    [{ highway: "trunk", motorroad: "yes" }, "car"],
    [{ highway: "construction" }, ""],
    [{ ...street, access: "no" }, ""],
    [{ ...street, access: "no", foot: "yes" }, "walk"],
    [{ ...street, vehicle: "no" }, "walk"],
    [{ ...street, vehicle: "no", bicycle: "yes" }, "walk bike"],
    [{ ...street, motor_vehicle: "no", motorcar: "yes" }, "walk bike car"],
    [{ ...street, motor_vehicle: "agricultural;forestry" }, "walk bike"],
    [{ ...street, access: "private" }, ""],
    [{ ...street, motor_vehicle: "destination" }, "walk bike"],
    [{ ...street, "motor_vehicle:forward": "no" }, "walk bike"],
    [{ ...street, oneway: "reversible" }, "walk"],
  ])("lets the right modes along %j", async (tags, modes) => {
    expect(await modesThrough(shortcut(tags))).toBe(modes);
  });

  it.each<[Tags, string]>([
    [{ oneway: "yes" }, "walk"],
    [{ oneway: "-1" }, "walk bike car"],
    [{ junction: "roundabout" }, "walk"],
    [{ oneway: "yes", "oneway:bicycle": "no" }, "walk bike"],
    [{ oneway: "yes", cycleway: "opposite_lane" }, "walk bike"],
    [{ oneway: "yes", "cycleway:left": "lane", "cycleway:left:oneway": "-1" }, "walk bike"],
    [{ oneway: "yes", "cycleway:right": "lane" }, "walk"],
    [{ "oneway:foot": "yes" }, "bike car"],
  ])("lets the right modes against %j", async (tags, modes) => {
    expect(await modesThrough(shortcut({ ...street, ...tags }), "t", "s")).toBe(modes);
  });

  it.each<[Tags, string]>([
    [{ barrier: "gate" }, "walk bike car"],
    [{ barrier: "bollard" }, "walk bike"],
    [{ barrier: "bollard", motorcar: "yes" }, "walk bike car"],
    [{ barrier: "stile" }, "walk"],
    [{ barrier: "gate", access: "private" }, ""],
    [{ barrier: "gate", locked: "yes" }, ""],
    [{ barrier: "lift_gate", access: "no", foot: "yes" }, "walk"],
    [{ barrier: "wall" }, ""],
    [{ highway: "crossing", bicycle: "no" }, "walk bike car"],
  ])("lets the right modes past a node with %j", async (tags, modes) => {
    expect(await modesThrough(shortcut(street, tags))).toBe(modes);
  });

  it("uses a private way to start or finish, and says so", async () => {
    const { route } = await toy(shortcut({ ...street, access: "private" }));
    expect(route("s", "m", { mode: "car" })).toMatchObject({ meters: 200, usesPrivate: true });
    expect(route("m", "t", { mode: "car" })).toMatchObject({ meters: 200, usesPrivate: true });
    expect(route("s", "t", { mode: "car" })).toMatchObject({ meters: 1000, usesPrivate: false });
  });

  it.each([
    ["private", 100],
    ["destination", 0],
    ["customers", 0],
  ])("counts a way with access=%s as %i private metres", async (access, privateMeters) => {
    const { route } = await toy(shortcut({ ...street, access }));
    expect(route("s", "m", { mode: "car" })).toMatchObject({ meters: 200, privateMeters });
  });

  it("reaches untagged streets behind a private gate", async () => {
    const map = shortcut(street);
    Object.assign(map.nodes, { gate: [350, 0, { barrier: "gate", access: "private" }], house: [700, 0] });
    map.ways["t gate house"] = street;
    const { route } = await toy(map);
    expect(route("s", "house", { mode: "car" })).toMatchObject({ meters: 800, endGap: 0, usesPrivate: true });
    expect(route("house", "s", { mode: "car" })).toMatchObject({
      meters: 800,
      startGap: 0,
      privateMeters: 350,
    });
  });
});

describe("step-free walking", () => {
  it.each<[Tags, Tags | undefined]>([
    [{ highway: "steps" }, undefined],
    [{ highway: "footway", wheelchair: "no" }, undefined],
    [{ highway: "footway" }, { barrier: "kissing_gate" }],
    [{ highway: "footway" }, { barrier: "kerb", kerb: "raised" }],
  ])("goes round %j %j", async (tags, nodeTags) => {
    const { route } = await toy(shortcut(tags, nodeTags));
    expect(route("s", "t", { mode: "walk" })).toMatchObject({
      meters: 400,
      usesSteps: tags.highway === "steps",
    });
    expect(route("s", "t", { mode: "walk", stepFree: true })).toMatchObject({
      meters: 1000,
      usesSteps: false,
    });
  });

  it("has no route where steps are the only way", async () => {
    const map = shortcut({ highway: "steps" });
    delete map.ways["a c d b"];
    const { attempt } = await toy(map);
    expect(attempt("s", "t", { mode: "walk", stepFree: true })).toEqual({
      found: false,
      reason: "not-connected",
      message: "No step-free walking route on the map joins the start to the destination.",
    });
  });
});

describe("hiking", () => {
  it("keeps within a grade and states the hardest", async () => {
    const { route } = await toy(shortcut({ highway: "path", sac_scale: "alpine_hiking" }));
    const hike = (options: Partial<RouteOptions>) => route("s", "t", { mode: "hike", ...options });
    expect(hike({}).meters).toBe(1000);
    expect(hike({}).hardestGrade).toBeUndefined();
    expect(hike({ maxGrade: 4 })).toMatchObject({ meters: 400, hardestGrade: 4 });
  });

  it("prefers a marked trail that is a little longer", async () => {
    const path = { highway: "path" };
    const { route } = await toy({
      nodes: { a: [0, 0], b: [1000, 0], c: [500, 300] },
      ways: { "a b": path, "a c b": path },
      relations: [
        { tags: { type: "route", route: "hiking", name: "Heron Trail" }, members: [["", "a c b"]] },
      ],
    });
    expect(route("a", "b", { mode: "walk" })).toMatchObject({ meters: 1000, trailShare: 0 });
    expect(route("a", "b", { mode: "hike" })).toMatchObject({ meters: 1166, trailShare: 1 });
    expect(route("a", "b", { mode: "hike" }).steps[0]?.text).toBe(
      "Head north-east on the path (Heron Trail).",
    );
  });
});

describe("turn restrictions", () => {
  /** From s, left at x to w is 200 m; round the block by n and nw it is 400 m. */
  const crossroads = (tags: Tags, to: string): ToyMap => ({
    nodes: { s: [0, -100], x: [0, 0], w: [-100, 0], e: [100, 0], n: [0, 100], nw: [-100, 100] },
    ways: {
      "s x": street,
      "x w": street,
      "x e": { ...street, oneway: "yes" },
      "x n": street,
      "n nw w": street,
    },
    relations: [
      {
        tags: { type: "restriction", ...tags },
        members: [
          ["from", "s x"],
          ["via", "x"],
          ["to", to],
        ],
      },
    ],
  });

  it.each<[Tags, string, number, number]>([
    [{ restriction: "no_left_turn" }, "x w", 400, 400],
    [{ restriction: "only_straight_on" }, "x n", 400, 400],
    [{ restriction: "no_left_turn", except: "psv;bicycle" }, "x w", 400, 200],
    [{ restriction: "no_left_turn", except: "motorcar" }, "x w", 200, 400],
    [{ "restriction:bicycle": "no_left_turn" }, "x w", 200, 400],
    [{ "restriction:hgv": "no_left_turn" }, "x w", 200, 200],
    [{ restriction: "only_straight_on" }, "a way that the extract lacks", 200, 200],
  ])("obeys %j onto %s", async (tags, to, car, bike) => {
    const { route, router, node } = await toy(crossroads(tags, to));
    const meters = (mode: Mode) => route("s", "w", { mode }).meters;
    expect([meters("car"), meters("bike"), meters("walk")]).toEqual([car, bike, 200]);
    expect(route("w", "s", { mode: "car" }).meters).toBe(200);
    expect(router.travelTimes(node("w"), [node("s")], { mode: "car", reverse: true })[0]?.meters).toBe(car);
  });

  it("bans a sequence of ways only to those who follow all of it", async () => {
    const oneWay = { ...street, oneway: "yes" };
    const { route, router, node } = await toy({
      nodes: {
        s: [0, -100],
        a: [0, 0],
        m: [-25, 0],
        k: [-40, 0],
        b: [-50, 0],
        t: [-50, -100],
        n: [0, 200],
        o: [-50, 200],
        e: [100, 0],
      },
      ways: {
        "s a": oneWay,
        "e a": oneWay,
        "a m": oneWay,
        "b k m": { ...street, oneway: "-1" },
        "b t": oneWay,
        "a n o b": oneWay,
      },
      relations: [
        {
          tags: { type: "restriction", restriction: "no_u_turn" },
          members: [
            ["from", "s a"],
            ["via", "b k m"],
            ["via", "a m"],
            ["to", "b t"],
          ],
        },
      ],
    });
    expect(route("s", "t", { mode: "car" }).meters).toBe(650);
    expect(route("e", "t", { mode: "car" }).meters).toBe(250);
    expect(route("s", "k", { mode: "car" }).meters).toBe(140);
    const back = router.travelTimes(node("t"), [node("s"), node("e")], { mode: "car", reverse: true });
    expect(back.map((travel) => travel?.meters)).toEqual([650, 250]);
  });
});

describe("ferries and squares", () => {
  const strait = (tags: Tags): ToyMap => ({
    nodes: { s: [-500, 0], a: [0, 0], b: [6000, 0], t: [6500, 0] },
    ways: {
      "s a": street,
      "a b": { route: "ferry", name: "Alder – Birch", duration: "00:30", ...tags },
      "b t": street,
    },
  });

  it("takes a ferry at its own speed, with a car only if it carries cars", async () => {
    const { route, attempt } = await toy(strait({}));
    const walk = route("s", "t", { mode: "walk" });
    expect(walk).toMatchObject({ meters: 7000, usesFerry: true, seconds: 720 + 300 + 1800 });
    expect(walk.steps.map(({ text }) => text)).toContain("Take the ferry (Alder – Birch).");
    expect(attempt("s", "t", { mode: "car" })).toMatchObject({ reason: "not-connected" });
    expect((await toy(strait({ motorcar: "yes" }))).route("s", "t", { mode: "car" }).usesFerry).toBe(true);
  });

  const corners: ToyMap["nodes"] = {
    s: [-50, 0],
    a: [0, 0],
    b: [100, 0],
    c: [100, 100],
    d: [0, 100],
    t: [150, 100],
  };

  it("crosses a square", async () => {
    const ways = { "s a": street, "c t": street, "a b c d a": { highway: "pedestrian", area: "yes" } };
    expect((await toy({ nodes: corners, ways })).route("s", "t", { mode: "walk" }).meters).toBe(241);
  });

  it("crosses a multipolygon, but not through its hole", async () => {
    const square = (hole: [string, string][]) =>
      toy({
        nodes: { ...corners, p: [40, 45], q: [60, 45], r: [50, 65] },
        ways: { "s a": street, "c t": street, "a b c": {}, "c d a": {}, "p q r p": { building: "yes" } },
        relations: [
          {
            tags: { type: "multipolygon", highway: "pedestrian" },
            members: [["outer", "a b c"], ["outer", "c d a"], ...hole],
          },
        ],
      });
    expect((await square([])).route("s", "t", { mode: "walk" }).meters).toBe(241);
    expect((await square([["inner", "p q r p"]])).route("s", "t", { mode: "walk" }).meters).toBe(300);
  });
});
