import { execFileSync } from "node:child_process"
import { appendFileSync, linkSync, openSync, closeSync, writeSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { onEachLayer, openLocal } from "./harness.ts"

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le")

onEachLayer("write", (open) => {
  it("creates a file as given, with its folders", async () => {
    const w = await open()
    expect((await w.call("write", { file_path: "a/b/c.txt", content: "x\r\ny" })).text).toContain("Created a/b/c.txt")
    expect(await w.tree()).toEqual({ "a/b/c.txt": "x\r\ny" })
  })

  it("follows .editorconfig for a new file", async () => {
    const w = await open({ ".editorconfig": "root = true\n[*.bat]\nend_of_line = crlf\ninsert_final_newline = true\n" })
    await w.call("write", { file_path: "run/a.bat", content: "a\nb" })
    expect(await w.text("run/a.bat")).toBe("a\r\nb\r\n")
  })

  it("keeps encoding, BOM, ending and mode, through a link", async () => {
    const w = await open({ "a.txt": { text: utf16("é\r\n"), mode: 0o750 }, link: { symlink: "a.txt" } })
    await w.call("read", { file_path: "a.txt" })
    await w.call("write", { file_path: "link", content: "ü\nö\n" })
    await w.call("write", { file_path: "link", content: "ä\n", append: true })
    expect(await w.bytes("a.txt")).toEqual(utf16("ü\r\nö\r\nä\r\n"))
    expect([(await w.stat("a.txt")).mode, (await w.stat("link")).kind]).toEqual([0o750, "symlink"])
  })

  it("uses the configured encoding, and refuses what it cannot hold", async () => {
    const w = await open({}, { encodings: { "*.txt": "latin1" } })
    await w.call("write", { file_path: "d/a.txt", content: "é" })
    expect([...(await w.bytes("d/a.txt"))]).toEqual([0xe9])
    expect((await w.refusal("edit", { file_path: "d/a.txt", old_string: "é", new_string: "山" }))._tag).toBe(
      "Unencodable",
    )
  })

  it("still knows a file that it has appended to, or whose append it has rewound", async () => {
    const w = await open({ a: "a\nb\n" })
    await w.call("read", { file_path: "a" })
    for (const content of ["c\n", "d\n"]) await w.call("write", { file_path: "a", content, append: true })
    await w.call("rewind", {})
    expect((await w.call("edit", { file_path: "a", old_string: "a", new_string: "A" })).text).not.toContain("someone")
    await w.call("write", { file_path: "a", content: "z\n" })
    expect(await w.text("a")).toBe("z\n")
  })

  it("does not take another's lines for seen because it appended after them", async () => {
    const w = await open({ a: "a\n" })
    await w.call("read", { file_path: "a" })
    await w.put({ a: "a\ntheirs\n" })
    await w.call("write", { file_path: "a", content: "c\n", append: true })
    expect((await w.refusal("write", { file_path: "a", content: "z\n" }))._tag).toBe("Stale")
  })

  it("takes another Unicode form for the same name, and only mentions other look-alikes", async () => {
    const w = await open({ "cafe\u0301": "1", "it’s": "1" })
    await w.call("read", { file_path: "café" })
    await w.call("write", { file_path: "café", content: "2" })
    expect((await w.call("read", { file_path: "it's" })).text).toContain("exact name is it’s.")
    expect((await w.call("write", { file_path: "it's", content: "2" })).text).toContain("it’s is another file")
    expect(await w.tree()).toEqual({ "cafe\u0301": "2", "it’s": "1", "it's": "2" })
  })

  it("says so when only the line endings were to change", async () => {
    const w = await open({ a: "a\r\n" })
    await w.call("read", { file_path: "a" })
    expect((await w.call("write", { file_path: "a", content: "a\n" })).text).toContain("keeps its own line endings")
    const { message } = await w.refusal("edit", { file_path: "a", old_string: "a\r\n", new_string: "a\n" })
    expect(message).toContain("only in line endings")
  })

  it("takes UTF-32 for binary, though its mark starts like that of UTF-16", async () => {
    const w = await open({ a: Buffer.from("fffe0000610000000a000000", "hex") })
    const inputs = { read: {}, edit: { old_string: "a", new_string: "b" }, write: { content: "b", append: true } }
    for (const [tool, input] of Object.entries(inputs)) {
      expect((await w.refusal(tool, { file_path: "a", ...input }))._tag).toBe("BinaryFile")
    }
  })

  it("blames the encoding when a quote cannot match bytes that do not fit", async () => {
    const w = await open({ a: Buffer.from("é\n", "latin1") })
    expect((await w.refusal("edit", { file_path: "a", old_string: "é", new_string: "e" })).message).toContain(
      "`encodings`",
    )
  })

  it("writes and appends base64, and refuses what is not", async () => {
    const w = await open()
    await w.call("write", { file_path: "a.bin", content: "AAEC", encoding: "base64" })
    await w.call("write", { file_path: "a.bin", content: "AAED", encoding: "base64" })
    await w.call("write", { file_path: "a.bin", content: "/w==", encoding: "base64", append: true })
    expect([...(await w.bytes("a.bin"))]).toEqual([0, 1, 3, 255])
    expect((await w.refusal("write", { file_path: "b.bin", content: "no!", encoding: "base64" }))._tag).toBe(
      "InvalidInput",
    )
  })

  it("says so when there is nothing to change", async () => {
    const w = await open({ "a.txt": "x\n" }, { require_read: "never" })
    expect((await w.call("write", { file_path: "a.txt", content: "x\n" })).files).toEqual([])
  })

  it("appends to a file past the size limit, and can take that back", async () => {
    const w = await open({ "a.log": "0123456789\n" }, { limits: { file_bytes: 5 } })
    await w.call("write", { file_path: "a.log", content: "more\n", append: true })
    expect(await w.text("a.log")).toBe("0123456789\nmore\n")
    await w.call("rewind", {})
    expect(await w.text("a.log")).toBe("0123456789\n")
  })

  it.each([
    ["NotFound", "gone.txt"],
    ["WrongKind", "folder"],
    ["BinaryFile", "a.bin"],
    ["ReadOnlyFile", "locked.txt"],
    ["TooLarge", "big.txt"],
    ["InvalidPath", "a\0b"],
  ])("refuses an edit as %s", async (tag, file_path) => {
    const files = {
      "folder/x": "x",
      "a.bin": "x\0",
      "locked.txt": { text: "x", mode: 0o444 },
      "big.txt": "x".padEnd(99),
    }
    const w = await open(files, { limits: { file_bytes: 50 } })
    const before = await w.tree()
    expect((await w.refusal("edit", { file_path, old_string: "x", new_string: "y" }))._tag).toBe(tag)
    expect(await w.tree()).toEqual(before)
  })

  it("refuses a file under a file, and a change past the limit", async () => {
    const w = await open({ notes: "x" }, { limits: { transaction_bytes: 10 } })
    expect(await w.refusal("write", { file_path: "notes/a/b", content: "" })).toMatchObject({
      _tag: "WrongKind",
      path: "notes",
    })
    expect((await w.refusal("write", { file_path: "b", content: "x".repeat(11) }))._tag).toBe("TooLarge")
  })

  it("edits the one file whose name only looks different, and suggests near names", async () => {
    const w = await open({ "Ann’s.txt": "x\n", "config.ts": "x\n" })
    await w.call("edit", { file_path: "Ann's.txt", old_string: "x", new_string: "y" })
    expect(await w.text("Ann’s.txt")).toBe("y\n")
    expect((await w.refusal("edit", { file_path: "confg.ts", old_string: "x", new_string: "y" })).suggestions).toEqual([
      "config.ts",
    ])
  })
})

it("keeps hard links, and a running logger's file", async () => {
  const w = await openLocal({ "a.log": "one\n" })
  linkSync(join(w.root, "a.log"), join(w.root, "twin.log"))
  const logger = openSync(join(w.root, "a.log"), "a")
  await w.call("edit", { file_path: "a.log", old_string: "one", new_string: "1" })
  await w.call("write", { file_path: "a.log", content: "2\n", append: true })
  writeSync(logger, "3\n")
  closeSync(logger)
  appendFileSync(join(w.root, "twin.log"), "4\n")
  expect(await w.tree()).toEqual({ "a.log": "1\n2\n3\n4\n", "twin.log": "1\n2\n3\n4\n" })
})

it.skipIf(process.platform === "win32")("refuses a FIFO without opening it", async () => {
  const w = await openLocal()
  execFileSync("mkfifo", [join(w.root, "pipe")])
  for (const [tool, input] of [
    ["write", { file_path: "pipe", content: "x" }],
    ["write", { file_path: "pipe", content: "x", append: true }],
    ["edit", { file_path: "pipe", old_string: "x", new_string: "y" }],
    ["delete", { path: "pipe" }],
  ]) {
    expect(await w.refusal(tool, input)).toMatchObject({ _tag: "WrongKind", found: "fifo" })
  }
})
