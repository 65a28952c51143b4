import type { StreetNumbers } from "../pack/records.ts";
import type { Shelf } from "../pack/shelf.ts";
import type { Span } from "../text/words.ts";

export interface AddressMatch extends Span {
  street: StreetNumbers;
  number: string;
  found?: { ref: string; lat: number; lng: number };
}
export declare function findAddress(question: string, shelves: Shelf<StreetNumbers>[]): AddressMatch[];
