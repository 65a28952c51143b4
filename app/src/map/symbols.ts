import type { Colour } from "./palette.ts";

/** The kinds of the `places` layer, by the colour that they share. Most are named after their Maki icons. */
const GROUPS: Partial<Record<Colour, string>> = {
  travel: "airport rail rail-metro rail-light bus ferry aerialway fuel charging-station parking harbor",
  outdoors:
    "park garden beach waterfall viewpoint campsite shelter golf stadium swimming playground cemetery zoo",
  heights: "mountain saddle",
  sights: "museum art-gallery castle monument lighthouse amusement-park attraction theatre cinema",
  food: "restaurant fast-food cafe ice-cream bar beer bakery",
  sleep: "lodging",
  shopping: "grocery shop",
  health: "hospital doctor pharmacy",
};

export const COLOUR_OF_KIND: Record<string, Colour> = Object.fromEntries(
  Object.entries(GROUPS).flatMap(([colour, kinds]) =>
    kinds.split(" ").map((kind) => [kind, colour as Colour]),
  ),
);

/** A symbol's image is named `map:THEME:KIND`. */
export function imagePrefix(dark: boolean): string {
  return `map:${dark ? "dark" : "light"}:`;
}
