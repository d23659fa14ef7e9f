import { expect, it } from "vitest"
import { onEachLayer } from "./harness.ts"

const shop = `import os

class Cart:
    size = 0

    # Adds up.
    @cached
    def total(self):
        return hidden(self)

class Order:
    def total(self):
        return self.paid
`

const many = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("")

onEachLayer("reading code", (open) => {
  it("outlines a file, of which nothing is then seen", async () => {
    const w = await open({ "shop.py": shop })
    const { text, definitions } = await w.call("read", { file_path: "shop.py", outline: true })
    expect(text).toBe(
      "3-9 class Cart\n  6-9 def total(self)\n11-13 class Order\n  12-13 def total(self)\n\n[4 definitions in 13 lines.]",
    )
    expect(definitions[1]).toEqual({
      symbol: "Cart.total",
      kind: "function",
      head: "def total(self)",
      start: 6,
      end: 9,
      depth: 1,
    })
    expect((await w.refusal("write", { file_path: "shop.py", content: "" }))._tag).toBe("NotRead")
  })

  it("gives the names of one statement one row, and finds each", async () => {
    const w = await open({ "a.py": "a, b = f()\n" })
    expect((await w.call("read", { file_path: "a.py", outline: true })).text).toMatch(/^1 a, b\n\n/)
    expect((await w.call("read", { file_path: "a.py", symbol: "b" })).text).toContain("b is line 1")
  })

  it("outlines one definition, with its fields", async () => {
    const w = await open({ "shop.py": shop })
    const { definitions } = await w.call("read", { file_path: "shop.py", outline: true, symbol: "Cart" })
    expect(definitions.map(({ symbol }) => symbol)).toEqual(["Cart", "Cart.size", "Cart.total"])
  })

  it.each([
    ["LF", shop],
    ["CRLF and a BOM", `\uFEFF${shop.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${shop}`, "utf16le")],
  ])("reads a symbol with its comment and decorator, in %s", async (_, content) => {
    const w = await open({ "shop.py": content })
    const { text, version } = await w.call("read", { file_path: "shop.py", symbol: "Cart.total" })
    expect(text).toBe(
      `6\t    # Adds up.\n7\t    @cached\n8\t    def total(self):\n9\t        return hidden(self)\n\n[Cart.total is lines 6-9 of 13. version ${version}]`,
    )
  })

  it("counts only the symbol's lines as seen", async () => {
    const w = await open({ "shop.py": shop })
    await w.call("read", { file_path: "shop.py", symbol: "Cart.total" })
    expect((await w.refusal("write", { file_path: "shop.py", content: "" }))._tag).toBe("NotRead")
    await w.call("read", { file_path: "shop.py", limit: 5 })
    await w.call("read", { file_path: "shop.py", offset: 10 })
    await w.call("write", { file_path: "shop.py", content: "" })
    expect(await w.text("shop.py")).toBe("")
  })

  it("lists what a name fits, and what it nearly does", async () => {
    const w = await open({ "shop.py": shop, "a.txt": "a\n" })
    const refusal = (symbol, file_path = "shop.py") => w.refusal("read", { file_path, symbol })
    expect((await refusal("total")).message).toContain(
      "Cart.total, lines 6-9: def total(self)\nOrder.total, lines 12-13",
    )
    expect(await refusal("Till.total")).toMatchObject({
      _tag: "NoSuchSymbol",
      suggestions: ["Cart.total", "Order.total"],
    })
    expect((await refusal("a", "a.txt"))._tag).toBe("NoOutline")
    expect((await refusal("a", "."))._tag).toBe("WrongKind")
  })

  it("does not deny a symbol that a syntax error may hide", async () => {
    const w = await open({ "a.js": "class A {\n  b() {\n  hidden() {}\n}\n" })
    expect((await w.call("read", { file_path: "a.js", outline: true })).text).toContain("did not parse")
    expect((await w.refusal("read", { file_path: "a.js", symbol: "hidden" })).message).toContain("may hide hidden")
    expect((await w.refusal("read", { file_path: "a.js", symbol: "absent" }))._tag).toBe("NoSuchSymbol")
  })

  it("pages a long symbol up to its end", async () => {
    const w = await open({ "shop.py": shop }, { limits: { read_lines: 4 } })
    const read = (offset) => w.call("read", { file_path: "shop.py", symbol: "Cart", offset })
    expect(await read()).toMatchObject({ firstLine: 3, lineCount: 4, nextOffset: 7 })
    expect(await read(7)).toMatchObject({ firstLine: 7, lineCount: 3, nextOffset: undefined })
  })

  it("points from a long source file to its outline", async () => {
    const w = await open({ "shop.py": shop, "shop.txt": shop }, { limits: { read_lines: 4 } })
    expect((await w.call("read", { file_path: "shop.py" })).text).toContain("outline")
    expect((await w.call("read", { file_path: "shop.py", limit: 2 })).text).not.toContain("outline")
    expect((await w.call("read", { file_path: "shop.txt" })).text).not.toContain("outline")
  })

  it("drops the deepest levels of a long outline, and then pages it", async () => {
    const w = await open({ "a.yaml": many(3, (n) => `a${n}:\n  b:\n    c: 1\n`) }, { limits: { read_lines: 4 } })
    const first = await w.call("read", { file_path: "a.yaml", outline: true })
    const second = await w.call("read", { file_path: "a.yaml", outline: true, offset: first.nextOffset })
    expect(first.text).toContain("Deeper ones are left out")
    expect([...first.definitions, ...second.definitions].map(({ symbol }) => symbol).join(" ")).toBe(
      "a0 a0.b a1 a1.b a2 a2.b",
    )
  })

  it("outlines a folder, without what is ignored or denied", async () => {
    const files = {
      ".gitignore": "dist/\n",
      "dist/a.js": "function built() {}",
      "src/deep/a.cs": "namespace Shop { class Till { void Open() {} } }",
      "src/shop.py": shop,
      "src/broken.ts": "a(",
      "src/private.py": "def classified(): pass",
    }
    const w = await open(files, { permissions: { deny: [{ action: "read", path: "src/private.py" }] } })
    expect((await w.call("read", { file_path: ".", outline: true })).text.split("\n")).toEqual([
      ".gitignore",
      "src/broken.ts (line 1 did not parse)",
      "src/shop.py: Cart, Order",
      "src/deep/a.cs: Till",
      "",
      "[Files 1-4 of 4.]",
    ])
    const page = await w.call("read", { file_path: "src", outline: true, offset: 2, limit: 1 })
    expect(page).toMatchObject({ files: [{ path: "src/shop.py", names: ["Cart", "Order"] }], nextOffset: 3 })
  })
})
