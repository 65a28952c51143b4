import type { LayerSpecification, SymbolLayerSpecification } from "maplibre-gl";
import { byKind, byZoom, type Expression, from, has, isKind, not, WORLD } from "./expressions.ts";
import type { Palette } from "./palette.ts";
import { PATH_KINDS, ROAD_KINDS } from "./road-layers.ts";
import { COLOUR_OF_KIND, imagePrefix } from "./symbols.ts";

type Layout = SymbolLayerSpecification["layout"];

/** Add routes before this layer, so that they lie over the roads and under the labels. */
export const FIRST_LABEL_LAYER = "labels";

/**
 * The style names no glyph files, so MapLibre draws text with the device's own fonts, which cover every script.
 * It reads the weight and slant from the first name, which no font has.
 */
const font = (look: string) => [`Map ${look}`, "system-ui", "Roboto", "Noto Sans"];

const name: Expression = ["get", "name"];
const latin: Expression = ["get", "latin"];
const lineBelow = (key: string, text: Expression): Expression => [
  "case",
  has(key),
  ["concat", "\n", text],
  "",
];
/** A traveller needs both the name on the sign and one that they can read. */
const bothNames: Expression = [
  "format",
  ["coalesce", name, ""],
  {},
  ["concat", lineBelow("latin", latin), lineBelow("height", ["concat", ["get", "height"], " m"])],
  { "font-scale": 0.88 },
];
const namesInLine: Expression = [
  "step",
  ["zoom"],
  name,
  17,
  ["case", has("latin"), ["concat", name, "  ", latin], name],
];
/** What shows from further out, and then what is better known, wins where labels collide. */
const priority: Expression = ["-", ["get", "minzoom"], ["coalesce", ["get", "fame"], 0]];

