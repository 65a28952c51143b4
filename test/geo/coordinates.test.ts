import fc from "fast-check";
import { expect, test } from "vitest";
import { findCoordinates } from "../../src/geo/coordinates.ts";
import { distance } from "../../src/geo/point.ts";
import { anyPoint } from "./arbitraries.ts";

test.each<[string, number, number]>([
  ["43.7384, 7.4246", 43.7384, 7.4246],
  ["-33.8568 151.2153", -33.8568, 151.2153],
  ["40.7484,−73.9857", 40.7484, -73.9857],
  ["48.85, 2.35", 48.85, 2.35],
  ["43,7384, 7,4246", 43.7384, 7.4246],
  ["43,7384,7,4246", 43.7384, 7.4246],
  ["43,7384; -7,4246", 43.7384, -7.4246],
  ["43 44 18 N 7 25 29 E", 43.7383, 7.4247],
  [`43°44'18"N 7°25'29"E`, 43.7383, 7.4247],
  ["33° 51′ 24.5″ S, 151° 12′ 55″ E", -33.8568, 151.2153],
  [`43°44'18" -7°25'29"`, 43.7383, -7.4247],
  ["N 43° 44.300 W 007° 25.483", 43.7383, -7.4247],
  ["s33.8568 e151.2153", -33.8568, 151.2153],
  ["73.9857° W, 40.7484° N", 40.7484, -73.9857],
  ["41.5 north 8.25 west", 41.5, -8.25],
  ["lon=7.4 lat=43.7", 43.7, 7.4],
  ["geo:43.7384,7.4246;u=30", 43.7384, 7.4246],
  ["geo:0,0?q=43.7384,7.4246", 43.7384, 7.4246],
  ["https://www.openstreetmap.org/#map=17/43.7384/7.4246", 43.7384, 7.4246],
  ["https://www.openstreetmap.org/?mlat=43.7384&mlon=7.4246#map=9/43.1/7.1", 43.7384, 7.4246],
  ["https://www.google.com/maps/place/Fort/@43.1,7.1,17z/data=!3d43.7384!4d7.4246", 43.7384, 7.4246],
  ["https://maps.apple.com/?ll=43.7384%2C-7.4246&z=3", 43.7384, -7.4246],
  ["https://yandex.ru/maps/?ll=37.6176%2C55.7558&z=12", 55.7558, 37.6176],
])("reads %s", (written, lat, lng) => {
  const question = `what's at ${written}, please?`;
  const found = findCoordinates(question);
  expect(found?.point).toEqual({ lat: expect.closeTo(lat, 3), lng: expect.closeTo(lng, 3) });
  expect(question.slice(found?.start, found?.end)).toBe(written);
});

test.each([
  "is it 12.50, 13.99 or more",
  "rooms at €45.755, 60.125",
  "between 1,200, 1,500 baht",
  "trains at 9.30, 10.45",
  "open 09:00 17:00",
  "call +33 1 42 68 53 00",
  "ring 01.42.68.53.00",
  "Baker Street 12, 14",
  "200 S 100 W, Provo",
  "take the N1 E2 exit",
  "loops of 2.125, 4.375 km",
  "95.1234, 7.4246",
  "https://example.org/v/1.2345,2.3456",
])("finds nothing in %s", (text) => {
  expect(findCoordinates(text)).toBeUndefined();
});

test("any position comes back from decimal degrees and from degrees, minutes and seconds", () => {
  const sexagesimal = (degrees: number, sides: string) => {
    const seconds = Math.round(Math.abs(degrees) * 3600);
    return `${Math.floor(seconds / 3600)} ${Math.floor(seconds / 60) % 60} ${seconds % 60} ${sides[degrees < 0 ? 1 : 0]}`;
  };
  const property = fc.property(anyPoint, (point) => {
    const decimal = `${point.lat.toFixed(5)}, ${point.lng.toFixed(5)}`;
    for (const text of [
      decimal,
      decimal.replaceAll(".", ","),
      `${sexagesimal(point.lat, "NS")} ${sexagesimal(point.lng, "EW")}`,
    ]) {
      const found = findCoordinates(`cafe near ${text}.`);
      expect(found && distance(found.point, point), text).toBeLessThan(25);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
