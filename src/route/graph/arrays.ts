type Numbers = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** Below this length copying costs more than spare room does. */
const LARGE = 500_000;

/** The array itself if it has room for `length` items, or else a larger copy. */
export function withRoom<T extends Numbers>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(
    Math.ceil(length * (length < LARGE ? 3 : 1.5)) + 1024,
  );
  larger.set(array);
  return larger;
}
