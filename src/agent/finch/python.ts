// Finch learned from text that Python wrote, so numbers and JSON are written here as Python writes them.

/** `repr(float)`: 47.0, 8.5423, 5e-05. */
export function pyFloat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16))
    return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  if (Object.is(value, -0)) return "-0.0";
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** `round(value, digits)`, which sends an exact tie to the even digit where `toFixed` sends it away from zero. */
export function pyRound(value: number, digits: number): number {
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  if (!isTie) return Number(value.toFixed(digits));
  return (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits;
}

/** A number that Python holds as a float, however whole it is. */
export class Float {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

/** A Map keeps keys such as "7" or "__proto__" in the order given, as a dict does. */
export type Json = string | number | Float | Map<string, Json | undefined>;

export function dict(entries: Record<string, Json | undefined>): Json {
  return new Map(Object.entries(entries));
}

/** `json.dumps(value, ensure_ascii=False)`, leaving out what is undefined. */
export function pyJson(value: Json): string {
  if (value instanceof Float) return pyFloat(value.value);
  if (!(value instanceof Map)) return JSON.stringify(value);
  const members = [...value].flatMap(([key, each]) =>
    each === undefined ? [] : `${JSON.stringify(key)}: ${pyJson(each)}`,
  );
  return `{${members.join(", ")}}`;
}

/** `text[:length]`, which counts code points. */
export function pySlice(text: string, length: number): string {
  return text.length <= length ? text : [...text.slice(0, 2 * length)].slice(0, length).join("");
}
