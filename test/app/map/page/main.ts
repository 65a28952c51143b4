import { createMap, FIRST_LABEL_LAYER, placeAt } from "../../../../app/src/map/index.ts";

const drawn = createMap(document.getElementById("map"), {
  dark: false,
  fadeDuration: 0,
  canvasContextAttributes: { preserveDrawingBuffer: true },
  async tile(z, x, y) {
    const bytes = await globalThis.readTile(z, x, y);
    return bytes && new Uint8Array(bytes);
  },
});
const errors = [];
drawn.map.on("error", ({ error }) => errors.push(error.message));

/** Looks at a point, and says what colour it is and what is labelled there. */
async function look(center, zoom) {
  const { map } = drawn;
  map.jumpTo({ center, zoom }).triggerRepaint();
  await map.once("idle");
  const pen = new OffscreenCanvas(300, 300).getContext("2d");
  pen.drawImage(map.getCanvas(), 0, 0);
  const [red, green, blue] = pen.getImageData(150, 150, 1, 1).data;
  const labels = map.queryRenderedFeatures().filter(({ layer }) => layer.type === "symbol");
  return {
    colour: `#${[red, green, blue].map((value) => value.toString(16).padStart(2, "0")).join("")}`,
    place: placeAt(map, { x: 150, y: 150 }),
    names: labels.map(({ properties }) => properties.name),
  };
}

Object.assign(globalThis, { drawn, errors, look, FIRST_LABEL_LAYER });
