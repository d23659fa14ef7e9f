import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { gzipSync } from "node:zlib"
import { expect, it } from "vitest"
import { LineIndex } from "../src/internal/read/lineIndex.ts"
import { LinePage } from "../src/internal/read/linePage.ts"
import { Hooks } from "../src/ports/Hooks.ts"
import { onEachLayer, openLocal, openMemory } from "./harness.ts"

const numbered = (count, ending = "\n") => Array.from({ length: count }, (_, n) => `line ${n + 1}${ending}`).join("")
const versionOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 10)
const utf16le = (text) => Buffer.from(`\ufeff${text}`, "utf16le")
const random = (seed) => (below) => (seed = (seed * 48271) % 2147483647) % below

onEachLayer("read", (open) => {
  const reader = async (...setUp) => {
    const workspace = await open(...setUp)
    return {
      ...workspace,
      read: (file_path, more = {}) => workspace.call("read", { file_path, ...more }),
      refused: (file_path, more = {}) => workspace.refusal("read", { file_path, ...more }),
    }
  }

  it.for(
    Object.entries({
      clean: "één\n\n🙂\n",
      "no final newline": "één\n\n🙂",
      CRLF: "één\r\n\r\n🙂\r\n",
      BOM: "\ufefféén\n\n🙂\n",
      "UTF-16LE": utf16le("één\r\n\r\n🙂\r\n"),
      "UTF-16BE": utf16le("één\n\n🙂").swap16(),
    }),
  )("numbers the lines of a file saved as %s", async ([, content]) => {
    const { read } = await reader({ a: content })
    expect((await read("a")).text).toBe(`1\téén\n2\t\n3\t🙂\n\n[3 lines. version ${versionOf(content)}]`)
  })

  it("uses a named encoding, and says so when bytes do not fit", async () => {
    const bytes = Buffer.from("BM caf\xe9\n", "latin1")
    const { read } = await reader({ "a.csv": bytes, "a.txt": bytes }, { encodings: { "*.csv": "windows-1252" } })
    expect((await read("a.csv")).text).toMatch(/^1\tBM café\n\n\[1 line\. version/)
    expect((await read("a.txt")).text).toMatch(/BM caf\ufffd[^]*`encodings`/)
  })

  it("pages from either end, and says when there is nothing to show", async () => {
    const { read } = await reader({ a: numbered(2500), empty: "" })
    expect(await read("a")).toMatchObject({ lineCount: 2000, nextOffset: 2001, totalLines: 2500 })
    expect((await read("a", { offset: 7, limit: 1 })).text).toContain(
      "7\tline 7\n\n[Lines 7-7 of 2500. Continue with offset=8.",
    )
    expect(await read("a", { offset: -2 })).toMatchObject({ content: "line 2499\nline 2500", nextOffset: undefined })
    expect(await read("a", { offset: -9999, limit: 9999 })).toMatchObject({ firstLine: 1, lineCount: 2000 })
    expect((await read("a", { offset: 2501 })).text).toContain("past the end: the file has 2,500 lines")
    expect((await read("empty")).text).toContain("The file is empty")
  })

  it("reads a file whose only line ending is CR, held or streamed", async () => {
    const large = numbered(800_000, "\r")
    const { read } = await reader({ small: numbered(3, "\r"), large, wide: utf16le(large), log: `${large}\nend\n` })
    expect(await read("small")).toMatchObject({ content: "line 1\nline 2\nline 3", totalLines: 3 })
    for (const name of ["large", "wide"]) {
      expect(await read(name, { offset: -2 })).toMatchObject({
        content: "line 799999\nline 800000",
        firstLine: 799_999,
      })
    }
    expect(await read("log", { offset: 2 })).toMatchObject({ content: "end", totalLines: 2 })
  })

  it("stops at the budget, in bytes or in tokens", async () => {
    const files = { ascii: `${"x".repeat(96)}\n`.repeat(900), han: `${"山".repeat(96)}\n`.repeat(900) }
    const { text, nextOffset } = await (await reader(files)).read("han")
    expect(Buffer.byteLength(text)).toBeLessThan(32_100)
    expect(nextOffset).toBe(110)
    const { read } = await reader(files, { limits: { read_tokens: 200 } })
    expect([(await read("ascii")).lineCount, (await read("han")).lineCount]).toEqual([8, 2])
  })

  it("cuts long lines between characters, and goes on from a column", async () => {
    const { read } = await reader({ a: "short\nabcd🙂efghijk\r\n" }, { limits: { line_length: 5 } })
    expect((await read("a")).text).toContain("2\tabcd [cut: columns 1-4 of 13; continue with column=5]")
    expect(await read("a", { column: 5 })).toMatchObject({ content: "short\n🙂efg", cutLines: [2] })
    expect((await read("a", { column: 10 })).text).toContain("2\thijk [cut: columns 10-13 of 13]")
    expect((await read("a", { column: 99 })).text).toContain("2\t[cut: the line ends at column 13]")
  })

  it("refuses an unpaged read past the budget when told to", async () => {
    const { read, refused } = await reader({ a: numbered(2001), b: numbered(2000) }, { oversize: "refuse" })
    expect(await refused("a")).toMatchObject({ _tag: "TooLarge", size: 2001, limit: 2000 })
    expect((await read("a", { offset: 1 })).nextOffset).toBe(2001)
    expect((await read("b")).lineCount).toBe(2000)
  })

  it.for(Object.entries({ "UTF-8": (text) => Buffer.from(text), "UTF-16": utf16le }))(
    "streams a large %s file, which has a version only if it can be edited",
    async ([, encode]) => {
      const bytes = encode(numbered(500_000, " Ċ山\r\n"))
      const { read, start } = await reader({ log: bytes })
      expect(await read("log", { offset: 400_000, limit: 1 })).toMatchObject({
        content: "line 400000 Ċ山",
        totalLines: 500_000,
        version: versionOf(bytes),
      })
      const { call } = await start({ limits: { file_bytes: 1000 } })
      const part = (more) => call("read", { file_path: "log", ...more })
      expect(await part({ limit: 1 })).toMatchObject({
        content: "line 1 Ċ山",
        version: undefined,
        totalLines: undefined,
      })
      expect(await part({ offset: -1 })).toMatchObject({ content: "line 500000 Ċ山", firstLine: 500_000 })
      expect((await part({ offset: 600_000 })).text).toContain("the file has 500,000 lines")
    },
  )

  it("reads the far end of one enormous line", async () => {
    const { read } = await reader({ a: `${"x".repeat(9_000_000)}end` })
    expect((await read("a", { column: 9_000_000 })).content).toBe("xend")
  })

  it("counts pages together as the whole file, but not a line that was cut", async () => {
    const { read, call, refusal } = await reader({ a: numbered(4), b: `ok\n${"x".repeat(2001)}\n` })
    await read("a", { limit: 2 })
    expect(await refusal("write", { file_path: "a", content: "new" })).toMatchObject({ _tag: "NotRead", nextLine: 3 })
    await read("a", { offset: 3 })
    await call("write", { file_path: "a", content: "new" })
    await read("b")
    expect(await refusal("write", { file_path: "b", content: "new" })).toMatchObject({ _tag: "NotRead", nextLine: 2 })
  })

  it("answers a repeated read in one line only when asked to, and only if nothing differs", async () => {
    const plain = await reader({ a: "one\n" })
    expect([(await plain.read("a")).kind, (await plain.read("a")).kind]).toEqual(["text", "text"])
    const { read, put } = await reader({ a: "one\ntwo\n" }, { dedupe_reads: true })
    await read("a")
    expect((await read("a")).text).toMatch(/^a is unchanged[^\n]*$/)
    expect((await read("a", { force: true })).kind).toBe("text")
    expect((await read("a", { offset: 2 })).kind).toBe("text")
    for (const a of ["uno\ntwo\n", "one\ntwo\n"]) {
      await put({ a })
      expect((await read("a")).kind).toBe("text")
    }
  })

  it("lists a folder in order and in pages, without what is denied or staged", async () => {
    const files = { b: "", "A/x": "", C: "", link: { symlink: "b" }, "sealed/x": "", ".emend-0a1b.tmp": "" }
    const { read } = await reader(files, { permissions: { deny: [{ action: "read", path: "sealed/" }] } })
    expect((await read(".")).text).toBe("A/\nb\nC\nlink (symlink)\n\n[Entries 1-4 of 4.]")
    expect((await read(".", { offset: 2, limit: 2 })).text).toBe("b\nC\n\n[Entries 2-3 of 4. Continue with offset=4.]")
  })

  it("refuses binary files with their type, size and version, even under a named encoding", async () => {
    const files = { "a.gz": gzipSync(numbered(99)), blob: Buffer.of(1, 0, 2), "page.png": "GIF89a is a format\n" }
    const { read, refused } = await reader(files, { encodings: { "*.gz": "latin1" } })
    const archive = { type: "application/gzip", size: files["a.gz"].length, version: versionOf(files["a.gz"]) }
    expect(await refused("a.gz")).toMatchObject({ _tag: "BinaryFile", ...archive })
    expect(await refused("blob")).toMatchObject({ _tag: "BinaryFile", size: 3 })
    expect((await read("page.png")).kind).toBe("text")
  })

  it("finds a name that looks the same, and suggests near ones that may be read", async () => {
    const files = { "it’s 9\u202fPM.txt": "found", "src/main.ts": "", "src/mail.ts": "" }
    const { read, refused } = await reader(files, { permissions: { deny: [{ action: "read", path: "mail.ts" }] } })
    expect((await read("it's 9 PM.txt")).content).toBe("found")
    expect(await refused("src/maim.ts")).toMatchObject({ _tag: "NotFound", suggestions: ["src/main.ts"] })
  })

  it("adds what hooks say, and survives one that fails", async () => {
    const hooks = [
      { afterRead: () => Effect.die("broken") },
      { afterRead: ({ path }) => Effect.succeed({ text: `Mind ${path}` }) },
    ]
    const { read } = await reader({ a: "one\n" }, {}, Layer.succeed(Hooks, hooks))
    expect((await read("a")).text).toMatch(/^1\tone[^]*Mind a\n\nWarning: .*broken/)
  })
})

it.runIf(process.platform === "linux")(
  "refuses a FIFO at once, and reads a name that is not UTF-8 as listed",
  async () => {
    const { root, call, refusal } = await openLocal({ "old/caf\udce9": "found" })
    execFileSync("mkfifo", [join(root, "pipe")])
    expect(await refusal("read", { file_path: "pipe" })).toMatchObject({ _tag: "WrongKind", found: "fifo" })
    const [name] = (await call("read", { file_path: "old" })).text.split("\n")
    expect(name).toBe("caf\ufffd")
    expect((await call("read", { file_path: `old/${name}` })).content).toBe("found")
  },
)

it("makes the same page however the text is divided", () => {
  const next = random(7)
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: next(30) }, () => ["a", "b", "c", "\r", "\n", "\r\n"][next(6)]).join("")
    const budget = { total: Infinity, costOf: () => 0, unit: 0 }
    const window = { first: 1 + next(3), lines: 1 + next(4), column: 1 + next(5), width: 1 + next(4), budget }
    const page = new LinePage(window)
    for (let at = 0; at < text.length;) page.write(text.slice(at, (at += 1 + next(5))))
    page.end()
    const lines = text.split(/\r*\n/)
    if (lines.at(-1) === "") lines.pop()
    const { first, column, width } = window
    const expected = lines
      .slice(first - 1, first - 1 + window.lines)
      .map((line) => (line.length > width ? line.slice(column - 1, column - 1 + width) : line))
    expect([page.lines, page.more], JSON.stringify(text)).toEqual([expected, lines.length >= first + window.lines])
  }
})

