import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { createEmend } from "@emend/tools/hosts/Promise"
import { withoutLargeContent } from "@emend/tools/Result"
import { expect, it, onTestFinished } from "vitest"
import { diffs, textContent } from "../src/internal/content.ts"

it("shows no empty diff for a large file whose content was left out", async () => {
  const large = "filler\n".repeat(20_000)
  const emend = await createEmend({ root: "/app", fileSystem: MemoryFileSystem.layer({ "/app/a": `one\n${large}` }) })
  onTestFinished(() => emend.close())
  const shown = (result) => diffs(withoutLargeContent(result).files)

  expect(shown(await emend.edit({ file_path: "a", old_string: "one", new_string: "two" }))).toMatchObject([
    { oldText: expect.stringMatching(/^one\nfiller/), newText: expect.stringMatching(/^two\nfiller/) },
  ])
  expect(shown(await emend.write({ file_path: "b", content: large }))).toEqual([
    textContent("The diff of b is too large to show (+20000 -0)"),
  ])
})
