import * as FileState from "@emend/fs-service/FileState"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Effect from "effect/Effect"
import * as Tracer from "effect/Tracer"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { isScratchName } from "../src/Transactions.ts"
import { Disk } from "./support/disk.ts"
import { scenarios } from "./support/scenarios.ts"
import { bytes, complete, folder } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk, scratchFolder, workspace } from "./support/workspace.ts"

const inMemory = async (tree) => {
  const home = scratchFolder()
  const store = StateStore.layerOn(await Effect.runPromise(MemoryFileSystem.make()), "/state")
  const made = workspace({ fs: await Effect.runPromise(MemoryFileSystem.make()), root: "/work", store })
  await made.lay(tree)
  return { ...made, home }
}

describe.each([
  ["the local disk", onLocalDisk],
  ["memory", inMemory],
])("on %s", (_, open) => {
  const portable = Object.entries(scenarios).filter(([name]) => !name.includes("another user"))
  it.each(portable)("%s lands, is rewound and is redone", async (_name, { before, edits, after }) => {
    const work = await open(before)
    const original = await work.tree()
    expect(await work.change(edits)).toEqual({ checkpoint: expect.any(String), warnings: [], rewritten: new Map() })
    expect(await work.tree()).toEqual(complete(after))
    await work.rewind()
    expect(await work.tree()).toEqual(original)
    await work.redo()
    expect(await work.tree()).toEqual(complete(after))
  })
})

describe("what a file keeps", () => {
  const facts = (path) => {
    const { ino, nlink, mtimeMs, uid, gid } = Fs.statSync(path)
    return { ino, nlink, mtimeMs, uid, gid }
  }

  it("a move, and its rewind, keep the inode, the links and the time", async () => {
    const work = await onLocalDisk({ "d/a": "one", twin: { hardlink: "d/a" } })
    const original = facts(work.path("d/a"))
    await work.change({ d: null, "d/a": null, e: { from: "d" }, "e/a": { from: "d/a" } })
    expect(facts(work.path("e/a"))).toEqual(original)
    await work.rewind()
    expect(facts(work.path("d/a"))).toEqual(original)
  })

  it("an append and a change of mode keep the inode", async () => {
    const work = await onLocalDisk({ log: "1\n", run: "x" })
    const inodes = () => ["log", "run"].map((name) => facts(work.path(name)).ino)
    const original = inodes()
    await work.change({ log: { append: "2\n" }, run: { text: "x", mode: 0o755 } })
    await work.rewind()
    expect(inodes()).toEqual(original)
  })

  it("new content that names no mode takes the file's", async () => {
    const work = await onLocalDisk({ a: { text: "one", mode: 0o750 } })
    const [change] = await work.plan({ a: "two" })
    await work.publish([{ ...change, after: FileState.file(bytes("two")) }])
    expect(await work.tree()).toEqual({ a: { text: "two", mode: 0o750 } })
  })

  it.runIf(process.getuid?.() === 0)("an update, and a move with an edit, keep the owner", async () => {
    const work = await onLocalDisk({ a: { text: "one", uid: 1234 }, b: { text: "two", uid: 1234 } })
    await work.change({ a: "ONE", b: null, c: { from: "b", text: "TWO" } })
    expect([facts(work.path("a")).uid, facts(work.path("c")).uid]).toEqual([1234, 1234])
  })

  it("a file whose owner cannot be given to a new one is written in place", async () => {
    const disk = new Disk()
    await onDisk(disk).lay({ a: { text: "one", uid: 7 }, b: "two" })
    disk.options.noChown = true
    const stat = () => disk.outside((fs) => fs.stat("/work/a"))
    const { identity, owner } = stat()
    await onDisk(disk).change({ a: "ONE", b: "TWO" })
    expect(stat()).toMatchObject({ identity, owner })
    expect(await onDisk(disk).tree()).toEqual({ a: "ONE", b: "TWO" })
  })

  it("one hard link can go while another is edited", async () => {
    const work = await onLocalDisk({ a: "one", b: { hardlink: "a" }, c: { hardlink: "a" } })
    await work.change({ a: "two", b: null })
    expect(await work.tree()).toEqual({ a: "two", c: "two" })
  })

  it("two hard links take the same change, but not different ones", async () => {
    const work = await onLocalDisk({ a: "one", b: { hardlink: "a" } })
    expect((await failure(work.change({ a: "two", b: "three" }))).message).toMatch(/two hard links/)
    await work.change({ a: "two", b: "two" })
    expect(await work.tree()).toEqual({ a: "two", b: "two" })
  })
})

