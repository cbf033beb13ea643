/** A caller that jumps to and fro among the columns would have a whole group read for each. */
const MOST_READINGS = 4;

interface Group {
  fields: number[];
  readings: number;
}

/** Reads a field with the others of its group, and keeps theirs for when they are asked for. */
export class FieldGroups<Reading> {
  private readonly groupOf: Group[] = [];
  private readonly kept = new Map<number, Reading | undefined>();
  private readonly mostKept: number;
  private readonly read: (fields: number[]) => (Reading | undefined)[];

  /** Each of the `kinds` of field is cut into groups of `size`, or of `mostKept` if that is less. */
  constructor(kinds: number[][], size: number, mostKept: number, read: (fields: number[]) => (Reading | undefined)[]) {
    const step = Math.max(1, Math.min(size, mostKept));
    this.mostKept = mostKept;
    this.read = read;
    for (const fields of kinds) {
      for (let first = 0; first < fields.length; first += step) {
        const group = { fields: fields.slice(first, first + step), readings: 0 };
        for (const field of group.fields) this.groupOf[field] = group;
      }
    }
  }

  /** Undefined where the field is better read alone. */
  get(field: number): Reading | undefined {
    if (this.kept.has(field)) return this.kept.get(field);
    const group = this.groupOf[field];
    if (group.fields.length > 1 && group.readings++ >= MOST_READINGS) return undefined;
    if (this.kept.size + group.fields.length > this.mostKept) this.kept.clear();
    const readings = this.read(group.fields);
    if (this.mostKept > 0) this.keep(group.fields, readings);
    return readings[group.fields.indexOf(field)];
  }

  keep(fields: number[], readings: (Reading | undefined)[]): void {
    for (let i = 0; i < fields.length; i++) this.kept.set(fields[i], readings[i]);
  }

  /** The field will then be read alone, or with its group once that has made way for another. */
  drop(field: number): void {
    if (this.kept.has(field)) this.kept.set(field, undefined);
  }
}
