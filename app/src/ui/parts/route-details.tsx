import {
  ArrowUp,
  ArrowUpLeft,
  ArrowUpRight,
  ChevronsUp,
  CircleDot,
  CornerUpLeft,
  CornerUpRight,
  Download,
  Flag,
  type LucideIcon,
  RotateCw,
  Ship,
  Undo2,
} from "lucide-preact";
import { BY_MODE, routeNotes, timeInWords } from "../../../../src/answer/journeys/figures.ts";
import { lengthInWords } from "../../../../src/answer/wording/phrases.ts";
import { toGpx } from "../../../../src/route/export.ts";
import type { Maneuver, Route, Step } from "../../../../src/route/route.ts";
import { download } from "../download.ts";
import { framing, routeSpot } from "../state/scene.ts";
import { Button, Note, Row } from "./controls.tsx";
import { Elevation } from "./elevation.tsx";
import { lowerSheet } from "./sheet.tsx";

const TURN_ZOOM = 17.5;
const ICONS: Record<Maneuver, LucideIcon> = {
  start: CircleDot,
  straight: ArrowUp,
  "keep-left": ArrowUpLeft,
  "keep-right": ArrowUpRight,
  "slight-left": ArrowUpLeft,
  "slight-right": ArrowUpRight,
  left: CornerUpLeft,
  right: CornerUpRight,
  "sharp-left": CornerUpLeft,
  "sharp-right": CornerUpRight,
  "u-turn": Undo2,
  roundabout: RotateCw,
  steps: ChevronsUp,
  ferry: Ship,
  arrive: Flag,
};

function showStep(step: Step): void {
  lowerSheet();
  routeSpot.value = step;
  framing.value = { points: [step], zoom: TURN_ZOOM };
}

export function RouteDetails({ route, name }: { route: Route; name: string }) {
  const { seconds, meters, mode, climb, steps } = route;
  const notes = routeNotes(route).join(" ");
  return (
    <div class="route">
      <div class="route-summary">
        <p>
          <strong>{timeInWords(seconds)}</strong> {lengthInWords(meters)} {BY_MODE[mode]}
        </p>
        <Button
          icon={Download}
          aria-label="Save the route as GPX"
          onClick={() => download(name, "gpx", toGpx(route, name))}
        >
          GPX
        </Button>
      </div>
      {notes && <Note text={notes} />}
      {climb && <Elevation route={route} climb={climb} />}
      <ol class="steps" aria-label="Steps">
        {steps.map((step, index) => (
          <Row
            key={index}
            icon={ICONS[step.maneuver]}
            title={step.text}
            detail={step.meters > 0 ? lengthInWords(step.meters) : undefined}
            onClick={() => showStep(step)}
          />
        ))}
      </ol>
    </div>
  );
}
