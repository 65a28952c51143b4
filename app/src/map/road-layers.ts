import type { LayerSpecification, LineLayerSpecification } from "maplibre-gl";
import { byKind, byZoom, type Expression, from, has, isKind, not, type Stops } from "./expressions.ts";
import type { Colour, Palette } from "./palette.ts";

type Level = "tunnel" | "ground" | "bridge";
type Paint = LineLayerSpecification["paint"];

const WIDTH_ZOOMS = [6, 10, 13, 15, 19];
/** From the least road to the greatest: its fill, its edge, and its width in pixels at each of `WIDTH_ZOOMS`. */
const ROADS: Record<string, [fill: Colour, edge: Colour, widths: number[]]> = {
  service: ["street", "streetEdge", [0, 0, 0.4, 1.6, 14]],
  pedestrian: ["pedestrian", "streetEdge", [0, 0, 0.8, 3, 22]],
  street: ["street", "streetEdge", [0, 0, 1.1, 4, 30]],
  tertiary: ["street", "streetEdge", [0, 0.9, 2.4, 6, 38]],
  secondary: ["secondary", "secondaryEdge", [0, 1.2, 3, 7, 42]],
  primary: ["primary", "primaryEdge", [0.4, 1.6, 3.5, 8, 46]],
  trunk: ["motorway", "motorwayEdge", [0.6, 1.8, 3.8, 8, 46]],
  motorway: ["motorway", "motorwayEdge", [0.9, 2.2, 4.2, 9, 50]],
};
const EDGE_WIDTHS = [0.3, 0.8, 1.1, 1.6, 2.6];
const MINOR_SHARE = 0.6;
export const ROAD_KINDS = Object.keys(ROADS);
export const PATH_KINDS = ["track", "path", "footway", "cycleway", "steps"];

const isLine: Expression = ["==", ["geometry-type"], "LineString"];
const isAt = (level: Level): Expression => ["==", ["coalesce", ["get", "level"], "ground"], level];

function perRoad<T>(value: (road: (typeof ROADS)[string], rank: number) => T, otherwise: T): Expression {
  return byKind(
    Object.fromEntries(Object.entries(ROADS).map(([kind, road], rank) => [kind, value(road, rank)])),
    otherwise,
  );
}

function roadWidth(edges: number): Expression {
  const stops: Stops = WIDTH_ZOOMS.map((zoom, at) => [
    zoom,
    [
      "+",
      ["*", perRoad(([, , widths]) => widths[at], 0), ["case", has("minor"), MINOR_SHARE, 1]],
      edges * (EDGE_WIDTHS[at] ?? 0),
    ],
  ]);
  return byZoom(stops, 1.5);
}

function line(
  id: string,
  source: ReturnType<typeof from>,
  paint: Paint,
  layout = {},
): LineLayerSpecification {
  return { id, type: "line", ...source, layout: { "line-join": "round", ...layout }, paint };
}

