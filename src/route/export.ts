import type { Route, RoutePoint } from "./route.ts";

const CREDIT = "© OpenStreetMap contributors";
const LICENSE = "https://opendatacommons.org/licenses/odbl/1-0/";

/** Escapes markup, and drops the characters that XML cannot hold in any form. */
function xmlText(text: string): string {
  return text
    .replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function gpxPoint(tag: string, { lat, lng, height }: RoutePoint, content = ""): string {
  const elevation = height === undefined ? "" : `<ele>${height}</ele>`;
  return `<${tag} lat="${lat.toFixed(6)}" lon="${lng.toFixed(6)}">${elevation}${content}</${tag}>`;
}

const gpxName = (name: string) => `<name>${xmlText(name)}</name>`;

function gpxFile(name: string, lines: string[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<gpx version="1.1" creator="Godwit" xmlns="http://www.topografix.com/GPX/1/1">',
    `<metadata>${gpxName(name)}<copyright author="${CREDIT}"><license>${LICENSE}</license></copyright></metadata>`,
    ...lines,
    "</gpx>\n",
  ].join("\n");
}

/** GPX 1.1: the steps as a route and the geometry as a track. */
export function toGpx(route: Route, name: string): string {
  return gpxFile(name, [
    `<rte>${gpxName(name)}`,
    ...route.steps.map((step) => gpxPoint("rtept", step, gpxName(step.text))),
    "</rte>",
    `<trk>${gpxName(name)}<trkseg>`,
    ...route.geometry.map((point) => gpxPoint("trkpt", point)),
    "</trkseg></trk>",
  ]);
}

/** GPX 1.1: a waypoint for each place. */
export function placesToGpx(places: (RoutePoint & { name: string })[], name: string): string {
  return gpxFile(
    name,
    places.map((place) => gpxPoint("wpt", place, gpxName(place.name))),
  );
}

export interface RouteFeature {
  type: "Feature";
  geometry: { type: "LineString"; coordinates: number[][] };
  properties: Omit<Route, "found" | "geometry"> & { attribution: string };
}

/** A GeoJSON feature, ready for `JSON.stringify` or a map. */
export function toGeoJson({ found: _found, geometry, ...properties }: Route): RouteFeature {
  const coordinates = geometry.map(({ lat, lng, height }) =>
    height === undefined ? [lng, lat] : [lng, lat, height],
  );
  return {
    type: "Feature",
    geometry: { type: "LineString", coordinates },
    properties: { ...properties, attribution: CREDIT },
  };
}
