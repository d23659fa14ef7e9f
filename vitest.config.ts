import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "{examples/test,test}/**/*.test.ts"],
    // Many tests wait for a process or the disk, so no core needs to be kept free.
    maxWorkers: "100%",
    // Generous, because many tests start real processes; no test measures time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})
