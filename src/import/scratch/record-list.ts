import type { Point } from "../../geo/point.ts";

/** Records that may be too many to hold at once. Each is made when it is asked for. */
export interface RecordList<T extends Point> {
  length: number;
  at(index: number): T;
  /** Where a record lies, without the cost of making it. */
  pointAt(index: number): Point;
}

export function listOf<T extends Point>(records: T[]): RecordList<T> {
  const at = (index: number) => records[index] as T;
  return { length: records.length, at, pointAt: at };
}

export function* recordsIn<T extends Point>(list: RecordList<T>): Generator<T> {
  for (let index = 0; index < list.length; index++) yield list.at(index);
}

/** `change` runs whenever a record is asked for, and must not move it. */
export function changed<T extends Point>(list: RecordList<T>, change: (record: T) => T): RecordList<T> {
  return { ...list, at: (index) => change(list.at(index)) };
}

/** `tell` hears of each record that is asked for. */
export function watched<T extends Point>(list: RecordList<T>, tell: (record: T) => void): RecordList<T> {
  return changed(list, (record) => {
    tell(record);
    return record;
  });
}

export function joined<T extends Point>(first: RecordList<T>, second: RecordList<T>): RecordList<T> {
  const { length } = first;
  return {
    length: length + second.length,
    at: (index) => (index < length ? first.at(index) : second.at(index - length)),
    pointAt: (index) => (index < length ? first.pointAt(index) : second.pointAt(index - length)),
  };
}
