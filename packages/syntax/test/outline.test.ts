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

const rangesOf = (definitions) =>
  Outline.flatten(definitions).map((each) => `${Outline.symbolOf(each)} ${each.start}-${each.end}`)

it.each([
  [
    "a.ts",
    "export class A {\n  b() { c(] }\n  d() {}\n}\nconst e = () => 1\n",
    2,
    ["A 1-4", "A.b 2-2", "A.d 3-3", "e 5-5"],
  ],
  ["a.jsx", "function a() { return <b /> }\nc = = 1\n", 2, ["a 1-1"]],
  ["a.toml", "[a]\nb = = 2\n\n[[c.d]]\ne = 1\n", 2, ["a 1-2", "c.d 4-5"]],
  ["a.yaml", "a: 1\nb: [\n", 2, ["a 1-1", "b 2-2"]],
  ["a.sh", "a() { cat <<E; }\nb\nE\n", 1, []],
])("outlines what it can of a broken %s, and names the line", async (name, text, line, ranges) => {
  const { definitions, errorLine } = await Effect.runPromise(Outline.parse(name, text))
  expect([errorLine, rangesOf(definitions)]).toEqual([line, ranges])
  expect(definitions.filter(({ hasErrors }) => !hasErrors)).toEqual([])
})

it.each([
  [
    "a.kt",
    '@A(B.C)\nannotation class D\n\n/** E. */\n@A(\n  ")"\n)\n// F.\n@G\npublic annotation class H\n',
    ["D 1-2", "H 4-10"],
  ],
  ["a.kt", '@file:A("b")\nclass C {\n  @D @E(1) fun f() {}\n}\n', ["C 2-4", "C.f 3-3"]],
  ["a.rb", "A, b, C = f\n", ["A 1-1", "C 1-1"]],
  ["a.rb", "def a = <<~B\n  c\nB\nd\n", ["a 1-3"]],
  ["a.rb", "# frozen_string_literal: true\n# B.\nclass A; end\n", ["A 2-3"]],
  ["a.py", "#!/bin/python\n# -*- coding: latin-1 -*-\ndef a(): pass\n", ["a 3-3"]],
  ["a.ts", '/* Copyright 2020 */\n/// <reference types="b" />\n/** C. */\nfunction a() {}\n', ["a 3-4"]],
  ["a.yaml", "- # a-b\n  # c-d\n  e: 1\n# f\n- g: 2\n", ["0 1-3", "0.e 2-3", "1 4-5", "1.g 5-5"]],
  ["a.toml", "[[a]]\n[[a]]\nb = 1\n", ["a.0 1-1", "a.1 2-3", "a.1.b 3-3"]],
])("gives a definition in %s its own lines and no others: %j", async (name, text, ranges) =>
  expect(rangesOf(await outlineOf(name, text))).toEqual(ranges),
)

it.each([
  ["a.ts", "export const { a, x: [b = y, , ...c],\n  ...d }: T = f()\nfunction e() { const [z] = g }\n"],
  ["a.js", 'const { z } = require("z"), { a, b } = f()\nlet [c,\n d] = g\nconst e = 1\n'],
  ["a.ts", "export const { a, x: [b = y, , ...c],\n  ...d }: T = f()\nfunction e() { = }\n"],
  ["a.py", "a, (b, *c) = f()\n[d, x.y] = g\ndef e():\n  z, w = h\n"],
  ["a.py", "a = b, c = d = f()\ne = 1\n"],
])("names each part of a destructuring in %s: %j", async (name, text) =>
  expect(Outline.flatten(await outlineOf(name, text)).map((each) => each.name)).toEqual(["a", "b", "c", "d", "e"]),
)

it("names each constant of a nested assignment in Ruby", async () =>
  expect(await outlineOf("a.rb", "A, (B, x, *C) = f\n")).toMatchObject([{ name: "A" }, { name: "B" }, { name: "C" }]))

it("marks a definition that the parser stumbled in", async () =>
  expect(await outlineOf("a.py", "def a():\n  b = = 1\n\ndef c(): pass\n")).toMatchObject([
    { hasErrors: true },
    { hasErrors: false },
  ]))

it.each(
  [
    ["a.xyz", "a", "no outline"],
    ["a.py", "a = 1\n".repeat(200_000), "over 1 MiB"],
    ["a.json", "[".repeat(100_000), "nested too deeply"],
  ].map(([name, text, reason]) => ({ name, text, reason })),
)("says of $name: $reason", async ({ name, text, reason }) =>
  expect(await refusalOf(name, text)).toMatchObject({ _tag: "NotParsed", reason: expect.stringContaining(reason) }),
)
