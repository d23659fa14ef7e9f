import { describe, expect, it } from "vitest"
import { applyToTree } from "./applyPatch.ts"
import { edit } from "./editing.ts"
import { fixturesIn } from "./fixtures.ts"

const fixtures = fixturesIn(new URL("fixtures/forgiving.txt", import.meta.url))

describe.each(fixtures)("$name", ({ path, file, old, new: replacement, result, refused }) => {
  it(refused ? "is refused" : "lands", () => {
    expect(edit(path, `${file}\n`, old, replacement)).toEqual(
      refused ? expect.objectContaining({ message: expect.stringContaining(refused) }) : `${result}\n`,
    )
  })
})

it("forgives a comment left out and other wrapping in a hunk", () => {
  const content = "a = 1\n# Why.\nb = f(\n    2,\n)\nc = 3\n"
  const patch = "*** Begin Patch\n*** Update File: a.py\n@@\n a = 1\n b = f(2)\n-c = 3\n+c = 4\n*** End Patch"
  expect(applyToTree({ "a.py": { content } }, patch)["a.py"].content).toBe(content.replace("3", "4"))
})

it.each([
  ["after a last line without a break", "a\nb", "b\n", "b\n\nc\n", "a\nb\n\nc"],
  ["before a first line", "a\n", "\na", "b\n\na", "b\n\na\n"],
  ["beyond those that the file has", "a\n\nb\n", "a\nb", "a\nx\n\n\nb", "a\nx\n\n\nb\n"],
  ["amid new lines, though the quote made one up", "a\nb\n", "a\n\nb", "w\nx\n\ny\nz", "w\nx\n\ny\nz\n"],
])("keeps a blank line that is added %s", (_, text, oldString, newString, result) => {
  expect(edit("a.txt", text, oldString, newString)).toBe(result)
})
