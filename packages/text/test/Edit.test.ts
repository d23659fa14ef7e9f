import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import * as Edit from "../src/Edit.ts"
import { edit } from "./editing.ts"
import { partsOf } from "./fixtures.ts"

describe("lands", () => {
  // prettier-ignore
  it.each([
    ["dollars and backslashes as given", "a.js", "f(x)\n", "x", "$&\\n", "f($&\\n)\n"],
    ["a request with CRLF", "a.js", "a\nb\n", "a\r\nb", "a\r\nc", "a\nc\n"],
    ["a change of whitespace alone", "a.yml", "a:\n    b: 1\n", "    b: 1", "  b: 1", "a:\n  b: 1\n"],
    ["a deleted line, with its break", "a.py", "a\n    b\nc\n", "b", "", "a\nc\n"],
    ["a deleted last line, without adding a final newline", "a.txt", "a\nb", "b", "", "a"],
    ["a deleted line, with its trailing spaces", "a.js", "a\n  b  \nc\n", "  b", "", "a\nc\n"],
    ["a new recipe, with its tab", "Makefile", "ifdef X\n  A = 1\nendif\nall:  b\n", "all: b", "all: b\n\tcc b", "ifdef X\n  A = 1\nendif\nall:  b\n\tcc b\n"],
    ["a recipe quoted at the margin", "Makefile", "all:\n\ta\n\tb\n", "a\nb", "a \\\n\t-v\nb", "all:\n\ta \\\n\t\t-v\n\tb\n"],
    ["a new conditional, with its spaces", "Makefile", "all:\n\tcc\nA  = 1\n", "A = 1", "ifdef X\n  A = 1\nendif", "all:\n\tcc\nifdef X\n  A  = 1\nendif\n"],
    ["a loosely quoted deletion", "a.c", "a\n  b\n  c\nd\n", "b\nc", "", "a\nd\n"],
    ["a match partway through indentation", "a.py", "if x:\n        go()\n", "    go()", "    log()\n    go()", "if x:\n        log()\n        go()\n"],
    ["an exact match before a lookalike", "a.txt", "“a”\n\"a\"\n", "\"a\"", "\"b\"", "“a”\n\"b\"\n"],
    ["half-width indentation", "a.py", "if a:\n    b()\n", "if a:\n  b()", "if a:\n  if c:\n    b()", "if a:\n    if c:\n        b()\n"],
    ["tabs for spaces", "a.js", "f({\n  a,\n})\n", "\ta,", "\ta: {\n\t\tb,\n\t},", "f({\n  a: {\n    b,\n  },\n})\n"],
    ["a recipe quoted with spaces", "Makefile", "all:\n\tcc a.c\n", "all:\n    cc a.c", "all:\n    cc a.c\n    strip a", "all:\n\tcc a.c\n\tstrip a\n"],
    ["indentation lost on the first line", "a.py", "if a:\n    b() \n    c()\n", "b()\n    c()", "x()\n    b()\n    c()", "if a:\n    x()\n    b() \n    c()\n"],
    ["later lines at the file's own depth", "a.py", "if a:\n    b(1,2)\n", "b(1, 2)", "b(1, 2)\n    c()", "if a:\n    b(1,2)\n    c()\n"],
    ["a quote from mid-line to mid-line", "a.js", "x = f(a,\n      b) + 1\n", "f(a,\n  b)", "g(a,\n  c)", "x = g(a,\n      c) + 1\n"],
    ["spacing between tokens", "a.js", "x=f(a,b)\n", "x = f(a, b)", "x = f(a, 2)", "x=f(a,2)\n"],
    ["a new word, without fusing it", "a.py", "f(a,b)\n", "f(a, b)", "f(a, not b)", "f(a,not b)\n"],
    ["a new string, with its own spaces", "a.py", "x=1\n", "x = 1", "y = \"x = 1\"", "y = \"x = 1\"\n"],
    ["dropped blank lines", "a.js", "a\n\nb\n\nc\n", "a\nb\nc", "a\nB\nc", "a\n\nB\n\nc\n"],
    ["added blank lines", "a.js", "a\nb\n", "\n\na\n\nb\n\n", "\n\na\n\nc\n\n", "a\nc\n"],
    ["a blank line that is there already", "a.js", "a\n\nb\n", "a\nb", "a\n\nx\n\nb", "a\n\nx\n\nb\n"],
    ["a quoted final newline that the file lacks", "a.js", "a\nb", "b\n", "b\nc\n", "a\nb\nc"],
    ["prose in the passage's typography", "a.md", "He said “no”.\n", "said \"no\".", "said \"yes\" to `\"x\"`.", "He said “yes” to `\"x\"`.\n"],
    ["code with straight quotes", "a.js", "// the “slow”\n", "// the \"slow\"", "the = \"slow\"", "the = \"slow\"\n"],
    ["code that the model curled", "a.js", "f(\"a\")\n", "f(“a”)", "f(“a”, “b”)", "f(\"a\", \"b\")\n"],
    ["a kept curly apostrophe", "a.php", "t('l’heure', 1);\n", "t('l'heure', 1);", "t('l'heure', 2);", "t('l’heure', 2);\n"],
    ["astral characters", "a.txt", "😀  a 😁\n", "😀 a 😁", "😀 a 😂", "😀  a 😂\n"],
    ["doubled escapes", "a.js", "f(\"a\\n\")\ng()\n", "f(\\\"a\\\\n\\\")\\ng()", "f(\\\"b\\\\n\\\")\\ng()", "f(\"b\\n\")\ng()\n"],
    ["escaped quotes beside a real escape", "a.js", "f(\"a\\n\")\n", "f(\\\"a\\n\\\")", "f(\\\"b\\n\\\")", "f(\"b\\n\")\n"],
    ["an escaped quote with a plain replacement", "a.js", "a()\nb()\n", "a()\\nb()", "a(\"\\n\")\nb()", "a(\"\\n\")\nb()\n"],
    ["line numbers, a new line with only their tab", "a.py", "  a\n  b\n", "1\t  a\n2\t  b", "1\t  a\n\t  x\n2\t  b", "  a\n  x\n  b\n"],
    ["line numbers, a new line indented by a tab", "a.go", "\ta\n\tb\n", "1\t\ta\n2\t\tb", "1\t\ta\n\tx\n2\t\tb", "\ta\n\tx\n\tb\n"],
    ["line numbers, some new lines without", "a.py", "a\nb\n", "1\ta\n2\tb", "1\ta\nx\n2\tb", "a\nx\nb\n"],
    ["line numbers, all new lines with only their tab", "a.py", "  a\n  b\n", "1\t  a\n2\t  b", "\t  a\n\t  x\n\t  b", "  a\n  x\n  b\n"],
    ["line numbers, a new line with only their bar", "a.py", "  a\n  b\n", "1 |   a\n2 |   b", "1 |   a\n  |   x\n2 |   b", "  a\n  x\n  b\n"],
    ["line numbers before a line that loses a tab", "a.c", "#define A\t1\n", "1\t#define A\t1", "1\t#define A 2", "#define A 2\n"],
    ["line numbers before a column of numbers", "a.tsv", "id\n1\ta\n2\tb\n", "2\t1\ta\n3\t2\tb", "2\t1\tx\n3\t2\tb", "id\n1\tx\n2\tb\n"],
    ["numbers that are data", "a.txt", "1\ta \n2\tb\n", "1\ta\n2\tb", "1\ta\n2\tc", "1\ta \n2\tc\n"],
    ["a misquoted comment after code", "a.c", "a(); // wait for the bus\nb();\n", "a(); // wait for a bus\nb();", "a(); // wait for a bus\nc();", "a(); // wait for the bus\nc();\n"],
    ["a new docstring", "a.py", "class A:\n    def f():\n        g()\n", "def f():\n    g()", "def f():\n    \"\"\"One.\n    Two.\"\"\"\n    g()", "class A:\n    def f():\n        \"\"\"One.\n        Two.\"\"\"\n        g()\n"],
  ])("%s", (_, path, text, oldString, newString, result) => {
    expect(edit(path, text, oldString, newString)).toBe(result)
  })

  it("and names what it forgave", () => {
    const request = { oldString: "7\ta(1,  2)\n8\tb", newString: "7\ta(1,  2)\n8\tc" }
    expect(Edit.apply("  a(1, 2)\n\n  b\n", request, { path: "a.js" }).value).toMatchObject({
      matcher: "whitespace",
      forgiven: ["line numbers", "indentation", "inner whitespace", "blank lines"],
    })
  })
})

