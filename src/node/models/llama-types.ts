// The part of node-llama-cpp that Godwit uses, declared here so that type checking does not need the package.

export interface LlamaPackage {
  getLlama(options: {
    build: "never";
    logLevel: "error";
    logger: (level: string, message: string) => void;
    maxThreads: number;
  }): Promise<Llama>;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
}

export interface Llama {
  cpuMathCores: number;
  loadModel(options: { modelPath: string }): Promise<LlamaModel>;
  createGrammar(options: { grammar: string }): Promise<object>;
  dispose(): Promise<void>;
}

export interface LlamaModel {
  fileInfo: {
    metadata: { tokenizer?: { chat_template?: string; ggml?: { tokens?: string[]; token_type?: number[] } } };
  };
  tokens: {
    bos: number | null;
    bosString: string | null;
    eosString: string | null;
    shouldPrependBosToken: boolean;
  };
  tokenize(text: string, specialTokens: boolean): number[];
  detokenize(tokens: number[], specialTokens: boolean, lastTokens?: number[]): string;
  createContext(options: { contextSize: number | { max: number }; threads: number }): Promise<{
    getSequence(options: { checkpoints: { max: number; interval: false } }): LlamaSequence;
  }>;
}

export interface LlamaSequence {
  contextSize: number;
  nextTokenIndex: number;
  needsCheckpoints: boolean;
  tokenMeter: { usedInputTokens: number };
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  eraseContextTokenRanges(ranges: { start: number; end: number }[]): Promise<void>;
  takeCheckpoint(): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  evaluate(
    tokens: number[],
    options: {
      temperature: number;
      topK: number;
      topP: number;
      seed: number;
      grammarEvaluationState?: object;
    },
  ): AsyncIterable<number>;
}
