import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { heightInWords } from "../../../../src/answer/journeys/figures.ts";
import { lengthInWords } from "../../../../src/answer/wording/phrases.ts";
import { distance, type Point } from "../../../../src/geo/point.ts";
import type { Climb, Route } from "../../../../src/route/route.ts";
import { routeSpot } from "../state/scene.ts";

/** A smaller range of heights is not stretched to fill the chart, so that level ground looks level. */
const LEAST_RANGE = 40;

function pointAlong({ geometry }: Route, meters: number): Point | undefined {
  let left = meters;
  for (const [index, to] of geometry.entries()) {
    const from = geometry[index - 1] ?? to;
    const length = distance(from, to);
    if (length > left) {
      const share = left / length;
      return { lat: from.lat + (to.lat - from.lat) * share, lng: from.lng + (to.lng - from.lng) * share };
    }
    left -= length;
  }
  return geometry.at(-1);
}

/** The heights along a route. An unseen slider over the chart moves a spot along the route on the map. */
export function Elevation({ route, climb }: { route: Route; climb: Climb }) {
  const { profile, lowest, highest, ascent, descent } = climb;
  const chosen = useSignal<number>();
  useEffect(
    () => () => {
      routeSpot.value = undefined;
    },
    [route],
  );
  const x = (along: number) => (100 * along) / (profile.at(-1)?.[0] || 1);
  const y = (height: number) => 90 - (80 * (height - lowest)) / Math.max(LEAST_RANGE, highest - lowest);
  const line = profile.map(([along, height]) => `${x(along).toFixed(2)},${y(height).toFixed(2)}`).join(" ");
  const [along = 0, height = lowest] = profile[chosen.value ?? 0] ?? [];
  const reading = `${heightInWords(height)} high after ${along > 0 ? lengthInWords(along) : "0 m"}`;
  const slide = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    chosen.value = currentTarget.valueAsNumber;
    routeSpot.value = pointAlong(route, profile[chosen.value]?.[0] ?? 0);
  };
  return (
    <figure class="elevation">
      <div class="chart">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
          {chosen.value !== undefined && <line x1={x(along)} x2={x(along)} y1="0" y2="100" />}
        </svg>
        <input
          type="range"
          aria-label="Elevation profile"
          aria-valuetext={reading}
          max={profile.length - 1}
          value={chosen.value ?? 0}
          onInput={slide}
        />
      </div>
      <figcaption>
        <span>
          {heightInWords(ascent)} up, {heightInWords(descent)} down
        </span>
        <span>
          {chosen.value === undefined
            ? `${heightInWords(lowest)} to ${heightInWords(highest)} high`
            : reading}
        </span>
      </figcaption>
    </figure>
  );
}
