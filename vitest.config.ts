import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

process.loadEnvFile("local.env");

const PLAYGROUND = "test/worker/playground/**/*.test.ts";

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    silent: "passed-only",
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/*.test.ts", "test/!(worker|browser)/**/*.test.ts", PLAYGROUND],
        },
      },
      {
        extends: true,
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            remoteBindings: false,
            miniflare: { bindings: { MAXENT_KEY: "test-key" } },
          }),
        ],
        test: { name: "workerd", include: ["test/worker/**/*.test.ts"], exclude: [PLAYGROUND] },
      },
    ],
  },
});
