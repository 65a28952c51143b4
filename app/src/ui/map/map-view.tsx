import { useSignal } from "@preact/signals";
import { LocateFixed } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../parts/controls.tsx";
import { engineStarted } from "../state/engine.ts";
import { sheet } from "../state/navigation.ts";
import { STREET_ZOOM } from "../state/places.ts";
import { chosenPoint, devicePosition, isLocating, locate } from "../state/position.ts";
import { framing } from "../state/scene.ts";
import { attempt } from "../state/toast.ts";

async function showMe(): Promise<void> {
  framing.value = { points: [await locate()], zoom: STREET_ZOOM };
}

export function MapView() {
  const container = useRef<HTMLDivElement>(null);
  const hasFailed = useSignal(false);
  useEffect(() => {
    // MapLibre is most of the page's code. It has no tiles to draw until the engine starts, and would delay that.
    engineStarted()
      .then(() => import("./live-map.ts"))
      .then(({ startMap }) => startMap(container.current as HTMLElement))
      .catch((error) => {
        console.error(error);
        hasFailed.value = true;
      });
  }, []);
  const state = isLocating.value ? "seeking" : devicePosition.value && !chosenPoint.value ? "found" : "";
  return (
    <>
      <IconButton
        class={`icon-button locate ${state}`}
        icon={LocateFixed}
        label="My location"
        onClick={() => attempt(showMe)}
      />
      <div class="map" ref={container} />
      {sheet.value.type === "pick" && <div class="cross" />}
      {hasFailed.value && (
        <p class="no-map">This browser cannot draw the map. Questions and routes still work.</p>
      )}
    </>
  );
}
