import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { isDeepStrictEqual } from "node:util"
import { describe, expect, it } from "vitest"
import { Disk } from "./support/disk.ts"
import { core, scenarios } from "./support/scenarios.ts"
import { crashesDuring, judge, prepare, sweepCalls, thorough, treeOf, withoutScratch } from "./support/sweep.ts"
import { bytes, lay, snapshot } from "./support/tree.ts"
import { failure, onDisk, ROOT } from "./support/workspace.ts"

const errorOf = (exit) => (exit._tag === "Failure" ? Cause.squash(exit.cause) : undefined)
const writes = (call) => call.writes
const changesNames = ({ name, path }) => path.startsWith(ROOT) && !/^(stat|real|read|list|open|sync|remove$)/.test(name)
const failOnce = ({ first }) => (first ? "Other" : undefined)

/** What was reported is true at once, after recovery, and after a power cut as well. */
const isTruthful = (job) => async (disk, exit) => {
  if (exit._tag === "Failure" && Cause.hasDies(exit.cause)) return Cause.pretty(exit.cause)
  const error = errorOf(exit)
  if (error?._tag === "RollbackFailed") return error.message
  if (error?.message.includes(".emend-")) return `a scratch name shows: ${error.message}`
  const reported = error === undefined ? "new" : "old"
  if (!isDeepStrictEqual(withoutScratch(treeOf(disk)), job.trees[reported])) return `the tree is not ${reported}`
  const cut = disk.afterPowerCut(() => 0)
  return (await judge(job, disk, [reported])) ?? (await judge(job, cut, [reported]))
}

const expectNone = ({ problems, runs }) => {
  expect(problems).toEqual([])
  expect(runs).toBeGreaterThan(0)
}

describe("an error at any call changes all or nothing, and says which", () => {
  for (const [name, scenario] of Object.entries(scenarios)) {
    it(`in ${name}`, async () => {
      const job = await prepare(scenario)
      const only =
        thorough || /^(a create|an update|a delete)$/.test(name)
          ? undefined
          : core.includes(name)
            ? writes
            : changesNames
      expectNone(await sweepCalls(job.disk, job.run, { disturb: failOnce, check: isTruthful(job), only }))
    })

    if (!thorough && !core.includes(name)) continue
    it(`in the rewind of ${name}`, async () => {
      const job = await prepare(scenario, { rewind: true })
      expectNone(await sweepCalls(job.disk, job.run, { disturb: failOnce, check: isTruthful(job), only: writes }))
    })
  }

  it("when a sync that reports a failure has worked, as that of the commit mark may have", async () => {
    const job = await prepare({ ...scenarios["a patch of several files"], disk: { syncsDespiteFailure: true } })
    const only = ({ name }) => name.startsWith("sync")
    expectNone(await sweepCalls(job.disk, job.run, { disturb: failOnce, check: isTruthful(job), only }))
  })

  it("in the first change, which sets up the state folder", async () => {
    const job = await prepare(scenarios["an update"], { earlier: 0 })
    expectNone(await sweepCalls(job.disk, job.run, { disturb: failOnce, check: isTruthful(job), only: writes }))
  })
})

describe("a disk that fills up at any call", () => {
  const needsSpace = ({ name }) => ["write", "makeFolder"].includes(name)
  for (const name of ["an update", "a patch of several files", "a folder move", "an append"]) {
    it(`leaves the workspace as reported in ${name}`, async () => {
      const job = await prepare(scenarios[name])
      const check = (disk, exit) =>
        errorOf(exit)?.message.includes("is full") === false ? errorOf(exit).message : isTruthful(job)(disk, exit)
      const { problems } = await sweepCalls(job.disk, job.run, { disturb: () => "NoSpace", check, only: needsSpace })
      expect(problems).toEqual([])
    })
  }
})

describe("a disk that stops working at any call", () => {
  for (const name of ["an update", "a delete", "a patch of several files", "a write to a hard link"]) {
    it(`admits what ${name} left behind, and recovery mends it`, async () => {
      const job = await prepare(scenarios[name])
      let admitted = 0
      const check = (disk, exit) => {
        if (errorOf(exit)?._tag !== "RollbackFailed") return judge(job, disk, [errorOf(exit) ? "old" : "new"])
        admitted++
        return judge(job, disk, ["old", "new"])
      }
      expectNone(await sweepCalls(job.disk, job.run, { disturb: () => "Other", check, only: writes }))
      expect(admitted).toBeGreaterThan(0)
    })
  }
})

