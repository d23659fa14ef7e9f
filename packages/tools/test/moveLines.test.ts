import { expect, test } from "vitest"
import { openMemory as open } from "./harness.ts"

const cart = `class Cart:
    # Adds up.
    @cached
    def total(self):
        return """a
        b"""

    def size(self):
        return 0


@entry
def main():
    pass
`

test("a method leaves its class, and goes above the decorators of the line that is quoted", async () => {
  const { call, text } = await open({ "a.py": cart })
  const result = await call("move_lines", { from: "a.py", symbol: "Cart.total", before: "def main():" })
  expect(result.text).toContain("Moved 5 lines to a.py:6.")
  expect(await text("a.py")).toBe(`class Cart:
    def size(self):
        return 0


# Adds up.
@cached
def total(self):
    return """a
        b"""


@entry
def main():
    pass
`)
})

test("lines before a closing bracket go inside it, in the style and the endings of that file", async () => {
  const { call, tree } = await open({
    "a.ts": "class A {\n  one() {}\n\n  two() {\n    go()\n  }\n}",
    "b.ts": "\ufeffclass B {\r\n\tzero() {\r\n\t\tgo()\r\n\t}\r\n} // B",
  })
  await call("move_lines", { from: "a.ts", symbol: "two", to: "b.ts", before: "} // B" })
  expect(await tree()).toEqual({
    "a.ts": "class A {\n  one() {}\n}",
    "b.ts": "\ufeffclass B {\r\n\tzero() {\r\n\t\tgo()\r\n\t}\r\n\r\n\ttwo() {\r\n\t\tgo()\r\n\t}\r\n} // B",
  })
})

test("numbers refer to the version that was read, unless those lines have changed", async () => {
  const workspace = await open({ a: "one\n  two\nthree" })
  const { call, refusal, text } = workspace
  const { version } = await call("read", { file_path: "a" })
  await workspace.put({ a: "zero\none\n  two\nthree" })
  await call("move_lines", { from: "a", start: 2, end: 2, version })
  expect(await text("a")).toBe("zero\none\nthree\n  two")
  await workspace.put({ a: "one\n  2\nthree" })
  expect((await refusal("move_lines", { from: "a", start: 2, end: 2, version }))._tag).toBe("Stale")
})

test("a copy leaves its source alone, and a new file takes its line endings", async () => {
  const files = { "a.js": "function f() {\r\n  go()\r\n}\r\nf()\r\n" }
  const { call, tree } = await open(files)
  await call("move_lines", { from: "a.js", symbol: "f", to: "new/b.js", copy: true })
  expect(await tree()).toEqual({ ...files, "new/b.js": "function f() {\r\n  go()\r\n}\r\n" })
})

test.each([
  ["no lines", {}, "InvalidInput"],
  ["numbers without a version", { start: 1, end: 2 }, "InvalidInput"],
  ["a place inside the lines", { symbol: "size", before: "return 0" }, "InvalidInput"],
  ["a quote that fits twice", { symbol: "main", before: "return" }, "AmbiguousMatch"],
  ["a quote that is not there", { symbol: "main", to: "b.py", before: "absent" }, "NoMatch"],
  ["a symbol that shares its line", { from: "b.js", symbol: "f" }, "EditRefused"],
])("refuses %s", async (_, input, tag) => {
  const files = { "a.py": cart, "b.js": "function f() {} go()\n" }
  const { refusal, tree } = await open(files)
  expect((await refusal("move_lines", { from: "a.py", ...input }))._tag).toBe(tag)
  expect(await tree()).toEqual(files)
})

test("a quote that ends its line is told from a longer line, and no advice names another tool's option", async () => {
  const { call, refusal, text } = await open({ "a.md": "## A\n\n## Also\n\n## B\n" })
  const input = { from: "a.md", symbol: "B" }
  expect((await refusal("move_lines", { ...input, before: "## A" })).message).not.toContain("replace_all")
  await call("move_lines", { ...input, before: "## A\n" })
  expect(await text("a.md")).toBe("## B\n\n## A\n\n## Also\n")
})
