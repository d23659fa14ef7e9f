import * as LocalFileSystem from "@emend/fs-service/LocalFileSystem"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import { FileSystemError, FileSystemService } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { expect, it } from "vitest"
import { onEachLayer, opener, openLocal } from "./harness.ts"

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
    ["InvalidInput", "move", { from: "a/run.sh", to: "a/run.sh" }],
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

  it("tells a move onto a folder how to move into it", async () => {
    const w = await open({ ...files, link: { symlink: "a/in" } })
    for (const to of ["a/in", "link"]) {
      expect((await w.refusal("move", { from: "a/run.sh", to })).message).toContain(`give ${to}/run.sh as`)
    }
  })

  it("tells what comes back as briefly as what went", async () => {
    const w = await open(files)
    await w.call("delete", { path: "a", recursive: true })
    expect((await w.call("rewind", {})).text).toMatch(
      /^Rewound checkpoint \w+\.\nCreated folder a \(3 files inside\)\.$/,
    )
    await w.call("write", { file_path: "p/q/x", content: "x\n" })
    await w.call("rewind", {})
    expect((await w.run(w.emend.history.redo())).text).toMatch(/^Redid checkpoint \w+\.\nCreated p\/q\/x [^\n]*$/)
  })

  it("shows a file that became a folder as removed and added", async () => {
    const w = await open({ a: "x\n" })
    await w.call("apply_patch", { patch: "*** Begin Patch\n*** Delete File: a\n*** Add File: a/x\n+y\n*** End Patch" })
    const { files: shown } = await w.run(w.emend.history.diff())
    expect(shown.map(({ kind, type, path }) => `${kind} ${type} ${path}`)).toEqual([
      "removed text a",
      "added folder a",
      "added text a/x",
    ])
  })

  it("shows each of two stretches of one file against its own past", async () => {
    const w = await open({ a: "one\ntwo\nthree\n" })
    for (const [old_string, messageId] of Object.entries({ one: "m", two: "n", three: "m" })) {
      await w.call("edit", { file_path: "a", old_string, new_string: old_string.toUpperCase() }, { messageId })
    }
    const { files: shown } = await w.run(w.emend.history.diff())
    expect(shown.map(({ hunks }) => hunks[0].lines.filter((line) => !line.startsWith(" ")))).toEqual([
      ["-one", "+ONE"],
      ["-three", "+THREE"],
    ])
  })

  it("shows an append as a diff that applies at the end", async () => {
    const w = await open({ a: "one\ntwo\n" })
    await w.call("write", { file_path: "a", content: "three\n", append: true })
    const [{ diff }] = (await w.run(w.emend.history.diff())).files
    await w.call("rewind", {})
    await w.call("apply_patch", { patch: diff })
    expect(await w.text("a")).toBe("one\ntwo\nthree\n")
  })

  it("names a conflict by its path in the workspace", async () => {
    const w = await open()
    await w.call("write", { file_path: "d/a", content: "x" })
    await w.put({ "d/a": "mine" })
    expect(await w.run(Effect.flip(w.emend.history.rewind()))).toMatchObject({ _tag: "RewindConflict", paths: ["d/a"] })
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

it.skipIf(process.platform === "win32")("names what a folder holds that could not be restored", async () => {
  const w = await openLocal({ "d/a": "x" })
  execFileSync("mkfifo", ["d/pipe"], { cwd: w.root })
  expect((await w.refusal("delete", { path: "d", recursive: true })).message).toMatch(/^d holds a fifo, d\/pipe,/)
})

it("shows a model only the tools that the file system can run, and says why another cannot", async () => {
  const limited = (lacking) => {
    const make = Effect.map(MemoryFileSystem.make(), (fs) => ({
      ...fs,
      capabilities: { ...fs.capabilities, ...lacking },
    }))
    return opener(() => ({ layer: Layer.effect(FileSystemService, make) }))({ a: "x" })
  }
  const names = ({ emend }) => emend.definitions().map(({ name }) => name)
  expect(names(await limited({ write: false }))).toEqual(["read", "glob", "grep"])
  const w = await limited({ list: false, remove: false, rename: false })
  expect(names(w).join(" ")).toBe(
    "read write edit multi_edit edit_lines move_lines apply_patch notebook_edit diff rewind",
  )
  expect((await w.refusal("move", { from: "a", to: "b" })).message).toMatch(/^This file system cannot move a\./)
})

it("takes no stage of a change under way for part of a folder, but does remove a leftover", async () => {
  const stage = "d/.emend-0123456789abcdef-0.new.tmp"
  const w = await openLocal({ "d/a.txt": "x", [stage]: "y" })
  const { files } = await w.call("move", { from: "d", to: "e" }, { dryRun: true })
  expect(files.map(({ path }) => path)).toEqual(["e", "e/a.txt"])
  await w.call("delete", { path: "d", recursive: true })
  expect(await w.tree()).toEqual({})
})

it("plans again under the lock after a miss in a file that is written in place", async () => {
  const local = Effect.runSync(LocalFileSystem.make)
  let reads = 0
  // The first read falls between another change's truncating the file and filling it.
  const readFile = (path) => Effect.suspend(() => (reads++ === 0 ? Effect.succeed(Buffer.of()) : local.readFile(path)))
  const open = opener(() => ({ layer: Layer.succeed(FileSystemService, { ...local, readFile }), behind: local }))
  const w = await open({ "a.txt": "one\n" })
  await w.run(local.link(join(w.root, "a.txt"), join(w.root, "b.txt")))
  await w.call("edit", { file_path: "a.txt", old_string: "one", new_string: "two" })
  expect(await w.tree()).toEqual({ "a.txt": "two\n", "b.txt": "two\n" })
  expect((await w.refusal("edit", { file_path: "a.txt", old_string: "six", new_string: "x" }))._tag).toBe("NoMatch")
})

it.each([
  ["edit", { file_path: "a.txt", old_string: "one", new_string: "two" }],
  ["write", { file_path: "a.txt", content: "two\n" }],
])("recovers before %s calls half of an unfinished change done", async (tool, input) => {
  const local = Effect.runSync(LocalFileSystem.make)
  let renames = 0
  // The second rename fails, and so does the one that would take the first back.
  const rename = (from, to) =>
    Effect.suspend(() =>
      [2, 3].includes(++renames)
        ? Effect.fail(new FileSystemError({ reason: "Other", operation: "rename", path: to }))
        : local.rename(from, to),
    )
  const open = opener(() => ({ layer: Layer.succeed(FileSystemService, { ...local, rename }), behind: local }))
  const w = await open({ "a.txt": "one\n", "b.txt": "one\n" }, { require_read: "never" })
  const edits = ["a.txt", "b.txt"].map((file_path) => ({ file_path, old_string: "one", new_string: "two" }))
  expect((await w.refusal("multi_edit", { file_path: "a.txt", edits }))._tag).toBe("RollbackFailed")
  expect(await w.text("a.txt")).toBe("two\n")
  expect((await w.call(tool, input)).files).toHaveLength(1)
  expect(await w.tree()).toEqual({ "a.txt": "two\n", "b.txt": "one\n" })
})
