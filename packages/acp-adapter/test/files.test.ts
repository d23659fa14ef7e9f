import { RequestError } from "@agentclientprotocol/sdk"
import { describe, expect, it } from "vitest"
import { filesIn, missing } from "./editor.ts"
import { start } from "./start.ts"

const change = { file_path: "a.txt", old_string: "one", new_string: "two" }
const patch = (...lines) => ({ patch: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") })
const unsupported = { status: "failed", text: expect.stringContaining("This file system cannot") }

it("reads, edits, appends to and rewinds the unsaved buffer", async () => {
  const { call, editor } = await start({ "a.txt": "\uFEFFone\r\n" })
  expect((await call("read", { file_path: "a.txt" })).text).toContain("1\tone")
  await call("edit", change)
  await call("write", { file_path: "a.txt", content: "more\n", append: true })
  expect(editor.texts()).toEqual({ "a.txt": "\uFEFFtwo\r\nmore\r\n" })
  await call("rewind")
  await call("rewind")
  expect(editor.texts()).toEqual({ "a.txt": "\uFEFFone\r\n" })
})

it("takes the editor's text as it is, whatever the encoding on the disk", async () => {
  const files = { "a.txt": "one é\n", ".editorconfig": "[*]\ncharset = latin1\n" }
  const { call, editor } = await start(files, { settings: { encodings: { "*.txt": "gbk" } } })
  await call("edit", { ...change, new_string: "二" })
  await call("write", { file_path: "b.txt", content: "é\n" })
  expect(editor.texts()).toMatchObject({ "a.txt": "二 é\n", "b.txt": "é\n" })
})

it("uses the local disk where the editor offers no fs", async () => {
  const { call, editor, root } = await start({}, { capabilities: {}, disk: { "a.txt": "one\n" } })
  await call("edit", change)
  await call("move", { from: "a.txt", to: "b.txt" })
  expect(filesIn(root)).toEqual({ "b.txt": "two\n" })
  expect([...editor.reads, ...editor.writes]).toEqual([])
})

it("changes nothing through an editor that offers only reading, and asks nobody", async () => {
  const options = { capabilities: { fs: { readTextFile: true } }, settings: { confirm: true } }
  const { call, editor } = await start({ "a.txt": "one\n" }, options)
  expect((await call("read", { file_path: "a.txt" })).text).toContain("1\tone")
  expect(await call("edit", change)).toMatchObject(unsupported)
  expect(await call("write", { file_path: "b.txt", content: "" })).toMatchObject(unsupported)
  expect([...editor.writes, ...editor.questions]).toEqual([])
})

it("does not write blind through an editor that offers only writing", async () => {
  const { call, editor } = await start({ "a.txt": "one\n" }, { capabilities: { fs: { writeTextFile: true } } })
  expect(await call("write", { file_path: "a.txt", content: "" })).toMatchObject(unsupported)
  expect([...editor.reads, ...editor.writes]).toEqual([])
})

describe.each([false, true])("with sharedDisk %s", (sharedDisk) => {
  it.each([
    ["fails", () => Promise.reject(new Error("session not found")), "the editor said: session not found"],
    ["stalls", () => new Promise(() => {}), "did not answer within 0.2 s"],
  ])("neither reads the disk nor writes when a read %s", async (how, onRead, words) => {
    const timeoutMs = how === "stalls" ? 200 : undefined
    const { call, editor } = await start({ "a.txt": "one\n" }, { sharedDisk, onRead, timeoutMs })
    const refused = { status: "failed", text: expect.stringContaining(words) }
    expect(await call("read", { file_path: "a.txt" })).toMatchObject(refused)
    expect(await call("write", { file_path: "a.txt", content: "new\n" })).toMatchObject(refused)
    expect(editor.writes).toEqual([])
  })

  describe.each(Object.entries(missing))("and a missing file read as %s", (_, onMissing) => {
    it("says that it does not exist, creates it, and cannot take that back", async () => {
      const { call, editor } = await start({}, { sharedDisk, onMissing })
      expect((await call("read", { file_path: "new/a.txt" })).text).toContain("does not exist")
      const created = await call("write", { file_path: "new/a.txt", content: "one\n" })
      expect(created).toMatchObject({ status: "completed", diffs: [{ oldText: null, newText: "one\n" }] })
      expect(await call("rewind")).toMatchObject(unsupported)
      expect(editor.texts()).toEqual({ "new/a.txt": "one\n" })
    })

    it("knows a file that it emptied or created empty", async () => {
      const { call, editor } = await start({ "a.txt": "one\n" }, { sharedDisk, onMissing })
      await call("write", { file_path: "b.txt", content: "" })
      expect((await call("read", { file_path: "b.txt" })).status).toBe("completed")
      await call("edit", { ...change, old_string: "one\n", new_string: "" })
      expect((await call("rewind")).status).toBe("completed")
      expect(editor.texts()).toEqual({ "a.txt": "one\n", "b.txt": "" })
    })

    it("refuses what it could not take back before writing anything", async () => {
      const { call, editor } = await start({ "a.txt": "one\n", "b.txt": "b\n" }, { sharedDisk, onMissing })
      const update = ["*** Update File: a.txt", "@@", "-one", "+two"]
      for (const [tool, input] of [
        ["apply_patch", patch("*** Add File: c.txt", "+c")],
        ["apply_patch", patch(...update, "*** Add File: c.txt", "+c")],
        ["apply_patch", patch(...update, "*** Delete File: b.txt")],
        ["apply_patch", patch(update[0], "*** Move to: c.txt", ...update.slice(1))],
        ["apply_patch", { patch: "diff --git a/a.txt b/a.txt\nold mode 100644\nnew mode 100755\n" }],
        ["multi_edit", { edits: [{ file_path: "c.txt", old_string: "", new_string: "c" }, change] }],
        ["write", { file_path: "c.bin", content: "/wD+", encoding: "base64" }],
        ["move", { from: "a.txt", to: "c.txt" }],
        ["delete", { path: "a.txt" }],
      ]) {
        expect.soft(await call(tool, input), JSON.stringify(input)).toMatchObject(unsupported)
      }
      expect(editor.writes).toEqual([])
    })
  })
})

it("tells an empty file from a missing one wherever the editor or the disk can", async () => {
  const read = async (options) =>
    (await (await start({ "a.txt": "" }, options)).call("read", { file_path: "a.txt" })).text
  expect(await read({})).toContain("empty")
  expect(await read({ onMissing: missing["empty text"], sharedDisk: true })).toContain("empty")
  expect(await read({ onMissing: missing["empty text"] })).toContain("does not exist")
})

it("does not take a file that the editor will not serve for a free name", async () => {
  const { call, editor } = await start({}, { sharedDisk: true, disk: { "a.txt": "on the disk\n" } })
  expect((await call("write", { file_path: "a.txt", content: "" })).text).toContain("the editor does not serve it")
  expect(editor.writes).toEqual([])
})

it("is not misled by a path that reads like an error", async () => {
  const onRead = (name) => Promise.reject(RequestError.internalError(undefined, `${session.at(name)} is locked`))
  const session = await start({ "ENOENT.txt": "one\n" }, { onRead })
  expect((await session.call("write", { file_path: "ENOENT.txt", content: "" })).text).toContain("is locked")
})

describe("search and listing", () => {
  const calls = [
    ["grep", { pattern: "saved" }],
    ["glob", { pattern: "*.txt" }],
    ["read", { file_path: "." }],
  ]

  it.each(calls)("%s leaves the disk alone unless it is shared", async (tool, input) => {
    const { call } = await start({ "a.txt": "one\n" })
    expect(await call(tool, input)).toMatchObject(unsupported)
  })

  it.each(calls)("%s uses a shared disk, without opening files in the editor", async (tool, input) => {
    const { call, editor } = await start({ "a.txt": "one\n" }, { sharedDisk: true })
    expect(await call(tool, input)).toMatchObject({ status: "completed", text: expect.stringContaining("a.txt") })
    expect(editor.reads).toEqual([])
  })

  it("decodes a shared disk's files as configured", async () => {
    const options = {
      sharedDisk: true,
      disk: { "a.c": Buffer.of(0xd6, 0xd0) },
      settings: { encodings: { "*.c": "gbk" } },
    }
    const { call } = await start({}, options)
    expect((await call("grep", { pattern: "中", output_mode: "content" })).text).toContain("a.c:1:中")
  })
})