it("recovery that fails at any call can be run again", async () => {
  const job = await prepare(scenarios["a patch of several files"])
  const crashes = await crashesDuring(job.disk, job.run, { cuts: 0 })
  const only = thorough ? undefined : writes
  for (const at of ["before rename /work/src/b", "before remove /work/.emend"]) {
    const { disk } = crashes.find((crash) => crash.kind === "kill" && crash.at.startsWith(at))
    const check = (failed) => judge(job, failed, [at.includes("rename") ? "old" : "new"])
    expectNone(await sweepCalls(disk, (it) => it.recover, { disturb: failOnce, check, only }))
  }
})

describe("a cancel at any call either leaves nothing or is too late", () => {
  const cases = ["a create", "an update", "a delete", "a move into new folders"]
  for (const [name, rewind] of (thorough ? Object.keys(scenarios) : cases).flatMap((each) =>
    [false, true].map((undo) => [each, undo]),
  )) {
    it(`in ${rewind ? "the rewind of " : ""}${name}`, async () => {
      const job = await prepare(scenarios[name], { rewind })
      const outcomes = new Set()
      const check = (disk, exit) => {
        outcomes.add(exit._tag)
        if (exit._tag === "Failure" && !Cause.hasInterruptsOnly(exit.cause)) return Cause.pretty(exit.cause)
        const reported = exit._tag === "Success" ? "new" : "old"
        return isDeepStrictEqual(treeOf(disk), job.trees[reported]) ? judge(job, disk, [reported]) : "it left a trace"
      }
      const disturb = ({ fiber, first }) => {
        if (first) fiber.interruptUnsafe()
      }
      expectNone(await sweepCalls(job.disk, job.run, { disturb, check, only: writes }))
      expect(outcomes).toEqual(new Set(["Failure", "Success"]))
    })
  }
})

describe("another program's save at any call is not lost", () => {
  const MINE = "typed by a person"
  const saves = {
    "in place": (fs, path) => fs.writeFile(path, bytes(MINE)),
    "by rename": (fs, path) => Effect.andThen(fs.writeFile("/work/~", bytes(MINE)), fs.rename("/work/~", path)),
  }
  const targets = [
    ["an update", "a"],
    ["a create", "a"],
    ["a delete", "a"],
    ["a move into new folders", "a"],
    ...(thorough ? ["a", "gone", "from", "src/to"] : ["a"]).map((target) => ["a patch of several files", target]),
  ]
  for (const [how, save] of Object.entries(saves)) {
    it.each(targets)(`${how}, in %s, to %s`, async (name, target) => {
      const job = await prepare(scenarios[name])
      const path = `${ROOT}/${target}`
      let calls = []
      const disturb = ({ disk, call, first }) => {
        if (first) calls = []
        if (first) disk.outside((fs) => save(fs, path))
        calls.push(call)
      }
      const check = async (disk, exit) => {
        await onDisk(disk).recover()
        const tree = treeOf(disk)
        const { [target]: found, ...others } = tree
        if ((found?.text ?? found) !== MINE) {
          // The documented limit: a save by rename between the last look at the target and the rename over it.
          const renameAt = calls.findIndex((call) => call.name === "rename" && call.path === path)
          return how === "by rename" && renameAt === 0 ? undefined : `the save is lost: ${JSON.stringify(tree)}`
        }
        const { [target]: _, ...expected } = job.trees[exit._tag === "Success" ? "new" : "old"]
        return isDeepStrictEqual(others, expected) ? undefined : `the rest is mixed: ${JSON.stringify(tree)}`
      }
      const only = ({ path: at, writes: writing }) => writing || at === path
      expectNone(await sweepCalls(job.disk, job.run, { disturb, check, only }))
    })
  }
})

