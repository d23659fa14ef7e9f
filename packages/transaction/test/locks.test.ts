import { absent, file } from "@emend/fs-service/FileState"
import * as MemoryFileSystem from "@emend/fs-service/MemoryFileSystem"
import * as Effect from "effect/Effect"
import native from "fs-native-extensions"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { children, fromAnotherContainer } from "./support/processes.ts"
import { scenarios } from "./support/scenarios.ts"
import { thorough } from "./support/sweep.ts"
import { bytes, complete } from "./support/tree.ts"
import { failure, onLocalDisk, scratchFolder, underLock, workspace } from "./support/workspace.ts"

const { start, run } = children()
const patch = scenarios["a patch of several files"]
const impatient = { lockTimeoutMs: 30 }
const creating = (path) => [{ kind: "replace", path, before: absent, after: file(bytes("new")) }]

/** Runs `body` while `work` holds the lock for `paths`. */
const whileLocked = (work, paths, body) => work.use((it) => underLock(it, paths, () => Effect.promise(body)))

/** A change in a workspace that was in use before, suspended when it has changed some of its files. */
const stalled = async (kind, options = impatient) => {
  const work = await onLocalDisk({ ...patch.before, other: "0" }, options)
  await work.change({ other: "1" })
  const child = start(kind, work, "stop", kind === "bundled" ? 13 : 12)
  expect(await child.stopped).toBe(true)
  expect(await work.tree()).not.toMatchObject(complete(patch.before))
  return { work, child }
}

describe("changes take turns only where they overlap", () => {
  const other = async (work, name, roots = []) => {
    const root = join(work.home, name)
    Fs.mkdirSync(root, { recursive: true })
    return work.with({ root, options: { ...impatient, roots: [root, ...roots] } })
  }
  const outcome = (promise) =>
    promise.then(
      () => "landed",
      (error) => error._tag,
    )

  it.each([
    ["work", "LockTimeout"],
    ["work/inner", "LockTimeout"],
    [".", "LockTimeout"],
    ["work-tree", "landed"],
  ])("a root at %s", async (name, expected) => {
    const work = await onLocalDisk()
    const second = await other(work, name)
    expect(await whileLocked(work, [], () => outcome(second.publish(creating(second.path("z")))))).toBe(expected)
  })

  it("in a folder that two workspaces have added, or outside all roots", async () => {
    const work = await onLocalDisk()
    const notes = (await other(work, "notes")).root
    const [first, second] = [await other(work, "first", [notes]), await other(work, "second", [notes])]
    const creates = (path) => outcome(second.publish(creating(path)))
    await whileLocked(first, [join(notes, "a"), work.path("b")], async () => {
      for (const path of [join(notes, "a"), work.path("b"), first.path("c")])
        expect(await creates(path)).toBe("LockTimeout")
      for (const path of [join(notes, "b"), work.path("a"), second.path("c")])
        expect(await creates(path)).toBe("landed")
      expect(await outcome(work.with({ options: impatient }).change({ z: "1" }))).toBe("LockTimeout")
    })
    const many = Array.from({ length: 100 }, (_, n) => join(notes, `${n}/a`))
    expect(await whileLocked(first, many, () => creates(many[99]))).toBe("LockTimeout")
  })

  it("in two names of one file", async () => {
    const work = await onLocalDisk({ a: "1" })
    const second = await other(work, "second")
    Fs.linkSync(work.path("a"), second.path("b"))
    expect(await whileLocked(work, [work.path("a")], () => outcome(second.change({ b: "2" })))).toBe("LockTimeout")
  })

  it("and a path that was not locked is not published", async () => {
    const work = await onLocalDisk()
    const path = join(work.home, "outside")
    const stray = (it) => underLock(it, [], (publish) => publish(creating(path), { session: "s", tool: "write" }))
    expect(await failure(work.use(stray))).toMatchObject({ _tag: "Conflict", paths: [path] })
    expect(Fs.existsSync(path)).toBe(false)
  })
})

