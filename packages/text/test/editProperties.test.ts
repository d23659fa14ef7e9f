import { expect, it } from "vitest"
import * as Edit from "../src/Edit.ts"
import { edit } from "./editing.ts"

function random(seed) {
  const below = (bound) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound)
  return { below, pick: (items) => items[below(items.length)] }
}

/** Lines as depth and text, so that the file and the quote can each lay them out in their own way. */
function scene({ below, pick }) {
  let depth = 0
  const lines = Array.from({ length: 30 }, (_, index) => {
    depth = index < 3 ? index : Math.max(0, depth + below(3) - 1)
    return {
      depth,
      text: `name${index} = call("text", ${below(100)})`,
      gap: pick(["", "", "\n"]),
      pad: pick(["", " "]),
    }
  })
  const [start, size] = [below(22), 3 + below(5)]
  const at = start + 1 + below(size - 2)
  const fresh = { depth: lines[at].depth + below(2), text: "fresh()", gap: "", pad: "" }
  lines[at].gap = lines[at + 1].gap = ""
  const replacement = pick([[], [{ ...lines[at], text: lines[at].text.replace("call", "other") }], [lines[at], fresh]])
  const edited = lines.toSpliced(at, 1, ...replacement)
  return {
    lines,
    edited,
    old: lines.slice(start, start + size),
    new: edited.slice(start, start + size - 1 + replacement.length),
  }
}

const misquotes = [
  (text) => text.replaceAll(" = ", "="),
  (text) => text.replaceAll('"text"', "“text”"),
  (text) => text.replaceAll(/^/gm, (_, offset) => `${text.slice(0, offset).split("\n").length + 40}\t`),
  (text) => JSON.stringify(text).slice(1, -1),
]

it("lands any mix of misquotes byte for byte, and only once", () => {
  const rng = random(1)
  for (let round = 0; round < 600; round++) {
    const { lines, edited, old, new: replacement } = scene(rng)
    const [unit, theirs] = [rng.pick(["\t", "  ", "    "]), rng.pick(["\t", "  ", "    "])]
    const file = (lines) =>
      lines.map(({ depth, text, gap, pad }) => `${gap}${unit.repeat(depth)}${text}${pad}\n`).join("")
    const margin = Math.min(...old.map(({ depth }) => depth)) - rng.below(2)
    const chosen = misquotes.filter(() => rng.below(3) === 0)
    const quote = (lines) =>
      chosen.reduce(
        (text, misquote) => misquote(text),
        lines.map(({ depth, text }) => theirs.repeat(depth - margin) + text).join("\n"),
      )
    if (file(lines).includes(quote(old))) continue

    const path = rng.pick(["a.js", "a.py"])
    expect(edit(path, file(lines), quote(old), quote(replacement)), `round ${round}`).toBe(file(edited))
    expect(edit(path, file(edited), quote(old), quote(replacement)), `round ${round}`).toHaveProperty("reason")
  }
})

it("gives ordered splices inside the text, or a bounded report, for any input", () => {
  const { below, pick } = random(2)
  const pieces = [
    "a",
    "b1",
    " ",
    "  ",
    "\t",
    "\n",
    "\n",
    "(",
    ")",
    ",",
    ";",
    '"',
    "'",
    "`",
    "\\n",
    "//",
    "#",
    "“",
    "😀",
    "1\t",
  ]
  const noise = (length) => Array.from({ length }, () => pick(pieces)).join("")
  const respace = (text) => text.replace(/[ \t]+/g, () => pick([" ", "  ", "\t"]))
  for (let round = 0; round < 2000; round++) {
    const [head, middle, tail] = [noise(below(8)), noise(1 + below(6)), noise(below(8))]
    const text = head + middle + tail
    const oldString = respace(middle)
    const request = { oldString, newString: pick(["", noise(3), oldString + noise(2)]), replaceAll: below(4) === 0 }
    const outcome = Edit.apply(text, request, {
      path: pick(["a.js", "a.py", "a.md", "a.tsv"]),
      seen: () => [head + oldString + tail],
    })
    if (!outcome.ok) {
      expect(outcome.error.message.length).toBeLessThan(1000)
      continue
    }
    const offsets = [0, ...outcome.value.splices.flatMap(({ start, end }) => [start, end]), text.length]
    expect(offsets, `round ${round}`).toEqual(offsets.toSorted((a, b) => a - b))
  }
})
