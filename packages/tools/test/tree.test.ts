import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { onEachLayer, opener } from "./harness.ts"

onEachLayer("move, delete and rewind", (open) => {
  const files = { "a/run.sh": { text: "x\n", mode: 0o755 }, "a/in/b.bin": "\0\x01", "a/link": { symlink: "run.sh" } }

  it("moves and deletes a folder, and brings it all back", async () => {
    const w = await open({ ...files, "a/empty": { folder: true } })
    const before = await w.tree()
    expect((await w.call("move", { from: "a", to: "z/a" })).text).toContain("Moved folder a to z/a (3 files inside)")
    expect(Object.keys(await w.tree()).sort()).toEqual(["z/a/in/b.bin", "z/a/link", "z/a/run.sh"])
    expect((await w.refusal("delete", { path: "z" })).message).toContain("recursive")
    await w.call("delete", { path: "z", recursive: true })
    expect(await w.stat("z")).toBeUndefined()
    await w.call("rewind", {})
    await w.call("rewind", {})
    expect(await w.tree()).toEqual(before)
    expect([(await w.stat("a/run.sh")).mode, (await w.stat("a/empty")).kind, await w.stat("z")]).toEqual([
      0o755,
      "folder",
      undefined,
    ])
  })

  it("acts on a link, and not on its target", async () => {
    const w = await open({ "d/f": "x", one: { symlink: "d" }, two: { symlink: "d/f" } })
    await w.call("delete", { path: "one" })
    await w.call("move", { from: "two", to: "three" })
    expect(await w.tree()).toEqual({ "d/f": "x", three: { symlink: "d/f" } })
  })

  it.each([
    ["AlreadyExists", "move", { from: "a/run.sh", to: "a/link" }],
    ["AlreadyExists", "move", { from: "a/run.sh", to: "a/run.sh" }],
    ["InvalidInput", "move", { from: "a", to: "a/in/deeper" }],
    ["NotFound", "move", { from: "b", to: "c" }],
    ["Denied", "delete", { path: ".", recursive: true }],
    ["NoCheckpoint", "rewind", {}],
  ])("refuses as %s: %s %j", async (tag, tool, input) => {
    const w = await open(files)
    const before = await w.tree()
    expect((await w.refusal(tool, input))._tag).toBe(tag)
    expect(await w.tree()).toEqual(before)
  })

  it("carries what was seen along with a move", async () => {
    const w = await open({ "a.txt": "x\n" })
    await w.call("read", { file_path: "a.txt" })
    await w.call("move", { from: "a.txt", to: "b.txt" })
    await w.call("write", { file_path: "b.txt", content: "y\n" })
    expect(await w.tree()).toEqual({ "b.txt": "y\n" })
  })

  it("groups changes by message, and rewinds to a checkpoint or in some paths", async () => {
    const w = await open()
    const create = (name, messageId) => w.call("write", { file_path: name, content: name }, { messageId })
    const { checkpoint } = await create("a", "first")
    expect((await create("b", "first")).checkpoint).toBe(checkpoint)
    await create("c", "second")
    expect((await w.call("rewind", { to: checkpoint, paths: ["b"] })).text).toContain("Rewound part of checkpoint")
    expect(await w.tree()).toEqual({ a: "a", c: "c" })
    await w.call("rewind", { to: checkpoint, paths: [] })
    expect(await w.tree()).toEqual({})
    await w.run(w.emend.history.redo())
    expect(await w.tree()).toEqual({ a: "a", c: "c" })
  })

  it("lets a person inspect and force back what another session did", async () => {
    const w = await open({ "a.txt": "one\n" })
    const edit = { file_path: "a.txt", old_string: "one", new_string: "two" }
    await w.run(Effect.scoped(Effect.flatMap(w.emend.session(), (agent) => agent.edit(edit))))
    const { history } = w.emend
    expect(await w.run(history.list())).toEqual([])
    expect(await w.run(history.list({ allSessions: true }))).toMatchObject([{ tools: ["edit"] }])
    expect((await w.run(history.diff({ allSessions: true }))).files[0].diff).toContain("+two")
    await w.put({ "a.txt": "mine\n" })
    const { text, checkpoint } = await w.run(history.rewind({ allSessions: true, force: true }))
    expect(text).toContain(`is saved. Rewind checkpoint ${checkpoint}`)
    expect(await w.text("a.txt")).toBe("one\n")
    await w.run(history.redo({ allSessions: true }))
    expect(await w.text("a.txt")).toBe("mine\n")
  })
})

it("renames by case alone where case is ignored", async () => {
  const layer = Layer.effect(FileSystemService, MemoryFileSystem.make({}, { caseInsensitive: true }))
  const w = await opener(() => ({ layer }))({ "src/readme.md": "x" })
  await w.call("move", { from: "src/readme.md", to: "src/README.md" })
  expect(await w.tree()).toEqual({ "src/README.md": "x" })
  await w.call("move", { from: "src", to: "Src" })
  expect(await w.tree()).toEqual({ "Src/README.md": "x" })
  await w.call("rewind", {})
  await w.call("rewind", {})
  expect(await w.tree()).toEqual({ "src/readme.md": "x" })
})

onEachLayer("a link that a patch deletes", (open) => {
  const patch = (...lines) => ({
    patch: ["*** Begin Patch", "*** Delete File: d", ...lines, "*** End Patch"].join("\n"),
  })
  const behind = { "a/x": "old\n", "a/y": "file\n", "a/.editorconfig": "[*]\nend_of_line = crlf\n" }

  it.each(["a", "missing", "d"])("gives way to a real folder, if it led to %s", async (symlink) => {
    const files = { ...behind, d: { symlink } }
    const after = { ...behind, "d/x": "hi\n", "d/y/z": "ho\n" }
    const w = await open(files)
    await w.call("apply_patch", patch("*** Add File: d/x\n+hi", "*** Add File: d/y/z\n+ho"))
    expect(await w.tree()).toEqual(after)
    await w.call("rewind", {})
    expect(await w.tree()).toEqual(files)
    await w.run(w.emend.history.redo())
    expect(await w.tree()).toEqual(after)
  })

  it.each(["d/x", "folder/x", "file"])("no longer leads to %s", async (path) => {
    const files = { ...behind, d: { symlink: "a" }, folder: { symlink: "d" }, file: { symlink: "d/x" } }
    const w = await open(files)
    const { message } = await w.refusal("apply_patch", patch(`*** Update File: ${path}\n@@\n-old\n+new`))
    expect(message).toContain(`${path} does not exist`)
    expect(await w.tree()).toEqual(files)
  })
})
