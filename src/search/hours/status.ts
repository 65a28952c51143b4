import type { Listing, Place } from "../../pack/records.ts";
import type { When } from "./when.ts";

export interface HoursAnswer {
  state: "open" | "closed" | "unknown";
  says: string;
  uncertain?: string;
  basis: { tag: string } | { listing: Listing };
  computed: string;
}
export declare function openAt(place: Place, when: When, now: Date): Promise<HoursAnswer["state"]>;
export declare function describeHours(
  place: Place,
  when: When | undefined,
  now: Date,
): Promise<HoursAnswer | undefined>;