describe("refuses", () => {
  // prettier-ignore
  it.each([
    ["equal strings", "a.js", "a\n", "a", "a", "no-change"],
    ["overlapping matches", "a.txt", "aaa\n", "aa", "b", "ambiguous"],
    ["two loose places", "a.js", "  a\n  b\n    a\n    b\n", "a\nb", "a\nc", "ambiguous"],
    ["new numbers that may be the file's own column", "a.tsv", "id\n1\ta\n2\tb\n", "2\t1\ta\n3\t2\tb", "1\tx\n2\tb", "no-match"],
    ["a tab that may follow a number or indent", "a.py", "a\nb\n", "1\ta\n2\tb", "1\ta\n\tx\n2\tb", "no-match"],
    ["a cut number", "a.ini", "n = 30\n", "n = 3", "n = 5", "unsafe"],
    ["a cut fraction", "a.ini", "n = 3.5\n", "n = 3", "n = 5", "unsafe"],
    ["half a character", "a.txt", "😀\n", "\uD83D", "x", "no-match"],
    ["a loose match that cuts a word", "a.js", "a = total\n", "a  = tot", "a = sum", "no-match"],
    ["a loose match that cuts an operator", "a.js", "a == b\n", "a  =", "c =", "no-match"],
    ["joined words", "a.js", "f(ab)\n", "f(a b)", "f(c)", "no-match"],
    ["a split operator", "a.c", "y = --x;\n", "y = - -x;", "y = x;", "no-match"],
    ["a macro's space", "a.c", "#define F (x)\n", "#define F(x)", "#define F(y)", "no-match"],
    ["the shell's spaces", "a.sh", "a=1\n", "a = 1", "a = 2", "no-match"],
    ["a row that would be a cell short without its number", "a.tsv", "id\tage\n1\t34\n2\t27\n", "3\t2\t27", "2\t28", "no-match"],
    ["a new row that would be a cell short", "a.tsv", "id\tname\n1\ta\n", "1\tid\tname", "id\tname\n0\tnone", "no-match"],
    ["an empty column", "a.tsv", "a\t\tb\n", "a\tb", "a\tc", "no-match"],
    ["other spaces in a string", "a.js", "f(\"a  b\")\n", "f(\"a b\")", "g(\"a b\")", "unsafe"],
    ["other spaces in a regular expression", "a.js", "f(/a  b/)\n", "f(/a b/)", "g(/a b/)", "unsafe"],
    ["other indentation in a template", "a.js", "f(`\n    a\n  b\n`)\n", "f(`\n  a\n  b\n`)", "f(`\n  c\n  b\n`)", "unsafe"],
    ["other nesting in Python", "a.py", "if a:\n    if b:\n        c()\n    d()\n", "c()\nd()", "c()\ne()", "unsafe"],
    ["other nesting behind an exact match", "a.py", "if a:\n    if b:\n        c()\n    d()\n", "    c()\n    d()", "    c()\n    e()", "unsafe"],
    ["other nesting in YAML", "a.yml", "x:\n    a:\n    b: 1\n", "a:\n  b: 1", "a:\n  b: 2", "unsafe"],
    ["a depth left of the margin", "a.py", "a\nb\n", "    a\n    b", "    a\nx\n    b", "unsafe"],
    ["a statement below a complete one", "a.py", "if a:\n    if b:\n        g(1,2)\n", "g(1, 2)", "g(1, 2)\n    h()", "unsafe"],
    ["a new block that would be empty", "a.py", "if a:\n    if b:\n        g( )\nc()\n", "    g()\nc()", "    if d:\n        g()\nc()", "unsafe"],
    ["a dedent quoted at another depth", "a.py", "if a:\n        g()\n", "    g()", "g()", "unsafe"],
    ["an indented quote for a commented line", "a.js", "// a()\nb()\n", "    a()\n    b()", "    c()\n    b()", "no-match"],
    ["a misquoted comment that is removed", "a.js", "// wait for the bus\nb()\n", "// wait for a bus\nb()", "b()", "no-match"],
    ["a comment with another number", "a.js", "// try it, step 2\nb()\n", "// try it, step 1\nb()", "// try it, step 1\nc()", "no-match"],
    ["a directive taken for a comment", "a.c", "# if HAVE_THIS\nb();\n", "# if HAVE_THAT\nb();", "# if HAVE_THAT\nc();", "no-match"],
    ["a pointer taken for a comment", "a.c", "* p = first;\nb();\n", "* p = firsts;\nb();", "* p = firsts;\nc();", "no-match"],
    ["a row with another number", "a.tsv", "5\tfoo\n", "3\tfoo", "3\tbar", "no-match"],
  ])("%s", (_, path, text, oldString, newString, reason) => {
    expect(edit(path, text, oldString, newString)).toMatchObject({ reason })
  })

  it.each([
    ["a replacement", "  let total = 1\n", "let sum = 1", "let total = 1"],
    ["an addition", "  a()\n  b()\n  c()\n", "a()\nb()", "a()\nb()\nc()"],
    ["a change of spacing", "a = 1\n", "a  =  1", "a = 1"],
    ["a change of indentation", "a {\n    b\n}\n", "a {\n  b", "a {\n    b"],
  ])("%s that was made already", (_, text, oldString, newString) => {
    expect(edit("a.js", text, oldString, newString)).toMatchObject({ alreadyApplied: true })
  })
})

