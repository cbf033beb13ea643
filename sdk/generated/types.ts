// Generated from sdk/contracts by `npm run generate`. Do not edit.

export interface ClassifyAnswer {
  /** One for each input, in their order. */
  predictions: Prediction[];
  /** The stored model that answered, as name@version. */
  model?: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export type ClassifyRequest =
  | {
      /** A model document, or a stored model as "name" or "name@3". */
      model: string | ModelDocument;
      train?: never;
      /** A table, or an array of strings for a model whose only column is text. */
      inputs: Table | readonly string[];
      /** How many labels each `ranking` holds: 5 by default. */
      top?: number;
      /** Adds `set`, the labels that hold the truth this often. */
      coverage?: number;
      /** Adds `reasons`. */
      explain?: boolean;
      /** In a CSV answer, the names of the new columns. A string "x" gives "x" and "x_probability". */
      as?:
        | {
            prediction?: string;
            probability?: string;
          }
        | string;
      /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
      base?: "e" | number;
      /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
      csv?: CsvOptions;
    }
  | {
      model?: never;
      /** A train request, fitted on the spot and not stored. */
      train: FitRequest;
      /** A table, or an array of strings for a model whose only column is text. */
      inputs: Table | readonly string[];
      /** How many labels each `ranking` holds: 5 by default. */
      top?: number;
      /** Adds `set`, the labels that hold the truth this often. */
      coverage?: number;
      /** Adds `reasons`. */
      explain?: boolean;
      /** In a CSV answer, the names of the new columns. A string "x" gives "x" and "x_probability". */
      as?:
        | {
            prediction?: string;
            probability?: string;
          }
        | string;
      /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
      base?: "e" | number;
      /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
      csv?: CsvOptions;
    };

export interface CompleteUploadRequest {
  /** What each part's call answered. */
  parts: readonly {
    /** The part's place in the file, counted from 1. */
    part: number;
    /** The receipt for this part. */
    etag: string;
    /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
    warnings?: readonly Warning[];
  }[];
}

/** One thing that is known about the distribution. */
export type Constraint =
  | (MeanConstraint & { probability?: never; variance?: never; shares?: never })
  | (ProbabilityConstraint & { mean?: never; variance?: never; shares?: never })
  | (VarianceConstraint & { mean?: never; probability?: never; shares?: never })
  | (SharesConstraint & { mean?: never; min?: never; max?: never; probability?: never; variance?: never });

/** A margin, in population counts. */
export interface CountsConstraint {
  /** A column, or several for a cross margin. */
  counts: string | readonly string[];
  /** A number for every level that occurs, nested one deeper for each further column. */
  equals: LevelTargets;
  /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
  uncertainty?: number;
  /** A condition, such as `regime == 'bear'`, within which this holds. */
  given?: string;
}

/** Settles a file that is truly ambiguous. An ordinary file never needs it. */
export interface CsvOptions {
  /** The character between cells. */
  delimiter?: string;
  /** The decimal mark. */
  decimal?: "." | ",";
  /** The text encoding, such as "windows-1252". */
  encoding?: string;
  /** The row that names the columns, counted from 1. */
  headerRow?: number;
}

export interface DatasetInfo {
  name: string;
  /** The size of its CSV. */
  bytes: number;
  /** When it was stored, in ISO 8601. */
  created: string;
}

export interface DatasetList {
  datasets: DatasetInfo[];
  /** Present while there are more: send it back as `?cursor=`. */
  cursor?: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface Deleted {
  name: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface Diagnostics {
  /** Steps that the optimiser took. */
  iterations: number;
  /** The largest miss of a hard constraint, as a share of its quantity's range. */
  residual: number;
}

export interface EvaluateAnswer {
  /** Rows scored. */
  rows: number;
  accuracy: number;
  /** The mean of -log p(true label). */
  crossEntropy: number;
  /** The mean entropy of the predictions. */
  meanEntropy: number;
  /** The mean of: the prediction's entropy where it is right, `penalty` where wrong. */
  confidenceLoss: number;
  /** The mean squared error of the probabilities, summed over classes. */
  brier: number;
  /** The mean gap between confidence and accuracy, over `calibration`. */
  calibrationError: number;
  /** Rows binned by the probability of their predicted label, in tenths. Empty bins are left out. */
  calibration: {
    from: number;
    to: number;
    rows: number;
    confidence: number;
    accuracy: number;
  }[];
  /** Precision is null for a class that was never predicted, and recall for one with no row. */
  byClass: {
    label: string;
    rows: number;
    precision: number | null;
    recall: number | null;
  }[];
  /** The mistakes, commonest first. */
  confusions: {
    label: string;
    predicted: string;
    rows: number;
  }[];
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export type EvaluateRequest =
  | {
      /** A model document, or a stored model as "name" or "name@3". */
      model: string | ModelDocument;
      /** Rows with the model's columns and its label column. */
      data: Table;
      classes?: never;
      probabilities?: never;
      labels?: never;
      /** What a wrong prediction costs in `confidenceLoss`: log of the number of classes by default. */
      penalty?: number;
      /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
      base?: "e" | number;
      /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
      csv?: CsvOptions;
    }
  | {
      model?: never;
      data?: never;
      /** The classes, in the order of each row of `probabilities`. */
      classes: readonly (string | number | boolean)[];
      /** For each row, the predicted probability of each of `classes`. */
      probabilities: readonly (readonly number[] | Float64Array | Float32Array)[];
      /** The true label of each row. */
      labels: readonly (string | number | boolean)[];
      /** What a wrong prediction costs in `confidenceLoss`: log of the number of classes by default. */
      penalty?: number;
      /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
      base?: "e" | number;
      /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
      csv?: CsvOptions;
    };

export interface FitRequest {
  /** The labelled rows. */
  data: Table;
  /** The column to predict. */
  label: string;
  /** The columns to learn from; by default, all the others. */
  features?: readonly string[];
  /** Sets the kind of a column, where it should not be inferred. */
  columns?: {
    [key: string]: "number" | "category" | "text" | "ignore";
  };
  /** The column of row weights. */
  weight?: string;
  /** Give every class the same total weight. */
  balanceClasses?: boolean;
  /** The penalty on the weights. "auto" (the default) picks it on held-out rows; 0 is exact maximum entropy. */
  l2?: "auto" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
}

export interface Issue {
  /** Where in the request, dotted: `constraints.1.mean`. */
  path: string;
  message: string;
  /** In a conflict: the range that this quantity can have while the rest of the conflict holds. */
  attainable?: {
    min: number;
    max: number;
  };
}

export interface Job {
  id: string;
  kind: "train" | "reweight";
  dataset: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  /** In ISO 8601. */
  created: string;
  progress: JobProgress;
  /** What the job's completed steps used. */
  usage: JobUsage;
  /** Once done: the answer of `train`, or that of `reweight` without `weights`, which are in the output. */
  result?: TrainAnswer | ReweightSummary;
  /** An error, as application/problem+json (RFC 9457). */
  error?: Problem;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface JobInfo {
  id: string;
  kind: "train" | "reweight";
  dataset: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  /** In ISO 8601. */
  created: string;
}

export interface JobList {
  jobs: JobInfo[];
  /** Present while there are more: send it back as `?cursor=`. */
  cursor?: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface JobProgress {
  phase: "reading" | "preparing" | "tuning" | "fitting" | "explaining" | "finishing";
  /** Rows of the dataset read so far. */
  rows: number;
  iteration?: number;
  /** From the optimum. The optimiser stops when it is at most `tolerance`. */
  distance?: number;
  tolerance?: number;
  /** A guess at the share of this phase that is done, from 0 to 1. */
  fraction?: number;
}

export type JobRequest =
  | {
      /** A train request, with `dataset` in place of `data`. */
      train: TrainJob;
      reweight?: never;
    }
  | {
      train?: never;
      /** A reweight request, with `dataset` in place of `data`. */
      reweight: ReweightJob;
    };

/** What the job's completed steps used. */
export interface JobUsage {
  /** Workflow steps that reached a checkpoint or the end. */
  steps: number;
  /** R2 operations of class B. */
  reads: number;
  /** R2 operations of class A. */
  writes: number;
}

/** A number for every level that occurs, nested one deeper for each further column. */
export interface LevelTargets {
  [key: string]: number | LevelTargets;
}

/** Entropy balancing: take the targets from another table. */
export interface Match {
  /** The table to resemble. */
  data: Table;
  /** Expressions whose means to meet. A category column, or one written `{ shares }`, has its shares met. */
  columns: readonly (
    | string
    | {
        /** A column, or several for a cross margin. */
        shares: string | readonly string[];
      }
  )[];
  /** That table's weight column. */
  weight?: string;
}

/** The expectation of an expression. */
export type MeanConstraint =
  | {
      /** A column, or an expression such as `log(x)`. */
      mean: string;
      /** The value that it must have. */
      equals: number;
      min?: never;
      max?: never;
      /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
      uncertainty?: number;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      mean: string;
      equals?: never;
      /** The least that it may be. */
      min: number;
      /** The most that it may be. */
      max?: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      mean: string;
      equals?: never;
      /** The least that it may be. */
      min?: number;
      /** The most that it may be. */
      max: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    };

export interface MeasureAnswer {
  /** -sum p log p. */
  entropy: number;
  /** The upper bound of the entropy: log of the number of outcomes. */
  maxEntropy: number;
  /** The number of equally likely outcomes that would have this entropy. */
  perplexity: number;
  /** -sum p log q: the entropy plus the divergence. */
  crossEntropy?: number;
  /** Kullback-Leibler, of p from q: sum p log(p / q). */
  divergence?: number;
  /** The mean divergence of p and q from their average. */
  jensenShannon?: number;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface MeasureRequest {
  /** A distribution. */
  p: readonly number[] | Float64Array | Float32Array;
  /** A second distribution over the same outcomes, to compare with. */
  q?: readonly number[] | Float64Array | Float32Array;
  /** Take `p` and `q` as counts, in any scale. */
  normalize?: boolean;
  /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
  base?: "e" | number;
}

/** A trained classifier, whole, as JSON. Keep it as it is. */
export interface ModelDocument {
  format: number;
}

export interface ModelInfo {
  name: string;
  version: number;
  /** Whether anyone may classify with it. */
  public: boolean;
  /** When this version was stored, in ISO 8601. */
  created: string;
}

export interface ModelList {
  models: ModelInfo[];
  /** Present while there are more: send it back as `?cursor=`. */
  cursor?: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface Moment {
  /** The constraint's position in the request. */
  constraint: number | "match";
  /** For `match`: the column or expression. */
  column?: string;
  /** For a margin: the level of each of its columns. */
  level?: string[];
  /** What `equals` asked for, after any rescaling. */
  target?: number;
  /** The value under the prior. */
  before: number | null;
  /** The value in the answer. */
  achieved: number | null;
  /** Its Lagrange multiplier; 0 for a range that does not bind. */
  multiplier: number;
}

export interface Prediction {
  /** The most probable class. */
  label: string;
  probability: number;
  /** Of the probabilities of all classes. */
  entropy: number;
  /** Best first, cut to `top`. */
  ranking: {
    label: string;
    probability: number;
  }[];
  /** With `coverage`: the conformal set, best first. Never empty. */
  set?: string[];
  /** With `explain`: the words or columns that most favour the label. */
  reasons?: {
    feature: string;
    contribution: number;
  }[];
  /** True where the model knows nothing of this input. */
  noEvidence?: boolean;
}

/** The probability of a condition; so also a quantile. */
export type ProbabilityConstraint =
  | {
      /** A condition, such as `price >= 3`. */
      probability: string;
      /** The value that it must have. */
      equals: number;
      min?: never;
      max?: never;
      /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
      uncertainty?: number;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A condition, such as `price >= 3`. */
      probability: string;
      equals?: never;
      /** The least that it may be. */
      min: number;
      /** The most that it may be. */
      max?: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A condition, such as `price >= 3`. */
      probability: string;
      equals?: never;
      /** The least that it may be. */
      min?: number;
      /** The most that it may be. */
      max: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    };

/** An error, as application/problem+json (RFC 9457). */
export interface Problem {
  status: number;
  title: string;
  code:
    | "invalid_request"
    | "unauthorized"
    | "not_found"
    | "too_large"
    | "infeasible"
    | "separable"
    | "not_converged"
    | "rate_limited"
    | "internal"
    | "busy";
  /** What is wrong, where, and what to do. */
  detail: string;
  /** At most 20. */
  issues: Issue[];
}

export interface PurgedJob {
  id: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface PutModelAnswer {
  name: string;
  version: number;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface PutModelRequest {
  /** A trained classifier, whole, as JSON. Keep it as it is. */
  model: ModelDocument;
  /** Let anyone classify with this name. Left out, it stays as it is. */
  public?: boolean;
}

export interface ReweightAnswer {
  /** One for each row, in their order. */
  weights: number[];
  /** The sum of the weights. */
  total: number;
  /** (sum w)² / sum w². */
  effectiveSampleSize: number;
  /** Rows over the effective sample size. */
  designEffect: number;
  /** From the normalised base weights. */
  divergence: number;
  /** One entry for each constraint, and for a margin one for each level. */
  moments: Moment[];
  diagnostics: Diagnostics;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

/** One thing that is known about the population. */
export type ReweightConstraint =
  | (MeanConstraint & { probability?: never; variance?: never; shares?: never; counts?: never; sum?: never })
  | (ProbabilityConstraint & { mean?: never; variance?: never; shares?: never; counts?: never; sum?: never })
  | (VarianceConstraint & { mean?: never; probability?: never; shares?: never; counts?: never; sum?: never })
  | (SharesConstraint & {
      mean?: never;
      min?: never;
      max?: never;
      probability?: never;
      variance?: never;
      counts?: never;
      sum?: never;
    })
  | (CountsConstraint & {
      mean?: never;
      min?: never;
      max?: never;
      probability?: never;
      variance?: never;
      shares?: never;
      sum?: never;
    })
  | (SumConstraint & { mean?: never; probability?: never; variance?: never; shares?: never; counts?: never });

/** A reweight request, with `dataset` in place of `data`. */
export interface ReweightJob {
  /** The stored dataset to read, as it is when the job is created. */
  dataset: string;
  /** What is known about the population. */
  constraints?: readonly ReweightConstraint[];
  /** The column of base weights. */
  weight?: string;
  /** Entropy balancing: take the targets from another table. */
  match?: Match;
  /** Limits on each row's ratio of new weight to base weight, the base weights first scaled to `total`. */
  bounds?: {
    min?: number;
    max?: number;
  };
  /** The sum of the weights. By default that of `counts`, else of `weight`, else the number of rows. */
  total?: number;
  /** In a CSV answer, the name of the new column: "final_weight" by default. */
  as?: string;
  /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
  base?: "e" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
}

export interface ReweightRequest {
  /** The sample. */
  data: Table;
  /** What is known about the population. */
  constraints?: readonly ReweightConstraint[];
  /** The column of base weights. */
  weight?: string;
  /** Entropy balancing: take the targets from another table. */
  match?: Match;
  /** Limits on each row's ratio of new weight to base weight, the base weights first scaled to `total`. */
  bounds?: {
    min?: number;
    max?: number;
  };
  /** The sum of the weights. By default that of `counts`, else of `weight`, else the number of rows. */
  total?: number;
  /** In a CSV answer, the name of the new column: "final_weight" by default. */
  as?: string;
  /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
  base?: "e" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
}

export interface ReweightSummary {
  /** The sum of the weights. */
  total: number;
  /** (sum w)² / sum w². */
  effectiveSampleSize: number;
  /** Rows over the effective sample size. */
  designEffect: number;
  /** From the normalised base weights. */
  divergence: number;
  /** One entry for each constraint, and for a margin one for each level. */
  moments: Moment[];
  diagnostics: Diagnostics;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface Scores {
  /** Rows scored. */
  rows: number;
  accuracy: number;
  /** The mean of -log p(true label). */
  crossEntropy: number;
  /** The mean entropy of the predictions. */
  meanEntropy: number;
  /** The mean of: the prediction's entropy where it is right, `penalty` where wrong. */
  confidenceLoss: number;
  /** The mean squared error of the probabilities, summed over classes. */
  brier: number;
  /** The mean gap between confidence and accuracy, over `calibration`. */
  calibrationError: number;
  /** Rows binned by the probability of their predicted label, in tenths. Empty bins are left out. */
  calibration: {
    from: number;
    to: number;
    rows: number;
    confidence: number;
    accuracy: number;
  }[];
  /** Precision is null for a class that was never predicted, and recall for one with no row. */
  byClass: {
    label: string;
    rows: number;
    precision: number | null;
    recall: number | null;
  }[];
  /** The mistakes, commonest first. */
  confusions: {
    label: string;
    predicted: string;
    rows: number;
  }[];
}

/** A margin, in shares that sum to 1 or to 100. */
export interface SharesConstraint {
  /** A column, or several for a cross margin. */
  shares: string | readonly string[];
  /** A number for every level that occurs, nested one deeper for each further column. */
  equals: LevelTargets;
  /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
  uncertainty?: number;
  /** A condition, such as `regime == 'bear'`, within which this holds. */
  given?: string;
}

export interface SolveAnswer {
  /** One for each outcome, in their order. */
  probabilities: number[];
  entropy: number;
  /** The upper bound of the entropy: log of the number of outcomes. */
  maxEntropy: number;
  /** From the normalised prior. */
  divergence: number;
  /** p[i] = prior[i] * base^(sum_j multiplier[j] * g_j(i) - logNormalizer). */
  logNormalizer: number;
  /** One entry for each constraint, and for a margin one for each level. */
  moments: Moment[];
  diagnostics: Diagnostics;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface SolveRequest {
  /** One row for each thing that can happen. */
  outcomes: Table;
  /** What is known. */
  constraints?: readonly Constraint[];
  /** A column's name, or one number for each outcome, in any scale. The answer stays as near it as it can. */
  prior?: string | readonly number[] | Float64Array | Float32Array;
  /** The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits. */
  base?: "e" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
}

export interface StoredDataset {
  name: string;
  /** The size of its CSV. */
  bytes: number;
  /** When it was stored, in ISO 8601. */
  created: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface StoredModel {
  name: string;
  version: number;
  /** Whether anyone may classify with it. */
  public: boolean;
  /** When this version was stored, in ISO 8601. */
  created: string;
  /** A trained classifier, whole, as JSON. Keep it as it is. */
  model: ModelDocument;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

/** The weighted total of an expression. */
export type SumConstraint =
  | {
      /** A column, or an expression such as `log(x)`. */
      sum: string;
      /** The value that it must have. */
      equals: number;
      min?: never;
      max?: never;
      /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
      uncertainty?: number;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      sum: string;
      equals?: never;
      /** The least that it may be. */
      min: number;
      /** The most that it may be. */
      max?: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      sum: string;
      equals?: never;
      /** The least that it may be. */
      min?: number;
      /** The most that it may be. */
      max: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    };

/** An array of row objects, an object of equally long columns, or CSV. The SDK also takes a File. */
export type Table =
  | readonly object[]
  | { readonly [column: string]: ArrayLike<string | number | boolean | null | undefined> & object }
  | string
  | Blob;

export interface TrainAnswer {
  /** A model document, or a stored model as "name" or "name@3". */
  model: string | ModelDocument;
  report: TrainReport;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

/** A train request, with `dataset` in place of `data`. */
export interface TrainJob {
  /** The stored dataset to read, as it is when the job is created. */
  dataset: string;
  /** The column to predict. */
  label: string;
  /** The columns to learn from; by default, all the others. */
  features?: readonly string[];
  /** Sets the kind of a column, where it should not be inferred. */
  columns?: {
    [key: string]: "number" | "category" | "text" | "ignore";
  };
  /** The column of row weights. */
  weight?: string;
  /** Give every class the same total weight. */
  balanceClasses?: boolean;
  /** The penalty on the weights. "auto" (the default) picks it on held-out rows; 0 is exact maximum entropy. */
  l2?: "auto" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
  /** Store the model under this name. Needs the key. */
  name?: string;
  /** Let anyone classify with this name. Left out, it stays as it is. */
  public?: boolean;
}

export interface TrainReport {
  /** Rows learnt from. */
  rows: number;
  classes: string[];
  /** The kind of each column. */
  columns: {
    [key: string]: "number" | "category" | "text" | "ignore";
  };
  /** The penalty used. */
  l2: number;
  /** sum_i weight[i] * -log p(label[i] | row i) + l2 / 2 * |W|², in nats. */
  objective: number;
  /** The largest miss of the balance equations per row, the penalty's term included. */
  balanceResidual: number;
  /** One for each class, to go with `coefficients`. */
  intercepts: number[];
  /** What a unit of a number, or a level, adds to each class's score. */
  coefficients: {
    column: string;
    /** Absent for a number's own value; null for a missing cell. */
    level?: string | null;
    /** One for each class. */
    values: number[];
  }[];
  /** For each class, the words that favour it most. Empty without text. */
  strongestWords: {
    label: string;
    words: string[];
  }[];
  /** After "auto": the scores on held-out rows. */
  validation?: Scores;
}

export interface TrainRequest {
  /** The labelled rows. */
  data: Table;
  /** The column to predict. */
  label: string;
  /** The columns to learn from; by default, all the others. */
  features?: readonly string[];
  /** Sets the kind of a column, where it should not be inferred. */
  columns?: {
    [key: string]: "number" | "category" | "text" | "ignore";
  };
  /** The column of row weights. */
  weight?: string;
  /** Give every class the same total weight. */
  balanceClasses?: boolean;
  /** The penalty on the weights. "auto" (the default) picks it on held-out rows; 0 is exact maximum entropy. */
  l2?: "auto" | number;
  /** Settles a file that is truly ambiguous. An ordinary file never needs it. */
  csv?: CsvOptions;
  /** Store the model under this name. Needs the key. */
  name?: string;
  /** Let anyone classify with this name. Left out, it stays as it is. */
  public?: boolean;
}

export interface Upload {
  /** Names this upload in the calls that follow. */
  upload: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

export interface UploadedPart {
  /** The part's place in the file, counted from 1. */
  part: number;
  /** The receipt for this part. */
  etag: string;
  /** Things worth knowing about this answer. A warning never excuses a wrong figure. */
  warnings: Warning[];
}

/** A variance. It needs a hard `equals` on the mean of the same expression, under the same `given`. */
export type VarianceConstraint =
  | {
      /** A column, or an expression such as `log(x)`. */
      variance: string;
      /** The value that it must have. */
      equals: number;
      min?: never;
      max?: never;
      /** Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²). */
      uncertainty?: number;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      variance: string;
      equals?: never;
      /** The least that it may be. */
      min: number;
      /** The most that it may be. */
      max?: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    }
  | {
      /** A column, or an expression such as `log(x)`. */
      variance: string;
      equals?: never;
      /** The least that it may be. */
      min?: number;
      /** The most that it may be. */
      max: number;
      uncertainty?: never;
      /** A condition, such as `regime == 'bear'`, within which this holds. */
      given?: string;
    };

export interface Warning {
  code: string;
  message: string;
}
