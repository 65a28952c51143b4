import { useSignal } from "@preact/signals";
import { ArrowUpDown, Bike, Car, Footprints, Mountain } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { timeInWords } from "../../../../src/answer/journeys/figures.ts";
import type { Mode } from "../../../../src/route/route.ts";
import { Busy, Choice, IconButton, Note } from "../parts/controls.tsx";
import { RouteDetails } from "../parts/route-details.tsx";
import { focusTitle, Page } from "../parts/sheet.tsx";
import { Whereabouts } from "../parts/whereabouts.tsx";
import { isWide } from "../state/appearance.ts";
import { type End, ownPosition, type Trip } from "../state/trip.ts";
import { nameOf } from "../words.ts";

const MODES = [
  { value: "walk" as Mode, label: "Walk", icon: Footprints },
  { value: "bike" as Mode, label: "Bike", icon: Bike },
  { value: "car" as Mode, label: "Car", icon: Car },
  { value: "hike" as Mode, label: "Hike", icon: Mountain },
];

function EndField({ label, end, onChange }: { label: string; end: End; onChange: (end: End) => void }) {
  const shown = typeof end === "string" ? end : nameOf(end);
  const typed = useSignal(shown);
  useLayoutEffect(() => {
    typed.value = shown;
  }, [shown]);
  return (
    <label class="end">
      <span>{label}</span>
      <input
        type="text"
        placeholder="A name, an address or coordinates"
        autocomplete="off"
        enterkeyhint="go"
        value={typed.value}
        // A phone's keyboard would stay up, over the route.
        onKeyUp={({ key }) => key === "Enter" && !isWide.value && focusTitle()}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
        onChange={({ currentTarget }) => onChange(currentTarget.value.trim())}
      />
    </label>
  );
}

export function RouteScreen({ trip }: { trip: Trip }) {
  const { from, to, mode, stepFree } = trip.plan.value;
  const result = trip.result.value;
  const problem = trip.error.value ?? (result && !result.found && result.message);
  return (
    <Page title="Directions">
      <div class="ends">
        <EndField label="From" end={from} onChange={(from) => trip.change({ from })} />
        <EndField label="To" end={to} onChange={(to) => trip.change({ to })} />
        <IconButton
          icon={ArrowUpDown}
          label="Swap the ends"
          onClick={() => trip.change({ from: to, to: from })}
        />
      </div>
      <Choice label="Way to travel" options={MODES} value={mode} onChange={(mode) => trip.change({ mode })} />
      {mode === "walk" && from && (
        <label class="switch">
          <input type="checkbox" checked={stepFree} onChange={() => trip.change({ stepFree: !stepFree })} />
          Step-free, for a wheelchair, pram or suitcase
        </label>
      )}
      {!from && <Whereabouts onKnown={() => trip.change({ from: ownPosition() })} />}
      {trip.isWorking.value && <Busy>Finding the way</Busy>}
      {problem && <Note warns text={problem} />}
      {result?.found && (
        <RouteDetails route={result} name={`${nameOf(result.from)} to ${nameOf(result.to)}`} />
      )}
      <p class="unseen" role="status">
        {result?.found && `Route found: ${timeInWords(result.seconds)}`}
      </p>
    </Page>
  );
}
