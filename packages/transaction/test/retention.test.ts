import { FileSystemError } from "@emend/fs-service/FileSystemService"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { StateStore } from "../src/StateStore.ts"
import { Disk } from "./support/disk.ts"
import { later, stored } from "./support/stored.ts"
import { bytes, changeSet } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk, publishing } from "./support/workspace.ts"

const records = (work, owner, use) =>
  work.use(() =>
    Effect.flatMap(Effect.service(StateStore), (store) => use(store.records({ root: work.root, ...owner }))),
  )

it("a session keeps all of the last day, and then its newest, and only their content stays", async () => {
  const work = await onLocalDisk({ a: "0" }, { checkpointsKept: 2 })
  await work.change({ b: "other" }, { session: "t" })
  for (const a of ["1", "2", "3", "4"]) await work.change({ a })
  for (const a of ["5", "6", "7"]) await later(work, 0.6).change({ a })
  await later(work, 1.1).recover()
  expect((await work.history()).map(({ session }) => session).join("")).toBe("ssst")
  await later(work, 3).recover()
  expect((await work.history()).map(({ session }) => session).join("")).toBe("sst")
  expect(stored(work)).toEqual(["5", "other"])
  await work.rewind()
  await work.rewind()
  expect((await work.tree()).a).toBe("5")
})

it("content is stored once, however often it is checkpointed", async () => {
  const work = await onLocalDisk({ a: "same", b: "same" })
  for (const text of ["other", "same", "other"]) await work.change({ a: text, b: text })
  await later(work, 2).recover()
  expect(stored(work)).toEqual(["same"])
})

describe("many small files", () => {
  const version = (n, count = 20) =>
    Object.fromEntries(Array.from({ length: count }, (_, file) => [`f${file}`, `${n} of ${file}\n`.repeat(1000)]))
  const packs = ({ state }) =>
    Fs.readdirSync(state, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".pack"))
      .map((name) => join(state, name))

  it("share packs, from which they are rewound", async () => {
    const work = await onLocalDisk(version(0, 140))
    await work.change(version(1, 140))
    await later(work, 2).recover()
    expect(packs(work)).toHaveLength(2)
    await work.rewind()
    expect(await work.tree()).toEqual(version(0, 140))
  })

  it("are stored once, and no longer than needed, after pruning", async () => {
    const work = await onLocalDisk(version(0), { checkpointsKept: 2 })
    for (const n of [1, 2, 3]) await work.change(version(n))
    await later(work, 2).recover()
    expect(packs(work)).toEqual([])
    expect(stored(work)).toEqual([1, 2, 3].flatMap((n) => Object.values(version(n))).sort())
    await work.rewind()
    await work.rewind()
    expect(await work.tree()).toEqual(version(1))
  })

  it("outlive damage to one of two packs that hold them", async () => {
    const work = await onLocalDisk(version(0))
    await work.change(version(1))
    const [first] = packs(work)
    await work.change(version(2))
    const bytes = Fs.readFileSync(first, "latin1")
    Fs.writeFileSync(first, bytes.replaceAll("1 of", "X of"), "latin1")
    await later(work, 2).recover()
    await work.rewind()
    await work.rewind()
    expect(await work.tree()).toEqual(version(0))
  })
})

it("a checkpoint that was rewound stays undone for as long as it is kept", async () => {
  const work = await onLocalDisk({ a: "0" })
  await work.change({ a: "1" })
  await work.rewind({})
  await later(work, 5).recover()
  expect(await work.history()).toMatchObject([{ undone: true }])
  await work.redo()
  expect(await work.tree()).toEqual({ a: "1" })
})

it("the size cap drops the oldest checkpoints whole, but never the newest", async () => {
  const version = (n) => String(n % 10).repeat(10_000 + n)
  const work = await onLocalDisk({ a: version(0) }, { checkpointBytes: 100_000 })
  for (let n = 1; n <= 30; n++) {
    await work.change({ a: version(n) }, { message: `m${Math.ceil(n / 2)}` })
    expect(stored(work).join("").length).toBeLessThanOrEqual(100_000)
  }
  const history = await work.history()
  const oldest = history.at(-1)
  expect(history.length).toBeGreaterThan(1)
  await work.rewind({ to: oldest.id })
  expect((await work.tree()).a).toBe(version(Number(oldest.message.slice(1)) * 2 - 2))

  await work.change({ big: "x".repeat(500_000) })
  expect(await work.history()).toHaveLength(1)
  await work.rewind()
  expect((await work.tree()).big).toBeUndefined()
})

