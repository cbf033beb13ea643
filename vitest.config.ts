import { defineConfig } from "vitest/config";

process.loadEnvFile("local.env");

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: "node", include: ["test/**/*.test.ts"], exclude: ["test/worker/**", "test/browser/**"] },
      },
    ],
  },
});
