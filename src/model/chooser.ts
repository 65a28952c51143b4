import { sortedBy } from "../base/collections.ts";

/** Named measurements of one option. A missing one counts as 0. */
export type Features = Record<string, number>;

/** One small network: a tanh hidden layer beside a direct linear path. */
export interface Network {
  /** A row for each hidden unit: a weight for each feature, then a bias. */
  hidden: number[][];
  output: number[];
  /** A weight for each feature, then a bias. */
  direct: number[];
}

/** The fitted weights of a model that scores options; its networks are averaged. */
export interface Chooser {
  features: string[];
  means: number[];
  spreads: number[];
  networks: Network[];
}

/** Features as a network takes them: standardised, with a last 1 for the bias. */
export function inputsOf(model: Omit<Chooser, "networks">, features: Features): Float64Array {
  const inputs = new Float64Array(model.features.length + 1).fill(1);
  model.features.forEach((name, i) => {
    const standard = ((features[name] ?? 0) - (model.means[i] as number)) / (model.spreads[i] as number);
    inputs[i] = Math.max(-6, Math.min(6, standard));
  });
  return inputs;
}

function weigh(weights: number[], inputs: Float64Array): number {
  let total = 0;
  for (let i = 0; i < inputs.length; i++) total += (weights[i] as number) * (inputs[i] as number);
  return total;
}

/** A network's score; `activations` receives the hidden units' values. */
export function runNetwork(network: Network, inputs: Float64Array, activations?: Float64Array): number {
  let score = weigh(network.direct, inputs);
  network.hidden.forEach((weights, unit) => {
    const activation = Math.tanh(weigh(weights, inputs));
    if (activations) activations[unit] = activation;
    score += activation * (network.output[unit] as number);
  });
  return score;
}

/** An option's score. Differences between scores are log odds. */
export function scoreOf(model: Chooser, features: Features): number {
  const inputs = inputsOf(model, features);
  let total = 0;
  for (const network of model.networks) total += runNetwork(network, inputs);
  return total / model.networks.length;
}

export function softmax(scores: number[]): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - top));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** For a model fitted to choose between an option and nothing: the chance of the option. */
export function chanceOf(model: Chooser, features: Features): number {
  return 1 / (1 + Math.exp(-scoreOf(model, features)));
}

interface Scored {
  features: Features;
  score: number;
  chance: number;
}

/** Scores options with a model and returns them best first. */
export function ranked<T extends Scored>(options: T[], model: Chooser): T[] {
  const scores = options.map(({ features }) => scoreOf(model, features));
  const chances = softmax(scores);
  const scored = options.map((option, i) => ({
    ...option,
    score: scores[i] as number,
    chance: chances[i] as number,
  }));
  return sortedBy(scored, ({ score }) => -score);
}
