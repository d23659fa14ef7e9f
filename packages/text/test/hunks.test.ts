import { createHash } from "node:crypto"
import { describe, expect, it } from "vitest"
import * as Patch from "../src/Patch.ts"
import * as TextFile from "../src/TextFile.ts"
import { applyToFiles, limits } from "./applyPatch.ts"

/** The patched text, or the reports of the hunks that failed. */
function applied(path, text, patch, seen) {
  const [{ hunks }] = Patch.parse(patch, limits).value.sections
  const outcome = Patch.applyHunks(TextFile.decode(Buffer.from(text)), hunks, { path, seen: () => seen })
  return outcome.ok ? outcome.value.file.text : outcome.error.map(({ message }) => message).join("\n")
}

const patch = (text, hunks, ...seen) =>
  applied("a.js", text, `*** Begin Patch\n*** Update File: a.js\n${hunks}\n*** End Patch`, seen)

it.each([
  ["refuses two places", "@@\nHUNK", expect.stringContaining("3 places")],
  ["takes the first below an anchor", "@@ a\nHUNK", "x\na\ny\nb\nx\n"],
  ["takes the nearest", "@@ -10 +10 @@\nHUNK", "x\na\nx\nb\ny\n"],
  ["refuses two that are equally near", "@@ -2 +2 @@\nHUNK", expect.stringContaining("2 places")],
  ["keeps to the end", "@@\nHUNK\n*** End of File", "x\na\nx\nb\ny\n"],
])("%s, exactly or loosely", (_, hunks, result) => {
  expect(patch("x\na\nx\nb\nx\n", hunks.replace("HUNK", "-x\n+y"))).toEqual(result)
  expect(patch("x\na\nx\nb\nx\n", hunks.replace("HUNK", "-  x\n+  y"))).toEqual(result)
})

it.each([
  ["matches whole lines only", "ab\n", "-a\n+c", expect.stringContaining("not found")],
  ["prefers an exact place to an earlier loose one", "  a\na\n", "-a\n+b", "  a\nb\n"],
  ["re-indents added lines", "\tif (a) {\n\t\tb\n\t}\n", " if (a) {\n+  c\n   b", "\tif (a) {\n\t\tc\n\t\tb\n\t}\n"],
  ["shifts added lines with context that is one short", "   a\n", "   a\n+  b", "   a\n   b\n"],
  ["adds above a loose first line", "  a\n", "+b\n a", "  b\n  a\n"],
  ["removes a loose first line", "  a\n  b\n", "-a\n b", "  b\n"],
  ["removes a loose last line", "  a\n  b\n", " a\n-b", "  a\n"],
  ["removes a blank line", "a\n\nb\n", "-", "a\nb\n"],
  ["leaves a missing final newline missing", "a\nb", " b\n+c", "a\nb\nc"],
  ["forgives context without its prefix", "  a\n  c\n", "  a\n+  b\n  c", "  a\n  b\n  c\n"],
  [
    "marks what a hunk leaves out of a line",
    "x = f(1)\n",
    "- f(1)\n+ g(1)",
    expect.stringContaining("First difference"),
  ],
  ["forgives line numbers", "a\nb\n", " 1\ta\n-2\tb\n+2\tc", "a\nc\n"],
  ["forgives line numbers in a deletion", "a\nb\n", "-1\ta", "b\n"],
  ["forgives doubled escapes", 'f("a")\n', '-f(\\"a\\")\n+f(\\"b\\")', 'f("b")\n'],
  ["knows a hunk that was applied", "let total\n", "-let sum\n+let total", expect.stringContaining("already applied")],
])("%s", (_, text, hunk, result) => {
  expect(patch(text, hunk)).toEqual(result)
})

const functions = (first, second) => `function a() {\n  ${first}\n}\nfunction b() {\n  ${second}\n}\n`

