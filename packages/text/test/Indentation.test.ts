import { expect, it } from "vitest"
import { reindent } from "../src/Indentation.ts"

/** Moves the lines between the two bars of `from` to the end of `to`. */
function move(path, from, to, indent) {
  const [start, end] = [from.indexOf("¦"), from.lastIndexOf("¦") - 1]
  const block = { path, text: from.replaceAll("¦", ""), start, end }
  const outcome = reindent(block, { path, text: to, offset: to.length, indent })
  return outcome.ok ? outcome.value : { refused: outcome.error }
}

it("gives code the depth and style of its new place, and leaves strings alone", () => {
  const from = 'class A:\n¦  def f():\n    """One.\n    Two."""\n    return """\n  a\n"""\n¦'
  expect(move("a.py", from, "if a:\n\tif b:\n\t\tc()\n", "\t\t")).toBe(
    '\t\tdef f():\n\t\t\t"""One.\n\t\t\tTwo."""\n\t\t\treturn """\n  a\n"""\n',
  )
})

it("moves lines to the margin, comments and directives included", () => {
  expect(move("a.c", "{\n¦    if (a)\n#if B\n        c(); // d\n¦}\n", "", "")).toBe("if (a)\n#if B\n    c(); // d\n")
})

it("keeps the items and block scalars of YAML together", () => {
  const from = "a:\n¦  - b: |\n      c\n        d\n    e: 1\n¦"
  expect(move("a.yml", from, "x:\n    y:\n", "        ")).toBe(
    "        - b: |\n            c\n              d\n          e: 1\n",
  )
})

it("refuses lines that cut a string, or would go into one", () => {
  expect(move("a.js", "¦a(`\n b\n¦`)\n", "", "  ")).toEqual({ refused: expect.stringContaining("inside a multi-line") })
  expect(move("a.js", "¦a()\n¦", "b(`\n", "  ")).toHaveProperty("refused")
})
