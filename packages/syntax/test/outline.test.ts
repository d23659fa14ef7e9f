import * as Effect from "effect/Effect"
import { readdirSync, readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import * as Outline from "../src/Outline.ts"

const fixtures = new URL("fixtures/outline/", import.meta.url)
const sourceOf = (name) => readFileSync(new URL(`${name}.txt`, fixtures), "utf8")
const outlineOf = (name, text = sourceOf(name)) => Effect.runPromise(Outline.of(name, text))
const refusalOf = (name, text) => Effect.runPromise(Effect.flip(Outline.of(name, text)))

const rows = (definitions, indent = "") =>
  definitions.flatMap((each) => {
    const flags = `${each.sharesLines ? " (shares lines)" : ""}${each.hasErrors ? " (has errors)" : ""}`
    const row = `${indent}${each.start}-${each.end} ${each.kind} ${Outline.symbolOf(each)}${flags}: ${each.head}\n`
    return [row, ...rows(each.children, `${indent}  `)]
  })

const sources = readdirSync(fixtures).flatMap((name) => (name.endsWith(".txt") ? [name.slice(0, -4)] : []))

describe.each(sources)("%s", (name) => {
  it("has the outline beside it", async () =>
    expect(rows(await outlineOf(name)).join("")).toMatchFileSnapshot(`fixtures/outline/${name}.outline`))

  it("has the same without its last line break", async () =>
    expect(await outlineOf(name, sourceOf(name).trimEnd())).toEqual(await outlineOf(name)))

  it("has none when it is empty", async () => expect(await outlineOf(name, "")).toEqual([]))
})

describe("a symbol", () => {
  const linesOf = async (name, symbol, text) =>
    Outline.find(await outlineOf(name, text), symbol).map(({ line }) => line)

  it.each([
    ["shop.go", "Cart.total", [23]],
    ["shop.go", "(*Cart).total", [23]],
    ["shop.rs", "Cart::total", [14]],
    ["shop.rs", "Cart", [7]],
    ["shop.rs", "impl Display for Cart", [19]],
    ["shop.rb", "Cart#total", [7]],
    ["shop.cpp", "Cart::total", [23]],
    ["shop.cpp", "Cart", [5]],
    ["shop.cpp", "Cart::Cart", [19]],
    ["shop.c", "shop_open", [20]],
    ["Shop.cs", "Cart", [5]],
    ["Shop.java", "total", [12, 17]],
    ["Shop.java", "Cart.total(int tax)", [17]],
    ["Shop.java", "total()", [12]],
    ["shop.ts", "Cart.#items", [19]],
    ["shop.md", "## Install v1.2", [11]],
    ["shop.json", "scripts.a.b", [5]],
    ["shop.toml", "tool.ruff", [4]],
    ["shop.py", "otal", []],
  ])("in %s, %s is on lines %j", async (name, symbol, lines) => expect(await linesOf(name, symbol)).toEqual(lines))

  it("is the top definition of that name, if there is one", async () =>
    expect(await linesOf("a.py", "f", "class A:\n  def f(): pass\ndef f(): pass\n")).toEqual([3]))

  it.each([
    ["a.ts", "/* 😀é */ function name() {}"],
    ["a.rs", "/* 😀é */ fn name() {}"],
  ])("has the column of its name in %s", async (name, text) =>
    expect(await outlineOf(name, text)).toMatchObject([{ column: text.indexOf("name") }]),
  )
})

it("finds the definition around a line", async () => {
  const definitions = await outlineOf("shop.py")
  const around = (line) => Outline.enclosing(definitions, line)?.path.join(".")
  expect([3, 11, 23, 30].map(around)).toEqual([undefined, "Cart", "Cart.add", "Cart.total"])
})

it("outlines a long script", async () => {
  const text = Array.from({ length: 3000 }, (_, n) => `export const f${n} = () => ${n}n\n`).join("")
  expect((await outlineOf("a.ts", text)).at(-1)).toMatchObject({ name: "f2999", start: 3000 })
})

it("marks a definition that the parser stumbled in", async () =>
  expect(await outlineOf("a.py", "def a():\n  b = = 1\n\ndef c(): pass\n")).toMatchObject([
    { hasErrors: true },
    { hasErrors: false },
  ]))

it.each(
  [
    ["a.ts", "a()\nb(]\n", "syntax error on line 2"],
    ["a.toml", "a = 1\nb = = 2\n", "syntax error on line 2"],
    ["a.xyz", "a", "no outline"],
    ["a.py", "a = 1\n".repeat(200_000), "over 1 MiB"],
    ["a.json", "[".repeat(100_000), "nested too deeply"],
  ].map(([name, text, reason]) => ({ name, text, reason })),
)("says of $name: $reason", async ({ name, text, reason }) =>
  expect(await refusalOf(name, text)).toMatchObject({ _tag: "NotParsed", reason: expect.stringContaining(reason) }),
)
