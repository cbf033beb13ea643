// Generated from sdk/contracts by `npm run generate`. Do not edit.

import { type CallOptions, type CsvAnswer, type CsvBody, Resource } from "../client/transport.ts";
import type * as Api from "./types.ts";

export class Methods extends Resource {
  /** The maximum-entropy distribution over a table of outcomes. */
  solve(request: Api.SolveRequest, options?: CallOptions): Promise<Api.SolveAnswer> {
    return this.transport.json({ method: "POST", path: "/v1/solve", request, infinite: ["divergence"] }, options);
  }

  /** Row weights that make a sample meet known targets: raking and entropy balancing. */
  reweight(request: Api.ReweightRequest, options?: CallOptions): Promise<Api.ReweightAnswer> {
    return this.transport.json({ method: "POST", path: "/v1/reweight", request, infinite: ["divergence"] }, options);
  }

  /** As `reweight`, answering with your rows and the new columns as CSV. */
  reweightCsv(request: Api.ReweightRequest, options?: CallOptions): Promise<CsvAnswer> {
    return this.transport.csv({ method: "POST", path: "/v1/reweight", request }, options);
  }

  /** Entropy, its upper bound, cross entropy and divergence. */
  measure(request: Api.MeasureRequest, options?: CallOptions): Promise<Api.MeasureAnswer> {
    return this.transport.json(
      { method: "POST", path: "/v1/measure", request, infinite: ["crossEntropy", "divergence"] },
      options,
    );
  }

  /** Fits a maximum-entropy classifier on number, category and text columns. Needs the key to store the model. */
  train(request: Api.TrainRequest, options?: CallOptions): Promise<Api.TrainAnswer> {
    return this.transport.json(
      { method: "POST", path: "/v1/train", request, stores: true, infinite: ["report.validation.crossEntropy"] },
      options,
    );
  }

  /** Class probabilities for new inputs. Needs the key for a private stored model. */
  classify(request: Api.ClassifyRequest, options?: CallOptions): Promise<Api.ClassifyAnswer> {
    return this.transport.json({ method: "POST", path: "/v1/classify", request }, options);
  }

  /** As `classify`, answering with your rows and the new columns as CSV. Needs the key for a private stored model. */
  classifyCsv(request: Api.ClassifyRequest, options?: CallOptions): Promise<CsvAnswer> {
    return this.transport.csv({ method: "POST", path: "/v1/classify", request }, options);
  }

  /** Scores a model on labelled rows, or anyone's predicted probabilities. Needs the key for a stored model. */
  evaluate(request: Api.EvaluateRequest, options?: CallOptions): Promise<Api.EvaluateAnswer> {
    return this.transport.json({ method: "POST", path: "/v1/evaluate", request, infinite: ["crossEntropy"] }, options);
  }
}

export class ModelsMethods extends Resource {
  /** The stored models, each at its latest version. Needs the key. */
  list(options?: CallOptions): AsyncIterable<Api.ModelList["models"][number]> {
    return this.transport.pages({ method: "GET", path: "/v1/models", items: "models" }, options);
  }

  /** A stored model, by "name" or "name@version". Needs the key. */
  get(name: string | number, options?: CallOptions): Promise<Api.StoredModel> {
    return this.transport.json({ method: "GET", path: `/v1/models/${this.segment(name)}` }, options);
  }

  /** Stores a model trained elsewhere, as the name's next version. Needs the key. */
  put(name: string | number, request: Api.PutModelRequest, options?: CallOptions): Promise<Api.PutModelAnswer> {
    return this.transport.json(
      { method: "PUT", path: `/v1/models/${this.segment(name)}`, request, stores: true },
      options,
    );
  }

  /** Deletes all versions of a model. Needs the key. */
  delete(name: string | number, options?: CallOptions): Promise<Api.Deleted> {
    return this.transport.json({ method: "DELETE", path: `/v1/models/${this.segment(name)}` }, options);
  }
}

export class DatasetsMethods extends Resource {
  /** The stored datasets. Needs the key. */
  list(options?: CallOptions): AsyncIterable<Api.DatasetList["datasets"][number]> {
    return this.transport.pages({ method: "GET", path: "/v1/datasets", items: "datasets" }, options);
  }

  /** The size and age of a stored dataset. Needs the key. */
  get(name: string | number, options?: CallOptions): Promise<Api.StoredDataset> {
    return this.transport.json({ method: "GET", path: `/v1/datasets/${this.segment(name)}` }, options);
  }

