import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Logger from "effect/Logger"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it, vi } from "vitest"
import { makeQueue } from "../src/internal/locks/queue.ts"
import { StateStore } from "../src/StateStore.ts"
import { scenarios } from "./support/scenarios.ts"
import { crashesDuring, prepare, treeOf } from "./support/sweep.ts"
import { bytes, lay, text } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk, publishing, scratchFolder, underLock } from "./support/workspace.ts"

const everything = (state) => Fs.readdirSync(state, { recursive: true }).map((name) => join(state, name))
const large = (word) => word.repeat(200_000)

describe("the state folder", () => {
  it("is not created by looking, and is private once it is", async () => {
    const work = await onLocalDisk({ a: large("1") })
    expect(await work.recover()).toEqual({ rolledBack: 0, completed: 0, kept: [] })
    expect(await work.history()).toEqual([])
    expect(Fs.existsSync(work.state)).toBe(false)
    await work.change({ a: "2" })
    const modes = [work.state, ...everything(work.state)].map((path) => (Fs.statSync(path).mode & 0o777).toString(8))
    expect(new Set(modes)).toEqual(new Set(["700", "600"]))
  })

  it("follows EMEND_STATE_DIR, then the platform", () => {
    vi.stubEnv("XDG_STATE_HOME", "/xdg")
    vi.stubEnv("EMEND_STATE_DIR", "/chosen")
    expect(StateStore.defaultFolder()).toBe("/chosen")
    vi.stubEnv("EMEND_STATE_DIR", "")
    expect(StateStore.defaultFolder()).toBe("/xdg/emend")
    vi.unstubAllEnvs()
  })

  const asFile = (path) => [Fs.rmSync(path, { recursive: true }), Fs.writeFileSync(path, "")]
  it.each([
    ["is a file", asFile, "unusable"],
    ["has a file for its journals", (state) => asFile(join(state, "journals")), "unusable"],
    ["has lost its version", (state) => Fs.writeFileSync(join(state, "format.json"), "?"), "damaged"],
    ["is from a later version", (state) => Fs.writeFileSync(join(state, "format.json"), '{"format":3}'), "newer"],
  ])("stops a change if it %s", async (_, damage, reason) => {
    const work = await onLocalDisk({ a: "0" })
    await work.change({ a: "1" })
    damage(work.state)
    const error = await failure(work.change({ a: "2" }))
    expect(error).toMatchObject({ _tag: "StateError", reason })
    expect(error.message).toContain(work.state)
    expect(error.message).toContain("EMEND_STATE_DIR")
    expect(await work.tree()).toEqual({ a: "1" })
  })

  it("stops a running process once a later version has migrated it", async () => {
    const work = await onLocalDisk()
    const plans = [await work.plan({ a: "1" }), await work.plan({ b: "1" })]
    const error = await work.use(
      Effect.fnUntraced(function* (it) {
        yield* publishing(it, plans[0])
        Fs.writeFileSync(join(work.state, "format.json"), '{"format":3}')
        return yield* Effect.flip(publishing(it, plans[1]))
      }),
    )
    expect(error).toMatchObject({ _tag: "StateError", reason: "newer" })
    expect(await work.tree()).toEqual({ a: "1" })
  })

  it("can be deleted under a running process", async () => {
    const work = await onLocalDisk()
    const plans = [await work.plan({ a: "1" }), await work.plan({ b: "1" })]
    const about = { session: "s", tool: "write" }
    const each = (it) => (changes) =>
      Effect.suspend(() => {
        Fs.rmSync(work.state, { recursive: true, force: true })
        return underLock(it, [], (publish) => publish(changes, about))
      })
    await work.use((it) => Effect.forEach(plans, each(it)))
    expect(await work.history()).toHaveLength(1)
  })

  it("takes a change back if it is deleted in the middle of that", async () => {
    const work = await onLocalDisk({ a: "1", b: "1" })
    const deleting = Effect.sync(() => Fs.rmSync(work.state, { recursive: true, force: true }))
    const fs = { ...work.fs, rename: (from, to) => Effect.andThen(work.fs.rename(from, to), deleting) }
    expect(await failure(work.with({ fs }).change({ a: "2", b: "2" }))).toMatchObject({ _tag: "StateError" })
    expect(await work.tree()).toEqual({ a: "1", b: "1" })
  })

  it("never restores altered content, and mends it when it is stored again", async () => {
    const work = await onLocalDisk({ a: large("1"), b: large("1") })
    await work.change({ a: null })
    Fs.writeFileSync(
      everything(work.state).find((path) => /[0-9a-f]{64}$/.test(path)),
      large("2"),
    )
    expect(await failure(work.rewind())).toMatchObject({ _tag: "StateError", reason: "lost", path: work.path("a") })
    await work.change({ b: null })
    await work.rewind()
    await work.rewind()
    expect(await work.tree()).toEqual({ a: large("1"), b: large("1") })
  })

  it("refuses to rewind by a damaged history, and goes on taking changes", async () => {
    const work = await onLocalDisk({ a: "0" }, { checkpointBytes: 10 })
    await work.change({ a: "1" })
    const history = everything(work.state).find((path) => path.endsWith("history.jsonl"))
    Fs.writeFileSync(history, "rubbish\n")
    expect(await failure(work.rewind())).toMatchObject({ reason: "damaged", path: history })
    const logs = []
    const provide = Effect.provide(Logger.layer([Logger.make(({ message }) => logs.push(String(message)))]))
    await work.with({ provide }).change({ a: "2" })
    expect(await work.tree()).toEqual({ a: "2" })
    expect(logs).toEqual([expect.stringContaining(history)])
  })
})

