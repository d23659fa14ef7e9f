import { applyPatch } from "diff"
import { expect, it } from "vitest"
import * as Diff from "../src/Diff.ts"
import { seeded, seeds } from "./random.ts"

const numbered = (count, line) =>
  seeds(count)
    .map((at) => `${line(at)}\n`)
    .join("")
const names = { from: "f", to: "f" }

it("writes a unified diff", () => {
  expect(Diff.unified(Diff.hunks("a\nb\nc\nd", "a\nb\nc\nD\n", { context: 1 }), names)).toBe(
    "--- a/f\n+++ b/f\n@@ -3,2 +3,2 @@\n c\n-d\n\\ No newline at end of file\n+D\n",
  )
  expect(Diff.unified(Diff.hunks("", "a\n"), { from: undefined, to: 'x"\n' })).toBe(
    '--- /dev/null\n+++ "b/x\\"\\012"\n@@ -0,0 +1 @@\n+a\n',
  )
  expect(Diff.hunks("same\n", "same\n")).toEqual([])
})

it("gives the changed runs", () => {
  expect(Diff.regions("a\nb\nc\nd\n", "a\nx\ny\nb\nd\n")).toEqual([
    { oldStart: 2, oldLines: 0, newStart: 2, newLines: 2 },
    { oldStart: 3, oldLines: 1, newStart: 5, newLines: 0 },
  ])
})

it("makes diffs that another program applies", () => {
  for (const seed of seeds(1500)) {
    const random = seeded(seed)
    const line = () => random.pick(["a\n", "b\n", "\n", "😀\n", "😁\n", `${random.below(900)}\n`])
    const lines = random.list(seed % 20 === 0 ? 1500 : 15, line)
    const rate = random.pick([5, 30, 90])
    const changed = lines.flatMap((each) => (random.chance(rate) ? random.list(2, line) : each))
    const [before, after] = [lines, changed].map((each) => each.join("") + random.pick(["", "", "a", "z"]))
    const hunks = Diff.hunks(before, after, { context: 1 + random.below(3) })
    expect(applyPatch(before, Diff.unified(hunks, names)), `seed ${seed}`).toBe(after)
  }
})

it.each([
  ["every other of distinct lines", (at) => at, (at) => (at % 2 ? at : `x${at}`), 25_000],
  ["every other of repeated lines", (at) => (at % 2 ? "a" : "b"), (at) => (at % 2 ? "a" : "c"), 25_000],
  ["swapped neighbours", (at) => at, (at) => (at % 10 < 2 ? at ^ 1 : at), 5000],
  ["repeated lines that turn into one another", (at) => at % 7, (at) => (at % 50 ? at % 7 : (at + 3) % 7), 1000],
])("stays short on a large change to %s", (_, old, now, changes) => {
  const hunks = Diff.hunks(numbered(50_000, old), numbered(50_000, now))
  expect(Diff.count(hunks)).toEqual({ added: changes, removed: changes })
})

it("shows a model the lines under their new numbers", () => {
  const hunks = Diff.hunks("a\nb\nc\nd\ne\nf\n", "A\nx\nb\nc\nd\ne\nF\n", { context: 1 })
  expect(Diff.brief(hunks, { lines: 20, columns: 80 })).toBe("-\ta\n+1\tA\n+2\tx\n 3\tb\n…\n 6\te\n-\tf\n+7\tF")
})

it("cuts a long line around its change", () => {
  const line = (word) => `${"a".repeat(500)}${word}${"z".repeat(500)}\n`
  expect(Diff.brief(Diff.hunks(line("old"), line("new")), { lines: 9, columns: 9 })).toBe(
    "-\t…aaaoldzzz…\n+1\t…aaanewzzz…",
  )
})

it("keeps room for new lines when it cannot show everything", () => {
  const hunks = Diff.hunks(
    numbered(50, String),
    numbered(50, (at) => `n${at}`),
  )
  expect(Diff.brief(hunks, { lines: 4, columns: 80 })).toBe(
    "-\t0\n+1\tn0\n+2\tn1\n+3\tn2\n… 96 more lines of diff not shown",
  )
})
