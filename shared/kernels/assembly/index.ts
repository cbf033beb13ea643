export * from "./combinations";
export * from "./decimals";
export * from "./dense";
export { expShifted } from "./exp";
export * from "./logistic";
export * from "./row-step";
export * from "./samples";
export * from "./sparse";
export * from "./spellings";
export * from "./tilt";

/** Where the kernels' own constants end, and arrays may begin. */
export function heapBase(): usize {
  return __heap_base;
}
