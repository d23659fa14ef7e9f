import { expect, it } from "vitest"
import { merge } from "../src/Merge.ts"
import { spliced } from "./editing.ts"
import { seeded, seeds } from "./random.ts"

/** Each letter is a line, and a full stop leaves the last one open. */
const text = (letters) => letters.replace(/\w/g, "$&\n").replace("\n.", "")

function merged(base, ours, now) {
  const outcome = merge({ base, ours, now })
  return outcome.ok ? spliced(now, outcome.value) : outcome.error
}

it.each([
  ["changes that are apart", "abcde", "Abcde", "abcdE", "AbcdE"],
  ["an insertion and a deletion", "abcde", "abxcde", "abcd", "abxcd"],
  ["a change that is there already", "abcde", "AbcdE", "Abcde", "AbcdE"],
  ["a deletion that is there already", "abcde", "acde", "acdex", "acdex"],
  ["lines that were moved", "abcdefgh", "aBcdefGh", "efghabc", "efGhaBc"],
  ["a first text", "", "a", "", "a"],
  ["our missing final newline", "abc", "abc.", "Abc", "Abc."],
  ["their missing final newline", "abc", "Abc", "abc.", "Abc."],
  ["an addition after an open end", "abc.", "abcd.", "Abc.", "Abcd."],
])("merges %s", (_, base, ours, now, result) => {
  expect(merged(text(base), text(ours), text(now))).toBe(text(result))
})

it.each([
  ["the same line", "abcde", "abCde", "abXde", 2, 4],
  ["lines that touch", "abcde", "abCde", "abcDe", 2, 4],
  ["two insertions at one place", "ab", "axb", "ayb", 1, 3],
  ["two insertions at the start", "ab", "xab", "yab", 2, 2],
  ["two insertions at the end", "ab", "abx", "aby", 2, 2],
  ["a deletion of lines that have gained one", "abcd", "ad", "abxcd", 1, 5],
  ["two first texts", "", "a", "b", 1, 1],
  ["a text that was emptied", "abc", "aBc", "", 1, 1],
])("conflicts on %s", (_, base, ours, now, start, end) => {
  expect(merged(text(base), text(ours), text(now)).conflicts).toEqual([{ start, end }])
})

it("shows the conflicting lines, and only so many", () => {
  expect(merged(text("abc"), text("aBc"), text("aXc")).message).toBe("Lines 1-3:\n1\ta\n2\tX\n3\tc")
  const file = (word) =>
    seeds(400)
      .map((at) => `${at % 40 < 30 ? word.repeat(300) : "kept"} ${at}\n`)
      .join("")
  const { conflicts, message } = merged(file("a"), file("b"), file("c"))
  expect(conflicts).toHaveLength(10)
  expect(message).toContain("… and 5 more places")
  expect(message.length).toBeLessThan(14_000)
})

const byName = (a, b) => a.localeCompare(b)

it("never loses a line that someone else wrote, nor one of ours, and brings back none that either removed", () => {
  let clean = 0
  for (const seed of seeds(1500)) {
    const { below, pick, list, chance } = seeded(seed)
    const common = () => pick(["}", "", "  save()", "  load()"])
    const base = list(30, (at) => (chance(50) ? `base${at}` : common()))
    function changedBy(who) {
      const lines = [...base]
      for (let step = 0; step <= below(3); step++) {
        const added = list(2, (at) => (chance(70) ? `${who}${step}${at}` : common()))
        lines.splice(below(lines.length + 1), below(3), ...added)
      }
      return lines
    }
    const [ours, now] = [changedBy("ours"), changedBy("theirs")]
    const result = merged(...[base, ours, now].map((lines) => lines.map((line) => `${line}\n`).join("")))
    if (result.conflicts) continue
    clean++
    const named = (lines) => lines.filter((line) => /\d/.test(line))
    const survives = (line) => !base.includes(line) || (ours.includes(line) && now.includes(line))
    const expected = [...new Set(named([...ours, ...now]))].filter(survives)
    expect(named(result.split("\n")).toSorted(byName), `seed ${seed}`).toEqual(expected.toSorted(byName))
    expect(named(result.split("\n")).filter((line) => now.includes(line))).toEqual(named(now).filter(survives))
  }
  expect(clean).toBeGreaterThan(400)
})
