import { expect, it, vi } from "vitest"
import { openMemory } from "./harness.ts"

vi.mock("sharp", () => {
  throw new Error("Cannot find package")
})
vi.mock("node:module", async (original) => ({
  ...(await original()),
  createRequire: () => ({
    resolve() {
      throw new Error("Cannot find module")
    },
  }),
}))

it("names the missing package, and reads everything else", async () => {
  const { call, refusal } = await openMemory({
    gif: Buffer.from("GIF89a\x01\0\x01\0\0\0\0;"),
    pdf: "%PDF-1.4\n",
    a: "text",
  })
  expect((await refusal("read", { file_path: "gif" })).message).toContain("need the package `sharp`")
  expect((await refusal("read", { file_path: "pdf" })).message).toContain("need the package `@hyzyla/pdfium`")
  expect((await call("read", { file_path: "a" })).content).toBe("text")
})
