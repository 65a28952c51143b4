import type { MapLibreMap } from "maplibre-gl";
import { type Palette, paletteOf } from "./palette.ts";
import { COLOUR_OF_KIND } from "./symbols.ts";

const ICONS = import.meta.glob<string>(
  "../../../node_modules/@mapbox/maki/icons/{airport,rail,rail-metro,rail-light,bus,ferry,aerialway,fuel,charging-station,parking,harbor,park,garden,beach,waterfall,viewpoint,campsite,shelter,golf,stadium,swimming,playground,cemetery,zoo,museum,art-gallery,castle,monument,lighthouse,amusement-park,attraction,theatre,cinema,restaurant,fast-food,cafe,ice-cream,bar,beer,bakery,lodging,grocery,shop,hospital,doctor,pharmacy,religious-christian,religious-muslim,religious-jewish,religious-buddhist,religious-shinto,place-of-worship,town-hall,college,school,library,police,post,bank,embassy,information,toilet,drinking-water}.svg",
  { eager: true, query: "?raw", import: "default" },
);
const SIDE = 20;
const PIXEL_RATIO = 3;
/** Maki's icons are 15 pixels a side; on a badge they take up 11. */
const ICON = { side: 15, shown: 11 };

type Pen = OffscreenCanvasRenderingContext2D;

function outlined(pen: Pen, path: string, fill: string, edge: string, edgeWidth: number): void {
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 2 * edgeWidth, lineJoin: "round" });
  pen.stroke(new Path2D(path));
  pen.fill(new Path2D(path));
}

function drawBadge(pen: Pen, kind: string, palette: Palette): void {
  const colour = palette[COLOUR_OF_KIND[kind] ?? "services"];
  const isStop = COLOUR_OF_KIND[kind] === "travel";
  const square = "M5 2h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3z";
  outlined(pen, isStop ? square : "M10 1a9 9 0 0 0 0 18a9 9 0 0 0 0-18z", colour, palette.halo, 1);
  // A pack from a later version may hold kinds that have no icon here; they keep the plain badge.
  const svg = Object.entries(ICONS).find(([path]) => path.endsWith(`/${kind}.svg`))?.[1];
  if (!svg) return;
  pen.translate((SIDE - ICON.shown) / 2, (SIDE - ICON.shown) / 2);
  pen.scale(ICON.shown / ICON.side, ICON.shown / ICON.side);
  pen.fillStyle = palette.land;
  for (const path of new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("path")) {
    pen.fill(
      new Path2D(path.getAttribute("d") ?? ""),
      path.getAttribute("fill-rule") === "evenodd" ? "evenodd" : "nonzero",
    );
  }
}

const SHAPES: Record<string, (pen: Pen, palette: Palette) => void> = {
  mountain: (pen, { heights, halo }) => outlined(pen, "M10 5l5.5 9h-11z", heights, halo, 1),
  saddle: (pen, { heights, halo }) => outlined(pen, "M5 6q5 7 10 0v8H5z", heights, halo, 1),
  arrow: (pen, { softText }) => outlined(pen, "M4 9.5h8V7.5l4 2.5-4 2.5v-2H4z", softText, "transparent", 0),
  shield: (pen, { street, softText }) =>
    outlined(
      pen,
      "M4 1h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H4a3 3 0 0 1-3-3V4a3 3 0 0 1 3-3z",
      street,
      softText,
      0.6,
    ),
};

/** Draws one of the style's images when it is first needed. Other names are left alone. */
export function supplyImage(map: MapLibreMap, id: string): void {
  const [owner, theme, kind = ""] = id.split(":");
  const pen = new OffscreenCanvas(SIDE * PIXEL_RATIO, SIDE * PIXEL_RATIO).getContext("2d");
  if (owner !== "map" || !pen || map.hasImage(id)) return;
  const palette = paletteOf(theme === "dark");
  pen.scale(PIXEL_RATIO, PIXEL_RATIO);
  if (Object.hasOwn(SHAPES, kind)) SHAPES[kind]?.(pen, palette);
  else drawBadge(pen, kind, palette);
  const middle: [number, number][] = [[5 * PIXEL_RATIO, 15 * PIXEL_RATIO]];
  map.addImage(id, pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height), {
    pixelRatio: PIXEL_RATIO,
    ...(kind === "shield" && { stretchX: middle, stretchY: middle }),
  });
}
