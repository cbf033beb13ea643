import { kernelModule } from "#kernels";
import type { Task } from "../work/task.ts";
import type { Kernels } from "./built/exports.ts";

const PAGE = 65_536;
const ALIGNMENT = 16;
/** Room for the padding between arrays, so that callers add up their arrays' sizes and no more. */
const PADDING = 256 * ALIGNMENT;
/** WebAssembly memory never shrinks, so only an instance this small is held for the next task. */
const LARGEST_HELD = 4 * 2 ** 20;
const MOST_HELD = 2;

type Numbers = Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array | Int8Array | Uint8Array;

interface NumbersType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** The kernels with memory of their own. It grows only before its first array is made, so no view is ever detached. */
export class Workspace {
  readonly kernels: Kernels;
  private buffer: ArrayBuffer;
  private readonly base: number;
  private top = 0;
  private end = 0;
  /** Memory from here on has never been handed out, and is still zero. */
  private untouched = 0;

  constructor() {
    this.kernels = new WebAssembly.Instance(kernelModule()).exports as unknown as Kernels;
    this.buffer = this.kernels.memory.buffer;
    this.base = this.kernels.heapBase();
  }

  get capacity(): number {
    return this.buffer.byteLength;
  }

  reset(bytes: number): void {
    this.top = this.base;
    this.end = this.base + bytes + PADDING;
    if (this.end <= this.capacity) return;
    this.kernels.memory.grow(Math.ceil((this.end - this.capacity) / PAGE));
    this.buffer = this.kernels.memory.buffer;
  }

  /** A zeroed array that kernels can reach, by its `byteOffset`. */
  array<View extends Numbers>(Type: NumbersType<View>, length: number): View {
    const { untouched } = this;
    const view = this.unzeroed(Type, length);
    if (view.byteOffset < untouched) view.fill(0);
    return view;
  }

  /** An array that holds what an earlier task left there: write each value before reading it. */
  unzeroed<View extends Numbers>(Type: NumbersType<View>, length: number): View {
    const start = Math.ceil(this.top / ALIGNMENT) * ALIGNMENT;
    this.top = start + length * Type.BYTES_PER_ELEMENT;
    if (this.top > this.end) throw new RangeError("The workspace was opened too small.");
    this.untouched = Math.max(this.untouched, this.top);
    return new Type(this.buffer, start, length);
  }

  f64(length: number): Float64Array {
    return this.array(Float64Array, length);
  }

  holds(view: ArrayBufferView): boolean {
    return view.buffer === this.buffer;
  }
}

const held: Workspace[] = [];
/** A large instance serves again if it has not been collected yet, instead of lying beside a new one. */
let lastLarge: WeakRef<Workspace> | undefined;

function take(bytes: number): Workspace {
  if (bytes < LARGEST_HELD) return held.pop() ?? new Workspace();
  const large = lastLarge?.deref();
  lastLarge = undefined;
  return large ?? new Workspace();
}

function giveBack(space: Workspace): void {
  if (space.capacity > LARGEST_HELD) lastLarge = new WeakRef(space);
  else if (held.length < MOST_HELD) held.push(space);
}

/** Lends a task `bytes` of kernel memory, already claimed from its host. No view of it may outlive `use`. */
export function* withWorkspace<Result>(bytes: number, use: (space: Workspace) => Task<Result>): Task<Result> {
  const space = take(bytes);
  try {
    space.reset(bytes);
    return yield* use(space);
  } finally {
    giveBack(space);
  }
}

/** The same for work that does not pause. */
export function inWorkspace<Result>(bytes: number, use: (space: Workspace) => Result): Result {
  const space = take(bytes);
  try {
    space.reset(bytes);
    return use(space);
  } finally {
    giveBack(space);
  }
}