it("a checkpoint past the cap stays whole while it is rewound in parts, redone and rewound again", async () => {
  const tree = { a: "a".repeat(60_000), b: "b".repeat(60_000) }
  const work = await onLocalDisk(tree, { checkpointBytes: 100_000 })
  await work.change({ a: "", b: "" })
  await work.rewind({ paths: [work.path("a")] })
  await work.rewind()
  expect(await work.tree()).toEqual(tree)
  await work.redo()
  await work.redo()
  expect(await work.tree()).toEqual({ a: "", b: "" })
  await work.rewind()
  expect(await work.tree()).toEqual(tree)
})

it("rewinding by force and redoing, again and again, stays within the cap", async () => {
  const work = await onLocalDisk({ a: "0" }, { checkpointBytes: 50_000 })
  await work.change({ a: "1" })
  for (let round = 0; round < 15; round++) {
    await work.lay({ a: `${round}`.padEnd(10_000) })
    await work.rewind({ force: true })
    await work.redo()
  }
  expect(stored(work).join("").length).toBeLessThanOrEqual(50_000)
  await work.rewind({ force: true })
  expect(await work.tree()).toEqual({ a: "0" })
})

it("an old checkpoint stays for as long as its rewind can be redone", async () => {
  const work = await onLocalDisk({ a: "0" }, { checkpointsKept: 1 })
  await work.change({ a: "1" })
  await work.change({ b: "1" })
  await later(work, 0.9).rewind({ paths: [work.path("a")] })
  await later(work, 1.5).recover()
  await later(work, 1.5).redo()
  await later(work, 1.5).rewind()
  expect(await work.tree()).toEqual({ a: "0", b: "1" })
})

it("idle sessions go with their records, also those that only read, and drafts stay", async () => {
  const work = await onLocalDisk({ a: "0" })
  const owners = [{ session: "s" }, { session: "reader" }, { session: "busy" }, { draft: "d" }]
  for (const owner of owners) await records(work, owner, (it) => it.exclusive(it.write("seen", bytes("x"))))
  await work.change({ a: "1" })
  await later(work, 20).change({ b: "1" }, { session: "busy" })
  await later(work, 31).recover()
  expect((await work.history()).map(({ session }) => session)).toEqual(["busy"])
  const names = await Promise.all(owners.map((owner) => records(work, owner, (it) => it.names)))
  expect(names).toEqual([[], [], ["seen"], ["seen"]])
})

it("a workspace that is never opened again goes too, by its own limits", async () => {
  const work = await onLocalDisk({ a: "0" }, { sessionIdleDays: 90 })
  await work.change({ a: "1" })
  const elsewhere = { root: join(work.home, "other"), options: {} }
  await later(work, 40, elsewhere).recover()
  expect(await work.history()).toHaveLength(1)
  await later(work, 100, elsewhere).recover()
  expect(["workspaces", "journals"].flatMap((name) => Fs.readdirSync(join(work.state, name)))).toEqual([])
})

it("a change makes the same calls after a long history as after a short one, and never reads it", async () => {
  const disk = new Disk()
  const work = onDisk(disk)
  await work.lay({ a: "0" })
  const calls = []
  disk.onCall = ({ name, path }) =>
    void calls.at(-1)?.push(`${name} ${path.endsWith("history.jsonl") ? "history" : ""}`)
  const edit = (it, n) =>
    Effect.suspend(() => {
      calls.push([])
      return publishing(it, changeSet(work.root, { a: String(n) }, { a: String(n + 1) }))
    })
  await work.use((it) => Effect.forEach(Array.from({ length: 320 }), (_, n) => edit(it, n)))
  expect(calls.slice(280, 312)).toEqual(calls.slice(56, 88))
  expect(calls.slice(33).flat()).not.toContain("read history")
  expect(await work.history()).toHaveLength(320)
})

