import * as FileState from "@emend/fs-service/FileState"
import { FileSystemError, Unsupported } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { Disk } from "./support/disk.ts"
import { bytes, changeSet, folder, text } from "./support/tree.ts"
import { failure, onDisk, publishing, workspace } from "./support/workspace.ts"

/** An editor that can only read and write text. `onWrite` may fail a write, delay it or alter what is saved. */
const openEditor = (buffers, { missingIsEmpty = false } = {}) => {
  const editor = { buffers, writes: [], connected: true, onWrite: (_name, sent) => Effect.succeed(sent) }
  const fail = (reason, path) => Effect.fail(new FileSystemError({ reason, operation: "reach", path }))
  const nameOf = (path) => path.slice("/work/".length)
  const readFile = (path) =>
    Effect.suspend(() => {
      if (!editor.connected) return fail("Unanswered", path)
      const held = buffers[nameOf(path)] ?? (missingIsEmpty ? "" : undefined)
      return held === undefined ? fail("NotFound", path) : Effect.succeed(bytes(held))
    })
  const able = {
    capabilities: { write: true, persistent: true, bytes: false, list: false, remove: false, rename: false },
    readFile,
    stat: (path) =>
      Effect.catchReason(
        Effect.map(readFile(path), ({ length }) => ({
          kind: "file",
          size: length,
          mode: 0o644,
          links: 1,
          modified: 0,
        })),
        "FileSystemError",
        "NotFound",
        () => Effect.succeed(undefined),
      ),
    writeFile: (path, sent) =>
      Effect.suspend(() => {
        editor.writes.push(nameOf(path))
        const saved = editor.onWrite(nameOf(path), text(sent), (reason) => fail(reason, path))
        return Effect.map(saved, (content) => void (buffers[nameOf(path)] = content))
      }),
  }
  Object.assign(able.capabilities, { link: false, sync: false, shared: false })
  const unable = ["list", "realPath", "remove", "rename", "link", "makeFolder", "syncFolder", "syncFile", "truncate"]
  const refusals = unable.map((operation) => [operation, (path) => Effect.fail(new Unsupported({ operation, path }))])
  const state = new Disk()
  const store = StateStore.layerOn(state.fs, "/state")
  const work = workspace({ fs: { ...Object.fromEntries(refusals), ...able }, root: "/work", store })
  const plan = (edits) => changeSet("/work", buffers, edits)
  const saved = (path) => text(state.outside((fs) => fs.readFile(path)))
  return Object.assign(editor, { work, state, plan, saved, change: (edits) => work.publish(plan(edits)) })
}

const three = () => ({ a: "a = 1", b: "b = 1", c: "c = 1" })
const edits = { a: "a = 2", b: "b = 2", c: "c = 2" }
const failing =
  (target, reason, otherwise = (sent) => sent) =>
  (name, sent, fail) =>
    name === target ? fail(reason) : Effect.succeed(otherwise(sent))

it("several files and an append land, are rewound and are redone", async () => {
  const editor = openEditor(three())
  await editor.change({ ...edits, c: { append: "\nmore" } })
  expect(editor.buffers).toEqual({ ...edits, c: "c = 1\nmore" })
  await editor.work.rewind()
  expect(editor.buffers).toEqual(three())
  await editor.work.redo()
  expect(editor.buffers).toEqual({ ...edits, c: "c = 1\nmore" })
})

it.each([false, true])("one file can be created, where a missing one reads as empty: %s", async (missingIsEmpty) => {
  const editor = openEditor({}, { missingIsEmpty })
  await editor.change({ "new/a": "text" })
  expect(editor.buffers).toEqual({ "new/a": "text" })
  expect(await failure(editor.work.rewind())).toMatchObject({ _tag: "Unsupported", operation: "delete" })
})

it.each([
  ["a delete", { a: "a = 2", b: null }],
  ["a move", { a: null, z: { from: "a" } }],
  ["a create among other changes", { a: "a = 2", z: "new" }],
  ["a folder", { z: folder }],
  ["a symlink", { z: { symlink: "a" } }],
  ["a mode", { a: { text: "a = 1", mode: 0o755 } }],
])("%s is refused before anything is written", async (_, wanted) => {
  const editor = openEditor(three())
  expect(await failure(editor.change(wanted))).toMatchObject({ _tag: "Unsupported" })
  expect(editor.writes).toEqual([])
})

it("binary content is refused before anything is written", async () => {
  const editor = openEditor(three())
  const [first, second] = editor.plan(edits)
  const error = await failure(editor.work.publish([first, { ...second, after: FileState.file(Uint8Array.of(255)) }]))
  expect(error.message).toMatch(/binary/)
  expect(editor.writes).toEqual([])
})

it("a stale file stops the first write", async () => {
  const editor = openEditor(three())
  const changes = editor.plan(edits)
  editor.buffers.c = "typed"
  expect(await failure(editor.work.publish(changes))).toMatchObject({ _tag: "Conflict", paths: ["/work/c"] })
  expect(editor.writes).toEqual([])
})

it("what a formatter made of the text is the result, and can be rewound", async () => {
  const editor = openEditor({ a: 'f("1");\n' })
  editor.onWrite = (_, sent) => Effect.succeed(`${sent.replaceAll("'", '"').replace(/;?\s*$/, "")};\n`)
  const { rewritten } = await editor.change({ a: "f('2')" })
  expect(text(rewritten.get("/work/a").bytes)).toBe('f("2");\n')
  expect(text((await editor.work.changesOf(undefined)).changes[0].after.bytes)).toBe('f("2");\n')
  await editor.work.rewind()
  expect(editor.buffers).toEqual({ a: 'f("1");\n' })
})

