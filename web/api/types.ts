export type Lang = "en" | "zh";

/** A row-major matrix. */
export interface Table {
  rows: number;
  cols: number;
  data: Float32Array;
}

/** `"14x14"` or `[14, 14]`: rows and columns, after any frames. Its cells are the tokens, row by row. */
export type Grid = string | readonly number[];

export interface TableOptions {
  grid?: Grid;
  length?: number;
  dim?: number;
  /** The first position. */
  start?: number;
  /** The language of error messages. */
  lang?: Lang;
}

/** `q`, `k` and `v` are row-major `length` x `dim`, with the heads side by side in each row. */
export interface AttentionInput {
  q: ArrayLike<number>;
  k: ArrayLike<number>;
  v: ArrayLike<number>;
  length: number;
  dim: number;
  heads?: number;
  /** One that acts inside attention: `none`, `rope`, `alibi`, `t5`, `shaw`, `xl`, or a sum such as `rope + window(64)`. */
  encoding?: string;
  causal?: boolean;
  /** A query sees only the keys that are fewer than this many positions away. */
  window?: number;
  /** True for each token that is padding. Its row of the output is zero. */
  padding?: ArrayLike<boolean | number>;
  /** Tokens x axes, as rows or in one list. A single axis stands for all that the encoding has. */
  positions?: ArrayLike<number> | readonly ArrayLike<number>[];
  /** In place of `positions`. */
  grid?: Grid;
  lang?: Lang;
}

export interface AttendOptions {
  grid?: Grid;
  encoding?: string;
  causal?: boolean;
  /** Place i of the reordered sentence takes token `permute[i]`. */
  permute?: readonly number[] | string;
  /** Go on through a whole transformer block. */
  block?: boolean;
  dim?: number;
  heads?: number;
  seed?: number;
  split?: "auto" | "spaces" | "characters";
  lang?: Lang;
}

export interface Attended {
  tokens: string[];
  permutation: number[];
  /** [head][query][key], or null past 2^22 weights. */
  weights: number[][][] | null;
  output: number[][];
  /** The largest entry of f(PX) - P f(X). */
  equivariance_error: number;
}

export interface CheckOptions {
  grid?: Grid;
  length?: number;
  dim?: number;
  /** For a bias: measure only the offsets into the past. */
  causal?: boolean;
  lang?: Lang;
}

export type Property =
  | "unique" | "stable" | "bounded" | "extends" | "relative" | "shiftable" | "decays" | "smooth" | "varied" | "keeps_meaning";

export interface Verdict {
  /** Null where the property does not apply. */
  holds: boolean | null;
  value: number | null;
  witness: { text: string } & Record<string, number | string | null>;
}

export interface Scorecard {
  encoding: string;
  length: number;
  dim: number;
  grid?: number[];
  properties: Record<Property, Verdict>;
}

/** A size that is left out is the task's own. */
export type TrainOptions = { seed?: number; seeds?: number; steps?: number; rate?: number; test_lengths?: readonly number[]; lang?: Lang } & (
  | {
      task: "order" | "lookback" | "fill" | "first" | "next" | "recall" | "roles" | "sentiment" | "above";
      encoding?: string;
      length?: number;
      dim?: number;
      heads?: number;
      /** The number of blocks: by default one for each in `A | B`. */
      depth?: number;
      causal?: boolean;
      concatenate?: boolean;
      scale_embeddings?: boolean;
      leak?: boolean;
      position_probe?: boolean;
    }
  | { task: "reverse" | "copy" | "translate"; cell?: "rnn" | "gru" | "lstm"; attention?: "none" | "dot" | "additive" }
);

export interface TrainedRun {
  /** From 0 to 1, by test length. A task on words has one entry, on held-out sentences. */
  accuracy: Record<string, number>;
  /** The mean of each ten steps. */
  loss: number[];
  /** For a recurrent model: the share of test sequences that are wholly right. */
  sentences?: number;
  /** With `leak`: the accuracy while the mask still leaks. */
  with_leak?: number;
  /** For a task on words: the accuracy once the trained model has its encoding taken away. */
  without_positions?: number;
  /** For `recall`: the accuracy at the longest test length, by the distance back to the key. */
  by_distance?: Record<string, number>;
  /** With `position_probe`: the R² of a linear probe for position, at the input and then after each block. */
  position_probe?: Record<"trained" | "untrained" | "unmasked", number[]>;
}

/** Its own results are the first seed's. */
export interface Trained extends TrainedRun {
  /** For a RoPE with a scaling, which acts only in the tests: the plain one that it was trained with. */
  trained_with?: string;
  /** One for each of `seeds` seeds in a row, from `seed`. */
  runs: (TrainedRun & { seed: number })[];
}

