import { computed, effect, signal } from "@preact/signals";
import { startEngine } from "../../engine/index.ts";

export const engine = startEngine();
export const engineState = signal(engine.state);
engine.subscribe((state) => {
  engineState.value = state;
});

/** Changes only when the packs do, unlike the state, which changes with every chunk downloaded. */
export const packs = computed(() => engineState.value.packs);

async function until(holds: () => boolean): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => {
      if (holds()) resolve();
    });
  });
  stop();
}

/** Resolves once the engine has started, or failed to. */
export const engineStarted = () => until(() => engineState.value.phase !== "starting");

/** Resolves once there is a pack to answer from, or the engine has failed to start. */
export const firstPack = () => until(() => packs.value.length > 0 || engineState.value.phase === "failed");
