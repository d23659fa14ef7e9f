import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fs from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { applyDeltas, deltaOf } from "../src/internal/state/delta.ts"
import { LONGEST_CHAIN } from "../src/internal/state/versions.ts"
import { Disk, seeded } from "./support/disk.ts"
import { later, stored } from "./support/stored.ts"
import { crashesDuring, distinct, treeOf } from "./support/sweep.ts"
import { changeSet, lay } from "./support/tree.ts"
import { failure, onDisk, onLocalDisk, publishing, ROOT } from "./support/workspace.ts"

const body = (lines) => Array.from({ length: lines }, (_, line) => `line ${line} of the file\n`).join("")

/** Versions that differ at both ends. */
const versionsOf = (text) => (n) => `top ${n}\n${text}bottom ${n}\n`
const [small, large] = [versionsOf(body(300)), versionsOf(body(7000))]

const editing = (work, version, from, to) =>
  work.use((it) =>
    Effect.forEach(Array.from({ length: to - from }), (_, n) =>
      publishing(it, changeSet(work.root, { a: version(from + n) }, { a: version(from + n + 1) })),
    ),
  )

const contentFiles = ({ state }) =>
  Fs.readdirSync(state, { recursive: true })
    .filter((name) => /content.[0-9a-f]{64}$/.test(name))
    .map((name) => join(state, name))

describe("a delta", () => {
  it("rebuilds each version of a random run of edits, singly and as a chain", () => {
    const random = seeded(1)
    const upTo = (limit) => Math.floor(random() * limit)
    for (const text of ["", "x".repeat(5000), "a,b\n".repeat(3000), body(2000)]) {
      const deltas = []
      let old = Buffer.from(text)
      for (let round = 0; round < 60; round++) {
        let next = old
        for (let edits = 1 + upTo(6); edits > 0; edits--) {
          const at = upTo(next.length + 1)
          const added = Buffer.from(Array.from({ length: upTo(40) }, () => upTo(256)))
          next = Buffer.concat([next.subarray(0, at), added, next.subarray(at + upTo(40))])
        }
        const delta = deltaOf(old, next) ?? [next.toString("base64")]
        expect(next.equals(applyDeltas(old, [delta]))).toBe(true)
        deltas.push(delta)
        old = next
      }
      expect(old.equals(applyDeltas(Buffer.from(text), deltas))).toBe(true)
    }
  })

  it("is small for edits far apart, and is not made for a rewrite", () => {
    const [before, after] = [large(0), large(1).replace("line 3000 ", "")].map((text) => Buffer.from(text))
    expect(JSON.stringify(deltaOf(before, after)).length).toBeLessThan(400)
    expect(deltaOf(before, Buffer.from(large(0).toUpperCase()))).toBeUndefined()
  })

  it("is read as version 1 wrote it", () => {
    const rebuilt = applyDeltas(Buffer.from("one two three"), [{ head: 4, tail: 6, middle: btoa("2") }])
    expect(Buffer.from(rebuilt).toString()).toBe("one 2 three")
  })
})

describe("successive versions", () => {
  it.each([
    ["small", small],
    ["large", large],
  ])("of a %s file are stored once for each journal, and can all be had", async (_, version) => {
    const work = await onLocalDisk({ a: version(0) })
    await editing(work, version, 0, 32)
    await editing(work, version, 32, 64)
    expect(stored(work)).toEqual([version(0), version(32)])
    for (const n of [63, 33, 32, 31, 0]) {
      await work.rewind({ to: (await work.history()).at(-1 - n).id })
      expect(await work.tree()).toEqual({ a: version(n) })
    }
  })

  it("are pruned to chains of a bounded length", async () => {
    const work = await onLocalDisk({ a: small(0) }, { checkpointsKept: 1000 })
    await editing(work, small, 0, LONGEST_CHAIN + 10)
    await later(work, 2).recover()
    expect(stored(work)).toEqual([small(0), small(LONGEST_CHAIN + 1)])
  })

  it("outlive the pruning of the version that they were built on", async () => {
    const work = await onLocalDisk({ a: large(0) }, { checkpointsKept: 3 })
    await editing(work, large, 0, 8)
    await later(work, 2).recover()
    expect(stored(work)).toEqual([large(5)])
    for (let n = 0; n < 3; n++) await work.rewind()
    expect(await work.tree()).toEqual({ a: large(5) })
  })

  it("are not built on a damaged version, nor given up for one", async () => {
    const work = await onLocalDisk({ a: large(0) })
    await editing(work, large, 0, 2)
    Fs.writeFileSync(contentFiles(work)[0], large(9))
    await editing(work, large, 2, 3)
    await later(work, 2).recover()
    await work.rewind()
    expect(await work.tree()).toEqual({ a: large(2) })
    expect(await failure(work.rewind())).toMatchObject({ reason: "lost" })
  })
})

describe("a kill or a power cut at any call", () => {
  /** What is wrong with each crash, unless the newest and oldest checkpoints can be shown and the file is whole. */
  const problemsOf = async (crashes, { afterwards, trees, fewest }) => {
    const problems = []
    for (const { disk, kind, at } of distinct(crashes)) {
      const check = Effect.fnUntraced(function* (it) {
        const history = yield* it.history({})
        for (const { id } of [history[0], ...history.slice(-2)]) yield* it.changesOf(id, {})
        if (history.length < fewest) return "checkpoints are missing"
        return trees.includes(treeOf(disk).a) ? undefined : "the file is neither old nor new"
      })
      const work = onDisk(disk)
      const problem = await afterwards(work)
        .then(() => work.use(check))
        .catch((error) => error.message)
      if (problem) problems.push(`${kind} ${at}: ${problem}`)
    }
    return problems
  }

  it.each([
    ["an edit", {}],
    ["a write to a hard link", { twin: { hardlink: "a" } }],
  ])("of %s whose old content is only a delta loses no version", async (_, more) => {
    const disk = new Disk()
    disk.outside((fs) => lay(fs, ROOT, { a: large(0), ...more }), { durable: true })
    await editing(onDisk(disk), large, 0, 2)
    const crashes = await crashesDuring(disk, (it) => publishing(it, changeSet(ROOT, { a: large(2) }, { a: large(3) })))
    const expected = { afterwards: (work) => work.recover(), trees: [large(2), large(3)], fewest: 2 }
    expect(await problemsOf(crashes, expected)).toEqual([])
  })

  const pruningProblems = async (ignoresSync) => {
    const disk = new Disk()
    disk.outside((fs) => lay(fs, ROOT, { a: small(0) }), { durable: true })
    await editing(onDisk(disk), small, 0, 104)
    if (ignoresSync) disk.ignoresSync = ignoresSync
    const inTwoDays = (clock) =>
      Object.create(clock, { currentTimeMillis: { value: Effect.succeed(Date.now() + 2 * 86_400_000) } })
    const pruning = (it) => Clock.clockWith((clock) => Effect.provideService(it.recover, Clock.Clock, inTwoDays(clock)))
    const crashes = await crashesDuring(disk, pruning, { cuts: 1 })
    const afterwards = (work) => later(work, 4).recover()
    return problemsOf(crashes, { afterwards, trees: [small(104)], fewest: 100 })
  }

  it("of pruning leaves no delta without its base", async () => {
    expect(await pruningProblems()).toEqual([])
  })

  it("would, if the new base were not synced", async () => {
    let syncs = 0
    expect(await pruningProblems(({ path }) => /content\/./.test(path) && ++syncs > 1)).not.toEqual([])
  })
})
