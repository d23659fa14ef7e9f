import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import * as Tools from "../src/Tools.ts"
import { onEachLayer, openMemory } from "./harness.ts"

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le")
const swap = { pattern: "pair($A, $B)", replacement: "pair($B, $A)", syntax: true }

onEachLayer("replace", (open) => {
  test("changes grep's files under one checkpoint, and keeps every other byte", async () => {
    const files = {
      "crlf.txt": "\ufeffold\r\nolder\nold",
      "wide.txt": utf16("é old\r\n"),
      "latin.txt": Buffer.from("\xe9 old\n", "latin1"),
      ".gitignore": "ignored\n",
      ignored: "old\n",
      denied: "old\n",
    }
    const { call, bytes, tree } = await open(files, { permissions: { deny: [{ action: "read", path: "denied" }] } })
    const before = await tree()
    const { text, counts } = await call("replace", { pattern: "o(l)d$", replacement: "$1\n$$", word: true })
    expect(counts).toEqual([
      { path: "crlf.txt", count: 2 },
      { path: "latin.txt", count: 1 },
      { path: "wide.txt", count: 1 },
    ])
    expect(text).toContain("Replaced 4 matches in 3 files.\ncrlf.txt: 2\n")
    expect(text).not.toContain("denied")
    expect((await bytes("crlf.txt")).toString()).toMatch(/^\ufeffl\r\n\$\r\nolder\nl\r?\n\$$/)
    expect(await bytes("wide.txt")).toEqual(utf16("é l\r\n$\r\n"))
    expect(await bytes("latin.txt")).toEqual(Buffer.from("\xe9 l\n$\n", "latin1"))
    await call("rewind", {})
    expect(await tree()).toEqual(before)
  })

  test("changes nothing if one file may not be changed", async () => {
    const { refusal, tree } = await open({ a: "old\n", b: { text: "old\n", mode: 0o444 } })
    expect((await refusal("replace", { pattern: "old", replacement: "new" }))._tag).toBe("ReadOnlyFile")
    expect(await tree()).toEqual({ a: "old\n", b: "old\n" })
  })

  test("names the files that it leaves", async () => {
    const { call } = await open({
      "a.ts": "pair(1, 2)\r\n",
      "broken.ts": "pair(1, 2)\nlet = = (\n",
      "nul.ts": "pair(1, 2)\0\n",
      "page.vue": "pair(1, 2)\n",
    })
    const { text } = await call("replace", swap)
    for (const name of ["broken.ts.", "nul.ts.", "page.vue."]) expect(text).toContain(`: ${name}`)
  })
})

test.each([
  ["a whole line, once", { pattern: ".*", replacement: "<$0>" }, "<a1>\n<>\n<b2>\n"],
  ["what a leading wildcard takes", { pattern: ".*1", replacement: "x" }, "x\n\nb2\n"],
  ["no line after the last", { pattern: "^", replacement: "#", multiline: true }, "#a1\n#\n#b2\n"],
  ["no line break without multiline", { pattern: "\\d\\s*", replacement: "" }, "a\n\nb\n"],
  ["across lines", { pattern: "1\\n+b", replacement: "-", multiline: true }, "a-2\n"],
  ["named groups", { pattern: "(?P<n>\\d)", replacement: "${n}0" }, "a10\n\nb20\n"],
  ["a shell's variable as text", { pattern: "A", replacement: "${x}$y", ignore_case: true }, "${x}$y1\n\nb2\n"],
  ["plain text", { pattern: "a1", replacement: "$1$$", literal: true }, "$1$$\n\nb2\n"],
])("replaces %s", async (_, input, expected) => {
  const { call, text } = await openMemory({ a: "a1\n\nb2\n" })
  await call("replace", input)
  expect(await text("a")).toBe(expected)
})

test.each([
  ["a wrong count", { pattern: "a+", replacement: "b", expected_count: 2 }, "count is 1.\nWould replace 1 match in"],
  ["no match", { pattern: "z", replacement: "b" }, "No matches."],
  ["no match for text beyond ASCII", { pattern: "é", replacement: "b" }, "`encodings`"],
  ["a group that is not there", { pattern: "(a)", replacement: "$2" }, "$2"],
  ["sed's groups", { pattern: "(a)", replacement: "\\1" }, "write $1"],
  ["a runaway pattern", { pattern: "(a+)+b|!", replacement: "" }, "backtracks"],
  ["growth past the limit", { pattern: "a", replacement: "b".repeat(100) }, "limits.file_bytes"],
  ["a pattern that does not parse", { ...swap, pattern: "absent($A, $B" }, "does not parse in .py files"],
])("refuses %s", async (_, input, message) => {
  const files = { "a.py": `# ${"a".repeat(50)}!\n` }
  const { refusal, tree } = await openMemory(files, { limits: { file_bytes: 1000 } })
  expect((await refusal("replace", input)).message).toContain(message)
  expect(await tree()).toEqual(files)
})

test("a dry run shows each form once", async () => {
  const files = { "a.ts": "pair(a, b)\npair(c, d)\npair(f(1), e)\n" }
  const { call, tree } = await openMemory(files)
  expect((await call("replace", { ...swap, dry_run: true })).text.split("\n")).toEqual([
    "Dry run: nothing was changed.",
    "Would replace 3 matches in 1 file.",
    "a.ts: 3",
    "For example:",
    "a.ts:1",
    "-pair(a, b)",
    "+pair(b, a)",
    "a.ts:3",
    "-pair(f(1), e)",
    "+pair(e, f(1))",
  ])
  expect(await tree()).toEqual(files)
})

test("works on a draft's files", async () => {
  const { emend, run, tree } = await openMemory({ "a.py": "pair(1, 2)\n" })
  await run(
    Effect.scoped(
      Effect.gen(function* () {
        const draft = yield* emend.draft()
        yield* draft.write({ file_path: "b.py", content: "pair(3, 4)\n" })
        yield* draft.replace(swap)
        expect(yield* Effect.promise(() => tree())).toEqual({ "a.py": "pair(1, 2)\n" })
        yield* draft.accept
      }),
    ),
  )
  expect(await tree()).toEqual({ "a.py": "pair(2, 1)\n", "b.py": "pair(4, 3)\n" })
})

test("grep shows the lines of a syntax pattern's matches, in pages", async () => {
  const { call } = await openMemory({ "a.py": "# pair(0)\npair(1,\n  2)\nx\ny\npair(3)\n", "b.py": "pair(4\n" })
  const input = { pattern: "pair($A, $$$REST)", syntax: true }
  const found = await call("grep", { ...input, after: 1 })
  expect(found.text).toContain("a.py:2:pair(1,\na.py:3:  2)\na.py-4-x\n--\na.py:6:pair(3)\n\n")
  expect(found.unparsed).toEqual(["b.py"])
  const page = await call("grep", { ...input, output_mode: "content", offset: 1, head_limit: 1 })
  expect(page).toMatchObject({ total: 3, nextOffset: 2, entries: [{ match: { line: { number: 3 } } }] })
})

test("the default definitions, which every model turn pays for, stay under 14,000 characters", async () => {
  const { emend } = await openMemory()
  expect(JSON.stringify(emend.definitions().map(Tools.toMcp)).length).toBeLessThan(14_000)
})

test("an example shows its neighbours as rewritten too", async () => {
  const { call } = await openMemory({ "a.js": "x = pair(a, b) + pair(c, d)\npair(e, f)\n" })
  expect((await call("replace", swap)).text).toContain("-x = pair(a, b) + pair(c, d)\n+x = pair(b, a) + pair(d, c)\n")
})
