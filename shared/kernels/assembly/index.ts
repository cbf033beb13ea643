export * from "./dense";
export * from "./exp";
export * from "./row-step";
export * from "./sparse";
export * from "./tilt";

/** Where the kernels' own constants end, and arrays may begin. */
export function heapBase(): usize {
  return __heap_base;
}