it("does not carry a hunk that was made under its anchor on to the next function", () => {
  const hunk = "@@ function a() {\n-  f()\n+  g()"
  expect(patch(functions("g()", "f()"), hunk)).toContain("already applied")
  expect(patch(functions("h()", "f()"), hunk)).toContain("does not fit in the block")
  expect(patch(functions("g()\n  f()", "f()"), hunk)).toBe(functions("g()\n  g()", "f()"))
})

it.each([
  ["[a]\nON\n[b]\nON\n", "[a]"],
  ["# A\n\nON\n\n# B\n\nON\n", "# A"],
  ['"id": 1,\nON\n},\n{\n"id": 2,\nON\n', '"id": 1,'],
])("nor on to the next section of %j", (text, anchor) => {
  const hunk = `@@ ${anchor}\n-ON\n+OFF`
  const once = patch(text, hunk)
  expect(once).toBe(text.replace("ON", "OFF"))
  expect(patch(once, hunk)).toContain("already applied")
})

describe.each([
  ["an anchor", "@@ function a() {", "@@ function b() {"],
  ["a line number", "@@ -2 +2 @@", "@@ -5 +5 @@"],
])("where %s points to one of two twins", (_, first, second) => {
  const hunk = "-  f('x')\n+  g('x')"
  const seen = functions("f('x')", "f('x')")

  it("does not pass over it for a better fit", () => {
    expect(patch(functions("f('x') ", "f('x')"), `${first}\n${hunk}`)).toContain("2 places, at lines 2, 5")
  })

  it("does not take the other once someone has changed it", () => {
    expect(patch(functions("stop()", "f('x')"), `${first}\n${hunk}`, seen)).toContain("have changed since")
  })

  it("follows it through a formatter's rewrite", () => {
    expect(patch(functions('f("x");', 'f("x");'), `${second}\n${hunk}`, seen)).toBe(functions('f("x");', 'g("x");'))
  })
})

describe("in a file that has moved on", () => {
  const seen = functions("f()", "f()")
  const above = "one()\ntwo()\nthree()\nfour()\n"

  it("takes line numbers from the version that they fit", () => {
    expect(patch(above + seen, "@@ -5 +5 @@\n-  f()\n+  g()", seen)).toBe(above + functions("f()", "g()"))
    expect(patch(above + seen, "@@ -6 +6 @@\n-  f()\n+  g()", seen)).toBe(above + functions("g()", "f()"))
  })

  it("inserts by number alone only above the change", () => {
    expect(patch(`${seen}end()\n`, "@@ -1,0 +2 @@\n+  g()", seen)).toBe(`${functions("g()\n  f()", "f()")}end()\n`)
    expect(patch(above + seen, "@@ -1,0 +2 @@\n+  g()", seen)).toContain("has changed above")
  })

  it("finds an anchor that a formatter rewrote", () => {
    const hunk = "@@ on('a', () => {\n-  f()\n+  g()"
    expect(patch('on("a", () => {\n  f();\n});\n', hunk, "on('a', () => {\n  f()\n})\n")).toBe(
      'on("a", () => {\n  g();\n});\n',
    )
  })
})

it("lets a block quote what an earlier one wrote, though the text was seen elsewhere", () => {
  const text = "alpha()\nmiddle()\nbeta()\n"
  const block = (from, to) => `a.js\n<<<<<<< SEARCH\n${from}()\n=======\n${to}()\n>>>>>>> REPLACE\n`
  const blocks = block("alpha", "gamma") + block("beta", "alpha") + block("alpha", "delta")
  expect(applied("a.js", text, blocks, [text])).toBe("gamma()\nmiddle()\ndelta()\n")
})

it("names the cause when a patch's lines end in carriage returns alone", () => {
  expect(Patch.parse("--- a\r+++ a\r@@\r-x\r", limits).error.message).toContain("carriage returns")
})

it("places hunks that have no rare word, exactly or loosely", () => {
  const text = "  x()\n".repeat(300)
  const result = `${"  x()\n".repeat(249)}  y()\n${"  x()\n".repeat(50)}`
  expect(patch(text, "@@ -250 +250 @@\n-  x()\n+  y()")).toBe(result)
  expect(patch(text, "@@ -250 +250 @@\n-x( )\n+y( )")).toBe(result)
})

