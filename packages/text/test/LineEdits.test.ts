import { describe, expect, it } from "vitest"
import { plan } from "../src/LineEdits.ts"
import { errorOf, spliced, valueOf } from "./outcomes.ts"

const planned = (named, current, edits) =>
  plan(
    named,
    current,
    edits.map(([start, end, text]) => ({ start, end, text })),
  )
const edited = (named, current, ...edits) => spliced(current, valueOf(planned(named, current, edits)))

it.each([
  [
    "replaces, with or without a last break",
    "a\nb\nc\n",
    [
      [3, 3, "C\n"],
      [1, 1, "A\r\nA"],
    ],
    "A\nA\nb\nC\n",
  ],
  ["deletes", "a\nb\nc\n", [[1, 2, ""]], "c\n"],
  ["blanks a line", "a\nb\n", [[1, 1, "\n"]], "\nb\n"],
  [
    "inserts before a replaced line",
    "a\n",
    [
      [1, 1, "A"],
      [1, 0, "x"],
      [2, 1, "z"],
    ],
    "x\nA\nz\n",
  ],
  ["fills an empty file", "", [[1, 0, "a"]], "a\n"],
  [
    "leaves an end open when it adds",
    "a",
    [
      [2, 1, "b"],
      [2, 1, "c"],
    ],
    "a\nb\nc",
  ],
  [
    "leaves an end open when it deletes",
    "a\nb\nc",
    [
      [2, 2, ""],
      [3, 3, ""],
    ],
    "a",
  ],
  [
    "replaces the only line of an open file",
    "a",
    [
      [1, 1, ""],
      [2, 1, "b"],
    ],
    "b",
  ],
])("%s", (_, text, edits, expected) => {
  expect(edited(text, text, ...edits)).toBe(expected)
})

it.each([
  [[], "no edits"],
  [[[0, 1, ""]], "count from 1"],
  [[[3, 1, ""]], "not a range"],
  [[[1.5, 2, ""]], "not a range"],
  [[[2, 4, ""]], "ends at line 3"],
  [
    [
      [1, 2, ""],
      [2, 3, ""],
    ],
    "overlap",
  ],
  [
    [
      [1, 3, ""],
      [2, 1, "x"],
    ],
    "overlap",
  ],
])("refuses %j", (edits, message) => {
  const error = errorOf(planned("a\nb\nc\n", "a\nb\nc\n", edits))
  expect(error).toEqual({ reason: "invalid", message: expect.stringContaining(message) })
})

it("follows intact lines in a file that moved on", () => {
  expect(edited("a\nb\nc\nd\n", "new\na\nb\nd\nend", [2, 2, "B"], [4, 4, "D"])).toBe("new\na\nB\nD\nend")
  expect(edited("a\nb\n", "new\na\nb\n", [2, 1, "x"])).toBe("new\na\nx\nb\n")
})

it.each([
  ["a changed line", "a\nb\nc\n", "a\nB\nc\n", [1, 2, "x"]],
  ["a line added inside the range", "a\nb\n", "a\nx\nb\n", [1, 2, "y"]],
  ["an insertion where another was made", "a\nb\n", "a\nx\nb\n", [2, 1, "y"]],
  ["one of several equal lines, when one is gone", "a\nx\nx\nb\n", "a\nx\nb\n", [2, 2, "y"]],
  ["a line that now has a twin", "a\nx\nb\n", "a\nx\nx\nb\n", [2, 2, "y"]],
  ["a file that was emptied", "a\n", "", [1, 1, "y"]],
])("does not follow %s", (_, named, current, edit) => {
  expect(errorOf(planned(named, current, [edit])).reason).toBe("moved")
})

describe("among functions with equal lines", () => {
  const define = (name, ...body) =>
    `def ${name}():\n${[...body, "check()", "return 1"].map((line) => `    ${line}\n`).join("")}\n`
  const [a, b] = [define("a", "open()"), define("b", "lock()")]

  it("follows a line when they are reordered", () => {
    expect(edited(a + b, b + a, [4, 4, "    return 9"])).toBe(b + a.replace("return 1", "return 9"))
    expect(edited(a + b, b + a, [4, 3, "    log()"])).toBe(b + a.replace("    return", "    log()\n    return"))
  })

  it("does not take a twin for a line when its own is gone", () => {
    const current = b + define("c", "send()")
    for (const edit of [
      [4, 4, "    return 9"],
      [4, 3, "    log()"],
    ]) {
      expect(errorOf(planned(a + b, current, [edit])).reason).toBe("moved")
    }
  })

  it("follows a line whose own function has changed above it", () => {
    const longer = define("a", "open()", "wait()")
    expect(edited(a + b, longer + b, [4, 4, "    return 9"])).toBe(longer.replace("return 1", "return 9") + b)
  })
})
