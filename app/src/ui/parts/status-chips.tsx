import { CircleCheck, CloudOff, Crosshair, X } from "lucide-preact";
import { sumBy } from "../../../../src/base/collections.ts";
import { engineState } from "../state/engine.ts";
import { open } from "../state/navigation.ts";
import { chosenPoint } from "../state/position.ts";
import { Busy } from "./controls.tsx";

function Readiness() {
  const { phase, offline, transfers, packs } = engineState.value;
  const moving = transfers.filter(({ stage }) => stage === "downloading" || stage === "copying");
  if (phase === "starting") return <Busy>Starting</Busy>;
  if (moving.length > 0) {
    const share = sumBy(moving, ({ done }) => done) / (sumBy(moving, ({ total }) => total) || 1);
    // The figure changes too often to be read out.
    return (
      <Busy>
        Downloading <span aria-hidden="true">{Math.floor(100 * share)}%</span>
      </Busy>
    );
  }
  return (
    <>
      {offline.ready ? <CircleCheck size={16} class="good" /> : <CloudOff size={16} />}
      {offline.ready ? offline.message : packs.length > 0 ? "Not saved yet" : "No pack yet"}
    </>
  );
}

/** Under the search box: whether the app will work with no signal, and where it is asking from. */
export function StatusChips() {
  const forget = () => {
    chosenPoint.value = undefined;
  };
  return (
    <div class="chips">
      <button type="button" class="chip" aria-live="polite" onClick={() => open({ type: "packs" }, "packs")}>
        <Readiness />
      </button>
      {chosenPoint.value && (
        <button type="button" class="chip" aria-label="From a chosen point: forget it" onClick={forget}>
          <Crosshair size={16} />
          From a chosen point
          <X size={16} />
        </button>
      )}
    </div>
  );
}
