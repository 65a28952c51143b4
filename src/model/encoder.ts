/** How alike a question and a text are, each from about 0 to 1. */
export interface Likeness {
  /** The two as wholes. */
  whole: number;
  /** The mean, over the question's words, of each one's best match in the text. */
  wordwise: number;
}

/** A neural model that compares meanings. */
export interface Encoder {
  compare(question: string, text: string): Promise<Likeness>;
}

/** A text's word pieces, with one vector each in the context of the rest. */
export interface Encoding {
  pieces: string[];
  vectors: Float32Array[];
}
