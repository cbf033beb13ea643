import { copyFileSync, writeFileSync } from "node:fs";
import { defineConfig } from "tsdown";

/** The built files keep importing `#kernels`, so that each user's runtime or bundler picks its own way to load them. */
const scope = {
  type: "module",
  sideEffects: false,
  imports: { "#kernels": { workerd: "./shared/kernels/module.workerd.js", default: "./shared/kernels/module.js" } },
};

export default defineConfig({
  entry: ["sdk/index.ts", "sdk/local.ts", "shared/kernels/module.ts", "shared/kernels/module.workerd.ts"],
  platform: "neutral",
  // A file for each module lets a bundler leave out all that `loadModel` does not need.
  unbundle: true,
  // An inlined constant would leave a bare import behind, which users' bundlers warn of.
  inputOptions: { optimization: { inlineConst: false } },
  dts: true,
  logLevel: "warn",
  deps: { neverBundle: ["#kernels", /\.wasm$/] },
  onSuccess() {
    copyFileSync("shared/kernels/built/kernels.wasm", "dist/shared/kernels/built/kernels.wasm");
    writeFileSync("dist/package.json", `${JSON.stringify(scope, null, 2)}\n`);
  },
});
