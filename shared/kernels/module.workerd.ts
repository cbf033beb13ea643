// Workers cannot compile WebAssembly while serving, so there the bundler ships it as a module.
import compiled from "./built/kernels.wasm";

export function kernelModule(): WebAssembly.Module {
  return compiled;
}
