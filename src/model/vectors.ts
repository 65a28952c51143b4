export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

/** Adds `weight` times `vector` to `total`. */
export function addScaled(total: Float32Array, vector: ArrayLike<number>, weight: number): void {
  for (let i = 0; i < total.length; i++) (total[i] as number) += weight * (vector[i] as number);
}

/** A copy of length 1; zero stays zero. */
export function normalized(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  const unit = new Float32Array(vector.length);
  addScaled(unit, vector, 1 / length);
  return unit;
}
