import { busy } from "../http/problem.ts";

const MOST_ATTEMPTS = 30;
const FIRST_BACKOFF_MS = 10;
/** R2 takes about one write a second to one object. */
const LONGEST_BACKOFF_MS = 1_500;
/** The code with which R2 refuses a write that comes sooner. */
const TOO_FREQUENT = "(10058)";

/** Null where another writer was in the way. */
export async function putUnlessRaced(
  ...[bucket, ...put]: [R2Bucket, ...Parameters<R2Bucket["put"]>]
): Promise<R2Object | null> {
  try {
    return await bucket.put(...put);
  } catch (error) {
    if (error instanceof Error && error.message.includes(TOO_FREQUENT)) return null;
    throw error;
  }
}

/** Repeats a write until it is not raced. `attempt` answers nothing where it was. */
export async function untilUnraced<Result extends object>(
  attempt: () => Promise<Result | null | undefined>,
): Promise<Result> {
  for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
    const result = await attempt();
    if (result) return result;
    await scheduler.wait(Math.random() * Math.min(FIRST_BACKOFF_MS * 2 ** attempts, LONGEST_BACKOFF_MS));
  }
  throw busy("Too many writers are changing this at once.");
}

/**
 * Changes a small JSON object by compare-and-swap, and returns what it then holds. `change` is called again after
 * each lost race, and returns its argument to write nothing.
 */
export async function replace<Value>(
  bucket: R2Bucket,
  key: string,
  change: (held: Value | undefined) => Value,
  metadataOf?: (value: Value) => Record<string, string>,
): Promise<Value> {
  const { value } = await untilUnraced(async () => {
    const object = await bucket.get(key);
    const held = await object?.json<Value>();
    const value = change(held);
    if (value === held) return { value };
    const onlyIf = object ? { etagMatches: object.etag } : { etagDoesNotMatch: "*" };
    const options = { onlyIf, customMetadata: metadataOf?.(value) };
    return (await putUnlessRaced(bucket, key, JSON.stringify(value), options)) ? { value } : null;
  });
  return value;
}