/** A file's bytes or text, or a value that stands for its JSON. */
export type Contents = string | Uint8Array | ArrayBuffer | object;
/** Files by their names, or in Node a path. */
export type Folder = Record<string, Contents> | string;

export interface Inspected {
  scheme: "rope" | "alibi" | "t5" | "learned" | "sinusoidal" | "rope2d" | "relative" | "none" | "unknown";
  family: string;
  /** The layers as `A | B`, repeated. Null if that form cannot state them, and `notes` says why. */
  stack: string | null;
  /** Conflicts, ignored keys, assumptions and traps. */
  notes: string[];
  /** One for each layer type. A size that the config does not give is 0. */
  layers: {
    layers: string;
    /** Empty for "rope2d" and "relative". */
    spec: string;
    dim: number;
    trained: number;
    longest: number;
    heads: number;
    /** Of a query, before the `dim` columns that RoPE is given. */
    plain_columns: number;
    axes: number;
    /** With several axes: an `mrope` or `rope2d` spec, or "" if none holds all that the config says. */
    axes_spec: string;
    /** For each axis, its pairs in M-RoPE, or its columns in an axial RoPE. */
    sections: number[];
    order: "none" | "blocks" | "interleaved" | "unknown" | "axial";
    /** The options that neither the config nor the family's code settles. */
    assumed: string[];
    settings: Record<"name" | "value" | "source", string>[];
  }[];
  rope: { layers: string; inv_freq: number[]; attention_factor: number }[];
}

export interface DiagnoseOptions {
  /** The same vectors after rotation, or the sines that go with a table of cosines. */
  after?: Contents;
  /** The position of the first row of those. */
  start?: number;
  /** Or of each row: in one sequence, or in each batch row in turn. As text, `0..7` is a range. */
  positions?: string | ArrayLike<number>;
  /** Or the grid whose cells the rows are. */
  grid?: Grid;
  /** The order of batch, sequence, head and width, as in `bshd`. */
  axes?: string;
  /** The encoding that was meant, as a spec or as a config. */
  expected?: string;
  config?: Contents;
  lang?: Lang;
}

export interface Diagnosis {
  verdict: "convention" | "mistake" | "unknown";
  subject: "table" | "frequencies" | "slopes" | "rotation" | "cache" | "bias" | "window" | "mask" | "positions" | "zeros";
  /** Every number was checked, against an expectation of which nothing was assumed. */
  cleared: boolean;
  /** Reproduces a convention. */
  spec: string | null;
  /** For a mistake: its id, the spec that was meant, and the line to change. */
  mistake: string | null;
  intended: string | null;
  fix: string | null;
  /** The spec that the numbers follow instead, if there is one. */
  follows: string | null;
  /** Each with the first place where it shows, or "" if that is not one place. */
  differences: { setting: string; found: string; expected: string; place: string }[];
  /** Found for each row of the first head that is off, or else of the first head. With several axes, a list for each. */
  positions: (number | number[] | null)[];
  /** Every assumption, with what would settle it, and what the config's reader had to say. */
  notes: string[];
  /** If only assumptions keep it from being cleared, their ids, such as "start", "scaling" or "regrouped". */
  assumed: string[];
  /** The largest difference from `spec` or `intended`, or else from the textbook form. */
  max_error: number;
  explanation: string;
  rows: number;
  cols: number;
  fitted: Record<string, string>;
  /** Measured when nothing fits a table. */
  properties: Partial<Record<Property, boolean>>;
}

/** They are called while the work goes on. Throwing from one cancels it, and the caller gets that error. */
export interface Callbacks {
  /** From 0 to 1, through each stage of the work. */
  onProgress?: (share: number) => void;
  /** Generated text, as it comes. */
  onText?: (piece: string) => void;
}

export interface CheckpointOptions extends Callbacks {
  /** What to do to the positions. `sinusoidal` is for a table, and `rope` and `precision` for RoPE. */
  positions?: "keep" | "none" | "shuffle" | "shift" | "sinusoidal" | "rope" | "precision";
  /** The first position, for `shift` and `precision`. */
  by?: number;
  /** For `rope`: the whole spec that replaces the model's. */
  encoding?: string;
  precision?: "bf16" | "fp16" | "fp32";
  /** For `shuffle`, and for sampling. */
  seed?: number;
  /** The tokens from the index `gap_at` on stand so many positions later. */
  gap?: number;
  gap_at?: number;
  /** What becomes of the tokens after the prompt. */
  cache?: "keep" | "zero" | "restart" | "window" | "sinks";
  /** For `window` and `sinks`: how many of the latest tokens stay. */
  window?: number;
  lang?: Lang;
}

export interface RunOptions extends CheckpointOptions {
  /** Also rank the heads. */
  rank?: boolean;
  /** Continue the prompt by at most so many tokens. */
  generate?: number;
  /** 0, the default, is greedy. */
  temperature?: number;
  /** Go on after the token that ends a text. */
  ignore_eos?: boolean;
}