it("places every hunk of a long patch", () => {
  const steps = Array.from({ length: 900 }, (_, line) => `step(${line})\n`)
  const hunks = steps.map((step, line) => (line % 2 === 0 ? `@@\n ${step}` : `-${step}`))
  expect(patch(steps.join(""), hunks.join(""))).toBe(steps.filter((_, line) => line % 2 === 0).join(""))
})

describe("among functions with one body, which someone has rearranged", () => {
  const file = (names, changed) =>
    names
      .map((name) => `function ${name}() {\n  const x = load()\n  save(x, ${name === changed ? 2 : 1})\n}\n\n`)
      .join("")
  const names = ["a", "b", "c", "d"]
  const body = "   const x = load()\n-  save(x, 1)\n+  save(x, 2)"
  const orders = names.flatMap((name) =>
    [0, 1, 2, 3].flatMap((at) => [name, "fresh"].map((put) => names.filter((n) => n !== name).toSpliced(at, 0, put))),
  )

  it.each(names)("a hunk for %s lands there or nowhere", (name) => {
    const line = names.indexOf(name) * 5 + 2
    for (const order of orders) {
      const right = file(order, name)
      const anchored = patch(file(order), `@@ function ${name}() {\n${body}`, file(names))
      const numbered = applied("a.js", file(order), `--- a\n+++ a\n@@ -${line},2 +${line},2 @@\n${body}\n`, [
        file(names),
      ])
      if (order.includes(name)) expect(anchored, order.join()).toBe(right)
      for (const result of [anchored, numbered]) {
        if (result.includes("save(x, 2)")) expect(result, order.join()).toBe(right)
      }
    }
  })

  it("line numbers that contradict the function named after them are refused", () => {
    const numbered = (line, name) =>
      applied("a.js", file(names), `--- a\n+++ a\n@@ -${line},2 +${line},2 @@ function ${name}() {\n${body}\n`, [])
    expect(numbered(2, "c")).toContain("to the other")
    expect(numbered(17, "c")).toContain("to the other")
    expect(numbered(11, "c")).toBe(file(names, "c"))
    expect(numbered(12, "unknown")).toBe(file(names, "c"))
  })

  it("a hunk does not follow a copy away from its anchor", () => {
    const text = file(["copy", "a"]).replace(/1(?![^]*1)/, "5")
    expect(patch(text, `@@ function a() {\n${body}`, file(["a"]))).toContain("changed since")
  })

  it("an anchored hunk survives a new line above it in its function", () => {
    const added = (text) => text.replace("function c() {\n", "$&  begin()\n")
    expect(patch(added(file(names)), `@@ function c() {\n${body}`, file(names))).toBe(added(file(names, "c")))
  })
})

const lines = (...each) => `${each.join("\n")}\n`
const patchOf = (path, text, hunks, ...seen) =>
  applied(path, text, `*** Begin Patch\n*** Update File: ${path}\n${hunks}\n*** End Patch`, seen)