describe("a plan that no longer fits changes nothing", () => {
  const cases = [
    ["content changed", { a: "two" }, (path) => Fs.writeFileSync(path("a"), "ONE"), "a"],
    ["mode changed", { a: "two" }, (path) => Fs.chmodSync(path("a"), 0o600), "a"],
    ["file gone", { a: "two" }, (path) => Fs.rmSync(path("a")), "a"],
    ["file to append to gone", { a: { append: "two" } }, (path) => Fs.rmSync(path("a")), "a"],
    ["name taken", { n: "new" }, (path) => Fs.writeFileSync(path("n"), "new"), "n"],
    ["folder gained an entry", { d: null, "d/in": null }, (path) => Fs.writeFileSync(path("d/more"), ""), "d"],
    [
      "parent became a symlink",
      { "d/new": "two" },
      (path) => [Fs.renameSync(path("d"), path("e")), Fs.symlinkSync("e", path("d"))],
      "d",
    ],
  ]
  it.each(cases)("%s", async (_, edits, interfere, stale) => {
    const work = await onLocalDisk({ a: "one", b: "one", "d/in": "one" })
    const plans = [await work.plan(edits), await work.plan(Object.assign({ b: "two" }, edits))]
    interfere(work.path)
    const tree = await work.tree()
    for (const changes of plans) {
      expect(await failure(work.publish(changes))).toMatchObject({ _tag: "Conflict", paths: [work.path(stale)] })
      expect(await work.tree()).toEqual(tree)
    }
    expect(await work.history()).toEqual([])
  })
})

it("a file where a parent should be is named as the cause", async () => {
  const work = await onLocalDisk({ a: "one" })
  expect(await failure(work.change({ "a/b/c": "two" }))).toMatchObject({
    reason: "NotAFolder",
    path: work.path("a/b/c"),
  })
})

it("a read-only folder fails the whole change, in terms of the target", async () => {
  const disk = new Disk()
  const work = onDisk(disk)
  await work.lay({ a: "one", "locked/b": "two" })
  disk.onCall = ({ path, writes }) => (writes && path.startsWith("/work/locked/") ? "PermissionDenied" : undefined)
  const error = await failure(work.change({ a: "ONE", "locked/b": "TWO" }))
  expect(error.message).toMatch(/^Cannot change \/work\/locked\/b: permission was denied/)
  expect(await work.tree()).toEqual({ a: "one", locked: folder, "locked/b": "two" })
})

it("a change that changes nothing leaves no checkpoint", async () => {
  const work = await onLocalDisk({ a: "one" })
  expect((await work.change({ a: "one" })).checkpoint).toBeUndefined()
  expect(await work.history()).toEqual([])
})

it("a path outside the roots can be changed and rewound", async () => {
  const work = await onLocalDisk()
  await work.change({ "../elsewhere/a": "one", b: "two" })
  expect(Fs.readFileSync(join(work.home, "elsewhere/a"), "utf8")).toBe("one")
  await work.rewind()
  expect(Fs.readdirSync(work.home).sort()).toEqual(["state", "work"])
})

it("with checkpoints off, nothing of a file's content is stored", async () => {
  const work = await onLocalDisk({ a: "secret" }, { checkpoints: "off" })
  expect((await work.change({ a: "two" })).checkpoint).toBeUndefined()
  const [journal] = Fs.readdirSync(join(work.state, "journals"))
  expect(Fs.readFileSync(join(work.state, "journals", journal), "utf8")).not.toContain(btoa("secret"))
  expect(await failure(work.rewind())).toMatchObject({ _tag: "NoCheckpoint" })
})

it("files that end with the process leave nothing in a state folder on disk", async () => {
  const { home, ...work } = await inMemory({ a: "one" })
  await work.with({ store: StateStore.layer({ folder: join(home, "state") }) }).change({ a: "two" })
  expect(Fs.readdirSync(home)).toEqual([])
})

it("a lone file waits for two rounds of syncs, and makes no file in the state folder", async () => {
  const disk = new Disk()
  const work = onDisk(disk)
  await work.lay({ a: "one" })
  await work.change({ a: "two" })
  const calls = []
  disk.onCall = ({ name, path, writes }) => {
    if (writes) calls.push({ name, path })
  }
  await work.change({ a: "three" })
  const order = calls.map(({ name }) => name).filter((name) => /sync|rename/.test(name))
  expect(order).toEqual(["syncFile", "syncFile", "rename", "syncFolder"])
  expect(new Set(calls.map(({ path }) => path).filter((path) => path.startsWith("/state"))).size).toBe(1)
  expect(calls.filter(({ path }) => isScratchName(path.slice("/work/".length))).length).toBeGreaterThan(0)
})

it("publishing has a span", async () => {
  const spans = []
  const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1] })
  const work = (await onLocalDisk({ a: "one" })).with({ provide: Effect.withTracer(tracer) })
  await work.change({ a: "two" })
  const { attributes } = spans.find(({ name }) => name === "Transactions.publish")
  expect(Object.fromEntries(attributes)).toEqual({ tool: "edit", changes: 1, method: "lone", steps: 1 })
})