export interface EvalOptions extends CheckpointOptions {
  /** A text file's contents, in place of the input. */
  file?: Contents;
  /** Read only the first so many tokens. */
  length?: number;
  /** The tokens after so many are read as if they were generated, through `cache`. */
  prompt?: number;
}

export interface Evaluated extends Pick<Ran, "ids" | "tokens" | "positions"> {
  /** In nats, of each token but the first. */
  loss: number[];
  mean_loss: number;
  perplexity: number;
}

export interface Ran {
  ids: number[];
  tokens: string[];
  /** Where the model was told that each token stands. */
  positions: number[];
  /** Of the classes or the next token. A model with neither has an embedding. */
  logits: number[] | null;
  embedding: number[] | null;
  top: { index: number; name: string; probability: number }[];
  /** By the mean weight that each gives the key at one fixed offset, the greatest first. */
  heads?: Record<"layer" | "head" | "offset" | "weight", number>[];
  /** With `generate`: the ids and the text after the prompt, and whether the model ended it. */
  generated?: number[];
  text?: string;
  ended?: boolean;
}

export type Setting = string | number | boolean | readonly (string | number)[] | undefined;

/** The keys of a link. `link` or `preset` gives a starting point, which the other keys change. */
export interface Scene {
  lab?: string;
  link?: string;
  preset?: string;
  encoding?: string;
  text?: string;
  length?: number;
  dim?: number;
  heads?: number;
  causal?: boolean;
  seed?: number;
  lang?: Lang;
  theme?: "auto" | "light" | "dark";
  /** As `file`, `after` and the `second` of `context`: the contents, or in Node a path. */
  config?: Contents;
  [key: string]: Setting | Contents;
}

export interface Axis {
  title: string;
  labels?: string[];
  first?: number;
}

/** A part of a lab's picture. docs/pictures.md says what each shape's `values` are. */
export interface Mark extends Partial<Record<"id" | "text" | "note" | "from" | "to", string>> {
  shape: string;
  role: string;
  values?: (number | null)[];
}

export type FigureData =
  | {
      kind: "heatmap";
      meaning: "signed" | "probability" | "distance" | "angle";
      rows: Axis;
      cols: Axis;
      /** The top of the colour scale. */
      limit: number;
      /** Null stands for minus infinity. */
      values: (number | null)[][];
      /** Where there is a mask: true for each cell that it hides, whatever `values` holds there. */
      masked?: boolean[][];
    }
  | { kind: "lines"; x: Axis; y: Axis; series: { name: string; x: number[]; y: (number | null)[] }[] }
  | { kind: "dials"; angles: number[] }
  | { kind: "tokens"; tokens: string[] }
  | { kind: "table"; header: string[]; rows: string[][] }
  | { kind: "runs"; runs: { name: string; encoding: string; seed: number; length: number; accuracy: number }[] }
  | { kind: "diagram"; marks: Mark[] }
  | { kind: "note" };

/** `copy` is what its Copy button gives, if it has one. */
export type Figure = { id: string; title: string; caption: string; summary: string; readout: string; copy?: string } & FigureData;

export interface Report {
  lab: string;
  link: string;
  question: string;
  finding: string;
  /** The finding's numbers, by name. */
  measures: Record<string, number | null>;
  figures: Figure[];
}

/** Results are plain copies. Bad input throws an `Error`, and the object stays usable. */
export interface PosLab {
  table(encoding: string, options?: TableOptions): Table;
  attention(input: AttentionInput): { output: Float32Array };
  attend(text: string, options?: AttendOptions): Attended;
  check(encoding: string, options?: CheckOptions): Scorecard;
  /** Takes seconds, and blocks meanwhile: on a page, call it in a worker. */
  train(options: TrainOptions): Trained;
  /** `length` picks the frequencies of a scaling that follows the input. */
  inspect(config: Contents, options?: { length?: number; lang?: Lang }): Inspected;
  diagnose(numbers: Contents, options?: DiagnoseOptions): Diagnosis;
  /** Python source that computes the encoding. */
  code(encoding: string, options?: { target?: "numpy" | "torch"; lang?: Lang }): string;
  /** The model stays loaded while it is given the same object of files. It blocks: on a page, use a worker. */
  run(folder: Folder, input: string | readonly number[], options?: RunOptions): Ran;
  /** With no input it reads `file`, or else a built-in passage in `lang`. */
  eval(folder: Folder, input?: string | readonly number[], options?: EvalOptions): Evaluated;
  tokenize(folder: Folder, text: string, options?: { lang?: Lang }): Pick<Ran, "ids" | "tokens">;
  show(scene: Scene): Report;
  /** The figures of `show` as an SVG document. The key `width` sets its width. */
  svg(scene: Scene): string;
}
