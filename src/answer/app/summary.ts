import { boxOf } from "../../geo/point.ts";
import { boxesOf } from "../../geo/shape.ts";
import type { Pack } from "../../pack/pack.ts";
import type { PackSummary } from "./shapes.ts";

/** What a list of packs shows of one. For a guide this reads every article's record, so keep the result. */
export function summaryOf(pack: Pack): PackSummary {
  const { name, built, sources, coverage } = pack.meta;
  const corners = coverage
    ? boxesOf(coverage).flatMap(([south, west, north, east]) => [
        { lat: south, lng: west },
        { lat: north, lng: east },
      ])
    : [...(pack.shelf("pages") ?? [])].filter(({ unlocated }) => !unlocated);
  return {
    name,
    built,
    sources,
    layers: pack.layers.map((layer) => layer.name),
    places: pack.layer("places")?.records ?? 0,
    ...(coverage && { coverage }),
    ...(corners.length > 0 && { bounds: boxOf(corners) }),
  };
}