  /** Stores or replaces a dataset that fits one request. Needs the key. */
  put(name: string | number, csv: CsvBody, options?: CallOptions): Promise<Api.StoredDataset> {
    return this.transport.json(
      { method: "PUT", path: `/v1/datasets/${this.segment(name)}`, csv, stores: true },
      options,
    );
  }

  /** Deletes a dataset. A job that is reading it goes on. Needs the key. */
  delete(name: string | number, options?: CallOptions): Promise<Api.Deleted> {
    return this.transport.json({ method: "DELETE", path: `/v1/datasets/${this.segment(name)}` }, options);
  }

  /** Starts an upload in parts. Nothing shows under the name until it is completed. Needs the key. */
  startUpload(name: string | number, options?: CallOptions): Promise<Api.Upload> {
    return this.transport.json(
      { method: "POST", path: `/v1/datasets/${this.segment(name)}/uploads`, stores: true },
      options,
    );
  }

  /** Sends one part, counted from 1. All parts but the last have one size, of 5 MiB or more. Needs the key. */
  putPart(
    name: string | number,
    upload: string | number,
    part: string | number,
    csv: CsvBody,
    options?: CallOptions,
  ): Promise<Api.UploadedPart> {
    return this.transport.json(
      {
        method: "PUT",
        path: `/v1/datasets/${this.segment(name)}/uploads/${this.segment(upload)}/parts/${this.segment(part)}`,
        csv,
      },
      options,
    );
  }

  /** Joins the parts, and stores or replaces the dataset. Needs the key. */
  completeUpload(
    name: string | number,
    upload: string | number,
    request: Api.CompleteUploadRequest,
    options?: CallOptions,
  ): Promise<Api.StoredDataset> {
    return this.transport.json(
      {
        method: "POST",
        path: `/v1/datasets/${this.segment(name)}/uploads/${this.segment(upload)}/complete`,
        request,
        stores: true,
      },
      options,
    );
  }

  /** Gives up an upload in parts, and deletes them. Needs the key. */
  abortUpload(name: string | number, upload: string | number, options?: CallOptions): Promise<Api.Upload> {
    return this.transport.json(
      { method: "DELETE", path: `/v1/datasets/${this.segment(name)}/uploads/${this.segment(upload)}` },
      options,
    );
  }
}

export class JobsMethods extends Resource {
  /** Starts to train on a stored dataset, or to reweight it. Needs the key. */
  create(request: Api.JobRequest, options?: CallOptions): Promise<Api.Job> {
    return this.transport.json(
      {
        method: "POST",
        path: "/v1/jobs",
        request,
        stores: true,
        infinite: ["result.report.validation.crossEntropy", "result.divergence"],
      },
      options,
    );
  }

  /** The jobs. Needs the key. */
  list(options?: CallOptions): AsyncIterable<Api.JobList["jobs"][number]> {
    return this.transport.pages({ method: "GET", path: "/v1/jobs", items: "jobs" }, options);
  }

  /** A job's status and progress, and in the end its result or error. Needs the key. */
  get(id: string | number, options?: CallOptions): Promise<Api.Job> {
    return this.transport.json(
      {
        method: "GET",
        path: `/v1/jobs/${this.segment(id)}`,
        infinite: ["result.report.validation.crossEntropy", "result.divergence"],
      },
      options,
    );
  }

  /** A reweighted dataset, as CSV. Needs the key. */
  output(id: string | number, options?: CallOptions): Promise<Response> {
    return this.transport.stream({ method: "GET", path: `/v1/jobs/${this.segment(id)}/output` }, options);
  }

  /** Has a job that failed or was interrupted go on from its last checkpoint. Needs the key. */
  retry(id: string | number, options?: CallOptions): Promise<Api.Job> {
    return this.transport.json(
      {
        method: "POST",
        path: `/v1/jobs/${this.segment(id)}/retry`,
        infinite: ["result.report.validation.crossEntropy", "result.divergence"],
      },
      options,
    );
  }

  /** Cancels a job, and deletes its checkpoint. A job that is done stays as it is. Needs the key. */
  cancel(id: string | number, options?: CallOptions): Promise<Api.Job> {
    return this.transport.json(
      {
        method: "DELETE",
        path: `/v1/jobs/${this.segment(id)}`,
        infinite: ["result.report.validation.crossEntropy", "result.divergence"],
      },
      options,
    );
  }

  /** Deletes a job with its result and output, cancelling it if need be. A model that it stored stays. Needs the key. */
  purge(id: string | number, options?: CallOptions): Promise<Api.PurgedJob> {
    return this.transport.json({ method: "POST", path: `/v1/jobs/${this.segment(id)}/purge` }, options);
  }
}