describe("a journal left by a crash", () => {
  const crashed = async () => {
    const job = await prepare(scenarios["a patch of several files"])
    const { disk } = (await crashesDuring(job.disk, job.run, { cuts: 0 })).find(({ at }) => at.endsWith("/work/src/b"))
    const [{ name }] = disk.outside((fs) => fs.list("/state/journals"))
    const path = `/state/journals/${name}`
    const alter = (edit) =>
      disk.outside((fs) => Effect.flatMap(fs.readFile(path), (old) => fs.writeFile(path, bytes(edit(text(old))))))
    return { job, disk, path, alter }
  }

  it.each([
    ["is not JSON", () => "{ not json"],
    ["is some other JSON", () => '{"files":[]}\n'],
    ["has a malformed line", (old) => old.replaceAll('"steps":[', '"steps":[7,')],
    ["has lines out of order", (old) => `${old}{"mark":"ended"}\n`],
    ["has a hole that no crash explains", (old) => old.replace('"begin"', "\0\0\0\0\0\0\0")],
    ["names a path outside its roots", (old) => old.replaceAll('"/work/gone"', '"/outside/gone"')],
    ["climbs out of its roots", (old) => old.replaceAll('"/work/gone"', '"/work/../outside/gone"')],
    ["names a backup that is not its own", (old) => old.replace(/"scratch":"[^"]+"/g, '"scratch":"/work/a"')],
    ["claims another root", (old) => old.replaceAll('"/work"', '"/other"')],
  ])("that %s is not acted on, and stops changes in its workspace only", async (_, edit) => {
    const { disk, path, alter } = await crashed()
    alter(edit)
    const tree = treeOf(disk)
    for (const call of [() => onDisk(disk).recover(), () => onDisk(disk).change({ z: "1" })]) {
      const error = await failure(call())
      expect(error).toMatchObject({ _tag: "DamagedJournal", path })
      expect(error.message).toMatch(/move the journal away/)
    }
    const elsewhere = onDisk(disk).with({ root: "/elsewhere" })
    await elsewhere.lay({})
    await elsewhere.change({ z: "1" })
    expect(treeOf(disk)).toEqual(tree)
    disk.outside((fs) => fs.remove(path))
    await onDisk(disk).change({ z: "1" })
  })

  it("from a later version is left alone", async () => {
    const { disk, alter } = await crashed()
    alter((old) => old.replace('"format":2', '"format":3'))
    expect(await failure(onDisk(disk).recover())).toMatchObject({ _tag: "StateError", reason: "newer" })
  })

  it("is recovered before a change in a nested root", async () => {
    const { job, disk } = await crashed()
    const nested = onDisk(disk).with({ root: "/work/src" })
    await nested.change({ z: "1" })
    expect(treeOf(disk)).toEqual({ ...job.trees.old, "src/z": "1" })
  })

  it("stops changes in a nested root if it is damaged", async () => {
    const { disk, alter } = await crashed()
    alter((old) => `${old}rubbish\n`)
    const nested = onDisk(disk).with({ root: "/work/src" })
    expect(await failure(nested.change({ z: "1" }))).toMatchObject({ _tag: "DamagedJournal" })
  })

  it("waits while its root is away, as on a disk that is not mounted", async () => {
    const { job, disk } = await crashed()
    disk.outside((fs) => fs.rename("/work", "/away"))
    expect(await onDisk(disk).with({ root: "/elsewhere" }).recover()).toMatchObject({ rolledBack: 0 })
    disk.outside((fs) => fs.rename("/away", "/work"))
    expect(await onDisk(disk).recover()).toEqual({ rolledBack: 1, completed: 0, kept: [] })
    expect(treeOf(disk)).toEqual(job.trees.old)
  })

  it("restores an update from the checkpoint if its backup has been swept away", async () => {
    const { disk } = await crashed()
    const backup = Object.entries(treeOf(disk)).find(([name, held]) => name.endsWith(".old.tmp") && held === "one")
    disk.outside((fs) => fs.remove(`/work/${backup[0]}`))
    await onDisk(disk).recover()
    expect(treeOf(disk).a).toBe("one")
  })

  it("tells the next change what it put back and what it kept", async () => {
    const { disk } = await crashed()
    disk.outside((fs) => lay(fs, "/work", { a: "typed" }))
    const { warnings } = await onDisk(disk).change({ z: "1" })
    expect(warnings).toEqual([
      expect.stringMatching(/taken back in \/work\/gone, (?!.*\/work\/a\b)/),
      expect.stringMatching(/interrupted.*\/work\/a .*\/state\/saved\//),
    ])
  })
})

describe("locks", () => {
  /** Runs `body` while another call holds the lock. */
  const whileHeld = (holder, body) =>
    Effect.gen(function* () {
      const held = yield* Deferred.make()
      const fiber = yield* Effect.forkChild(holder(Effect.andThen(Deferred.succeed(held, undefined), Effect.never)))
      yield* Deferred.await(held)
      return yield* Effect.ensuring(body, Fiber.interrupt(fiber))
    })

  it("two stores in one process exclude each other, until the holder is cancelled", async () => {
    const work = await onLocalDisk({}, { lockTimeoutMs: 30 })
    const holder = (hold) => work.effect((it) => underLock(it, [], () => hold))
    const error = await Effect.runPromise(
      whileHeld(
        holder,
        Effect.promise(() => failure(work.change({ a: "1" }))),
      ),
    )
    expect(error).toMatchObject({ _tag: "LockTimeout", path: join(work.state, "lock"), timeoutMs: 30 })
    await work.change({ a: "1" })
  })

  it("waiting within one process times out, can be cancelled, and leaves no lock behind", async () => {
    const work = await onLocalDisk({}, { lockTimeoutMs: 30 })
    await work.use(
      Effect.fnUntraced(function* (it) {
        const waiter = Effect.uninterruptible(underLock(it, ["/b", "/a"], () => Effect.succeed("in")))
        const waits = Effect.gen(function* () {
          expect(yield* Effect.flip(waiter)).toMatchObject({ _tag: "LockTimeout", path: join(work.state, "lock") })
          const fiber = yield* Effect.forkChild(waiter, { startImmediately: true })
          yield* Fiber.interrupt(fiber)
          expect((yield* Fiber.await(fiber)).cause.reasons).toMatchObject([{ _tag: "Interrupt" }])
        })
        yield* whileHeld((hold) => underLock(it, ["/b"], () => hold), waits)
        expect(yield* waiter).toBe("in")
      }),
    )
  })

  it("a `publish` that outlives its lock changes nothing", async () => {
    const work = await onLocalDisk()
    const changes = await work.plan({ a: "1" })
    const late = (it) =>
      Effect.flatMap(Effect.scoped(it.lock([])), ({ publish }) => publish(changes, { session: "s", tool: "write" }))
    await expect(work.use(late)).rejects.toThrow(/after its lock was released/)
    expect(await work.tree()).toEqual({})
  })

  it("serves thousands of waiters in their order, passing over those that gave up", async () => {
    const queue = makeQueue()
    const served = []
    const wait = (n) =>
      Effect.acquireUseRelease(queue("name", 60_000), () => Effect.sync(() => served.push(n)), Effect.sync)
    const numbers = Array.from({ length: 5000 }, (_, n) => n)
    await Effect.runPromise(
      Effect.gen(function* () {
        const free = yield* queue("name", 0)
        const fibers = yield* Effect.forEach(numbers, (n) => Effect.forkChild(wait(n), { startImmediately: true }))
        yield* Fiber.interrupt(fibers[2])
        free()
        // Its turn has come, but it has not run yet.
        yield* Fiber.interrupt(fibers[0])
        yield* Fiber.awaitAll(fibers)
        expect(yield* queue("name", 0)).toBeDefined()
      }),
    )
    expect(served).toEqual(numbers.filter((n) => n !== 0 && n !== 2))
  })

  it("calls that name paths in opposite orders take turns", async () => {
    const work = await onLocalDisk()
    let inside = 0
    const body = () => Effect.suspend(() => Effect.map(Effect.as(Effect.sleep(1), ++inside), (n) => (inside--, n)))
    const orders = Array.from({ length: 10 }, (_, n) => (n % 2 ? ["/a", "/b", "/a"] : ["/b", "/a"]))
    const seen = await work.use((it) =>
      Effect.forEach(orders, (paths) => underLock(it, paths, body), { concurrency: 10 }),
    )
    expect(new Set(seen)).toEqual(new Set([1]))
  })
})

describe.each([
  ["on disk", () => StateStore.layer({ folder: join(scratchFolder(), "state") })],
  ["in memory", () => StateStore.layerMemory],
])("records %s", (_, layer) => {
  const withStore = (body) =>
    Effect.runPromise(Effect.provide(Effect.flatMap(Effect.service(StateStore), Effect.fnUntraced(body)), layer()))

  it("take any owner and name, and keep owners apart", () =>
    withStore(function* (store) {
      const mine = store.records({ root: "/w", session: "../../x\0" })
      const names = ["..", "A", "a", "a/b", "%0041", "é😀", ""]
      expect(yield* mine.read("a")).toBeUndefined()
      for (const name of names) yield* mine.write(name, bytes(name), { sync: name === "a" })
      for (const name of names) expect(text(yield* mine.read(name))).toBe(name)
      expect((yield* mine.names).toSorted()).toEqual(names.toSorted())
      expect(yield* store.records({ root: "/w", draft: "../../x\0" }).names).toEqual([])
      expect(yield* store.records({ root: "/v", session: "../../x\0" }).names).toEqual([])
      yield* mine.remove("a")
      yield* mine.remove("a")
      expect(yield* mine.names).not.toContain("a")
      yield* mine.clear
      expect(yield* mine.names).toEqual([])
    }))

  it("lose no update under `exclusive`", () =>
    withStore(function* (store) {
      const mine = store.records({ root: "/w", draft: "d" })
      const count = Effect.gen(function* () {
        const old = (yield* mine.read("n")) ?? bytes("")
        yield* Effect.sleep(1)
        yield* mine.write("n", bytes(`${text(old)}+`))
      })
      yield* Effect.all(
        Array.from({ length: 5 }, () => mine.exclusive(count)),
        { concurrency: 5 },
      )
      expect(text(yield* mine.read("n"))).toBe("+++++")
    }))
})