describe("work done after a crash", () => {
  it("stays, with the old content saved and reported", async () => {
    const job = await prepare(scenarios["a patch of several files"])
    const kills = (await crashesDuring(job.disk, job.run, { cuts: 0 })).filter(({ kind }) => kind === "kill")
    let reports = 0
    for (const { disk } of kills) {
      const typed = { a: "typed", gone: "typed", "src/to": "typed" }
      disk.outside((fs) => lay(fs, ROOT, typed))
      const { kept } = await onDisk(disk).recover()
      expect(treeOf(disk)).toMatchObject(typed)
      for (const { path, savedAt } of kept.filter((each) => each.savedAt)) {
        expect(disk.outside((fs) => fs.readFile(savedAt))).toEqual(bytes(job.trees.old[path.slice(ROOT.length + 1)]))
        reports++
      }
    }
    expect(reports).toBeGreaterThan(10)
  })

  it("is not mistaken for the change when it happens to be the same", async () => {
    const job = await prepare({ before: { a: "one" }, edits: { a: "two", b: "new" }, after: {} })
    const crashes = await crashesDuring(job.disk, job.run, { cuts: 0 })
    const untouched = crashes.filter(({ kind, disk }) => kind === "kill" && treeOf(disk).b === undefined)
    expect(untouched.length).toBeGreaterThan(10)
    for (const { disk } of untouched) {
      disk.outside((fs) => lay(fs, ROOT, { a: "two", b: "new" }))
      await onDisk(disk).recover()
      expect(treeOf(disk)).toEqual({ a: "two", b: "new", other: "1" })
    }
  })

  it("is saved before a file that was being written in place is restored", async () => {
    const job = await prepare(scenarios["a write to a hard link"])
    const { disk } = (await crashesDuring(job.disk, job.run)).find(({ at }) => at === "before write /work/a")
    disk.outside((fs) => lay(fs, ROOT, { a: "typed" }))
    const { kept } = await onDisk(disk).recover()
    expect(kept).toEqual([{ path: "/work/a", state: "displaced", savedAt: expect.any(String) }])
    expect(disk.outside((fs) => fs.readFile(kept[0].savedAt))).toEqual(bytes("typed"))
    expect(treeOf(disk)).toEqual(job.trees.old)
  })

  it("stays in a file that was being written in place only because its ACL is unreadable", async () => {
    const files = { before: { a: "one", b: "one" }, edits: { a: "two", b: "two" }, after: {} }
    const job = await prepare({ ...files, disk: { hiddenAttributes: true } })
    const crashes = await crashesDuring(job.disk, job.run)
    const { disk } = crashes.find(({ at, kind }) => kind === "kill" && at === "before write /work/b")
    disk.outside((fs) => lay(fs, ROOT, { a: "typed" }))
    const { kept } = await onDisk(disk).recover()
    expect(kept).toEqual([{ path: "/work/a", state: "foreign", savedAt: expect.any(String) }])
    expect(disk.outside((fs) => fs.readFile(kept[0].savedAt))).toEqual(bytes("one"))
    expect(treeOf(disk)).toMatchObject({ a: "typed", b: "one" })
  })

  it("is not reached through a symlink that has taken a folder's place", async () => {
    const job = await prepare({ before: { "d/a": "one" }, edits: { "d/new": "two", "d/a": "ONE" }, after: {} })
    const { disk } = (await crashesDuring(job.disk, job.run)).find(({ at }) => at === "before rename /work/d/a")
    disk.outside((fs) => Effect.andThen(fs.rename("/work/d", "/outside"), fs.symlink("/outside", "/work/d")))
    const outside = disk.outside((fs) => snapshot(fs, "/outside"))
    await onDisk(disk).recover()
    expect(disk.outside((fs) => snapshot(fs, "/outside"))).toEqual(outside)
  })
})

describe("a running logger", () => {
  const logs = (disk, line) => disk.outside((fs) => fs.writeFile("/work/log", bytes(line), { how: "append" }))

  it("keeps its line, whenever it comes, if the append is rolled back", async () => {
    const job = await prepare(scenarios["an append"])
    let truncating
    const disturb = ({ disk, call, first }) => {
      if (first) logs(disk, "logged\n")
      if (first) truncating = call.name === "truncate" && call.path === "/work/log"
    }
    const check = (disk, exit) => {
      const { log } = treeOf(disk)
      if (!log.includes("logged\n")) return truncating ? undefined : `the line is lost: ${log}`
      const admitted = exit._tag === "Success" || errorOf(exit)._tag === "RollbackFailed"
      return log.includes("2\n3\n") === admitted ? undefined : `the report is untrue: ${log}`
    }
    const sabotage = () => {
      let journalWrites = 0
      return ({ name, path }) =>
        name === "write" && path.endsWith(".jsonl") && ++journalWrites === 3 ? "Other" : undefined
    }
    expectNone(await sweepCalls(job.disk, job.run, { disturb, check, sabotage }))
  })

  it("keeps the lines that it wrote after a crash", async () => {
    const job = await prepare(scenarios["an append"])
    for (const { disk } of await crashesDuring(job.disk, job.run)) {
      logs(disk, "logged\n")
      await onDisk(disk).recover()
      expect(treeOf(disk).log).toMatch(/^1\n.*logged\n$/s)
    }
  })
})

it("a failed change leaves no checkpoint, and best effort goes on without one", async () => {
  const disk = new Disk()
  const { before, edits, after } = scenarios["an update of a large file"]
  disk.outside((fs) => lay(fs, ROOT, before))
  disk.onCall = ({ name, path }) => (name === "write" && path.includes("/content/") ? "NoSpace" : undefined)

  expect(await failure(onDisk(disk).change(edits))).toMatchObject({ _tag: "StateError", reason: "unusable" })
  expect(treeOf(disk)).toEqual(before)
  const published = await onDisk(disk, { checkpoints: "best-effort" }).change(edits)
  expect(published).toMatchObject({ checkpoint: undefined, warnings: [expect.stringMatching(/No checkpoint.*full/)] })
  expect(treeOf(disk)).toEqual(after)
  expect(await onDisk(disk).history()).toEqual([])
})
