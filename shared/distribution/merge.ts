// Rows that every statement sees alike get the same ratio to their prior, so they are solved as one cell.

/** Rows or cells, as the statements measure them. Plain data. */
export interface Measured {
  length: number;
  /** For each quantity and then each condition. */
  values: Float64Array[];
  /** For each margin. */
  codes: Int32Array[];
  /** Undefined where it is 1 throughout. */
  prior: Float64Array | undefined;
}

/** Below this, finding the cells costs more than it saves. */
const FEWEST_ROWS = 256;
/** So many show that the cells are a fifth as many as the rows, or fewer. */
const FEWEST_REPEATS = 40;
const MULTIPLIER = 0x9e3779b1;

function hashRows({ length, values, codes }: Measured): Int32Array {
  const hashes = new Int32Array(length);
  for (const column of codes) {
    for (let row = 0; row < length; row++) hashes[row] = Math.imul(hashes[row] + column[row], MULTIPLIER);
  }
  for (const column of values) {
    const words = new Int32Array(column.buffer, column.byteOffset, 2 * length);
    for (let row = 0; row < length; row++) {
      const folded = words[2 * row] ^ words[2 * row + 1];
      hashes[row] = Math.imul(hashes[row] + (folded ^ (folded >>> 15)), MULTIPLIER);
    }
  }
  return hashes;
}

function alike({ values, codes }: Measured, a: number, b: number): boolean {
  for (let c = 0; c < codes.length; c++) if (codes[c][a] !== codes[c][b]) return false;
  for (let c = 0; c < values.length; c++) if (!Object.is(values[c][a], values[c][b])) return false;
  return true;
}

/** Rows that collide this often stay cells of their own, which is still right, and keeps the time linear. */
const MOST_PROBES = 16;

function findCells(rows: Measured): { cellOfRow: Int32Array; firstRows: Int32Array } {
  const hashes = hashRows(rows);
  const shift = Math.clz32(rows.length);
  const slots = new Int32Array(2 ** (32 - shift) + MOST_PROBES).fill(-1);
  const cellOfRow = new Int32Array(rows.length);
  const firstRows = new Int32Array(rows.length);
  let cells = 0;
  for (let row = 0; row < rows.length; row++) {
    let slot = hashes[row] >>> shift;
    let first = slots[slot];
    for (let probes = 1; first >= 0 && !(hashes[first] === hashes[row] && alike(rows, first, row)); probes++) {
      first = probes < MOST_PROBES ? slots[++slot] : -1;
    }
    if (first >= 0) {
      cellOfRow[row] = cellOfRow[first];
    } else {
      slots[slot] = row;
      firstRows[cells] = row;
      cellOfRow[row] = cells++;
    }
  }
  return { cellOfRow, firstRows: firstRows.subarray(0, cells) };
}

function pick<Values extends Float64Array | Int32Array>(column: Values, rows: Int32Array): Values {
  const picked = column.slice(0, rows.length) as Values;
  for (let i = 0; i < rows.length; i++) picked[i] = column[rows[i]];
  return picked;
}

/** Plain data. A row has the same share of its cell's weight as of its prior. */
export interface Membership {
  cellOfRow: Int32Array;
  rowPrior: Float64Array | undefined;
  cellPrior: Float64Array;
}

/** What `mergeRows` holds for each row beside the cells: its hash, its cell, a first row and up to two slots. */
export const MERGING_BYTES = 20;

/** Among the first 4 √n rows, about 8 n / k repeat another, where k is the number of likely cells. */
export function isWorthMerging(rows: Measured): boolean {
  if (rows.length < FEWEST_ROWS) return false;
  const length = Math.floor(4 * Math.sqrt(rows.length));
  return length - findCells({ ...rows, length }).firstRows.length >= FEWEST_REPEATS;
}

/** Undefined where a cell's prior would overflow. */
export function mergeRows(rows: Measured): { cells: Measured; membership: Membership } | undefined {
  const { cellOfRow, firstRows } = findCells(rows);
  const rowPrior = rows.prior;
  const prior = new Float64Array(firstRows.length);
  for (let row = 0; row < rows.length; row++) prior[cellOfRow[row]] += rowPrior ? rowPrior[row] : 1;
  if (prior.includes(Infinity)) return undefined;
  const values = rows.values.map((column) => pick(column, firstRows));
  const codes = rows.codes.map((column) => pick(column, firstRows));
  const cells = { length: firstRows.length, values, codes, prior };
  return { cells, membership: { cellOfRow, rowPrior, cellPrior: prior } };
}