describe("replace_all", () => {
  const replaceAll = true

  it("re-indents each place on its own", () => {
    expect(edit("a.js", "  a\n  b\n\ta\n\tb\n", "a\nb", "a\nx\nb", { replaceAll })).toBe(
      "  a\n  x\n  b\n\ta\n\tx\n\tb\n",
    )
  })

  it("deletes neighbouring lines and parts of lines", () => {
    expect(edit("a.txt", "a x\nx\nx", "x", "", { replaceAll })).toBe("a \n")
  })

  it("forgives no line numbers", () => {
    expect(edit("a.js", "a\n", "1\ta", "1\tb", { replaceAll })).toMatchObject({ reason: "no-match" })
  })
})

it("asks a host's matcher only when its own find nothing", () => {
  const find = (text, quote) =>
    [...text.matchAll(new RegExp(quote, "gi"))].map(({ index }) => ({ start: index, end: index + quote.length }))
  const matchers = [{ name: "any-case", find }]
  expect(edit("a.sql", "SELECT a\n", "select a", "select b", { matchers })).toBe("SELECT b\n")
  expect(edit("a.sql", "SELECT a\nselect  a\n", "select a", "select b", { matchers })).toBe("SELECT a\nselect  b\n")
  expect(edit("a.sql", "SELECT a\nSelect a\n", "select a", "select b", { matchers })).toMatchObject({ lines: [1, 2] })
})