describe("an anchor that opens a block", () => {
  it.each([
    ["a.py", lines("def a():", "    one()", "", "def b():", "    ON")],
    ["a.rb", lines("def a", "  one", "end", "def b", "  ON", "end")],
    ["a.c", lines("int a()", "{", "  one();", "}", "int b()", "{", "  ON", "}")],
    ["a.yaml", lines("a:", "  one: 1", "b:", "  ON")],
    ["a.toml", lines("[a]", "one = 1", "[b]", "ON")],
    ["a.md", lines("## A", "", "one", "", "## B", "", "ON")],
  ])("keeps a hunk out of the next one in %s", (path, text) => {
    const [anchor, target] = [text.split("\n")[0], /^.*ON/m.exec(text)[0]]
    expect(patchOf(path, text, `@@ ${anchor}\n-${target}\n+OFF`)).toContain("does not fit in the block")
  })

  it.each([
    ["a.py", lines("def a(", "    x,", "):", '    s = """', "margin", '"""', "# margin", "    ON")],
    ["a.cpp", lines("class A {", "public:", "#ifdef B", "  b();", "#endif", "  ON", "};")],
    ["a.rs", lines("fn a<T>()", "where", "    T: B,", "{", "    ON", "}")],
    ["a.toml", lines("[a]", "one = 1", "[a.b]", "ON")],
    ["a.md", lines("## A", "```sh", "# comment", "```", "### B", "ON")],
    ["a.py", lines("import os", "def b():", "    ON")],
  ])("reaches past lines at the margin in %s", (path, text) => {
    const [anchor, target] = [text.split("\n")[0], /^.*ON/m.exec(text)[0]]
    const hunk = `@@ ${anchor}\n-${target}\n+${target.replace("ON", "OFF")}`
    expect(patchOf(path, text, hunk)).toBe(text.replace("ON", "OFF"))
  })

  const classes = lines(
    "class A:",
    "  def f():",
    "    one()",
    "class B:",
    "  def f():",
    "    two()",
    "  def g():",
    "    end()",
  )

  it("holds the anchors after it too", () => {
    for (const hunk of ["-    end()\n+    stop()", "+    stop()"]) {
      expect(patchOf("a.py", classes, `@@ class A:\n@@   def g():\n${hunk}`)).toContain('block of "class A:"')
    }
  })

  it("may be any of the lines that it names", () => {
    expect(patchOf("a.py", classes, "@@ def f():\n-    two()\n+    too()")).toBe(classes.replace("two", "too"))
  })

  it("lets go of a hunk that has context and one place", () => {
    const hunk = "@@ class A:\n   def g():\n-    end()\n+    stop()"
    expect(patchOf("a.py", classes, hunk)).toBe(classes.replace("end", "stop"))
    expect(patchOf("a.py", classes + classes.replace("class A", "class C"), hunk)).toContain(
      "does not fit in the block",
    )
  })

  it("includes its closing line", () => {
    expect(patch(functions("f()", "f()"), "@@ function a() {\n }\n+a()")).toContain("}\na()\nfunction b")
  })
})

it.each([
  ["by number", "@@ -2 +2 @@\n-  f()\n+  g()"],
  ["as a deletion by number", "@@ -2 +1,0 @@\n-  f()"],
  ["as a deletion under its anchor", "@@ function a() {\n-  f()"],
  ["after a hunk of context", "@@\n function a() {\n@@\n-  f()\n+  g()"],
  ["after a hunk that still fits", "@@\n+// A\n function a() {\n@@\n-  f()"],
])("does not let a hunk that is sent twice %s go on to a twin", (_, hunks) => {
  const before = functions("f()", "f()")
  const once = patch(before, hunks, before)
  expect(once).toContain("function b() {\n  f()")
  expect(patch(once, hunks, once, before)).toMatch(/already applied|changed since/)
})

it("looks for a hunk below the one before, although that quotes what the seen version lacks", () => {
  const seen = "top()\nf()\nold()\nmore()\nf()\nend()\n"
  const now = seen.replace("old()", "fresh(1)")
  expect(patch(now, "@@\n-top()\n+start()\n@@\n-fresh(1)\n+fresh(2)\n@@\n-f()\n+g()", seen)).toBe(
    "start()\nf()\nfresh(2)\nmore()\ng()\nend()\n",
  )
})

describe("a hunk that is in order only for lines added since the file was seen", () => {
  const seen = "one()\nf()\ntwo()\n\nend()\n"
  const now = `${seen}\nthree()\nf()\n`

  it("lands there if another hunk changes the seen ones", () => {
    expect(patch(now, "@@\n one()\n-f()\n+g()\n@@\n-f()\n+g()", seen)).toBe(now.replaceAll("f()", "g()"))
  })

  it("is otherwise ambiguous", () => {
    expect(patch(now, "@@\n-two()\n+too()\n@@\n-f()\n+g()", seen)).toContain("2 places")
  })
})

