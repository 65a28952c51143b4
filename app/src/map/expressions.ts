import type { ExpressionSpecification } from "maplibre-gl";
import type { MapLayer } from "../../../src/pack/map/format.ts";

export type Expression = ExpressionSpecification;
/** Values at rising zooms. */
export type Stops = [zoom: number, value: number | string | Expression][];

export const PACKS = "packs";
export const WORLD = "world";

export const isKind = (...kinds: string[]): Expression => ["in", ["get", "kind"], ["literal", kinds]];
export const has = (key: string): Expression => ["has", key];
export const not = (test: Expression): Expression => ["!", test];

/** Where a style layer's features come from. The finest tiles also hold what is meant for closer zooms. */
export function from(layer: MapLayer, ...tests: Expression[]) {
  const filter: Expression = ["all", ["<=", ["get", "minzoom"], ["zoom"]], ...tests];
  return { source: PACKS, "source-layer": layer, filter };
}

export function byZoom(stops: Stops, base = 1): Expression {
  return ["interpolate", ["exponential", base], ["zoom"], ...stops.flat()] as Expression;
}

export function byKind<T>(values: Record<string, T>, otherwise: T): Expression {
  return ["match", ["get", "kind"], ...Object.entries(values).flat(), otherwise] as unknown as Expression;
}
