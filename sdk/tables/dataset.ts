// A CSV file of any size, read a stretch at a time into parts that the host keeps.
import { cellReaderBytes } from "../../shared/kernels/cells.ts";
import type { Dataset } from "../../shared/table/table.ts";
import type { Host, Kept } from "../../shared/work/host.ts";
import { ready, type Task } from "../../shared/work/task.ts";
import { type Block, rowsIn } from "./csv/block.ts";
import { readStretch } from "./csv/reader.ts";
import { type CsvFile, finishReading, type Reading, startReading } from "./csv/reading.ts";
import { FEW_CELLS, Scans } from "./csv/scans.ts";
import { tableOfBlocks, verdictsOf } from "./csv/table.ts";
import type { ReadOptions } from "./read.ts";
import type { SourceTable } from "./source-table.ts";
import { emptyTally, type Tally } from "./tally.ts";

export interface ByteRanges {
  size: number;
  read(offset: number, length: number): Task<Uint8Array>;
  /** How much to read at a time, which is about the size of a part. */
  stretch?: number;
}

/** Plain data from which a dataset opens. */
export interface StoredDataset {
  file: CsvFile;
  /** Of each field, over the whole file. */
  tallies: Tally[];
  parts: Kept<Block[]>[];
}

export interface SourceDataset extends Dataset {
  readonly stored: StoredDataset;
  part(index: number): Task<SourceTable>;
}

interface State extends Omit<StoredDataset, "file"> {
  reading: Reading;
  offset: number;
}

const STRETCH = 4 * 2 ** 20;
/** What is made from a part takes memory by the row, however short the rows are. */
const ROWS_PER_PART = 2 ** 17;
const WORK_PER_TALLIED_CELL = 15;

/** One loop of the host's, so a job can stop after any stretch and go on. */
export function* readDataset(bytes: ByteRanges, { path, csv = {} }: ReadOptions, host: Host): Task<SourceDataset> {
  const { reading, tallies, parts } = yield* host.iterate<State>(
    () => ready({ reading: startReading(path, csv), offset: 0, tallies: [], parts: [] }),
    (state) => readPart(state, bytes, host),
  );
  return openDataset({ file: finishReading(reading), tallies, parts }, host);
}

export function openDataset(stored: StoredDataset, host: Host): SourceDataset {
  const { file, tallies, parts } = stored;
  const verdicts = verdictsOf(file, (field) => tallies[field]);
  return {
    stored,
    path: file.path,
    rows: file.rows,
    names: file.heading.names,
    parts: parts.length,
    *part(index): Task<SourceTable> {
      const scans = new Scans(yield* host.load(parts[index]), { cellsKept: FEW_CELLS, tallies });
      return tableOfBlocks(file, scans, { verdicts, host, remembered: {} });
    },
  };
}

function* readPart(state: State, bytes: ByteRanges, host: Host): Task<boolean> {
  const length = Math.min(bytes.stretch ?? STRETCH, bytes.size - state.offset);
  const isLast = state.offset + length === bytes.size;
  const memoryBefore = host.memory;
  yield* host.claim(length, "reading the file");
  const stretch = length > 0 ? yield* bytes.read(state.offset, length) : new Uint8Array();
  const { blocks, used } = yield* readStretch(state.reading, stretch, isLast, host, ROWS_PER_PART);
  state.offset += used;
  if (blocks.length > 0) {
    yield* addTallies(state.tallies, blocks, host);
    state.parts.push(yield* host.keep(blocks));
  }
  host.release(host.holdsBlocks ? length : host.memory - memoryBefore);
  host.report({ phase: "reading", rows: state.reading.rows, fraction: state.offset / bytes.size });
  return state.offset === bytes.size;
}

function* addTallies(tallies: Tally[], blocks: Block[], host: Host): Task<void> {
  const bytes = cellReaderBytes(blocks);
  yield* host.claim(bytes, "reading the cells");
  const scans = new Scans(blocks, { cellsKept: 0 });
  for (let field = 0; field < blocks[0].width; field++) {
    const before = tallies[field] ?? emptyTally();
    tallies[field] = scans.tally(field).map((count, shape) => count + before[shape]);
    yield* host.spend(rowsIn(blocks) * WORK_PER_TALLIED_CELL);
  }
  host.release(bytes);
}
