import { bytes } from "./built/bytes.ts";

let compiled: WebAssembly.Module | undefined;

export function kernelModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(new Uint8Array(bytes));
  return compiled;
}
