/** Counts the calls made through `bucket`. Each is a subrequest, and R2 charges less for a read. */
export class Meter {
  readonly bucket: R2Bucket;
  reads = 0;
  writes = 0;

  constructor(bucket: R2Bucket) {
    this.bucket = new Proxy(bucket, {
      get:
        (_, method: keyof R2Bucket) =>
        (...parameters: unknown[]) => {
          if (method === "get" || method === "head") this.reads++;
          else this.writes++;
          return Reflect.apply(bucket[method], bucket, parameters);
        },
    });
  }

  get subrequests(): number {
    return this.reads + this.writes;
  }
}
