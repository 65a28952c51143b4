import { type Box, distance } from "../../../../src/geo/point.ts";
import type { Framing } from "../state/scene.ts";

const TOWN_METERS = 20_000;

/** A region is shown whole. A town fills the screen from its middle, rather than lie as a patch on a blank map. */
export function viewOf([south, west, north, east]: Box): Framing {
  const corner = (inset: number) => ({
    lat: south + (north - south) * inset,
    lng: west + (east - west) * inset,
  });
  const inset = distance(corner(0), corner(1)) < TOWN_METERS ? 0.35 : 0;
  return { points: [corner(inset), corner(1 - inset)], zoom: 15 };
}