it("knows a numbered hunk that is sent twice without having seen the file", () => {
  expect(patch(functions("g()", "f()"), "@@ -2 +2 @@\n-  f()\n+  g()")).toContain("already applied")
})

describe("after the session's own edit", () => {
  const read = functions("f()", "f()")
  const hunk = (line) => `@@ -${line} +${line} @@\n-  f()\n+  g()`

  it("takes line numbers from the one version in which they are right", () => {
    const now = `one()\ntwo()\n${read}`
    expect(patch(now, hunk(5), now, read)).toBe(`one()\ntwo()\n${functions("f()", "g()")}`)
    expect(patch(now, hunk(4), now, read)).toBe(`one()\ntwo()\n${functions("g()", "f()")}`)
  })

  it("refuses numbers that lead to different places", () => {
    const now = `one()\ntwo()\nthree()\n${read}`
    expect(patch(now, hunk(5), now, read)).toContain("lead to different ones")
    expect(patch(now, hunk(6), now, read)).toContain("lead to different ones")
    expect(patch(now, "@@ -4,0 +5 @@\n+  g()", now, read)).toContain("has changed above")
  })

  it("believes git's id of the file that a diff was made from", () => {
    const now = `one()\ntwo()\nthree()\n${read}`
    const diff = (text) => {
      const id = createHash("sha1").update(`blob ${text.length}\0${text}`).digest("hex").slice(0, 7)
      return `diff --git a/a.js b/a.js\nindex ${id}..1234567\n--- a/a.js\n+++ b/a.js\n${hunk(5)}\n`
    }
    expect(applied("a.js", now, diff(now), [now, read])).toBe(`one()\ntwo()\nthree()\n${functions("g()", "f()")}`)
    expect(applied("a.js", now, diff(read), [read])).toBe(`one()\ntwo()\nthree()\n${functions("f()", "g()")}`)
  })
})

describe("a first hunk that fits in several places", () => {
  const text = lines("x", "a", "x", "b", "x", "c")
  const swap = (from, to) => `@@\n-${from}\n+${to}\n`

  it.each([
    ["as many hunks as fits", swap("x", 1) + swap("x", 2) + swap("x", 3), lines(1, "a", 2, "b", 3, "c")],
    ["a later hunk above its second fit", swap("x", 1) + swap("a", 2), lines(1, 2, "x", "b", "x", "c")],
    ["a later anchor above its second fit", `${swap("x", 1)}@@ a\n+2`, lines(1, "a", 2, "x", "b", "x", "c")],
    ["no change of its own", `@@\n x\n${swap("c", 1)}`, lines("x", "a", "x", "b", "x", 1)],
  ])("lands with %s", (_, hunks, result) => {
    expect(patch(text, hunks)).toBe(result)
  })

  it.each([
    ["fewer hunks than fits", swap("x", 1) + swap("x", 2)],
    ["a later hunk below two fits", swap("x", 1) + swap("b", 2)],
    ["hunks that are out of order", swap("x", 1) + swap("b", 2) + swap("a", 3)],
    ["no change of its own, if the next one's place depends on it", `@@\n x\n${swap("x", 1)}`],
  ])("is ambiguous with %s", (_, hunks) => {
    expect(patch(text, hunks)).toContain("3 places")
  })
})

it("never says of a hunk of context alone that it is applied", () => {
  const text = lines("describe(() => {", "\tit(() => {", "\t\tf()")
  const change = "@@\n-\t\tf()\n+\t\tg()"
  expect(patch(text, `@@\n \tdescribe(() => {\n \tit(() => {\n${change}`)).toBe(text.replace("f()", "g()"))
  expect(patch(text, `@@\n it(() =>\n${change}`)).toContain("not found")
})