/** Labels and symbols. Where they collide, those of a later layer win. */
export function labelLayers(palette: Palette, dark: boolean): LayerSpecification[] {
  const image = (kind: string | Expression): Expression => ["concat", imagePrefix(dark), kind];
  const label = (
    id: string,
    source: { source: string },
    colour: string | Expression,
    layout: Layout,
    minzoom = 0,
  ): SymbolLayerSpecification => ({
    id,
    type: "symbol",
    ...source,
    minzoom,
    layout: { "text-font": font("Regular"), "text-field": bothNames, "text-max-width": 8, ...layout },
    paint: { "text-color": colour, "text-halo-color": palette.halo, "text-halo-width": 1.3 },
  });
  const along: Layout = {
    "symbol-placement": "line",
    "text-field": namesInLine,
    "symbol-spacing": 240,
    "text-max-angle": 38,
  };
  const names = (id: string, kinds: string[], colour: string, layout: Layout) =>
    label(id, from("names", isKind(...kinds)), colour, {
      "symbol-sort-key": priority,
      "text-padding": 8,
      ...layout,
    });
  const kindColours = Object.entries(COLOUR_OF_KIND).map(([kind, colour]) => [kind, palette[colour]]);
  const places = (id: string, test: Expression) =>
    label(id, from("places", test), byKind(Object.fromEntries(kindColours), palette.services), {
      "icon-image": image(["get", "kind"]),
      "icon-padding": byZoom([
        [14, 10],
        [17, 5],
        [18, 1],
      ]),
      "symbol-sort-key": priority,
      "text-font": font("Medium"),
      "text-size": 11.5,
      "text-anchor": "top",
      "text-offset": [0, 0.95],
      "text-line-height": 1.1,
      "text-padding": byZoom([
        [14, 10],
        [18, 3],
      ]),
    });
  const isLandmark: Expression = ["<=", ["get", "minzoom"], 15];
  const countries = {
    source: WORLD,
    filter: ["all", isKind("country"), ["<=", ["get", "minzoom"], ["zoom"]]],
  };
  return [
    {
      id: FIRST_LABEL_LAYER,
      type: "symbol",
      ...from("roads", has("oneway"), isKind(...ROAD_KINDS), not(isKind("service")), [
        "!=",
        ["get", "level"],
        "tunnel",
      ]),
      minzoom: 16,
      layout: { "symbol-placement": "line", "symbol-spacing": 160, "icon-image": image("arrow") },
      paint: { "icon-opacity": 0.55 },
    },
    label("house-numbers", from("numbers"), palette.softText, { "text-size": 10 }),
    label(
      "path-names",
      from("roads", has("name"), isKind(...PATH_KINDS), ["any", has("trail"), [">=", ["zoom"], 16]]),
      palette.heights,
      { ...along, "text-size": 10.5 },
      14,
    ),
    label("line-names", from("transit", has("name")), palette.softText, { ...along, "text-size": 10.5 }, 14),
    label(
      "river-names",
      from("waterways", has("name"), ["any", isKind("river"), [">=", ["zoom"], 14]]),
      palette.waterText,
      {
        ...along,
        "text-font": font("Italic"),
        "text-size": byKind({ river: 13 }, 11),
        "text-letter-spacing": 0.08,
      },
      11,
    ),
    places("lesser-places", not(isLandmark)),
    names("square-names", ["square", "hamlet"], palette.softText, { "text-size": 11 }),
    label(
      "street-names",
      from(
        "roads",
        has("name"),
        isKind(...ROAD_KINDS),
        ["<=", ["get", "minzoom"], ["step", ["zoom"], 10, 14, 12, 15, 13, 16, 16]],
        ["!=", ["get", "level"], "tunnel"],
      ),
      palette.roadText,
      {
        ...along,
        "symbol-sort-key": priority,
        "text-size": byZoom([
          [13, 10],
          [16, 11.5],
          [19, 15],
        ]),
      },
      13,
    ),
    {
      ...label(
        "road-numbers",
        from("roads", has("ref"), ["<=", ["get", "minzoom"], ["-", ["zoom"], 3]]),
        palette.roadText,
        {
          "symbol-placement": "line",
          "symbol-spacing": 500,
          "text-field": ["get", "ref"],
          "text-font": font("Medium"),
          "text-size": 9.5,
          "text-padding": 30,
          "text-rotation-alignment": "viewport",
          "icon-rotation-alignment": "viewport",
          "icon-image": image("shield"),
          "icon-text-fit": "both",
          "icon-text-fit-padding": [2, 4, 2, 4],
        },
      ),
      maxzoom: 16,
      paint: { "text-color": palette.roadText },
    },
    names("water-names", ["water", "lake"], palette.waterText, {
      "text-font": font("Italic"),
      "text-size": 12,
    }),
    places("landmarks", isLandmark),
    {
      ...names("district-names", ["district"], palette.softText, {
        "text-font": font("Medium"),
        "text-size": byZoom([
          [11, 10],
          [15, 12],
        ]),
        "text-transform": "uppercase",
        "text-letter-spacing": 0.08,
      }),
      maxzoom: 16.5,
    },
    names("island-names", ["island"], palette.roadText, { "text-font": font("Italic"), "text-size": 12.5 }),
    {
      ...names("region-names", ["region"], palette.softText, {
        "text-size": 11,
        "text-transform": "uppercase",
        "text-letter-spacing": 0.15,
      }),
      maxzoom: 9,
    },
    {
      ...names("town-names", ["city", "town", "village"], palette.text, {
        "text-font": font("Medium"),
        "text-size": byZoom([
          [5, byKind({ city: 12 }, 10.5)],
          [10, byKind({ city: 16, town: 12.5 }, 11)],
          [14, byKind({ city: 21, town: 16 }, 13.5)],
        ]),
      }),
      maxzoom: 15.5,
    },
    {
      ...label("country-names", countries, palette.softText, {
        "text-font": font("Medium"),
        "text-size": byZoom([
          [1, 10],
          [6, 15],
        ]),
        "symbol-sort-key": priority,
        "text-padding": 6,
      }),
      maxzoom: 8,
    },
  ];
}
