import { Check } from "lucide-preact";
import type { Point } from "../../../../src/geo/point.ts";
import { Button } from "../parts/controls.tsx";
import { Page } from "../parts/sheet.tsx";
import { close } from "../state/navigation.ts";
import { mapCenter } from "../state/position.ts";
import { coordinates } from "../words.ts";

export function PickScreen({ onPick }: { onPick: (point: Point) => void }) {
  const point = mapCenter.value;
  const pick = () => {
    close();
    if (point) onPick(point);
  };
  return (
    <Page title="Choose a point" subtitle={point ? coordinates(point) : ""} size="low">
      <p class="lead">
        Move the map until the cross is where you will be. Answers and routes then take that as your position.
      </p>
      <div class="buttons">
        <Button look="primary" icon={Check} disabled={!point} onClick={pick}>
          Use this point
        </Button>
      </div>
    </Page>
  );
}