it.each([
  [
    "some lines",
    "a.yml",
    lines("x:", "  - a", "y: 1"),
    " x:\n  - a\n+  - b\n y: 1",
    lines("x:", "  - a", "  - b", "y: 1"),
  ],
  [
    "a comment",
    "a.js",
    lines("  /**", "   * A", "   */"),
    "  /**\n   * A\n+   * B\n   */",
    lines("  /**", "   * A", "   * B", "   */"),
  ],
  [
    "a removal at the margin",
    "a.yml",
    lines("a:", "  b:", "    c: 1", "d: 1"),
    "    c: 1\n-d: 1\n+d: 2",
    lines("a:", "  b:", "    c: 1", "d: 2"),
  ],
  [
    "a Makefile",
    "Makefile",
    lines("  X = 1"),
    "  X = 1\n+  Y = 1\n+a:\n+\tcc",
    lines("  X = 1", "  Y = 1", "a:", "\tcc"),
  ],
])("gives context its prefix back in %s", (_, path, text, hunk, result) => {
  expect(patchOf(path, text, hunk)).toBe(result)
})

it("does not take other indentation for context without its prefix", () => {
  const text = lines("a:", "    b:", "        c: 1")
  expect(patchOf("a.yml", text, "    b:\n+      e: 1")).toBe(lines("a:", "    b:", "        e: 1", "        c: 1"))
})

it.each(["@@\n a()\n+log()", "@@ a()\n+log()", "@@\n+log()"])(
  "refuses the addition %j when it is sent twice",
  (hunk) => {
    const [{ hunks }] = Patch.parse(`*** Begin Patch\n*** Update File: a.js\n${hunk}\n*** End Patch`, limits).value
      .sections
    const send = (...seen) =>
      Patch.applyHunks(TextFile.decode(Buffer.from(seen[0])), hunks, { path: "a.js", seen: () => seen })
    const before = lines("a()", "b()")
    expect(send(send(before).value.file.text, before).error[0].message).toContain("already applied")
  },
)

it("takes markers that are closed with stars", () => {
  const closed = "*** Begin Patch ***\n*** Update File: a.js ***\n-a\n+b\n*** End of File ***\n*** End Patch ***"
  expect(Patch.parse(closed, limits).value.sections[0].path).toBe("a.js")
  expect(applied("a.js", "a\na\n", closed)).toBe("a\nb\n")
})

it("deletes by git's id only the content that it names", () => {
  const diff = "diff --git a/a b/a\ndeleted file mode 100644\nindex e69de29..0000000\n"
  expect(applyToFiles({ a: "" }, diff)).toEqual({})
  for (const a of ["kept\n", "\n"]) expect(() => applyToFiles({ a }, diff)).toThrow("holds something else")
})

it.each([
  [
    "a comment that its context leaves out",
    lines("a()", "// Why.", "b()", "c()"),
    " a()\n b()\n-c()\n+d()",
    lines("a()", "// Why.", "b()", "d()"),
  ],
  [
    "other wrapping",
    lines("f(", "  one,", "  two", ")", "c()"),
    " f(one, two)\n-c()\n+d()",
    lines("f(", "  one,", "  two", ")", "d()"),
  ],
  [
    "a blank line that the file lacks, between added ones",
    lines("a", "b"),
    " a\n+x\n\n+y\n b",
    lines("a", "x", "", "y", "b"),
  ],
  [
    "blank lines that the file lacks, below an added one",
    lines("a", "b"),
    " a\n+x\n \n \n b",
    lines("a", "x", "", "", "b"),
  ],
  ["an added blank line in a loose hunk", lines("  a", "  b"), " a\n+\n b", lines("  a", "", "  b")],
  [
    "an added blank line beside one that is left out",
    lines("a", "", "b"),
    " a\n+x\n+\n+\n b",
    lines("a", "x", "", "", "b"),
  ],
  ["an added blank line at the end", lines("  a", "b"), " a\n+x\n+", lines("  a", "  x", "", "b")],
])("lands a hunk with %s", (_, text, hunk, result) => {
  expect(patch(text, hunk)).toBe(result)
})

it("keeps the wrapping that a formatter gave a hunk's lines since they were seen", () => {
  const [seen, now] = [lines("f(one, two)"), lines("f(", "  one,", "  two", ")")]
  expect(patch(now, "-f(one, two)\n+g(one, two)", seen)).toBe(now.replace("f", "g"))
})
