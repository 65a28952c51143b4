import { computed, signal } from "@preact/signals";
import { GodwitError } from "../../../../src/base/errors.ts";
import type { Point } from "../../../../src/geo/point.ts";

const FIX_TIMEOUT_MS = 60_000;

export const devicePosition = signal<Point>();
export const chosenPoint = signal<Point>();
export const isLocating = signal(false);
/** Where questions are asked from. */
export const position = computed(() => chosenPoint.value ?? devicePosition.value);
/** Orders suggestions when there is no position. It is never passed off as the user's. */
export const mapCenter = signal<Point>();

let watch: number | undefined;

function watchDevice(): Promise<Point> {
  if (watch !== undefined) navigator.geolocation.clearWatch(watch);
  return new Promise((resolve, reject) => {
    watch = navigator.geolocation.watchPosition(
      ({ coords }) => {
        devicePosition.value = { lat: coords.latitude, lng: coords.longitude };
        resolve(devicePosition.value);
      },
      ({ code, PERMISSION_DENIED }) => {
        const isDenied = code === PERMISSION_DENIED;
        if (isDenied) devicePosition.value = undefined;
        const cause = isDenied
          ? "Godwit may not use your location; allow it in the browser's settings"
          : "Your location could not be found; try under open sky";
        reject(new GodwitError(`${cause}, or choose a point on the map.`));
      },
      { enableHighAccuracy: true, maximumAge: 10_000, timeout: FIX_TIMEOUT_MS },
    );
  });
}

/** Asks from the device's position from now on. */
export async function locate(): Promise<Point> {
  isLocating.value = true;
  try {
    const point = await watchDevice();
    chosenPoint.value = undefined;
    return point;
  } finally {
    isLocating.value = false;
  }
}

/** Follows the device from the start when that needs no prompt. The user has asked for nothing, so failure is silent. */
export async function resumeLocating(): Promise<void> {
  const { state } = await navigator.permissions.query({ name: "geolocation" });
  if (state === "granted") await watchDevice().catch(() => {});
}
