import { Methods, ModelsMethods } from "../generated/methods.ts";
import type { ModelDocument, TrainAnswer, TrainRequest } from "../generated/types.ts";
import { Datasets } from "./datasets.ts";
import { Jobs } from "./jobs.ts";
import { type CallOptions, type ClientOptions, Transport } from "./transport.ts";

/** The answer of `train`, with `model` known to be a document or a stored model's "name@version". */
export type Trained<Model extends TrainAnswer["model"]> = Omit<TrainAnswer, "model"> & { model: Model };

/** The client of a maxent-edge worker. */
export class Maxent extends Methods {
  /** Stored models. */
  readonly models = new ModelsMethods(this.transport);
  /** Stored CSV files, which jobs read. */
  readonly datasets = new Datasets(this.transport);
  /** Training and reweighting on data larger than one request. */
  readonly jobs = new Jobs(this.transport);

  constructor(options: ClientOptions) {
    super(new Transport(options));
  }

  /** Fits a classifier on number, category and text columns, and answers with the model itself. */
  override train(request: TrainRequest & { name?: undefined }, options?: CallOptions): Promise<Trained<ModelDocument>>;
  /** Fits a classifier and stores it, and answers with its "name@version". Needs the key. */
  override train(request: TrainRequest & { name: string }, options?: CallOptions): Promise<Trained<string>>;
  override train(request: TrainRequest, options?: CallOptions): Promise<TrainAnswer>;
  override train(request: TrainRequest, options?: CallOptions): Promise<TrainAnswer> {
    return super.train(request, options);
  }
}
