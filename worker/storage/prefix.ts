/** R2 deletes at most this many objects in one call. */
const MOST_AT_ONCE = 1000;
const PAGE_SIZE = 100;

/** The metadata of a page of objects, from the name after `after`. The cursor is the last name, if more follow. */
export async function listPage(
  bucket: R2Bucket,
  prefix: string,
  after = "",
): Promise<{ page: Record<string, string>[]; cursor?: string }> {
  const { objects, truncated } = await bucket.list({
    prefix,
    startAfter: prefix + after,
    limit: PAGE_SIZE,
    include: ["customMetadata"],
  });
  return {
    page: objects.map(({ customMetadata = {} }) => customMetadata),
    cursor: truncated ? objects.at(-1)?.key.slice(prefix.length) : undefined,
  };
}

export async function listAll(bucket: R2Bucket, prefix: string): Promise<R2Object[]> {
  const objects: R2Object[] = [];
  for (let cursor: string | undefined; ; ) {
    const page = await bucket.list({ prefix, cursor });
    objects.push(...page.objects);
    if (!page.truncated) return objects;
    cursor = page.cursor;
  }
}

export async function deleteKeys(bucket: R2Bucket, keys: string[]): Promise<void> {
  for (let start = 0; start < keys.length; start += MOST_AT_ONCE) {
    await bucket.delete(keys.slice(start, start + MOST_AT_ONCE));
  }
}

export async function deleteUnder(bucket: R2Bucket, prefix: string): Promise<void> {
  const keys = (await listAll(bucket, prefix)).map(({ key }) => key);
  await deleteKeys(bucket, keys);
}
