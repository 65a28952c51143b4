import { signal } from "@preact/signals";
import type { Pin } from "../../../../src/answer/answer.ts";
import type { RouteResult } from "../../../../src/answer/journeys/route-between.ts";
import type { Mode } from "../../../../src/route/route.ts";
import { engine } from "./engine.ts";
import { open } from "./navigation.ts";
import { pinAt } from "./places.ts";
import { chosenPoint, position } from "./position.ts";
import { messageOf } from "./toast.ts";

/** A place, or the words typed for one. */
export type End = Pin | string;

interface Plan {
  from: End;
  to: End;
  mode: Mode;
  stepFree: boolean;
}

export function ownPosition(): End {
  return position.value ? pinAt(position.value, chosenPoint.value ? "Chosen point" : "My location") : "";
}

/** A journey that the user is planning, and the route last found for it. */
export class Trip {
  readonly plan = signal<Plan>({ from: "", to: "", mode: "walk", stepFree: false });
  readonly result = signal<RouteResult>();
  readonly error = signal<string>();
  readonly isWorking = signal(false);

  async change(change: Partial<Plan>): Promise<void> {
    const plan = { ...this.plan.value, ...change };
    const { from, to, mode } = plan;
    this.plan.value = plan;
    this.result.value = this.error.value = undefined;
    this.isWorking.value = !!from && !!to;
    if (!from || !to) return;
    const options = { mode, stepFree: plan.stepFree && mode === "walk", at: position.value };
    const outcome = await engine.route(from, to, options).catch(messageOf);
    if (this.plan.value !== plan) return;
    this.isWorking.value = false;
    if (typeof outcome === "string") this.error.value = outcome;
    else {
      // The names that were found replace the typed ones, so that a wrong match is seen.
      const ends = {
        from: typeof from === "string" ? outcome.from : from,
        to: typeof to === "string" ? outcome.to : to,
      };
      this.plan.value = { ...plan, ...ends };
      this.result.value = { ...outcome, ...ends };
    }
  }
}

export function openTrip(plan: Partial<Plan>): void {
  const trip = new Trip();
  trip.change({ from: ownPosition(), ...plan });
  open({ type: "route", trip });
}
