import { expect, it } from "vitest"
import { compare } from "../src/internal/servers/errors.ts"

/** Each line with a `!` has an error, whose message is what follows it. */
const checked = (source) => {
  const lines = source.split("|")
  const errors = lines.flatMap((text, index) =>
    text.includes("!") ? { absolutePath: "/a", line: index + 1, column: 1, message: text.split("!")[1] } : [],
  )
  return { text: `${lines.map((text) => text.split("!")[0]).join("\n")}\n`, errors }
}

it.each([
  ["lines added above", "a|b!x", "n|n|a|b!x", []],
  ["lines removed above", "a|c|b!x", "b!x", []],
  ["its line altered", "a|b!x|c", "a|bb!x|c", []],
  ["its line moved", "b!x|a|c|d|e", "a|c|d|e|b!x", []],
  ["a position in its message", "a|b!see line 1", "n|a|b!see line 2", []],
  ["a second copy above", "a|b!x", "n!x|a|b!x", [1]],
  ["a second copy, the same text", "a|b!x", "b!x|a|b!x", [1]],
  ["one mended and the like made elsewhere", "b!x|a|c", "bb|a|n!x|c", [3]],
  ["another message on its line", "a|b!x", "a|b!y", [2]],
  ["an untouched line that now fails", "a|b", "aa|b!x", [2]],
])("tells introduced from older: %s", (_, before, after, expected) => {
  const { introduced, older } = compare(checked(before), checked(after))
  expect(introduced.map(({ line }) => line)).toEqual(expected)
  expect(introduced.length + older.length).toBe(checked(after).errors.length)
})
