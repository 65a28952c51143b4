import { sortedBy, unique } from "../../base/collections.ts";
import { isNameKey } from "../../pack/names.ts";
import type { TransitLine } from "../../pack/records.ts";
import { Column } from "../scratch/column.ts";
import { IdLists } from "../scratch/id-map.ts";
import type { MapRelation } from "./elements.ts";
import { absorb, type Feature, refsOf } from "./feature.ts";
import { keyOfMember, keyOfRef } from "./members.ts";
import { pickTags } from "./place-tags.ts";
import {
  groupStopParts,
  isBoardingKind,
  isStation,
  STOP_KIND_OF_MODE,
  type StopPart,
  stopPartOf,
} from "./stop-parts.ts";

const labelOrder = new Intl.Collator("en", { numeric: true });

/** Learns lines and stop areas from relations, then makes one place of each stop. */
export class Transit {
  readonly #lines: Omit<TransitLine, "order">[] = [];
  /** Each call is its line's number, and its order along that line. */
  readonly #calls = new Column();
  readonly #callsAt = new IdLists();
  readonly #stopAreasOf = new IdLists();
  #stopAreas = 0;

  relation({ id, tags, members }: MapRelation): void {
    if (tags.public_transport === "stop_area") {
      for (const member of members) this.#stopAreasOf.add(keyOfMember(member), this.#stopAreas);
      this.#stopAreas++;
    }
    const mode = tags.route ?? "";
    const label = tags.ref ?? tags.name;
    if (tags.type !== "route" || !STOP_KIND_OF_MODE.has(mode) || !label) return;
    const calls = members.filter(({ type, role }) => type === "node" || /platform|stop/.test(role));
    const line = this.#lines.push({ ref: `R${id}`, mode, label }) - 1;
    for (const [order, member] of calls.entries()) {
      this.#callsAt.add(keyOfMember(member), this.#calls.push(line));
      this.#calls.push(order);
    }
  }

  /** Joins the station, platforms and stop positions of each stop, and says which lines call there. */
  joinStops(features: Feature[]): Feature[] {
    const parts = features.map((feature) => {
      const modes = this.#linesAt(feature.ref).map(({ mode }) => mode);
      return stopPartOf(feature, modes, this.#stopAreasOf.get(keyOfRef(feature.ref)));
    });
    return groupStopParts(parts).flatMap((group) => {
      const stop = combine(group);
      const lines = this.#linesOf(stop);
      if (lines.length > 0) stop.lines = lines;
      // A stray railway platform tells a traveller nothing.
      const isUsable =
        stop.name || stop.lines || stop.kinds[0] !== "railway/station" || stop.tags.railway === "station";
      return isUsable && (stop.name || isBoardingKind(stop.kinds[0] as string)) ? [stop] : [];
    });
  }

  #linesAt(stopRef: string): TransitLine[] {
    return this.#callsAt.get(keyOfRef(stopRef)).map((call) => {
      const { ref, mode, label } = this.#lines[this.#calls.at(call)] as TransitLine;
      return { ref, mode, label, order: this.#calls.at(call + 1) };
    });
  }

  #linesOf(stop: Feature): TransitLine[] {
    const calls = refsOf(stop).flatMap((ref) => this.#linesAt(ref));
    // A line listed twice, at the stop position and the platform or round a loop, keeps its first call.
    const firstCalls = new Map(sortedBy(calls, ({ order }) => -order).map((line) => [line.ref, line]));
    return [...firstCalls.values()].sort(
      (a, b) => labelOrder.compare(a.label, b.label) || labelOrder.compare(a.ref, b.ref),
    );
  }
}

function combine(parts: StopPart[]): Feature {
  const [lead, ...followers] = parts.map(({ feature }) => feature) as [Feature, ...Feature[]];
  for (const follower of followers) {
    lead.name ??= follower.name;
    // One platform's shelter or step-free access says nothing of the other's.
    if (isStation(follower)) lead.tags = { ...follower.tags, ...lead.tags };
    else if (follower.name === lead.name) lead.tags = { ...pickTags(follower.tags, isNameKey), ...lead.tags };
  }
  const stated = [lead, ...followers].flatMap(({ kinds }) => kinds).filter(isBoardingKind);
  // Bare platforms and stop positions are whatever calls at them.
  const implied = isStation(lead) ? [] : (parts[0] as StopPart).serves;
  lead.kinds = unique([...stated, ...implied, ...lead.kinds]);
  absorb(lead, followers);
  return lead;
}
