import { sumBy, unique } from "../../src/base/collections.ts";
import {
  type Chooser,
  type Features,
  inputsOf,
  type Network,
  runNetwork,
  softmax,
} from "../../src/model/chooser.ts";

/** Options among which at least one is right. `null` is the option of nothing, which always scores 0. */
export interface Choice {
  options: (Features | null)[];
  right: boolean[];
}

export interface TrainSettings {
  hidden: number;
  networks: number;
  epochs: number;
  /** The pull of every weight towards 0. */
  decay: number;
}

const RATE = 0.01;
const BATCH = 16;

export function yesOrNo(features: Features, yes: boolean): Choice {
  return { options: [features, null], right: [yes, !yes] };
}

/** A seeded generator of numbers in [0, 1), so that a fit can be repeated. */
export function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const rounded = (value: number) => Number(value.toPrecision(4));

function scaleOf(choices: Choice[]): Omit<Chooser, "networks"> {
  const rows = choices.flatMap(({ options }) => options.filter((option) => option !== null));
  const features = unique(rows.flatMap(Object.keys)).sort();
  const meanOf = (value: (row: Features) => number) => sumBy(rows, value) / rows.length;
  const means = features.map((name) => meanOf((row) => row[name] ?? 0));
  // A floor keeps a rare flag from becoming a huge input.
  const spreads = features.map((name, i) =>
    Math.max(0.15, Math.sqrt(meanOf((row) => ((row[name] ?? 0) - (means[i] as number)) ** 2))),
  );
  return { features, means: means.map(rounded), spreads: spreads.map(rounded) };
}

function networkOf(width: number, hidden: number, value: () => number): Network {
  const row = (length: number) => Array.from({ length }, value);
  return {
    hidden: Array.from({ length: hidden }, () => row(width)),
    output: row(hidden),
    direct: row(width),
  };
}

const rowsOf = ({ hidden, output, direct }: Network) => [...hidden, output, direct];

/** Adds the gradient of −log P(a right option) for one choice. */
function addGradient(
  network: Network,
  gradient: Network,
  inputs: (Float64Array | null)[],
  right: boolean[],
): void {
  const activations = inputs.map(() => new Float64Array(network.output.length));
  const chances = softmax(inputs.map((input, i) => (input ? runNetwork(network, input, activations[i]) : 0)));
  const rightChance = sumBy(chances.entries(), ([i, chance]) => (right[i] ? chance : 0)) + 1e-12;
  inputs.forEach((input, i) => {
    const error = (chances[i] as number) * (1 - (right[i] ? 1 / rightChance : 0));
    if (!input || Math.abs(error) < 1e-4) return;
    const add = (row: number[], scale: number) => {
      for (let j = 0; j < input.length; j++) (row[j] as number) += scale * (input[j] as number);
    };
    add(gradient.direct, error);
    (activations[i] as Float64Array).forEach((activation, unit) => {
      (gradient.output[unit] as number) += error * activation;
      add(
        gradient.hidden[unit] as number[],
        error * (network.output[unit] as number) * (1 - activation ** 2),
      );
    });
  });
}

/** Adam, with a rate that falls to 0. */
function trainNetwork(
  data: { inputs: (Float64Array | null)[]; right: boolean[] }[],
  width: number,
  settings: TrainSettings,
  seed: number,
): Network {
  const random = randomFrom(seed * 7919 + 1);
  const network = networkOf(width, settings.hidden, () => (random() - 0.5) * 0.2);
  const zeros = () => networkOf(width, settings.hidden, () => 0);
  const [weights, momenta, squares] = [rowsOf(network), rowsOf(zeros()), rowsOf(zeros())];
  const steps = Math.ceil((settings.epochs * data.length) / BATCH);
  for (let step = 1; step <= steps; step++) {
    const gradient = zeros();
    for (let n = 0; n < BATCH; n++) {
      const { inputs, right } = data[Math.floor(random() * data.length)] as (typeof data)[0];
      addGradient(network, gradient, inputs, right);
    }
    const rate = (RATE * (1 - step / steps) * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    rowsOf(gradient).forEach((slopes, r) => {
      const [row, momentum, square] = [weights[r], momenta[r], squares[r]] as [number[], number[], number[]];
      slopes.forEach((sum, j) => {
        const slope = sum / BATCH + settings.decay * (row[j] as number);
        const mean = 0.9 * (momentum[j] as number) + 0.1 * slope;
        const power = 0.999 * (square[j] as number) + 0.001 * slope ** 2;
        momentum[j] = mean;
        square[j] = power;
        (row[j] as number) -= (rate * mean) / (Math.sqrt(power) + 1e-8);
      });
    });
  }
  return {
    hidden: network.hidden.map((row) => row.map(rounded)),
    output: network.output.map(rounded),
    direct: network.direct.map(rounded),
  };
}

export function train(choices: Choice[], settings: TrainSettings): Chooser {
  const usable = choices.filter(({ right }) => right.includes(true) && right.includes(false));
  const scale = scaleOf(usable);
  const data = usable.map(({ options, right }) => ({
    inputs: options.map((option) => option && inputsOf(scale, option)),
    right,
  }));
  const networks = Array.from({ length: settings.networks }, (_, seed) =>
    trainNetwork(data, scale.features.length + 1, settings, seed),
  );
  return { ...scale, networks };
}
