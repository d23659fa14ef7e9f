/** The tools' own tests, with a server between the test and the tools. */
import { describe, vi } from "vitest"

vi.mock("../../tools/test/harness.ts", async (original) => {
  const harness = await original()
  const { layer } = await import("@emend/fs-service/LocalFileSystem")
  const open = async (...given) => {
    const { throughServer } = await import("./support.ts")
    return harness.opener(() => ({ layer, through: throughServer }))(...given)
  }
  return {
    ...harness,
    openLocal: open,
    openMemory: open,
    onEachLayer: (name, suite) => describe(name, () => suite(open)),
  }
})

for (const name of ["text", "write", "patch", "tree", "draft", "search", "stale"]) {
  describe(name, () => import(`../../tools/test/${name}.test.ts`))
}
