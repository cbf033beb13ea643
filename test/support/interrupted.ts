import { ResumableHost, Stopped } from "../../shared/work/resumable-host.ts";
import { ready, runNow } from "../../shared/work/task.ts";

/**
 * Runs `makeTask(host)` as a job would at its worst: stopped at every `every`-th chance, with nothing but a copy of
 * the checkpoint and the kept blocks carried over, and with each stretch run twice.
 * `finish(result, host)` may load the blocks that the result names.
 */
export function runInterrupted(makeTask, { every = 1, finish = (result, _host) => ready(result) } = {}) {
  const blocks = new Map();
  const store = {
    put: (key, block) => ready(void blocks.set(key, structuredClone(block))),
    get(key) {
      if (!blocks.has(key)) throw new Error(`block ${key} was dropped or never kept`);
      return ready(structuredClone(blocks.get(key)));
    },
  };
  const stretch = (checkpoint) => {
    let chances = 0;
    const host = new ResumableHost({ store, from: structuredClone(checkpoint), shouldStop: () => ++chances >= every });
    try {
      return { result: runNow(makeTask(host)) };
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      return { checkpoint: structuredClone(error.checkpoint), droppedKeys: error.droppedKeys };
    }
  };
  for (let checkpoint, stops = 0; ; stops++) {
    stretch(checkpoint);
    const end = stretch(checkpoint);
    if (!end.checkpoint) {
      return { result: runNow(finish(end.result, new ResumableHost({ store, shouldStop: () => false }))), stops };
    }
    checkpoint = end.checkpoint;
    for (const key of end.droppedKeys) blocks.delete(key);
  }
}
