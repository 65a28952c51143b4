// The parts of the engine's state that are worked out from others.

import type { Holdings } from "../messages.ts";
import type { EngineState, LostPack, ModelChoice, ModelState } from "../types.ts";
import type { Shell } from "./shell.ts";

const SHELL_MESSAGES = {
  fetching: "Saving the app for offline use…",
  failed: "The app itself is not saved yet; open it once more with a connection.",
  unsupported: "This browser window cannot keep the app, so it will open only with a connection.",
};

export function offlineState({ packs, transfers }: Holdings, shell: Shell["status"]): EngineState["offline"] {
  const notYet = (message: string) => ({ ready: false, message });
  const running = transfers.filter(({ stage }) => stage !== "stopped");
  if (packs.length === 0)
    return notYet(
      running.some(({ kind }) => kind === "pack") ? "Getting the map…" : "Add a pack to use Godwit offline.",
    );
  if (shell !== "kept") return notYet(SHELL_MESSAGES[shell]);
  if (running.some(({ kind }) => kind === "gazetteer" || kind === "encoder"))
    return notYet("You can ask already; the rest is still downloading…");
  return { ready: true, message: "Ready offline" };
}

export function lostPacks(
  { packs, broken, catalogue, transfers }: Holdings,
  expected: Record<string, string>,
): LostPack[] {
  const isIn = (list: { id: string }[], id: string) => list.some((each) => each.id === id);
  const gone = Object.entries(expected)
    .filter(([id]) => !isIn(packs, id) && !isIn(broken, id))
    .map(([id, name]) => ({
      id,
      name,
      message: `The browser has cleared ${name}, as it may when space is short or the app goes unused; install it again.`,
    }));
  return [...broken, ...gone]
    .filter(({ id }) => !isIn(transfers, id))
    .map((lost) => ({ ...lost, offered: isIn(catalogue ?? [], lost.id) }));
}

export function modelState(
  { storedModel: stored, offeredModel: offered, loadingModel: loading }: Holdings,
  choice: ModelChoice,
  endpointName = "",
): ModelState {
  const device = stored && choice === "device" ? ({ type: "device", name: stored.name } as const) : undefined;
  const chosen = typeof choice === "object" ? ({ type: "endpoint", name: endpointName } as const) : device;
  return { chosen, stored, offered, loading };
}
