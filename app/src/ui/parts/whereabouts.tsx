import { Crosshair, LocateFixed } from "lucide-preact";
import { open } from "../state/navigation.ts";
import { chosenPoint, isLocating, locate } from "../state/position.ts";
import { attempt } from "../state/toast.ts";
import { Button } from "./controls.tsx";

export function choosePoint(then?: () => void): void {
  open({
    type: "pick",
    onPick(point) {
      chosenPoint.value = point;
      then?.();
    },
  });
}

/** The two ways to say where the user is. */
export function Whereabouts({ onKnown }: { onKnown: () => void }) {
  return (
    <div class="buttons">
      <Button look="primary" icon={LocateFixed} onClick={() => attempt(() => locate().then(onKnown))}>
        {isLocating.value ? "Finding you…" : "Use my location"}
      </Button>
      <Button icon={Crosshair} onClick={() => choosePoint(onKnown)}>
        Choose a point
      </Button>
    </div>
  );
}