it.for(["utf-16le", "utf-16be"])("finds the lines of %s in chunks that part its units", (encoding) => {
  const next = random(11)
  const encode = (text) =>
    encoding === "utf-16le" ? Buffer.from(text, "utf16le") : Buffer.from(text, "utf16le").swap16()
  const line = "Ā\u0a00ĀĊ\u0a0a\n"
  const bytes = encode(line.repeat(50))
  const index = new LineIndex(encoding, 0)
  for (let at = 0; at < bytes.length;) index.write(bytes.subarray(at, (at += 1 + next(7))))
  expect([index.total, index.markBefore(20)]).toEqual([50, { line: 20, position: 19 * line.length * 2 }])
})

it("gives the answer that the manual shows", async () => {
  const manual = readFileSync(new URL("../../../docs/reading.md", import.meta.url), "utf8")
  const [input, output] = Array.from(manual.matchAll(/```\w+\n([^`]*)\n```/g), (match) => match[1])
  const { call } = await openMemory({ "notes.txt": "one\ntwo\nthree\nfour\n" })
  expect((await call("read", JSON.parse(input))).text).toBe(output)
})

it("does not call a file unchanged once an encoding has been named for it", async () => {
  const w = await openLocal({ a: Buffer.from("caf\xe9\n", "latin1") }, { dedupe_reads: true, session: "s" })
  await w.call("read", { file_path: "a" })
  const later = await w.start({ encodings: { a: "latin1" } })
  expect((await later.call("read", { file_path: "a" })).content).toBe("café")
})
