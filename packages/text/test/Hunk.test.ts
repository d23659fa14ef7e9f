import { expect, it } from "vitest"
import * as Hunk from "../src/Hunk.ts"
import { spliced } from "./editing.ts"

const kinds = { " ": "keep", "-": "remove", "+": "add" }
const linesOf = (hunk) => hunk.split("\n").map((line) => ({ kind: kinds[line[0]], text: line.slice(1) }))

function patch(text, hunk, where, seen = []) {
  const placed = Hunk.locator(text, { path: "a.js", seen: () => seen }).place(linesOf(hunk), {
    choose: "only",
    ...where,
  })
  return placed.ok ? spliced(text, placed.value.splices) : placed.error.reason
}

it.each([
  ["refuses two places", {}, "ambiguous"],
  ["takes the first", { choose: "first" }, "y\na\nx\nb\nx\n"],
  ["starts no earlier than it may", { choose: "first", from: 1 }, "x\na\ny\nb\nx\n"],
  ["takes the nearest", { choose: { nearest: 9 } }, "x\na\nx\nb\ny\n"],
  ["refuses two that are equally near", { choose: { nearest: 1 } }, "ambiguous"],
  ["keeps to the end", { atEnd: true }, "x\na\nx\nb\ny\n"],
])("%s, exactly or loosely", (_, where, result) => {
  expect(patch("x\na\nx\nb\nx\n", "-x\n+y", where)).toBe(result)
  expect(patch("x\na\nx\nb\nx\n", "-  x\n+  y", where)).toBe(result)
})

it.each([
  ["matches whole lines only", "ab\n", "-a\n+c", "no-match"],
  ["prefers an exact place to an earlier loose one", "  a\na\n", "-a\n+b", "  a\nb\n"],
  ["re-indents added lines", "\tif (a) {\n\t\tb\n\t}\n", " if (a) {\n+  c\n   b", "\tif (a) {\n\t\tc\n\t\tb\n\t}\n"],
  ["adds above a loose first line", "  a\n", "+b\n a", "  b\n  a\n"],
  ["removes a loose first line", "  a\n  b\n", "-a\n b", "  b\n"],
  ["removes a loose last line", "  a\n  b\n", " a\n-b", "  a\n"],
  ["removes a blank line", "a\n\nb\n", "-", "a\nb\n"],
  ["leaves a missing final newline missing", "a\nb", " b\n+c", "a\nb\nc"],
])("%s", (_, text, hunk, result) => {
  expect(patch(text, hunk, { choose: "first" })).toBe(result)
})

it("carries a hunk over a formatter's rewrite", () => {
  expect(patch('f("a");\n', "-f('a')\n+g('a')", {}, ["f('a')\n"])).toBe('g("a");\n')
})

it("places every hunk of a long patch, and says which lines each covers", () => {
  const lines = Array.from({ length: 900 }, (_, line) => `step(${line})`)
  const locator = Hunk.locator(`${lines.join("\n")}\n`, { path: "a.js" })
  for (let line = 0; line < lines.length; line += 2) {
    const placed = locator.place(linesOf(` ${lines[line]}\n-${lines[line + 1]}`), { choose: "only" })
    expect(placed.value).toMatchObject({ line, lineCount: 2, matcher: "exact" })
  }
})
