/** Solving stops when no point is further than this from its balance, in metres. */
const TOLERANCE = 0.02;
const MAX_ROUNDS = 500;

/** Points pulled towards heights and towards each other. At rest they are a least-squares smoothing. */
export class Springs {
  /** For each point: the stiffness of all its springs, and its anchors' stiffness times their heights. */
  readonly #stiffness: Float64Array;
  readonly #pull: Float64Array;
  readonly #anchored: Uint8Array;
  readonly #ends: Int32Array;
  readonly #links: Float64Array;
  #linkCount = 0;

  constructor(points: number, maxLinks: number) {
    this.#stiffness = new Float64Array(points);
    this.#pull = new Float64Array(points);
    this.#anchored = new Uint8Array(points);
    this.#ends = new Int32Array(maxLinks * 2);
    this.#links = new Float64Array(maxLinks);
  }

  anchor(point: number, stiffness: number, pull: number): void {
    this.#stiffness[point] = (this.#stiffness[point] as number) + stiffness;
    this.#pull[point] = (this.#pull[point] as number) + pull;
    if (stiffness > 0) this.#anchored[point] = 1;
  }

  link(a: number, b: number, stiffness: number): void {
    if (a === b) return;
    this.#stiffness[a] = (this.#stiffness[a] as number) + stiffness;
    this.#stiffness[b] = (this.#stiffness[b] as number) + stiffness;
    this.#ends[this.#linkCount * 2] = a;
    this.#ends[this.#linkCount * 2 + 1] = b;
    this.#links[this.#linkCount++] = stiffness;
  }

  /** Moves a first guess to rest, by conjugate gradients. Points that no anchor reaches become `NaN`. */
  settle(heights: Float64Array): void {
    const held = this.#heldPoints();
    const size = heights.length;
    const force = new Float64Array(size);
    const direction = new Float64Array(size);
    const response = new Float64Array(size);
    const give = this.#stiffness.map((stiffness, point) => (held[point] ? 1 / stiffness : 0));
    for (let i = 0; i < size; i++) if (Number.isNaN(heights[i])) heights[i] = 0;
    this.#respond(heights, response);
    for (let i = 0; i < size; i++) force[i] = (this.#pull[i] as number) - (response[i] as number);
    for (let round = 0, previous = Number.POSITIVE_INFINITY; round < MAX_ROUNDS; round++) {
      let [energy, worst, curvature] = [0, 0, 0];
      for (let i = 0; i < size; i++) {
        const move = (force[i] as number) * (give[i] as number);
        energy += move * (force[i] as number);
        worst = Math.max(worst, Math.abs(move));
      }
      if (worst < TOLERANCE) break;
      for (let i = 0; i < size; i++) {
        direction[i] =
          (force[i] as number) * (give[i] as number) + (energy / previous) * (direction[i] as number);
      }
      this.#respond(direction, response);
      for (let i = 0; i < size; i++) curvature += (direction[i] as number) * (response[i] as number);
      for (let i = 0; i < size; i++) {
        heights[i] = (heights[i] as number) + (energy / curvature) * (direction[i] as number);
        force[i] = (force[i] as number) - (energy / curvature) * (response[i] as number);
      }
      previous = energy;
    }
    for (let i = 0; i < size; i++) if (!held[i]) heights[i] = Number.NaN;
  }

  /** The force needed at each point to hold it at the given heights, if every anchor were at zero. */
  #respond(heights: Float64Array, out: Float64Array): void {
    for (let i = 0; i < out.length; i++) out[i] = (this.#stiffness[i] as number) * (heights[i] as number);
    for (let link = 0; link < this.#linkCount; link++) {
      const a = this.#ends[link * 2] as number;
      const b = this.#ends[link * 2 + 1] as number;
      out[a] = (out[a] as number) - (this.#links[link] as number) * (heights[b] as number);
      out[b] = (out[b] as number) - (this.#links[link] as number) * (heights[a] as number);
    }
  }

  /** 1 for each point that is linked, however remotely, to an anchor. */
  #heldPoints(): Uint8Array {
    const parents = new Int32Array(this.#pull.length).map((_, point) => point);
    const rootOf = (start: number) => {
      let point = start;
      while (parents[point] !== point) {
        parents[point] = parents[parents[point] as number] as number;
        point = parents[point] as number;
      }
      return point;
    };
    for (let i = 0; i < this.#linkCount * 2; i += 2) {
      parents[rootOf(this.#ends[i] as number)] = rootOf(this.#ends[i + 1] as number);
    }
    const held = new Uint8Array(parents.length);
    for (let point = 0; point < held.length; point++) if (this.#anchored[point]) held[rootOf(point)] = 1;
    return held.map((_, point) => held[rootOf(point)] as number);
  }
}
