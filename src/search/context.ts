import type { Chooser } from "../model/chooser.ts";
import type { Encoder } from "../model/encoder.ts";
import type { Lexicon } from "../model/lexicon.ts";
import type { Library } from "../pack/library.ts";
import type { Router } from "../route/router.ts";

/** The models whose inputs differ with and without the encoder. */
export interface ModeWeights {
  /** Which candidate the question is about. */
  place: Chooser;
  /** Which of a place's sentences and fields answers. */
  snippet: Chooser;
  /** That what was asked for is not in the packs. */
  absent: Chooser;
  /** That the fact asked for is not in the place's sources. */
  unknown: Chooser;
  /** That the best candidate is the right one. */
  rightPlace: Chooser;
  /** That the words shown hold the fact asked for. */
  rightFact: Chooser;
}

/** All that `npm run fit` learns. */
export interface Weights {
  /** For stems common in questions, the share of uses in which the right place's text has them too. */
  telling: Record<string, number>;
  /** That the right place lies in an area that the question seems to name. */
  area: Chooser;
  quick: ModeWeights;
  full: ModeWeights;
}

/** What a search runs on. Without an encoder, it runs in quick mode. */
export interface Context {
  library: Library;
  router: Router;
  lexicon: Lexicon;
  weights: Weights;
  encoder?: Encoder | undefined;
}

export function modeWeights({ weights, encoder }: Context): ModeWeights {
  return encoder ? weights.full : weights.quick;
}
