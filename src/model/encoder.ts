/** What the reader makes of one place's text, for one question. */
export interface Perusal {
  /** The log odds that this is the place asked for or about. */
  fit: number;
  /** The log odds that the text holds the answer. */
  answers: number;
  /** For each part of the text, the chances that the answer starts and ends in it, if there is one. */
  parts: { starts: number; ends: number }[];
}

/** A neural model that reads a question together with a place's heading and the parts of its text. */
export interface Encoder {
  peruse(question: string, heading: string, parts: string[]): Promise<Perusal>;
}
