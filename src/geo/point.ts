/** A position in degrees. */
export interface Point {
  lat: number;
  lng: number;
}

/** South, west, north, east. Boxes never wrap; `boxesAround` splits at the antimeridian. */
export type Box = [south: number, west: number, north: number, east: number];

const EARTH_RADIUS = 6_371_008.8;
export const RADIANS = Math.PI / 180;
export const METERS_PER_DEGREE = EARTH_RADIUS * RADIANS;

/** Great-circle distance in metres. */
export function distance(a: Point, b: Point): number {
  const north = Math.sin(((b.lat - a.lat) * RADIANS) / 2);
  const east = Math.sin(((b.lng - a.lng) * RADIANS) / 2);
  const chord = north * north + Math.cos(a.lat * RADIANS) * Math.cos(b.lat * RADIANS) * east * east;
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(chord)));
}

/** Initial bearing in degrees clockwise from north, in [0, 360). */
export function bearing(from: Point, to: Point): number {
  const [lat1, lat2, turn] = [from.lat * RADIANS, to.lat * RADIANS, (to.lng - from.lng) * RADIANS];
  const east = Math.sin(turn) * Math.cos(lat2);
  const north = Math.cos(lat1) * Math.sin(lat2) - Math.sin(lat1) * Math.cos(lat2) * Math.cos(turn);
  return (Math.atan2(east, north) / RADIANS + 360) % 360;
}

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** The nearest of eight compass points, in words. */
export function compassPoint(degrees: number): string {
  return COMPASS[Math.round(degrees / 45) % 8] as string;
}

export function isOnEarth({ lat, lng }: Point): boolean {
  return Math.abs(lat) <= 90 && Math.abs(lng) <= 180;
}

/** One box, or two across the antimeridian, holding every point within `meters` of the centre. */
export function boxesAround({ lat, lng }: Point, meters: number): Box[] {
  const height = meters / METERS_PER_DEGREE;
  const [south, north] = [Math.max(-90, lat - height), Math.min(90, lat + height)];
  if (south === -90 || north === 90) return [[south, -180, north, 180]];
  const width = Math.asin(Math.min(1, Math.sin(height * RADIANS) / Math.cos(lat * RADIANS))) / RADIANS;
  const [west, east] = [lng - width, lng + width];
  const boxes: Box[] = [[south, Math.max(-180, west), north, Math.min(180, east)]];
  if (west < -180) boxes.push([south, west + 360, north, 180]);
  if (east > 180) boxes.push([south, -180, north, east - 360]);
  return boxes;
}

export function boxOf(points: Iterable<Point>): Box {
  const box: Box = [90, 180, -90, -180];
  for (const { lat, lng } of points) {
    box[0] = Math.min(box[0], lat);
    box[1] = Math.min(box[1], lng);
    box[2] = Math.max(box[2], lat);
    box[3] = Math.max(box[3], lng);
  }
  return box;
}

export function isInBox({ lat, lng }: Point, box: Box): boolean {
  return lat >= box[0] && lat <= box[2] && lng >= box[1] && lng <= box[3];
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

/** Metres from a point to a box; 0 inside. */
export function distanceToBox(point: Point, [south, west, north, east]: Box): number {
  const clamp = (lat: number) => Math.min(north, Math.max(south, lat));
  if (point.lng >= west && point.lng <= east)
    return Math.abs(clamp(point.lat) - point.lat) * METERS_PER_DEGREE;
  const lng = (west - point.lng + 360) % 360 < (point.lng - east + 360) % 360 ? west : east;
  const across = Math.cos((lng - point.lng) * RADIANS);
  if (across <= 0)
    return Math.min(distance(point, { lat: south, lng }), distance(point, { lat: north, lng }));
  // A meridian comes closest a little towards the pole.
  return distance(point, { lat: clamp(Math.atan(Math.tan(point.lat * RADIANS) / across) / RADIANS), lng });
}

/** The smallest box that holds some boxes. */
export function boxAround(boxes: Box[]): Box {
  const bounds: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    bounds[0] = Math.min(bounds[0], box[0]);
    bounds[1] = Math.min(bounds[1], box[1]);
    bounds[2] = Math.max(bounds[2], box[2]);
    bounds[3] = Math.max(bounds[3], box[3]);
  }
  return bounds;
}