describe.skipIf(process.platform === "win32")("a process that is stopped", () => {
  it.each(["installed", "bundled"])("(%s) is named, holds up nothing else, and can go on", async (kind) => {
    const { work, child } = await stalled(kind)
    for (const name of Fs.readdirSync(join(work.state, "lock"))) Fs.utimesSync(join(work.state, "lock", name), 1, 1)
    const error = await failure(work.change({ z: "1" }))
    expect(error).toMatchObject({ _tag: "LockTimeout", holder: { pid: child.pid, workspace: work.root } })
    expect(error.message).toContain(`process ${child.pid} on`)

    const patient = work.with({ options: { lockTimeoutMs: 3_600_000 } })
    expect(await patient.history()).toHaveLength(1)
    expect(await patient.use((it) => it.tryRecover)).toMatchObject({ rolledBack: 0 })
    const elsewhere = patient.with({ root: join(work.home, "elsewhere") })
    await elsewhere.lay({})
    await elsewhere.recover()
    await elsewhere.change({ z: "1" })

    expect(await child.resume()).toBe("done")
    expect(await work.tree()).toEqual(complete({ ...patch.after, other: "1" }))
  })

  it("in another container keeps its kernel lock however long, and loses it with its life", async () => {
    const { work, child } = await stalled("installed")
    fromAnotherContainer(work, 60)
    expect(await failure(work.change({ z: "1" }))).toMatchObject({ _tag: "LockTimeout" })
    await child.kill()
    // Linux tells even a process without the addon.
    expect(await run(process.platform === "linux" ? "bundled" : "installed", work, "stop", 0)).toBe("done")
    expect(await work.tree()).toEqual(complete({ ...patch.after, other: "1" }))
  })

  it("in another container and without the addon keeps its lease for a while", async () => {
    const { work } = await stalled("bundled", { lockTimeoutMs: 0 })
    fromAnotherContainer(work, -4)
    expect(await failure(work.change({ z: "1" }))).toMatchObject({ _tag: "LockTimeout" })
  })

  it("is not overtaken while it has a file of the workspace open for writing", async () => {
    const work = await onLocalDisk({ a: "1" }, impatient)
    const child = start("bundled", work, "append")
    await child.stopped
    fromAnotherContainer(work, 60)
    expect((await failure(work.change({ a: "2" }))).message).toMatch(/If it has ended already, delete .*\.json/)
    expect(await child.resume()).toBe("done")
    expect(await work.tree()).toEqual({ a: "1added" })
  })

  it.runIf(process.platform === "linux")("in another container frees it at once if it dies just then", async () => {
    const work = await onLocalDisk({ a: "1" }, impatient)
    const child = start("bundled", work, "append")
    await child.stopped
    fromAnotherContainer(work, 0)
    await child.kill()
    await work.change({ z: "1" })
    expect(await work.tree()).toEqual({ a: "1", z: "1" })
    expect(Fs.readdirSync(join(work.state, "lock"))).toEqual([])
  })

  it("that dies just then without a sign is got past by the step that the timeout gives", async () => {
    const work = await onLocalDisk({ a: "1" }, impatient)
    const child = start("bundled", work, "append")
    await child.stopped
    fromAnotherContainer(work, 60)
    await child.kill()
    const lock = join(work.state, "lock")
    for (const name of Fs.readdirSync(lock)) if (name.endsWith(".pipe")) Fs.rmSync(join(lock, name))
    const { message } = await failure(work.change({ z: "1" }))
    Fs.rmSync(message.split("If it has ended already, delete ")[1].slice(0, -1))
    await work.change({ z: "1" })
    expect(await work.tree()).toEqual({ a: "1", z: "1" })
  })

  it("and overtaken, before any system call, harms nothing when it wakes", { timeout: 300_000 }, async () => {
    const ends = new Set()
    for (let n = 2; ; n += thorough || n < 4 ? 1 : 2) {
      const work = await onLocalDisk({ ...patch.before, other: "0" })
      await work.change({ other: "1" })
      const child = start("bundled", work, "stop", n)
      if (!(await child.stopped)) break
      fromAnotherContainer(work, 60)
      // In the middle of a write in place it keeps the lock.
      if (Fs.readdirSync(join(work.state, "lock"), { recursive: true }).some((name) => name.includes("writing"))) {
        expect(await failure(work.with({ options: impatient }).recover())).toMatchObject({ _tag: "LockTimeout" })
        expect(await child.resume()).toBe("done")
        expect(await work.tree()).toEqual(complete({ ...patch.after, other: "1" }))
        continue
      }
      await work.recover()
      const found = await work.tree()
      expect([patch.before, patch.after].map((tree) => complete({ ...tree, other: "1" }))).toContainEqual(found)
      await work.change({ a: "later", gone: "later" })
      const [tree, history] = [await work.tree(), await work.history()]

      const end = await child.resume()
      ends.add(/took over its lock/.test(end) ? "overtaken" : end)
      // One that was stopped before it had the lock makes its whole change now.
      if (end === "done" && found.a === patch.before.a) {
        expect(await work.tree()).toEqual(complete({ ...patch.after, other: "1" }))
      } else expect([await work.tree(), await work.history()]).toEqual([tree, history])
      await work.change({ z: "1" })
      expect(Fs.readdirSync(join(work.state, "lock"))).toEqual([])
    }
    expect(ends).toEqual(new Set(["done", "overtaken"]))
  })
})