function layersAt(level: Level, palette: Palette): LayerSpecification[] {
  const roads = from("roads", isAt(level), isKind(...ROAD_KINDS));
  const paths = (...tests: Expression[]) => from("roads", isAt(level), isLine, ...tests);
  const rails = (...kinds: string[]) => from("transit", isAt(level), isKind(...kinds));
  const opacity = level === "tunnel" ? 0.45 : 1;
  const order = { "line-sort-key": ["-", perRoad((_, rank) => rank, 0), ["case", has("minor"), 4.5, 0]] };
  const pathWidth = byZoom(
    [
      [12, ["case", has("trail"), 1.1, 0.7]],
      [15, ["case", has("trail"), 1.7, has("minor"), 0.7, 1.1]],
      [19, ["case", has("minor"), 1.4, 2.6]],
    ],
    1.3,
  );
  const edge =
    level === "bridge"
      ? byZoom([
          [13, perRoad(([, colour]) => palette[colour], palette.streetEdge)],
          [15, palette.bridgeEdge],
        ])
      : undefined;
  const footbridges = [
    line("footbridge-edges", paths(isKind(...PATH_KINDS)), {
      "line-color": palette.bridgeEdge,
      "line-width": byZoom(
        [
          [14, 2],
          [19, 12],
        ],
        1.5,
      ),
    }),
    line("footbridges", paths(isKind(...PATH_KINDS)), {
      "line-color": palette.square,
      "line-width": byZoom(
        [
          [14, 1.4],
          [19, 10],
        ],
        1.5,
      ),
    }),
  ];
  return [
    ...(level === "bridge" ? footbridges : []),
    line(`${level}-paths`, paths(isKind(...PATH_KINDS), not(isKind("steps"))), {
      "line-color": ["case", has("trail"), palette.trail, isKind("cycleway"), palette.cycleway, palette.path],
      "line-width": pathWidth,
      "line-dasharray": ["case", isKind("track"), ["literal", [5, 1.5]], ["literal", [2.2, 1.4]]],
      "line-opacity": ["*", opacity, ["case", has("minor"), 0.45, isKind("footway", "cycleway"), 0.7, 1]],
    }),
    line(`${level}-steps`, paths(isKind("steps")), {
      "line-color": palette.path,
      "line-width": byZoom(
        [
          [14, 1.5],
          [19, 8],
        ],
        1.4,
      ),
      "line-dasharray": [0.35, 0.35],
      "line-opacity": 0.7 * opacity,
    }),
    line(
      `${level}-road-edges`,
      roads,
      {
        "line-color": edge ?? perRoad(([, colour]) => palette[colour], palette.streetEdge),
        "line-width": roadWidth(level === "bridge" ? 1.4 : 1),
        "line-opacity": opacity,
        ...(level === "tunnel" && { "line-dasharray": [0.6, 0.4] }),
      },
      { ...order, "line-cap": level === "ground" ? "round" : "butt" },
    ),
    line(
      `${level}-roads`,
      roads,
      {
        "line-color": perRoad(([colour]) => palette[colour], palette.street),
        "line-width": roadWidth(0),
        "line-opacity": level === "tunnel" ? 0.6 : 1,
      },
      { ...order, "line-cap": level === "tunnel" ? "butt" : "round" },
    ),
    line(`${level}-rails`, rails("rail", "tram"), {
      "line-color": palette.rail,
      "line-width": byZoom(
        [
          [8, 0.6],
          [14, ["case", ["any", has("minor"), isKind("tram")], 0.6, 1.4]],
          [19, ["case", ["any", has("minor"), isKind("tram")], 1.5, 4]],
        ],
        1.3,
      ),
      "line-opacity": opacity * opacity ** 0.4,
      ...(level === "tunnel" && { "line-dasharray": [3, 2] }),
    }),
    ...(level === "tunnel"
      ? []
      : [
          {
            ...line(`${level}-sleepers`, from("transit", isAt(level), isKind("rail"), not(has("minor"))), {
              "line-color": palette.land,
              "line-width": byZoom(
                [
                  [14, 0.6],
                  [19, 2.2],
                ],
                1.3,
              ),
              "line-dasharray": [5, 5],
            }),
            minzoom: 14,
          },
        ]),
  ];
}

/** Roads, paths and railways from tunnels up to bridges, with ferries, lifts and borders. */
export function roadLayers(palette: Palette): LayerSpecification[] {
  return [
    line("ferries", from("transit", isKind("ferry")), {
      "line-color": palette.ferry,
      "line-width": byZoom([
        [9, 0.5],
        [16, 1.3],
      ]),
      "line-dasharray": [4, 3],
      "line-opacity": 0.55,
    }),
    line("runways", from("roads", isLine, isKind("runway", "taxiway")), {
      "line-color": palette.runway,
      "line-width": byZoom(
        [
          [10, byKind({ runway: 1.5 }, 0.3)],
          [18, byKind({ runway: 160 }, 50)],
        ],
        1.9,
      ),
    }),
    line("piers", from("roads", isLine, isKind("deck")), {
      "line-color": palette.square,
      "line-width": byZoom(
        [
          [14, 1],
          [19, 14],
        ],
        1.7,
      ),
    }),
    ...layersAt("tunnel", palette),
    ...layersAt("ground", palette),
    ...layersAt("bridge", palette),
    line("lifts", from("transit", isKind("lift")), {
      "line-color": palette.lift,
      "line-width": byZoom([
        [12, 0.6],
        [18, 1.4],
      ]),
    }),
    line(
      "lift-cars",
      from("transit", isKind("lift")),
      {
        "line-color": palette.lift,
        "line-width": byZoom([
          [12, 2.4],
          [18, 5],
        ]),
        "line-dasharray": [0.01, 7],
      },
      { "line-cap": "round" },
    ),
    line("borders", from("borders"), {
      "line-color": palette.border,
      "line-width": byZoom([
        [4, byKind({ country: 0.8 }, 0.4)],
        [14, byKind({ country: 2.2 }, 1.1)],
      ]),
      "line-dasharray": ["case", isKind("country"), ["literal", [1, 0]], ["literal", [3, 2]]],
    }),
  ];
}