it("reports a miss in a very long line briefly, around the difference", () => {
  const text = `${"pad(); ".repeat(20_000)}connect(host, 8080); ${"pad(); ".repeat(20_000)}`
  const { message, nearestLine } = edit("a.js", text, "connect(host, 9090)", "connect(host)")
  expect(nearestLine).toBe(1)
  expect(message).toContain("file: connect(host, 8080)")
  expect(message.length).toBeLessThan(700)
})

it("reports a quote that skips lines from its first line to its last", () => {
  const { message } = edit("a.py", "one()\nskipped()\nalso()\ntwo()\nthree()\n", "one()\ntwo()\nthree()", "")
  expect(message).toContain("1\tone()\n2\tskipped()\n3\talso()\n4\ttwo()\n5\tthree()\nFirst difference, in line 2")
})

describe("docs/editing.md", () => {
  const page = readFileSync(new URL("../../../docs/editing.md", import.meta.url), "utf8")
  const examples = [...page.matchAll(/^```text (\S+)\n([^]*?)^```/gm)].map(([, path, body]) => ({
    path,
    ...partsOf(body),
  }))

  it("has its examples", () => expect(examples).toHaveLength(5))

  it.each(examples)("is right about $path", ({ path, seen, file, old, new: replacement, result, refused }) => {
    expect(edit(path, file, old, replacement, { seen: seen ? [seen] : [] })).toEqual(
      refused ? expect.objectContaining({ message: expect.stringContaining(refused) }) : result,
    )
  })
})
