import { computed, effect, signal } from "@preact/signals";
import { startEngine } from "../../engine/index.ts";

export const engine = startEngine();
export const engineState = signal(engine.state);
engine.subscribe((state) => {
  engineState.value = state;
});

/** Changes only when the packs do, unlike the state, which changes with every chunk downloaded. */
export const packs = computed(() => engineState.value.packs);

/** Resolves once there is a pack to answer from, or the engine has failed to start. */
export async function firstPack(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => {
      if (packs.value.length > 0 || engineState.value.phase === "failed") resolve();
    });
  });
  stop();
}