describe("when a write fails", () => {
  it("the earlier ones are restored in reverse order, and no checkpoint is left", async () => {
    const editor = openEditor(three())
    editor.onWrite = failing("c", "Other")
    expect(await failure(editor.change(edits))).toMatchObject({ _tag: "FileSystemError", path: "/work/c" })
    expect(editor.writes).toEqual(["a", "b", "c", "b", "a"])
    expect(editor.buffers).toEqual(three())
    expect(await editor.work.history()).toEqual([])
  })

  it("a write that is acknowledged but ignored counts as one", async () => {
    const editor = openEditor(three())
    editor.onWrite = (name, sent) => Effect.succeed(name === "b" ? "b = 1" : sent)
    expect((await failure(editor.change(edits))).message).toMatch(/reads back unchanged/)
    expect(editor.buffers).toEqual(three())
  })

  it("what someone typed meanwhile stays, and the original is saved", async () => {
    const editor = openEditor(three())
    editor.onWrite = (name, sent, fail) => {
      if (name === "c") editor.buffers.a = "a  =  2"
      return failing("c", "Other")(name, sent, fail)
    }
    const { files } = await failure(editor.change(edits))
    expect(files).toEqual([{ path: "/work/a", state: "foreign", savedAt: expect.any(String) }])
    expect(editor.saved(files[0].savedAt)).toBe("a = 1")
    expect(editor.buffers).toEqual({ ...three(), a: "a  =  2" })
  })

  it("a file that reads back with other meaning is named, and nothing claims that it is unchanged", async () => {
    const editor = openEditor(three())
    editor.onWrite = (_, sent) => Effect.succeed(`import x\n${sent}`)
    const { message } = await failure(editor.change({ a: "a = 2" }))
    expect(message).toContain("/work/a reads back differently")
    expect(message).not.toContain("Nothing was changed")
  })

  it("a restored file that the formatter altered is reported", async () => {
    const editor = openEditor(three())
    editor.onWrite = failing("b", "Other", (sent) => `${sent};`)
    expect((await failure(editor.change(edits))).files).toMatchObject([{ path: "/work/a", state: "reformatted" }])
    expect(editor.buffers.a).toBe("a = 1;")
  })

  it("one without an answer is unknown, and is taken back by recovery if it lands late", async () => {
    const editor = openEditor(three())
    editor.onWrite = failing("b", "Unanswered")
    const error = await failure(editor.change(edits))
    expect(error).toMatchObject({ _tag: "RollbackFailed", files: [{ path: "/work/b", state: "unknown" }] })
    expect(editor.saved(error.files[0].savedAt)).toBe("b = 1")
    expect(editor.buffers).toEqual(three())
    editor.buffers.b = edits.b
    editor.onWrite = (_, sent) => Effect.succeed(sent)
    expect(await editor.work.recover()).toEqual({ rolledBack: 1, completed: 0, kept: [] })
    expect(editor.buffers).toEqual(three())
  })

  it("a disconnect lists every file that was touched, with its original", async () => {
    const editor = openEditor(three())
    editor.onWrite = (name, sent, fail) => {
      editor.connected = name !== "b"
      return failing("b", "Unanswered")(name, sent, fail)
    }
    const { files } = await failure(editor.change(edits))
    expect(files.map(({ state, savedAt }) => `${state}: ${editor.saved(savedAt)}`)).toEqual([
      "unknown: b = 1",
      "unknown: a = 1",
    ])
  })
})

it("a cancel waits for the write in flight, then restores", async () => {
  const editor = openEditor(three())
  let fiber
  editor.onWrite = (name, sent) => {
    if (name === "b") fiber.interruptUnsafe()
    return Effect.as(Effect.sleep(5), sent)
  }
  fiber = Effect.runFork(editor.work.effect((it) => publishing(it, editor.plan(edits))))
  await Effect.runPromise(Fiber.await(fiber))
  expect(editor.writes).toEqual(["a", "b", "b", "a"])
  expect(editor.buffers).toEqual(three())
})

it("the originals survive a power cut from before the first write", async () => {
  const editor = openEditor(three())
  let crash
  editor.onWrite = (name, sent) => {
    if (name === "b") crash = { buffers: { ...editor.buffers }, state: editor.state.afterPowerCut(() => 0) }
    return Effect.succeed(sent)
  }
  await editor.change(edits)
  const reopened = openEditor(crash.buffers)
  await reopened.work.with({ store: StateStore.layerOn(crash.state.fs, "/state") }).recover()
  expect(reopened.buffers).toEqual(three())
})

describe("an editor's unfinished change, when a process on the disk meets it", () => {
  const interrupted = async () => {
    const editor = openEditor(three())
    editor.onWrite = failing("b", "Unanswered")
    await failure(editor.change(edits))
    editor.buffers.b = edits.b
    editor.onWrite = (_, sent) => Effect.succeed(sent)
    const { fs } = new Disk()
    const local = onDisk(editor.state).with({ fs: { ...fs, capabilities: { ...fs.capabilities, shared: true } } })
    await local.lay(edits)
    return { editor, local }
  }

  it("is left for the editor's next session", async () => {
    const { editor, local } = await interrupted()
    expect(await local.recover()).toEqual({ rolledBack: 0, completed: 0, kept: [] })
    await editor.work.recover()
    expect([await local.tree(), editor.buffers]).toEqual([edits, three()])
  })

  it("gives way to a change, with its originals saved and the disk left alone", async () => {
    const { editor, local } = await interrupted()
    const { warnings } = await local.change({ z: "new" })
    expect(await local.tree()).toEqual({ ...edits, z: "new" })
    expect(editor.saved(/\/work\/b may still hold .* saved as (.*)\)/.exec(warnings.join("\n"))[1])).toBe("b = 1")
  })
})
