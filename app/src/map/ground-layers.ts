import type { LayerSpecification } from "maplibre-gl";
import { byKind, byZoom, type Expression, from, isKind, WORLD } from "./expressions.ts";
import type { Colour, Palette } from "./palette.ts";

/** These are washed over the ground, because a port's or a town's outline often takes in water. */
const BUILT_UP: Colour[] = ["town", "shops", "works", "campus", "hospital"];
const COVERS: Colour[] = [
  "wood",
  "scrub",
  "grass",
  "park",
  "pitch",
  "cemetery",
  "farm",
  "wetland",
  "sand",
  "rock",
  "ice",
  "parking",
];
/** The world's outline is wrong by kilometres, so closer than this it gives way to a blank. */
const OUTLINE_FADES = 11;
export const OUTLINE_GONE = 12.5;

/** Everything under the roads: the world, the sea, land and what covers it, and buildings. */
export function groundLayers(palette: Palette): LayerSpecification[] {
  const fill = (id: string, source: ReturnType<typeof from>, colour: string | Expression, opacity = 1) =>
    ({ id, type: "fill", ...source, paint: { "fill-color": colour, "fill-opacity": opacity } }) as const;
  const colours = (kinds: Colour[]) =>
    byKind(Object.fromEntries(kinds.map((kind) => [kind, palette[kind]])), palette.land);
  return [
    {
      id: "world-sea",
      type: "background",
      paint: {
        "background-color": byZoom([
          [OUTLINE_FADES, palette.water],
          [OUTLINE_GONE, palette.unmapped],
        ]),
      },
    },
    {
      id: "world-land",
      type: "fill",
      source: WORLD,
      maxzoom: OUTLINE_GONE,
      filter: isKind("land"),
      paint: {
        "fill-color": byZoom([
          [4, palette.land],
          [7, palette.unmapped],
        ]),
      },
    },
    {
      id: "world-borders",
      type: "line",
      source: WORLD,
      maxzoom: 9,
      filter: isKind("border"),
      paint: {
        "line-color": palette.border,
        "line-width": 0.8,
        "line-opacity": byZoom([
          [7, 0.7],
          [9, 0],
        ]),
      },
    },
    // Land lies over the sea, so that one pack's open water never hides another's island.
    fill("sea", from("ground", isKind("sea")), palette.water),
    fill("reef", from("cover", isKind("reef")), palette.reef),
    fill("land", from("ground", isKind("land")), palette.land),
    fill("built-up", from("cover", isKind(...BUILT_UP)), colours(BUILT_UP), 0.4),
    fill("cover", from("cover", isKind(...COVERS)), colours(COVERS)),
    {
      id: "reserves",
      type: "line",
      ...from("cover", isKind("reserve")),
      paint: {
        "line-color": palette.reserve,
        "line-opacity": 0.3,
        "line-width": byZoom([
          [8, 0.8],
          [16, 3],
        ]),
      },
    },
    {
      id: "waterways",
      type: "line",
      ...from("waterways"),
      layout: { "line-cap": "round", "line-join": "round" },
      paint: {
        "line-color": byZoom([
          [13, palette.stream],
          [16, palette.water],
        ]),
        "line-width": byZoom(
          [
            [8, 0.6],
            [13, byKind({ river: 2 }, 0.6)],
            [18, byKind({ river: 12 }, 4)],
          ],
          1.4,
        ),
      },
    },
    fill("water", from("water"), palette.water),
    {
      id: "cliffs",
      type: "line",
      ...from("cover", isKind("cliff")),
      paint: {
        "line-color": palette.cliff,
        "line-width": byZoom([
          [14, 0.6],
          [18, 2],
        ]),
      },
    },
    fill(
      "aprons",
      from("roads", isKind("runway"), ["==", ["geometry-type"], "Polygon"]),
      palette.runway,
      0.6,
    ),
    fill(
      "squares",
      from("roads", isKind("square", "deck"), ["==", ["geometry-type"], "Polygon"]),
      palette.square,
    ),
    {
      id: "buildings",
      type: "fill",
      ...from("buildings"),
      paint: {
        "fill-color": palette.building,
        "fill-outline-color": byZoom([
          [14.5, palette.building],
          [16.5, palette.buildingEdge],
        ]),
      },
    },
  ];
}
