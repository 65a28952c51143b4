import type { Point } from "../../geo/point.ts";
import type { Library } from "../../pack/library.ts";
import { namesOf } from "../../pack/names.ts";
import { term } from "../../pack/terms.ts";
import { nameKey, words } from "../../text/words.ts";
import type { BankRow } from "../bank.ts";
import { isGold, NAME_METERS } from "../judge.ts";

/** A street's record lies at its middle, which may be far from any one of its houses. */
const STREET_METERS = 5_000;

/** Whether the packs hold a row's gold place, as a place, an area or a house number. */
export function holdsGold(row: BankRow, library: Library): boolean {
  const { gold } = row;
  if (!gold || gold.refs.some((ref) => library.place(ref))) return true;
  const goesBy = ({ ref, lat, lng }: Point & { ref: string }, names: string[]) =>
    names.some((name) => isGold({ ref, name, lat, lng }, row));
  const nameTerms = gold.names.flatMap(words).map(term.nameWord);
  const isPlace = (point: Point) =>
    library
      .shelves("places")
      .flatMap((shelf) => [...shelf.nearest(point, NAME_METERS, nameTerms)])
      .some(({ record }) => goesBy(record, namesOf(record)));
  const isArea = (name: string) =>
    library
      .shelves("gazetteer")
      .flatMap((shelf) => shelf.withTerm(term.wholeName(nameKey(name))))
      .some((area) => goesBy(area, [name]));
  const isHouse = (point: Point) =>
    library
      .shelves("addresses")
      .flatMap((shelf) => [...shelf.nearest(point, STREET_METERS)])
      .some(({ record }) => record.numbers.some(([, ref]) => gold.refs.includes(ref)));
  return gold.points.some(isPlace) || gold.names.some(isArea) || gold.points.some(isHouse);
}