describe("at the cap", () => {
  const capped = { checkpointBytes: 100_000 }
  const filled = (letter, size) => letter.repeat(size)
  const isPruned = (id) => ({ _tag: "NoCheckpoint", reason: "pruned", id })

  it("edits go before the only copy of a deleted file", async () => {
    const work = await onLocalDisk({ notes: "only copy", big: "" }, capped)
    await work.change({ notes: null }, { session: "one" })
    for (const letter of "abcdefgh") await work.change({ big: filled(letter, 30_000) }, { session: "two" })
    expect((await work.history({ session: "two" })).length).toBeLessThan(3)
    await work.rewind({ session: "one" })
    expect((await work.tree()).notes).toBe("only copy")
  })

  it("deleted files leave room for the newest edits", async () => {
    const work = await onLocalDisk(
      { a: "0", b: filled("b", 39_000), c: filled("c", 39_000), d: filled("d", 30_000) },
      capped,
    )
    await work.change({ d: null })
    await work.change({ b: null })
    for (const a of "123456") await work.change({ a })
    await work.change({ c: null })
    for (let n = 0; n < 7; n++) await work.rewind()
    expect((await work.tree()).a).toBe("0")
  })

  it("the oldest goes first, though it was rewound and redone since", async () => {
    const work = await onLocalDisk(
      Object.fromEntries(["a", "b", "c", "d"].map((name) => [name, filled(name, 25_500)])),
      capped,
    )
    const { checkpoint } = await work.change({ a: null })
    await work.change({ b: null })
    await work.rewind({ paths: [work.path("a")] })
    await work.redo()
    await work.change({ c: null })
    await work.change({ d: null })
    expect((await work.history()).map(({ files }) => files[0].path)).toEqual(["d", "c", "b"].map(work.path))
    expect(await failure(work.changesOf(checkpoint))).toMatchObject(isPruned(checkpoint))
  })

  it("no rewind passes over what was pruned, but one in other paths or sessions goes ahead", async () => {
    const work = await onLocalDisk(
      { a: "0", b: filled("b", 50_000), c: filled("c", 30_000), d: filled("d", 30_000) },
      capped,
    )
    const first = (await work.change({ a: "1" })).checkpoint
    const lost = (await work.change({ b: null })).checkpoint
    await work.change({ c: null })
    await work.change({ d: null }, { session: "t" })
    const tree = await work.tree()
    for (const request of [{ to: first }, { to: first, force: true }, { to: lost }, { paths: [work.path("b")] }]) {
      expect(await failure(work.rewind(request))).toMatchObject(isPruned(lost))
    }
    expect(await work.tree()).toEqual(tree)
    await work.rewind({ session: "t" })
    await work.rewind()
    expect((await failure(work.rewind())).message).toMatch(new RegExp(`${lost} was pruned.*${first} \\(edit\\)`))
    await work.rewind({ to: first, paths: [work.path("a")] })
    expect((await work.tree()).a).toBe("0")
  })

  it("what was pruned takes one line, however much it was", async () => {
    const work = await onLocalDisk({ notes: "only copy", big: "" }, capped)
    await work.change({ notes: null })
    for (let n = 0; n < 40; n++) await work.change({ big: `${n} `.repeat(15_000) })
    const [name] = Fs.readdirSync(work.state, { recursive: true }).filter((name) => name.endsWith("history.jsonl"))
    expect(Fs.readFileSync(join(work.state, name), "utf8").match(/"pruned"/g)).toHaveLength(1)
  })
})

it("a delete that is past the cap by itself costs nobody their only copy", async () => {
  const work = await onLocalDisk(
    { only: "o".repeat(30_000), "big/a": "x".repeat(500_000) },
    { checkpointBytes: 100_000 },
  )
  await work.change({ only: null }, { session: "t" })
  await work.change({ big: { kept: true } })
  await later(work, 2).change({ small: "1" })
  await later(work, 4).recover()
  expect(stored(work).join("").length).toBeLessThanOrEqual(100_000)
  await work.rewind({ session: "t" })
  expect(await work.tree()).toEqual({ only: "o".repeat(30_000), small: "1" })
})

it("what cannot be removed from the state folder keeps nothing else from being pruned", async () => {
  const work = await onLocalDisk({ "a/roots": "1", "b/mine": "2", "c/roots": "3" })
  for (const name of ["a", "b", "c"]) await work.change({ [name]: { kept: true } })
  const denied = (path) => Effect.fail(new FileSystemError({ reason: "PermissionDenied", operation: "remove", path }))
  const fs = { ...work.fs, remove: (path) => (path.endsWith("roots") ? denied(path) : work.fs.remove(path)) }
  await later(work.with({ store: StateStore.layerOn(fs, work.state) }), 40).recover()
  const left = Fs.readdirSync(join(work.state, "workspaces"), { recursive: true, withFileTypes: true })
  expect(left.filter((entry) => entry.isFile()).map(({ name }) => name)).toEqual(["roots", "roots"])
})
