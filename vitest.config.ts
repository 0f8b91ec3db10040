import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts"],
    setupFiles: ["./vitest.setup.ts"],
    // Tests wait for events. These limits only end a test that would otherwise hang.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    slowTestThreshold: 20_000,
    // Most of a test's time is spent waiting for other processes.
    maxWorkers: "100%",
  },
});
