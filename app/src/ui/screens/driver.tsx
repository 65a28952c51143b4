import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PlaceCard } from "../../engine/index.ts";
import { IconButton } from "../parts/controls.tsx";
import { close } from "../state/navigation.ts";
import { coordinates, dotted, nameOf } from "../words.ts";

const LONG_NAME = 28;

/** The name and address as they are written there, large enough to read from the front seat. */
export function DriverView({ place }: { place: PlaceCard }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { name, address, lang } = place.local;
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Not every browser has a wake lock, and a low battery refuses one.
    const awake = navigator.wakeLock?.request().catch(() => undefined);
    return () => {
      element?.close();
      awake?.then((lock) => lock?.release());
    };
  }, []);
  return (
    <dialog ref={dialog} class="driver" aria-label="Show the driver" onClose={() => close("driver")}>
      <IconButton icon={X} label="Close" onClick={() => close("driver")} />
      <div lang={lang}>
        <h2 dir="auto" class={name.length > LONG_NAME ? "long" : undefined}>
          {name}
        </h2>
        {address && <p dir="auto">{address}</p>}
      </div>
      <p class="driver-foot">
        {dotted(
          nameOf(place) !== name && nameOf(place),
          place.locality,
          !place.approximate && coordinates(place),
        )}
      </p>
    </dialog>
  );
}