describe("a folder of format 1", () => {
  /** As that version leaves it, with the kernel lock that it holds during a change. */
  const inUse = async () => {
    const work = await onLocalDisk({ a: "0", b: "0" }, impatient)
    Fs.mkdirSync(work.state)
    Fs.writeFileSync(join(work.state, "format.json"), '{"format":1}\n')
    Fs.writeFileSync(join(work.state, "lock"), "0123456789abcdef\n")
    const descriptor = Fs.openSync(join(work.state, "lock"), "r+")
    expect(native.tryLock(descriptor)).toBe(true)
    return {
      work,
      descriptor,
      format: () => JSON.parse(Fs.readFileSync(join(work.state, "format.json"), "utf8")).format,
    }
  }

  it("is read as it is, and migrated only when that version's change has ended", async () => {
    const { work, descriptor, format } = await inUse()
    expect(await work.history()).toEqual([])
    expect(await work.use((it) => it.tryRecover)).toMatchObject({ rolledBack: 0 })
    expect((await failure(work.change({ a: "1" }))).message).toMatch(/earlier version of emend/)
    expect(format()).toBe(1)
    Fs.closeSync(descriptor)
    await work.change({ a: "1" })
    expect(format()).toBe(2)
  })

  it.skipIf(process.platform === "win32")("is migrated whole after a kill at any call of the migration", async () => {
    for (let n = 1, isMigrated = false; !isMigrated; n++) {
      const { work, descriptor, format } = await inUse()
      Fs.closeSync(descriptor)
      const lock = () => Fs.statSync(join(work.state, "lock"), { throwIfNoEntry: false })
      const child = start("bundled", work, "stop", n)
      expect(await child.stopped).toBe(true)
      await child.kill()
      isMigrated = lock()?.isDirectory() === true
      await work.change({ a: "1" })
      expect([format(), lock()?.isDirectory()]).toEqual([2, true])
    }
  })

  it.each(["installed", "bundled"])("shuts that version out for good (%s)", async (kind) => {
    const { work, descriptor } = await inUse()
    const late = Fs.openSync(join(work.state, "lock"), "r+")
    const child = start(kind, work, "count", 1)
    await new Promise((resolve) => setTimeout(resolve, 1000))
    expect(await work.tree()).toEqual({ a: "0", b: "0" })
    Fs.closeSync(descriptor)
    expect(await child.ended).toBe("done")
    // A process that had opened the lock already finds its signature gone, and so reads the format.
    expect(Fs.readFileSync(late, "utf8")).toBe("")
    Fs.closeSync(late)
    expect(() => Fs.openSync(join(work.state, "lock"), "r+")).toThrow()
  })
})

it("file systems with identities share neither locks nor history, and each finds its own again", async () => {
  const store = StateStore.layer({ folder: join(scratchFolder(), "state") })
  const [first, second] = ["first", "second"].map((identity) => {
    const memory = Effect.runSync(MemoryFileSystem.make({ "/box/a": identity }))
    const fs = { ...memory, identity, capabilities: { ...memory.capabilities, persistent: true } }
    return workspace({ fs, root: "/box", store, options: impatient })
  })
  await first.change({ a: null })
  await whileLocked(first, [], () => second.change({ b: "1" }))
  expect(await second.history()).toHaveLength(1)
  await first.rewind()
  expect([await first.tree(), await second.tree()]).toEqual([{ a: "first" }, { a: "second", b: "1" }])
})

it("a root that has gone is not made again", async () => {
  const work = await onLocalDisk()
  const changes = await work.plan({ "src/a": "1" })
  Fs.renameSync(work.root, join(work.home, "moved"))
  expect((await failure(work.publish(changes))).message).toMatch(/has been moved or deleted/)
  expect(Fs.existsSync(work.root)).toBe(false)
})
